// For scripts that `askHost` runs: the packages of the host in the current folder.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const PI = "@earendil-works/pi-coding-agent/dist";
export const RECIPES = "@introspection-ai/recipes/dist";
export const THEMES = `${PI}/modes/interactive/theme`;

export function installed(path: string): string {
  return resolve("node_modules", path);
}

export function load(path: string) {
  return import(pathToFileURL(installed(path)).href);
}

/** A function that throws for a theme that the `pi` command refuses. Its file differs between releases. */
export async function themeValidator(): Promise<(label: string, theme: unknown) => void> {
  const file = ["theme-json.js", "theme-schema.js"].find((name) => existsSync(installed(`${THEMES}/${name}`)));
  return (await load(`${THEMES}/${file}`)).validateThemeJson;
}
