// A diff in words, for a terminal and for Markdown alike. Text from a recipe has been through `visible`.

import { posix, sep } from "node:path";
import { structuredPatch } from "diff";
import type { Change, ChangeGroup } from "../../../bindings/shared/diff.js";
import type { Place } from "../../../bindings/shared/types.js";
import { counted, visible } from "../../shared/text.js";
import type { Outcome } from "./pairs.js";
import type { Version } from "./versions.js";

export interface Item {
  text: string;
  widens: boolean;
  place?: string;
  /** Lines that begin with `+`, `-`, a space or `@@`. */
  patch: string[];
}

interface Section {
  /** The agents, if the changes are theirs. */
  agents?: string;
  items: Item[];
}

export interface DescribedRecipe {
  recipe: string;
  /** Shown before the sections, such as "the recipe is new". */
  remark?: string;
  sections: Section[];
}

const MAX_NAMED_AGENTS = 12;
const MAX_NAMED_FILES = 8;
const MAX_INLINE_LENGTH = 72;
const MAX_SHOWN_ERRORS = 5;
/** The search for the smallest patch is quadratic in its size, so a larger one shows both texts whole. */
const MAX_PATCH_EDITS = 500;

/** The word before a name. Tools and settings have none. */
const NOUNS: Partial<Record<Change["subject"], string>> = {
  agent: "agent",
  provider: "provider",
  server: "MCP server",
  skill: "skill",
  subagent: "subagent",
  extension: "extension",
  code: "code",
  dependency: "dependency",
  judge: "judge",
  command: "command",
  variable: "variable",
  eval: "eval",
  file: "file",
};

export function tell(outcome: Outcome, before: Version, after: Version, folder: string): DescribedRecipe {
  const recipe = visible(outcome.recipe_dir);
  const placeIn = (version: Version, { path, span }: Place): string => {
    const file = posix.join(version.shownAs.replaceAll(sep, "/"), folder.replaceAll(sep, "/"), path);
    const isOldRevision = version === before && version.revision !== undefined;
    return visible(`${isOldRevision ? `${version.revision}:` : ""}${file}${span ? `:${span.line}` : ""}`);
  };
  if ("removed" in outcome) return { recipe, remark: "the recipe is gone", sections: [] };
  if ("error" in outcome) {
    const errors = outcome.report?.diagnostics.filter(({ severity }) => severity === "error") ?? [];
    const items = errors.slice(0, MAX_SHOWN_ERRORS).map((error) => ({
      text: `error[${error.code}]: ${visible(error.message)}`,
      widens: false,
      place: placeIn(outcome.side === "old" ? before : after, error),
      patch: [],
    }));
    return { recipe, remark: `not compared: ${visible(outcome.error)}`, sections: items.length > 0 ? [{ items }] : [] };
  }
  const sections = outcome.groups.map((group) => ({
    agents: agentsOf(group),
    items: inLines(group.changes).map((changes): Item => {
      const change = changes[0] as Change;
      if (changes.length > 1) return { text: describeFiles(changes), widens: change.widens, patch: [] };
      const place = change.path === "." ? undefined : placeIn(change.kind === "removed" ? before : after, change);
      return { ...describe(change), widens: change.widens, place };
    }),
  }));
  const { old, new: now } = outcome.editions;
  const editions = old === now || !outcome.changed ? undefined : `edition ${old} → ${now}`;
  return { recipe, remark: old === undefined ? "the recipe is new" : editions, sections };
}

function agentsOf({ agents }: ChangeGroup): string {
  if (agents.length === 0) return "the recipe";
  const rest = agents.length - MAX_NAMED_AGENTS;
  return visible(agents.slice(0, MAX_NAMED_AGENTS).join(", ")) + (rest > 0 ? ` and ${rest} more` : "");
}

const SIGNS = { added: "+", removed: "-", changed: "" };

/** Whole files, and scripts that nothing runs by itself, share a line with the others of their subject and verdict. */
function inLines(changes: Change[]): Change[][] {
  const lines = new Map<unknown, Change[]>();
  for (const change of changes) {
    const isFile = ["code", "eval", "file"].includes(change.subject) && (change.code || change.span === undefined);
    const key = isFile ? `${change.subject} ${change.widens}` : change;
    if (!lines.has(key)) lines.set(key, []);
    lines.get(key)?.push(change);
  }
  return [...lines.values()];
}

/**
 * A crowded folder is named once, so that it hides no file beside it. Of what widens, no name is cut off, and one that
 * begins with a dot is always given. Installed packages come last.
 */
