// Breaks the code of a sound recipe at random. What upstream's session then refuses must fail `doctor`, which must name
// one of its files. One that runs here all the same must fail `doctor --deny-warnings`.
// Usage: tsx scripts/compare/doctor.ts [COUNT] [SEED]

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "recipe-check";
import type { AgentHealth } from "../../runtime/doctor/types.js";
import { Random } from "../fuzz/random.js";
import { CLI } from "../setup/cli.js";
import { inTemporaryFolder, writeFiles } from "../setup/files.js";
import { askHost, PI_RELEASES } from "../setup/hosts.js";
import { ensureNode } from "../setup/node.js";
import { BASES } from "./hosts/bases.js";
import { CODE_MUTATIONS } from "./hosts/code-mutations.js";
import type { Launch } from "./hosts/launch.js";
import type { Mutation } from "./hosts/mutation.js";

const KEY = "made-up-key-0123456789";
const [count = 60, seed = 1] = process.argv.slice(2).map(Number);
const random = new Random(seed);
const mutations = CODE_MUTATIONS.filter(({ kind }) => kind !== "pi-package");

/** The files that `doctor` blames, with the credential given, so that none fails for the lack of it. */
function blamed(folder: string, home: string, denyWarnings: boolean): string[] {
  const env = { PATH: process.env.PATH, HOME: home, PI_OFFLINE: "1", ANTHROPIC_API_KEY: KEY };
  const args = [CLI, "doctor", folder, "--edition", "0.27", "--json", ...(denyWarnings ? ["--deny-warnings"] : [])];
  const { status, stdout, stderr } = spawnSync(ensureNode(), args, { cwd: home, env, encoding: "utf8" });
  if (status !== 1 || (stdout + stderr).includes(KEY)) return [];
  const { report, agents }: { report: Report; agents: AgentHealth[] } = JSON.parse(stdout);
  return [
    ...report.diagnostics.filter(({ severity }) => denyWarnings || severity === "error"),
    ...agents.flatMap(({ capabilities }) => capabilities.filter(({ status }) => status === "failed")),
  ]
    .flatMap(({ path }) => path ?? [])
    .filter((path) => existsSync(join(folder, path)));
}

inTemporaryFolder((root) => {
  writeFiles(join(root, "sound"), BASES.recipe);
  if (blamed(join(root, "sound"), root, true).length > 0) throw new Error("doctor fails the sound recipe");
  const trials = Array.from({ length: count }, (_, index) => {
    const { name, apply } = mutations[index % mutations.length] as Mutation;
    const [folder, files] = [join(root, String(index)), { ...BASES.recipe }];
    apply(files, random);
    writeFiles(folder, files);
    return { name, folder, kind: "recipe" };
  });
  const launches = askHost<Launch[]>(PI_RELEASES[1], "scripts/compare/hosts/launch.ts", trials);
  const refused = trials.map((trial, i) => ({ ...trial, ...launches[i] })).filter(({ refusal }) => refusal);
  const running = refused.filter(({ folder }) => blamed(folder, root, false).length === 0);
  const missed = running.filter(({ folder }) => blamed(folder, root, true).length === 0);
  for (const { name, refusal } of missed) console.log(`MISSED: ${name}; upstream says ${refusal?.slice(0, 300)}`);
  console.log(
    `Upstream refuses ${refused.length} of ${count}; doctor fails ${refused.length - missed.length} of those, ` +
      `${running.length - missed.length} only by --deny-warnings.`,
  );
  process.exitCode = refused.length > 0 && missed.length === 0 ? 0 : 1;
});
