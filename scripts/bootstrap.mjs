// Brings a checkout up to date: installs the dependencies and builds, each only if it has to. --no-build only installs.
// Plain JavaScript with no imports but Node's, since it runs before anything is installed.

import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const STAMP = "build/up-to-date";
const SOURCES = [
  "core",
  "bindings/shared",
  "bindings/node",
  "bindings/browser",
  "runtime",
  "farmslot",
  "apps/shared",
  "apps/cli",
  "apps/language-server",
  "apps/pi",
  "scripts/build",
  "conformance-tests/cases",
  "package-lock.json",
];
const PRODUCTS = [
  "dist/core.wasm",
  "dist/cli.cjs",
  "bindings/python-shim/src/recipe_check/recipe-check.wasm",
  "bindings/python-shim/src/recipe_check/_resolved.py",
];

function npm(command, progress) {
  console.error(progress);
  // A shell, since npm is a batch file on Windows. Standard output is kept for the report.
  const { status } = spawnSync(`npm ${command}`, { cwd: ROOT, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(2);
}

function packagesIn(lockfile) {
  const path = join(ROOT, lockfile);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

function isInstalled() {
  // A link leads to another checkout's packages, which `npm ci` would delete.
  if (lstatSync(join(ROOT, "node_modules"), { throwIfNoEntry: false })?.isSymbolicLink()) return true;
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

/** When a file, or anything in a folder, last changed. What is missing counts as newer than everything. */
function lastChange(path) {
  const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
  if (!stats) return Number.POSITIVE_INFINITY;
  const children = stats.isDirectory() ? readdirSync(join(ROOT, path)) : [];
  return Math.max(stats.mtimeMs, ...children.map((name) => lastChange(join(path, name))));
}

/** Products that are newer than the stamp come from another build, which may have been a quick one. */
function isBuilt() {
  const stamp = lastChange(STAMP);
  return Number.isFinite(stamp) && [...SOURCES, ...PRODUCTS].every((path) => lastChange(path) <= stamp);
}

// npm 10 runs `prepare` when a project links an installed copy, even with --ignore-scripts. That copy is built already.
if (!existsSync(join(ROOT, "core"))) process.exit(0);

// A global install from a git URL hands its --global down to this one.
// On Node 20, npm would warn of each package that only running a recipe needs.
if (!isInstalled())
  npm("ci --global=false --include=dev --ignore-scripts --no-audit --loglevel=error", "Installing the dependencies…");
if (!process.argv.includes("--no-build") && !isBuilt()) {
  npm("run --silent build", "Building…");
  writeFileSync(join(ROOT, STAMP), "");
}