function describeFiles(changes: Change[]): string {
  const { subject, widens } = changes[0] as Change;
  const folderOf = ({ name }: Change): string => {
    const installed = /^(.*?\/)??node_modules\//.exec(name)?.[0];
    return installed ?? (widens && /(^|\/)\./.test(name) ? "" : name.slice(0, name.indexOf("/") + 1));
  };
  const byFolder = new Map<string, Change[]>();
  for (const change of changes) {
    const folder = folderOf(change);
    if (!byFolder.has(folder)) byFolder.set(folder, []);
    byFolder.get(folder)?.push(change);
  }
  const isInstalled = (folder: string): number => Number(folder.endsWith("node_modules/"));
  const names = [...byFolder]
    .sort(([a], [b]) => isInstalled(a) - isInstalled(b))
    .flatMap(([folder, files]) =>
      folder !== "" && files.length > MAX_NAMED_FILES
        ? `${files.length} files in ${visible(folder)}`
        : files.map(
            ({ kind, name, after, span }) => SIGNS[kind] + visible(after && !span ? `${name} (now ${after})` : name),
          ),
    );
  const named = widens ? names : names.slice(0, MAX_NAMED_FILES);
  const rest = names.length > named.length ? ` and ${names.length - named.length} more` : "";
  return `${subject === "code" ? subject : `${subject}s`} changed: ${named.join(", ")}${rest}`;
}

function describe({ subject, kind, name, before, after, through }: Change): Pick<Item, "text" | "patch"> {
  const what = [NOUNS[subject], visible(name)].filter(Boolean).join(" ");
  const values = [before, after].filter((value) => value !== undefined);
  const sign = values.length === 2 ? "" : SIGNS[kind];
  if (subject === "outside") return { text: `${what} is outside the recipe, and is not compared`, patch: [] };
  if (subject === "variable" && after !== undefined)
    return { text: `+${what} is sent to ${visible(after)}`, patch: [] };
  if (values.length === 2 && before === after) return { text: `${what}: a credential changed`, patch: [] };
  if (subject === "prompt" || values.some((value) => value.length > MAX_INLINE_LENGTH || value.includes("\n")))
    return { text: `${what} ${kind}`, patch: patchOf(before, after) };
  if (values.length > 0)
    return { text: `${sign}${what} ${values.map((value) => visible(value || '""')).join(" → ")}`, patch: [] };
  const rest = through !== undefined ? ` through ${visible(through)}` : kind === "changed" ? " changed" : "";
  return { text: sign + what + rest, patch: [] };
}

function patchOf(before: string | undefined, after: string | undefined): string[] {
  const [old = "", now = ""] = [before, after].map((text) => (text === undefined ? "" : `${text}\n`));
  const hunks = structuredPatch("", "", old, now, "", "", { context: 2, maxEditLength: MAX_PATCH_EDITS })?.hunks;
  const whole = (sign: string, text: string | undefined): string[] =>
    text?.split("\n").map((line) => sign + line) ?? [];
  const lines = hunks?.flatMap((hunk, index) => (index > 0 ? ["@@", ...hunk.lines] : hunk.lines)) ?? [
    ...whole("-", before),
    ...whole("+", after),
  ];
  return lines.map((line) => visible(line.replaceAll("\t", "    ")));
}

export interface Totals {
  changes: number;
  widenings: number;
  code: number;
  failed: number;
}

export function totalsOf(outcomes: Outcome[]): Totals {
  const changes = outcomes.flatMap((outcome) =>
    "groups" in outcome ? outcome.groups.flatMap((group) => group.changes) : [],
  );
  return {
    changes: changes.length + outcomes.filter((outcome) => "removed" in outcome).length,
    widenings: changes.filter(({ widens }) => widens).length,
    code: changes.filter(({ code }) => code).length,
    failed: outcomes.filter((outcome) => "error" in outcome).length,
  };
}

export function verdictOf({ changes, widenings, code, failed }: Totals): string {
  const widened = widenings === 0 ? "no widening" : counted(widenings, "widening");
  const found = `${counted(changes, "change")}, ${widened}${code > 0 ? `, ${widenings === 0 ? "but" : "and"} code to review` : ""}`;
  if (failed > 0)
    return `Incomplete: ${counted(failed, "recipe")} not compared${changes > 0 ? `; in the others, ${found}` : ""}`;
  return changes === 0 ? "No change in effect" : `${widenings > 0 ? "Widened" : "Changed"}: ${found}`;
}
