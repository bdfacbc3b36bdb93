// Seeded changes to a recipe: the typos of an author, and stranger things.

import { posix } from "node:path";
import { parse, stringify } from "yaml";
import type { RecipeFile } from "../../bindings/shared/types.js";
import { Random } from "../fuzz/random.js";

/** A recipe under change. A path that ends in "/" is an empty folder. */
export type Files = Map<string, Omit<RecipeFile, "path">>;

/** Beside the recipe's folder, for links and patterns that lead out of it. */
export const OUTSIDE = "outside";

type Container = Record<string, unknown>;

const words = (text: string) => text.split(" ");

const VALUES: unknown[] = [
  ...[null, true, false, 0, 1, -1, 0.5, 2 ** 53, "", " ", "*", "a*", "1", [], {}, [""], ["*"], [1], [[]], { a: 1 }],
  ...words("agent base checker style read bash crm wiki search delete cli tools codemode append replace max off"),
  ...words("reply attach slack teams py py/uv.lock openai/gpt-5 openai/ /gpt-5 a:b/c 模型 constructor __proto__"),
];

const KEYS = words(
  "name from description ai model session tools mcp skills subagents system_instructions extensions prompt mode " +
    "content servers include exclude defer eager options providers routing thinking_level reasoning_effort api_key " +
    "byok maxTokens cache_retention vercel_ai_gateway agents prompts manifests manifest id required system evals " +
    "discovery phases fallbacks behind << constructor",
);

const PATTERNS = words(
  "agents agents/ ./agents ././agents ./././agents agents/* agents/** agents/**/*.yaml agents//agent.yaml . ./ * ** " +
    `**/*.yaml **.yaml agents\\*.yaml agents/*.{yaml,yml} !agents/x.yaml agents/./*.yaml agents/../agents ../${OUTSIDE} ` +
    "/no-such-root/agents C:/agents agents/?gent.yaml agents/*/ skills skills/ skills/* skills/** skills/*/SKILL.md " +
    "**/SKILL.md extensions extensions/* extensions/** extensions/*/index.ts **/*.ts prompts prompts/** *.md mcp " +
    "mcp/*.json package.json SYSTEM.md node_modules/* py/ ./py",
);

const NEW_PATHS = words(
  "agents/extra.yaml agents/extra.YAML agents/extra.yml agents/.yaml agents/.hidden.yaml agents/team/extra.yaml " +
    "agents/README.md agents/extra.yaml/inner.yaml agents skills prompts extensions SKILL.md skills/SKILL.md " +
    "skills/extra/SKILL.md skills/style/SKILL.md skills/extra/skill.md skills/.git/SKILL.md " +
    "skills/node_modules/extra/SKILL.md skills/digging/inner/SKILL.md extensions/extra.ts extensions/extra.TS " +
    "extensions/extra.mts extensions/index.ts extensions/notes.md extensions/extra/index.js extensions/.ts " +
    "extensions/extra.ts/a.md prompts/extra.md prompts/team/extra.md SYSTEM.md SYSTEM.md/a.md node_modules/x/a.yaml",
);

const SPELLINGS = words(
  'yes no on off ~ Null TRUE tRUE 1_000 0b1 0o7 0x1F 010 1e3 1. .5 .inf -.inf .nan -0 2026-01-01 "\\x41" \'\' "" | >- ' +
    "*missing &a [] {} [a {a: ? - @a `a %a !tag !!str !!int !!set !!binary !!timestamp a:b # \u00a0 \u0085 \ufeff",
);

const LINES = ["---", "...", "--- a", "%YAML 1.1", "%YAML 1.2\n---", "%YAML 1.1\n---", "# note", "\t", "<<: {}", "? a"];

export class Mutator extends Random {
  /** Makes one change, and says what it was. */
  mutate(files: Files): string {
    const kinds = [this.value, this.value, this.key, this.key, this.pattern, this.file, this.link, this.spelling];
    for (;;) {
      const before = JSON.stringify([...files]);
      const what = this.pick(kinds).call(this, files);
      if (what !== undefined && JSON.stringify([...files]) !== before) return what;
    }
  }

  private pickPath(files: Files, pattern: RegExp): string | undefined {
    return this.pick([...files.keys()].filter((path) => pattern.test(path) && files.get(path)?.content));
  }

  /** Changes one entry of a JSON or YAML file. */
  private editTree(files: Files, path: string | undefined, edit: (parent: Container, key: string) => string) {
    const root = path === undefined ? undefined : parseOrNothing(files.get(path)?.content ?? "");
    const entry = this.pick(entriesOf(root));
    if (path === undefined || !entry) return undefined;
    const what = edit(...entry);
    files.set(path, { content: path.endsWith(".json") ? JSON.stringify(root, null, 2) : stringify(root) });
    return `${path}: ${what}`;
  }

  private respell(text: string): string {
    const at = this.below(text.length);
    return this.pick([
      text.toUpperCase(),
      text.slice(0, at) + text.slice(at + 1),
      ...[" ", "\n", "\u00a0", "\u0085", "\ufeff", "/", "s"].flatMap((char) => [char + text, text + char]),
    ]);
  }

