// A Node that is new enough for Pi.

import { execSync, type SpawnSyncReturns, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isNodeNewEnough } from "../../runtime/requirements.js";
import { ROOT } from "../build/compile.js";
import { ENVIRONMENT } from "./cli.js";
import { inTemporaryFolder, writeFiles } from "./files.js";
import { RUNTIME, unpack } from "./outside.js";

const MAJOR = 24;
const IS_WINDOWS = process.platform === "win32";
const FROM_CONDA = join(ROOT, "build/node", IS_WINDOWS ? "node.exe" : "bin/node");
const FROM_NPM = join(ROOT, "build/npm-node/node_modules/node/bin", IS_WINDOWS ? "node.exe" : "node");

/** The running Node if Pi accepts it; else conda-forge's, or failing that npm's, installed once under build/. */
export function ensureNode(): string {
  if (isNodeNewEnough()) return process.execPath;
  const installed = [FROM_CONDA, FROM_NPM].find((path) => existsSync(path));
  if (installed) return installed;
  console.error(`Installing Node ${MAJOR} under build/, for Pi…`);
  const create = ["create", "-y", "-q", "-p", join(ROOT, "build/node"), "--override-channels", "-c", "conda-forge"];
  if (spawnSync("micromamba", [...create, `nodejs=${MAJOR}`], { stdio: ["ignore", 2, 2] }).status === 0)
    return FROM_CONDA;
  // That package fetches the program in its install script, which npm 12 runs only if the project allows it.
  writeFiles(ROOT, { "build/npm-node/package.json": JSON.stringify({ allowScripts: { node: true } }) });
  const install = `npm install --prefix build/npm-node --no-audit --no-fund --ignore-scripts=false node@${MAJOR}`;
  execSync(install, { cwd: ROOT, stdio: ["ignore", 2, 2] });
  return FROM_NPM;
}

/** Most of the time that Pi takes to load goes into compiling it. */
const NODE_COMPILE_CACHE = join(ROOT, "build/node-compile-cache");

type Output = "inherit" | "pipe";

/** Runs that Node with an empty home, and with Pi kept off the network. */
export function runOnNewNode(args: string[], output: Output = "inherit"): SpawnSyncReturns<string> {
  return inTemporaryFolder((home) => {
    const env = { ...ENVIRONMENT, PI_OFFLINE: "1", HOME: home, USERPROFILE: home, NODE_COMPILE_CACHE };
    return spawnSync(ensureNode(), args, { cwd: ROOT, env, stdio: ["inherit", output, "inherit"], encoding: "utf8" });
  });
}

export const MCP_CLIENT = `@introspection-ai/mcp-client-${process.platform}-${process.arch}`;
export const MCP_CLIENT_RELEASE = `${MCP_CLIENT}@${RUNTIME.split("@").at(-1)}`;

export function unpackMcpClient(): string {
  return unpack(MCP_CLIENT_RELEASE);
}

/** Runs a script of scripts/sessions/. Upstream's MCP client is fetched first, while npm has the user's settings. */
export function runSessionScript(name: string, args: string[], output?: Output): SpawnSyncReturns<string> {
  unpackMcpClient();
  return runOnNewNode(["--import", "tsx", `scripts/sessions/${name}.ts`, ...args], output);
}
