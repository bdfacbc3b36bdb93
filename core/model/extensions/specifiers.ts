// What an import's specifier stands for, as jiti, the host's module loader, resolves it.

import { PI_MODULES } from "../../base/host-facts";
import { words } from "../../base/wording";
import { Entry } from "../../snapshot/entry";
import { Miss } from "../../snapshot/lookup";
import { baseName, folderOf, resolvePath, suffixOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { SCRIPT_SUFFIXES } from "../../syntax/script/module";

export const RECIPES_PACKAGE = "@introspection-ai/recipes";
export const PI_SCOPE = "@earendil-works/";
export const PI_TUI = `${PI_SCOPE}pi-tui`;
/** Pi's former scope, which Pi itself still answers to. */
export const FORMER_PI_SCOPE = "@mariozechner/";

/** Those that need no `node:`. */
export const NODE_MODULES = words(
  "fs path os url crypto child_process util assert async_hooks buffer cluster console constants dgram " +
    "diagnostics_channel dns domain events http http2 https inspector module net perf_hooks process punycode " +
    "querystring readline repl stream string_decoder sys timers tls trace_events tty v8 vm wasi worker_threads zlib",
);
/** In the order in which they are tried. */
const IMPLIED_SUFFIXES = words(".js .mjs .cjs .ts .tsx .mts .cts .json");

export function isCode(file: Entry): bool {
  return SCRIPT_SUFFIXES.includes(suffixOf(file.name));
}

/** `a` of `a/b`, and `@a/b` of `@a/b/c`. */
export function packageOf(specifier: string): string {
  const slash = specifier.indexOf("/", specifier.startsWith("@") ? specifier.indexOf("/") + 1 : 0);
  return slash < 0 ? specifier : specifier.slice(0, slash);
}

export function isInPiScope(name: string, scope: string): bool {
  return name.startsWith(scope) && PI_MODULES.has(name);
}

/** Node's own modules, and those that Pi hands to every extension. */
export function isPlatformPackage(name: string): bool {
  if (name === "typebox" || name.startsWith("node:") || name === "@sinclair/typebox") return true;
  return isInPiScope(name, PI_SCOPE) || NODE_MODULES.includes(name);
}

/** Whether a package is known to register no tools, even if it is given the extension API. */
export function isInert(specifier: string): bool {
  const name = packageOf(specifier);
  if (name !== RECIPES_PACKAGE) return isPlatformPackage(name);
  return specifier.endsWith("/extensions") || specifier.endsWith("/interactions");
}

export const enum Resolution {
  File,
  Missing,
  Outside,
  /** Not a path, or one whose end a snapshot need not show. */
  Elsewhere,
}

export class Target {
  constructor(
    readonly resolution: Resolution,
    readonly file: Entry | null = null,
    /** Where a missing file was looked for, if that folder exists. */
    readonly folder: Entry | null = null,
    /** The missing file that "imports" of package.json leads to. */
    readonly mapped: string = "",
  ) {}
}

export const ELSEWHERE = new Target(Resolution.Elsewhere);
const OUTSIDE = new Target(Resolution.Outside);

function fileNamed(snapshot: Snapshot, folder: Entry, name: string): Entry | null {
  const child = snapshot.child(folder, name);
  const entry = child ? snapshot.follow(child) : null;
  return entry && entry.isFile ? entry : null;
}

function withImpliedSuffix(snapshot: Snapshot, folder: Entry, stem: string): Entry | null {
  let file: Entry | null = null;
  for (let i = 0; i < IMPLIED_SUFFIXES.length && !file; i++)
    file = fileNamed(snapshot, folder, stem + IMPLIED_SUFFIXES[i]);
  return file;
}

/** `a.ts` for `a.js`, and likewise for `.mjs`, `.cjs` and `.jsx`. */
function typeScriptTwin(snapshot: Snapshot, folder: Entry, name: string): Entry | null {
  const suffix = suffixOf(name);
  const letter = suffix.indexOf("j");
  if (letter < 0 || !SCRIPT_SUFFIXES.includes(suffix)) return null;
  const at = name.length - suffix.length + letter;
  return fileNamed(snapshot, folder, `${name.slice(0, at)}t${name.slice(at + 1)}`);
}

export function resolveRelative(snapshot: Snapshot, importer: Entry, specifier: string): Target {
  const target = resolveFrom(snapshot, folderOf(importer.path), specifier);
  if (target.file || !specifier.startsWith("../")) return target;
  // The loader then takes the importer itself for a folder, which forgives one "../" too many.
  const nearer = resolveFrom(snapshot, importer.path, specifier);
  const file = nearer.file;
  // It does not look for a ".ts" in place of a ".js" there.
  const isFound =
    file !== null && (file.name === baseName(specifier) || !SCRIPT_SUFFIXES.includes(suffixOf(specifier)));
  return isFound && target.resolution === Resolution.Missing ? nearer : target;
}

function resolveFrom(snapshot: Snapshot, base: string, specifier: string): Target {
  const path = resolvePath(base, specifier);
  if (path === null) return OUTSIDE;
  const lookup = snapshot.lookup(path);
  const exact = lookup.entry;
  if (exact && exact.isFile) return new Target(Resolution.File, exact);

  const folder = snapshot.findFolder(folderOf(path));
  let file: Entry | null = null;
  if (folder && !specifier.endsWith("/") && !specifier.endsWith(".")) {
    const name = baseName(path);
    file = typeScriptTwin(snapshot, folder, name);
    if (!file) file = withImpliedSuffix(snapshot, folder, name);
  }
  if (!file && exact) file = withImpliedSuffix(snapshot, exact, "index");
  if (file) return new Target(Resolution.File, file);

  const isPackage = exact !== null && snapshot.child(exact, "package.json") !== null;
  const isUrl = specifier.includes("?") || specifier.includes("#") || specifier.includes("%");
  return isPackage || isUrl || lookup.miss === Miss.Outside || path.includes("node_modules")
    ? ELSEWHERE
    : new Target(Resolution.Missing, null, folder);
}