  private value(files: Files) {
    return this.editTree(files, this.pickPath(files, /\.(json|ya?ml)$/), (parent, key) => {
      const old = parent[key];
      const near = typeof old === "string" ? this.respell(old) : Array.isArray(old) ? [...old, old[0]] : [old];
      parent[key] = structuredClone(this.below(3) === 0 ? near : this.pick(VALUES));
      return `${key} = ${JSON.stringify(parent[key])}`;
    });
  }

  private key(files: Files) {
    return this.editTree(files, this.pickPath(files, /\.(json|ya?ml)$/), (parent, key) => {
      const value = parent[key];
      if (Array.isArray(parent)) return `item ${JSON.stringify(parent.splice(Number(key), 1)[0])} removed`;
      const action = this.pick(["removed", "renamed", "copied", "joined"]);
      const name = this.below(3) === 0 ? this.respell(key) : this.pick(KEYS);
      if (action === "removed" || action === "renamed") delete parent[key];
      if (action === "removed") return `${key} removed`;
      parent[name] = structuredClone(action === "joined" ? this.pick(VALUES) : value);
      return `${key} ${action}: ${JSON.stringify({ [name]: parent[name] })}`;
    });
  }

  private pattern(files: Files) {
    const manifest = parseOrNothing(files.get("package.json")?.content ?? "") as { pi?: Container } | undefined;
    if (typeof manifest?.pi !== "object" || !manifest.pi) return undefined;
    const key = this.pick(words("agents skills extensions prompts"));
    const own = PATTERNS.filter((pattern) => pattern.includes(key));
    const old = manifest.pi[key];
    const kept = Array.isArray(old) && this.below(2) === 0 ? old : [];
    manifest.pi[key] = [...kept, this.pick(this.below(2) === 0 ? own : PATTERNS)];
    files.set("package.json", { content: JSON.stringify(manifest) });
    return `pi.${key} = ${JSON.stringify(manifest.pi[key])}`;
  }

  private file(files: Files) {
    const source = this.pick([...files.keys()]);
    const target = this.pick(NEW_PATHS);
    const file = files.get(source) ?? {};
    const action = this.pick(["removed", "emptied", "moved", "copied", "added", "a new folder"]);
    if (action === "removed" || action === "moved") files.delete(source);
    if (action === "emptied") put(files, source, { content: "" });
    else if (action === "a new folder") put(files, `${target}/`, {});
    else if (action === "added") put(files, target, { content: contentFor(target) });
    else if (action !== "removed" && !source.endsWith("/")) put(files, target, file);
    return `${source} ${action} (${target})`;
  }

  private link(files: Files) {
    const paths = [...files.keys()].filter((path) => !path.endsWith("/"));
    const path = this.pick(this.below(2) === 0 && paths.length > 0 ? paths : NEW_PATHS);
    const old = files.get(path);
    const other = this.pick(paths) ?? "gone";
    const target = this.pick(["gone", "moved", `../${OUTSIDE}`, `../${OUTSIDE}/file`, other, posix.dirname(other)]);
    const moved = `kept/${posix.basename(path)}`;
    if (target === "moved" && old) put(files, moved, old);
    const up = "../".repeat(path.split("/").length - 1);
    put(files, path, { symlink: up + (target === "moved" ? moved : target) });
    return `${path} linked to ${target}`;
  }

  private spelling(files: Files) {
    const path = this.pickPath(files, /(\.ya?ml|SKILL\.md|package\.json)$/);
    if (path === undefined) return undefined;
    const text = files.get(path)?.content ?? "";
    const lines = text.split("\n");
    const at = this.below(lines.length);
    const line = lines[at] ?? "";
    const spelling = this.pick(SPELLINGS);
    const changed = this.pick([
      line.replace(/: .*/, () => `: ${spelling}`),
      line.replace(/: .*/, () => `: ${spelling}`),
      line.replace(": ", () => `: ${spelling} `),
      `${line} ${spelling}`,
      `${this.pick(LINES)}\n${line}`,
      `${line}\n${line}`,
      this.pick([" ", "\t", "\ufeff"]) + line,
      line.slice(1),
    ]);
    lines[at] = changed;
    const newline = this.pick(["\n", "\n", "\n", "\n", "\r\n", "\r\n", "\r"]);
    files.set(path, { content: lines.join(newline) });
    return `${path}:${at + 1} = ${JSON.stringify(changed + newline)}`;
  }
}

/** An earlier change may have broken the file. */
function parseOrNothing(text: string): unknown {
  try {
    return parse(text, { logLevel: "error" });
  } catch {
    return undefined;
  }
}

function entriesOf(value: unknown): [Container, string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [[value as Container, key], ...entriesOf(child)]);
}

function contentFor(path: string): string {
  if (/\.ya?ml$/i.test(path)) return "name: extra\nai: {model: openai/gpt-5}\n";
  if (/\.md$/.test(path)) return "---\ndescription: More.\n---\nMore.\n";
  return "export default function () {}\n";
}

/** Takes the place of whatever is above or below the path, so that nothing is ever written through a link. */
function put(files: Files, path: string, file: Omit<RecipeFile, "path">): void {
  for (const other of files.keys())
    if (other.startsWith(`${path}/`) || path.startsWith(`${other}/`)) files.delete(other);
  files.set(path, file);
}
