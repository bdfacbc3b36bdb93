// Reads the case files. README.md describes their form.

import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parse, parseAllDocuments } from "yaml";
import type { Options, RecipeFile, Snapshot, Span } from "../bindings/shared/types.js";

type WrittenFile = string | null | Omit<RecipeFile, "path">;

interface WrittenExpectation {
  is: string;
  says?: string | string[];
  related?: string[];
  fix?: "safe" | "unsafe" | "none";
  times?: number;
}

interface WrittenCase {
  name: string;
  base?: string | number;
  options?: Options;
  files?: Record<string, WrittenFile>;
  append?: Record<string, string>;
  directories?: string[];
  expect: (string | WrittenExpectation)[];
  edition?: string;
  resources?: Record<string, number>;
  fixed?: Record<string, string>;
  hides?: string[];
  /** What other operations than `check` must answer, by operation. */
  answers?: Record<string, unknown>;
}

export interface Expectation extends Omit<WrittenExpectation, "is"> {
  severity: string;
  code: string;
  path: string;
  span?: Span;
}

export interface Case extends Omit<WrittenCase, "expect" | "options"> {
  /** Its file, from `cases/`, and its name. */
  title: string;
  snapshot: Snapshot;
  options: Options;
  expect: Expectation[];
}

const FOLDER = fileURLToPath(new URL(".", import.meta.url));
const BASES: Record<string, Pick<Case, "options" | "files">> = parse(readFileSync(`${FOLDER}bases.yaml`, "utf8"));

/** Global, since each test file evaluates this module anew. */
const cache = globalThis as { parsedCases?: [title: string, written: WrittenCase][] };

/** The files are parsed once in a process, and each caller gets cases of its own. */
export function loadCases(): Case[] {
  cache.parsedCases ??= readdirSync(`${FOLDER}cases`, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".yaml"))
    .sort()
    .flatMap(parseFile);
  return structuredClone(cache.parsedCases).map(([title, written]) => buildCase(written, title));
}

function parseFile(file: string): [string, WrittenCase][] {
  return parseAllDocuments(readFileSync(`${FOLDER}cases/${file}`, "utf8")).map((document) => {
    if (document.errors.length > 0) throw new Error(`${file}: ${document.errors[0]?.message}`);
    const written: WrittenCase = document.toJS();
    return [`${file.replaceAll("\\", "/")}: ${written.name}`, written];
  });
}

function buildCase(written: WrittenCase, title: string): Case {
  const base = BASES[written.base ?? "latest"];
  if (!base) throw new Error(`${title}: there is no such base`);
  const contents = { ...base.files, ...Object.fromEntries(Object.entries(written.files ?? {}).flatMap(numberedFiles)) };
  for (const [path, text] of Object.entries(written.append ?? {})) contents[path] += text;

  const files: RecipeFile[] = [];
  const marks: { path: string; span: Span }[] = [];
  for (const path of Object.keys(contents).sort()) {
    const given = contents[path];
    const content = typeof given === "string" ? writtenOut(given) : given;
    if (typeof content === "string") {
      files.push({ path, content: content.replace(/[«»]/g, "") });
      marks.push(...markedSpans(content).map((span) => ({ path, span })));
    } else if (content) files.push({ path, ...content });
  }
  const expect = written.expect.flatMap(repeated).map((item) => {
    const { is, ...details } = typeof item === "string" ? { is: item } : item;
    const [, severity = "", code = "", path] = /^(error|warning) (\S+)(?: in (.+))?$/s.exec(is) ?? [];
    const place = path === undefined ? marks.shift() : { path };
    if (code === "" || !place) throw new Error(`${title}: "${is}" is malformed, or has no «mark»`);
    return { severity, code, ...place, ...details };
  });
  if (marks.length > 0) throw new Error(`${title}: a «mark» has no expectation`);
  const snapshot = { files, directories: written.directories ?? [] };
  return { ...written, title, snapshot, options: { ...base.options, ...written.options }, expect };
}

function numbered(text: string, count: number): string[] {
  const copy = (n: number): string => text.replaceAll("{n}", `${n}`).replaceAll("{n+1}", `${n + 1}`);
  return Array.from({ length: count }, (_, index) => copy(index + 1));
}

/** `a{1..3}` stands for three files. */
function numberedFiles([path, file]: [string, WrittenFile]): [string, WrittenFile][] {
  const [range, count] = /\{1\.\.(\d+)\}/.exec(path) ?? [];
  if (range === undefined || typeof file !== "string") return [[path, file]];
  return numbered(file, Number(count)).map((text, index) => [path.replace(range, `${index + 1}`), text]);
}

/** `⟦3×ab⟧` stands for `ababab`. */
function writtenOut(text: string): string {
  return text.replace(/⟦(\d+)×(.*?)⟧/gs, (_, count: string, piece: string) =>
    piece.includes("{n") ? numbered(piece, Number(count)).join("") : piece.repeat(Number(count)),
  );
}

function repeated(item: string | WrittenExpectation): (string | WrittenExpectation)[] {
  return Array(typeof item === "string" ? 1 : (item.times ?? 1)).fill(item);
}

/** The spans between « and », in order of their starts. Marks may nest. */
function markedSpans(text: string): Span[] {
  const spans: Span[] = [];
  const open: Span[] = [];
  let line = 1;
  let column = 1;
  for (const character of text.slice(0, text.lastIndexOf("»") + 1)) {
    if (character === "«") {
      const span = { line, column, end_line: 0, end_column: 0 };
      spans.push(span);
      open.push(span);
    } else if (character === "»") Object.assign(open.pop() as Span, { end_line: line, end_column: column });
    else if (character === "\n") [line, column] = [line + 1, 1];
    else column++;
  }
  return spans;
}
