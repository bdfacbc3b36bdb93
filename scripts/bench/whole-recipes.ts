// Recipes as they are in their repositories: with the code of published extensions, and a whole lockfile.

import { execFileSync, execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import glob from "fast-glob";
import type { RecipeFile, Snapshot } from "recipe-check";
import { ROOT } from "../build/compile.js";
import { writeFiles } from "../setup/files.js";
import { unpack } from "../setup/outside.js";
import { standIn } from "./recipes.js";

const PI = "@earendil-works/pi-coding-agent";
const DEV_DEPENDENCIES = { [PI]: "0.86.1", eslint: "9.30.0", jest: "29.7.0", typescript: "5.9.3" };

export type Lockfile = "package-lock.json" | "pnpm-lock.yaml";

/** A package, and the path of an extension in it. Its folder's modules come along. */
export type Extension = readonly [specifier: string, entry: string];

export function piExample(name: string): Extension {
  return [`${PI}@${DEV_DEPENDENCIES[PI]}`, `examples/extensions/${name}/index.ts`];
}

/** Made by the real package manager, once. */
function lockfileText(name: Lockfile): string {
  const cwd = join(ROOT, "build/outside", name.replace(/\W/g, "-"));
  if (!existsSync(join(cwd, name))) {
    writeFiles(cwd, { "package.json": JSON.stringify({ name: "recipe", devDependencies: DEV_DEPENDENCIES }) });
    if (name === "package-lock.json") execSync("npm install --package-lock-only --ignore-scripts --silent", { cwd });
    else {
      const pnpm = join(unpack("pnpm@10.34.11"), "bin/pnpm.cjs");
      execFileSync(process.execPath, [pnpm, "install", "--lockfile-only", "--ignore-scripts"], { cwd });
    }
  }
  return readFileSync(join(cwd, name), "utf8");
}

function modulesOf([specifier, entry]: Extension, target: string): RecipeFile[] {
  const cwd = join(unpack(specifier), entry, "..");
  return glob
    .sync("**/*.{ts,js,mjs}", { cwd, ignore: ["dist", "**/build", "**/*.test.ts"] })
    .map((path) => ({ path: `${target}/${path}`, content: readFileSync(join(cwd, path), "utf8") }));
}

function dependenciesOf([specifier]: Extension): object {
  if (specifier.startsWith(PI)) return {};
  return JSON.parse(readFileSync(join(unpack(specifier), "package.json"), "utf8")).dependencies;
}

export function wholeRecipe(base: Snapshot, extensions: Extension[], lockfile: Lockfile): Snapshot {
  const manifest = JSON.parse(base.files.find(({ path }) => path === "package.json")?.content ?? "{}");
  const entries = extensions.map(([, entry], i) => `./extensions/x${i}/${basename(entry)}`);
  manifest.pi.extensions = [...(manifest.pi.extensions ?? []), ...entries];
  manifest.devDependencies = DEV_DEPENDENCIES;
  manifest.dependencies = Object.assign({ ...manifest.dependencies }, ...extensions.map(dependenciesOf));
  const kept = base.files.filter(({ path }) => path !== "package.json" && path !== "package-lock.json");
  return {
    files: [
      { path: "package.json", content: JSON.stringify(manifest, null, 2) },
      { path: lockfile, content: lockfileText(lockfile) },
      ...kept.map(({ path, content }) => ({ path, content: content ?? standIn(path) })),
      ...extensions.flatMap((extension, i) => modulesOf(extension, `extensions/x${i}`)),
    ],
  };
}
