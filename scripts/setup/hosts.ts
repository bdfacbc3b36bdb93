// The real hosts: each release of Pi that is in use, with upstream's runtime on it, installed under build/.

import { execSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { ROOT } from "../build/compile.js";
import { inTemporaryFolder } from "./files.js";
import { ensureNode, MCP_CLIENT_RELEASE } from "./node.js";
import { RUNTIME, unpack } from "./outside.js";

const PI_PACKAGES = ["pi-coding-agent", "pi-ai", "pi-agent-core", "pi-tui"].map((name) => `@earendil-works/${name}`);
/** What upstream's runtime imports. Two of its own dependencies are not published, so it is unpacked beside these. */
const UPSTREAM_NEEDS = [
  "typebox@1.3.27 ajv@8.21.0 yaml@2.9.1 @opentelemetry/api@1.9.1 @modelcontextprotocol/sdk@1.32.3",
  MCP_CLIENT_RELEASE,
];

const lockfile = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8"));

/** The oldest release in use, and the one that the project has installed. */
export const PI_RELEASES: [string, string] = ["0.86.1", lockfile.packages[`node_modules/${PI_PACKAGES[0]}`].version];

/** A folder whose node_modules has that release of Pi and upstream's runtime. */
export function ensureHost(release: string): string {
  const folder = join(ROOT, "build/hosts", release);
  const telemetry = join(folder, "node_modules/@introspection-sdk/introspection-pi");
  if (existsSync(join(telemetry, "index.js"))) return folder;
  console.error(`Installing Pi ${release} under build/…`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{"private": true, "type": "module"}');
  const packages = [...PI_PACKAGES.map((name) => `${name}@${release}`), ...UPSTREAM_NEEDS].join(" ");
  execSync(`npm install --ignore-scripts --no-audit --no-fund --save-exact --loglevel=error ${packages}`, {
    cwd: folder,
    stdio: ["ignore", 2, 2],
  });
  cpSync(unpack(RUNTIME), join(folder, "node_modules/@introspection-ai/recipes"), { recursive: true });
  // Upstream always imports this package, and calls it only when it is given a tracer.
  mkdirSync(telemetry, { recursive: true });
  writeFileSync(join(telemetry, "package.json"), '{"type": "module", "exports": "./index.js"}');
  writeFileSync(join(telemetry, "index.js"), "export function instrumentSession() {}");
  return folder;
}

/**
 * Runs a script in a host's folder, offline and with an empty environment, and gives the JSON that it writes to
 * descriptor 3. The script is compiled first, since running it under tsx would change how extensions load.
 */
export function askHost<Answer>(release: string, script: string, input: unknown = null, timeout?: number): Answer {
  const cwd = ensureHost(release);
  return inTemporaryFolder((home) => {
    const outfile = join(home, "script.mjs");
    buildSync({ entryPoints: [join(ROOT, script)], outfile, bundle: true, platform: "node", format: "esm" });
    const { status, output, stderr } = spawnSync(ensureNode(), [outfile], {
      cwd,
      env: { PATH: process.env.PATH, HOME: home, USERPROFILE: home, TMPDIR: home, PI_OFFLINE: "1" },
      input: JSON.stringify(input),
      stdio: ["pipe", "ignore", "pipe", "pipe"],
      encoding: "utf8",
      maxBuffer: 1 << 28,
      timeout,
      killSignal: "SIGKILL",
    });
    if (status !== 0) throw new Error(`${script} failed on Pi ${release}:\n${stderr.slice(-4000)}`);
    return JSON.parse(output[3] as string);
  });
}
