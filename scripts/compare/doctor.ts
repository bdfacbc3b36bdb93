// Each faulty recipe that upstream's session refuses must fail `doctor`, which must name one of its files. One that
// runs here all the same must fail `doctor --deny-warnings`.
// Usage: tsx scripts/compare/doctor.ts FAULTS, a file with {name, flags, files} on each line

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import type { Report } from "recipe-check";
import type { AgentHealth } from "../../runtime/commands/types.js";
import { CLI } from "../setup/cli.js";
import { inTemporaryFolder, writeFiles } from "../setup/files.js";
import { askHost, PI_RELEASES } from "../setup/hosts.js";
import { ensureNode } from "../setup/node.js";
import type { Launch } from "./hosts/launch.js";

interface Fault {
  name: string;
  flags: string;
  files: Record<string, string | { latin1: string }>;
}

const KEY = "made-up-key-0123456789";
const [file] = process.argv.slice(2);
if (!file) throw new Error("give the file of faulty inputs");
// The inputs name servers at example.com. They get a port of ours that is closed again, so nothing leaves the machine.
const server = createServer();
await once(server.listen(0, "127.0.0.1"), "listening");
const nowhere = `127.0.0.1:${(server.address() as AddressInfo).port}`;
server.close();
const faults = readFileSync(file, "utf8")
  .replace(/(\w+\.)*example\.com/g, nowhere)
  .trim()
  .split("\n")
  .map((line): Fault => JSON.parse(line))
  .filter(({ flags }) => !flags.includes("--kind"));

/** The files that `doctor` blames, with every credential given, so that none fails for the lack of one. */
function blamed(folder: string, home: string, denyWarnings: boolean): string[] {
  const keys = ["ANTHROPIC", "OPENAI"].map((provider) => [`${provider}_API_KEY`, KEY]);
  const env = { PATH: process.env.PATH, HOME: home, PI_OFFLINE: "1", ...Object.fromEntries(keys) };
  const args = [CLI, "doctor", folder, "--edition", "0.27", "--json", ...(denyWarnings ? ["--deny-warnings"] : [])];
  const { status, stdout, stderr } = spawnSync(ensureNode(), args, { cwd: home, env, encoding: "utf8" });
  if (status !== 1 || (stdout + stderr).includes(KEY)) return [];
  const { report, agents }: { report: Report; agents: AgentHealth[] } = JSON.parse(stdout);
  return [
    ...report.diagnostics.filter(({ severity }) => denyWarnings || severity === "error"),
    ...agents.flatMap(({ capabilities }) => capabilities.filter(({ status }) => status === "failed")),
  ]
    .filter(({ path }) => existsSync(join(folder, path)))
    .map((fault) => `${fault.path} (${"code" in fault ? fault.code : `${fault.kind} ${fault.name}`})`);
}

inTemporaryFolder((root) => {
  for (const { name, files } of faults)
    for (const [path, text] of Object.entries(files))
      writeFiles(join(root, name), { [path]: typeof text === "string" ? text : Buffer.from(text.latin1, "latin1") });
  const input = faults.map(({ name }) => ({ folder: join(root, name), kind: "recipe" }));
  const launches = askHost<Launch[]>(PI_RELEASES[1], "scripts/compare/hosts/launch.ts", input);
  const refused = faults.map(({ name }, i) => ({ name, ...launches[i] })).filter(({ refusal }) => refusal);
  let byWarning = 0;
  const caught = refused.filter(({ name, refusal }) => {
    let files = blamed(join(root, name), root, false);
    if (files.length === 0) {
      files = blamed(join(root, name), root, true).map((blame) => `runs here, but is warned of in ${blame}`);
      if (files.length > 0) byWarning++;
    }
    console.log(`${name}: ${files.join(", ") || `MISSED; upstream says ${refusal?.slice(0, 300)}`}`);
    return files.length > 0;
  });
  console.log(
    `\nUpstream refuses ${refused.length} of ${faults.length}; doctor fails ${caught.length} of those, ${byWarning} only by --deny-warnings.`,
  );
  process.exitCode = caught.length > 0 && caught.length === refused.length ? 0 : 1;
});
