// Compares the imports that the core finds in every module below some folders with the TypeScript compiler's.
// Usage: tsx scripts/compare/imports.ts FOLDER...

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import glob from "fast-glob";
import { loadProbe } from "../../tests/probe.js";
import { type FoundImport, importsByTypeScript, specifiersKeptByTypeScript } from "./typescript-imports.js";

interface Facts {
  fault?: string;
  readable: boolean;
  imports: (FoundImport & { loading: string })[];
}

const folders = process.argv.slice(2);
if (folders.length === 0) {
  console.error("usage: tsx scripts/compare/imports.ts FOLDER...");
  process.exit(2);
}

const scan = await loadProbe<Facts>("script");
const counts = { modules: 0, bytes: 0, imports: 0, "with JSX": 0, "kept, though we cannot tell": 0, differences: 0 };

function differ(path: string, what: string): void {
  counts.differences++;
  console.log(`${path}: ${what}`);
}

function describe(imports: FoundImport[]): string[] {
  return imports.map(({ kind, specifier, typeOnly }) => `${kind}${typeOnly ? " type" : ""} ${specifier}`);
}

/** What we say is loaded must survive the stripping of types, and what we say is not must go. */
function compareStripping(path: string, text: string, { imports }: Facts): void {
  const kept = specifiersKeptByTypeScript(basename(path), text);
  for (const specifier of new Set(imports.map((found) => found.specifier))) {
    const loadings = imports.filter((found) => found.specifier === specifier).map((found) => found.loading);
    if (loadings.includes("always") || loadings.includes("guarded")) {
      if (!kept.has(specifier)) differ(path, `TypeScript drops ${specifier}`);
    } else if (kept.has(specifier)) {
      if (loadings.includes("perhaps")) counts["kept, though we cannot tell"]++;
      else differ(path, `TypeScript keeps ${specifier}`);
    }
  }
}

function compare(path: string): void {
  const bytes = readFileSync(path);
  const facts = scan(Buffer.concat([Buffer.from(`${basename(path)}\n`), bytes]));
  counts.modules++;
  counts.bytes += bytes.length;
  if (!facts.readable) {
    if (path.endsWith("x") && !facts.fault) counts["with JSX"]++;
    else differ(path, facts.fault ?? "not readable");
    return;
  }
  const text = bytes.toString();
  const ours = describe(facts.imports);
  const theirs = describe(importsByTypeScript(path, text));
  counts.imports += theirs.length;
  const index = (ours.length > theirs.length ? ours : theirs).findIndex((_, i) => ours[i] !== theirs[i]);
  if (index >= 0) differ(path, `we find ${ours[index]}, TypeScript ${theirs[index]}`);
  if (/(?<!\.d)\.[cm]?ts$/.test(path)) compareStripping(path, text, facts);
}

for (const cwd of folders) {
  for (const path of glob.sync("**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}", { cwd, absolute: true, dot: true }))
    compare(path);
}
for (const [name, count] of Object.entries(counts)) console.log(`${name}: ${count}`);
process.exit(counts.differences === 0 && counts.modules > 0 ? 0 : 1);
