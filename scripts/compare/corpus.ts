import { checkRecipeFiles } from "recipe-check";
import type { Diagnostic, Snapshot } from "../../bindings/shared/types.js";
import { readSnapshots } from "../setup/outside.js";

/** Why current hosts refuse each older recipe: every code that it must give, with the text that the code points at. */
const CAUSES: Record<string, Record<string, RegExp>> = {
  "customer-support@4e20ebe": { "pi.mcp_invalid": /^"allow"$/ },
  "pi-claude@a632188": { "agent.name_invalid": /^[A-Z]\w+$/ },
  "pi-claude@a6ce649": {
    "agent.model_key_unknown": /^reasoning_effort$/,
    "agent.name_invalid": /^[A-Z]\w+$/,
    "agent.model.name_missing": /^name: /,
    // The resolver stops at the agents, and never gets to this one.
    "package.extensions_unmatched": /\/index\.ts"$/,
  },
  "pi-multi-agent-research@07e185e": { "package.extensions_unmatched": /\/index\.ts"$/ },
};

const folder = process.argv[2];
if (folder === undefined) {
  console.error("usage: tsx scripts/compare/corpus.ts FOLDER");
  process.exit(2);
}

const counts = { "current recipes": 0, "their warnings": 0, "older recipes": 0, "their errors": 0, differences: 0 };

function differ(name: string, what: string): void {
  counts.differences++;
  console.log(`${name}: ${what}`);
}

function markedText({ files }: Snapshot, { path, span }: Diagnostic): string {
  if (!span) return "";
  const line = files.find((file) => file.path === path)?.content?.split("\n")[span.line - 1] ?? "";
  return [...line].slice(span.column - 1, span.end_column - 1).join("");
}

function compare(name: string, snapshot: Snapshot): void {
  const isOlder = name.includes("@");
  const causes = CAUSES[name] ?? {};
  const { diagnostics } = checkRecipeFiles(snapshot, isOlder ? { edition: "latest" } : {});
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  counts[isOlder ? "older recipes" : "current recipes"]++;
  if (isOlder) counts["their errors"] += errors.length;
  else counts["their warnings"] += diagnostics.length - errors.length;
  for (const error of errors) {
    if (!causes[error.code]?.test(markedText(snapshot, error)))
      differ(name, `unexpected ${error.code} in ${error.path}: ${error.message}`);
  }
  for (const cause of Object.keys(causes)) if (!errors.some(({ code }) => code === cause)) differ(name, `no ${cause}`);
}

const snapshots = readSnapshots(folder);
for (const [name, snapshot] of snapshots) compare(name, snapshot);
for (const name of Object.keys(CAUSES)) if (!snapshots.has(name)) differ(name, "is not in the folder");
for (const [name, count] of Object.entries(counts)) console.log(`${name}: ${count}`);
process.exit(counts.differences === 0 && counts["current recipes"] > 0 ? 0 : 1);
