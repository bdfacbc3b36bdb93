// Other people's packages, for comparisons and the benchmark. They are unpacked under build/ and never installed.

import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Snapshot } from "../../bindings/shared/types.js";
import { ROOT } from "../build/compile.js";
import { ensurePython } from "./python.js";

const FOLDER = join(ROOT, "build/outside");

export const RUNTIME = "@introspection-ai/recipes@0.27.2";
const NATIVE_CHECKER = "introspection-recipe-check==0.12.0";
export const EXTENSION_PACKAGES = [
  "pi-mcp-adapter@2.36.0",
  "pi-subagents@0.88.1",
  "@earendil-works/pi-coding-agent@0.86.1",
] as const;
/** The extensions that read Markdown subagents. Only their loaders are ever run. */
export const SUBAGENT_READERS = ["pi-subagents@0.88.1", "@tintinweb/pi-subagents@0.19.0"];
/** More published Pi packages, which are only read. */
export const MORE_PACKAGES = [
  "pi-lens@3.8.73",
  "pi-llama-cpp@0.14.0",
  "pi-markdown-preview@0.16.0",
  "pi-mermaid@0.3.0",
  "pi-prompt-template-model@0.12.2",
  "pi-provider-litellm@3.1.0",
  "pi-system-theme@0.5.0",
  "pi-web-access@0.28.0",
  "@tintinweb/pi-subagents@0.19.0",
  "@zosmaai/pi-llm-wiki@0.12.2",
] as const;

/** The folder of an npm package. Below the project, so that its `yaml` is ours. */
export function unpack(specifier: string): string {
  const target = join(FOLDER, specifier.replace(/\W+/g, "-").replace(/^-/, ""));
  if (existsSync(target)) return target;
  mkdirSync(FOLDER, { recursive: true });
  const staging = mkdtempSync(`${target}.partial-`);
  const tarball = execSync(`npm pack --silent ${specifier}`, { cwd: staging, encoding: "utf8" }).trim();
  execFileSync("tar", ["-xzf", tarball], { cwd: staging });
  try {
    renameSync(join(staging, "package"), target);
  } catch (error) {
    // A comparison beside this one may have got there first.
    if (!existsSync(target)) throw error;
  }
  rmSync(staging, { recursive: true });
  return target;
}

/** The project's Python, with upstream's native checker beside our package. */
export function pythonWithNativeChecker(): string {
  const python = ensurePython();
  execFileSync(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", NATIVE_CHECKER], {
    stdio: "inherit",
  });
  return python;
}

/** A module of upstream's runtime, by its path below dist/. The folder is the unpacked package. */
export function importUpstream(folder: string, path: string) {
  return import(pathToFileURL(resolve(folder, "dist", path)).href);
}

export async function upstreamResolver<Resolved>(
  folder = unpack(RUNTIME),
): Promise<(options: { recipeDir: string }) => Resolved> {
  return (await importUpstream(folder, "recipe/resolve.js")).resolveRecipe;
}

/** The snapshots of a folder of `NAME.json` files, by name. */
export function readSnapshots(folder: string): Map<string, Snapshot> {
  const files = readdirSync(folder).filter((name) => name.endsWith(".json"));
  if (files.length === 0) throw new Error(`${folder} holds no snapshots, as .json files`);
  return new Map(
    files.sort().map((name) => [basename(name, ".json"), JSON.parse(readFileSync(join(folder, name), "utf8"))]),
  );
}
