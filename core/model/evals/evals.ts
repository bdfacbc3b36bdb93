// The files that `pi.evals` points to: suites, and the cases that they implement.

import { Char, code, isSpace } from "../../base/chars";
import { Edition } from "../../base/editions";
import { RUNS_LOCAL_SUITES } from "../../base/hosts";
import { Profile } from "../../base/profiles";
import { isOneOf } from "../../base/strings";
import { words } from "../../base/wording";
import { errorsAmong, Findings } from "../../diagnostics/findings";
import { MANIFEST } from "../../shapes/tables/manifest";
import { Walker } from "../../shapes/walker";
import { Entry, NO_ENTRIES } from "../../snapshot/entry";
import { IgnoreFiles, readIfPossible } from "../../snapshot/ignore";
import { folderOf, normalizePath, resolvePath, stemOf } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Snapshot } from "../../snapshot/snapshot";
import { Source, Span } from "../../snapshot/source";
import { Document } from "../../syntax/document";
import { parseJsonLines } from "../../syntax/json";
import { listItems, Node } from "../../syntax/node";
import { fileKind, Syntax } from "../files/file-kinds";
import { MarkdownFile } from "../files/markdown-file";
import { Recipe } from "../recipe";

const CASE_FILE = fileKind(Syntax.Markdown);
const FOLDER_KEYS = words("lib sources fakes cases");
const DEFAULT_FOLDERS = words("evals/lib evals/sources fakes evals/cases");
const RUNNERS = words("vitest harbor");
const TASK_NAME = "task.toml";
const JUDGE_CALLS = words("recipeJudge( judge_reward(");
export const ROWS_ENDING = ".eval.jsonl";
export const SCRIPT_ENDING = ".eval.ts";
export const RECIPE_IGNORE = ".recipeignore";

/** A name, and where it is written. */
export class Naming {
  constructor(
    readonly name: string,
    readonly span: Span,
  ) {}
}

/** A file of rows, a script or a Harbor task. */
export class SuiteFile {
  rows: Document[] = [];
  /** What a script names as judges: a name, or the path of a file from the recipe's root. */
  readonly judges: string[] = [];
  caseId: string | null = null;

  constructor(readonly path: string) {}
}

export class Evals {
  readonly rowFiles: SuiteFile[] = [];
  /** By path. */
  readonly scripts: Map<string, SuiteFile> = new Map<string, SuiteFile>();
  readonly tasks: SuiteFile[] = [];
  /** The entries of `suites` that come from a registry or from git. */
  readonly pinned: Node[] = [];
  /** Declared paths of suites that are not there. */
  readonly missingSuites: Node[] = [];
  /** The folders of a Harbor suite that have no task. */
  readonly emptyTasks: Entry[] = [];
  readonly strays: Entry[] = [];
  /** The paths of rows, scripts and cases whose text is not available. */
  readonly unread: string[] = [];
  /** Folders of evaluation that a deployment would carry. */
  readonly unignored: string[] = [];
  isIgnoreFileUnread: bool = false;
  /** By id. */
  readonly cases: Map<string, MarkdownFile> = new Map<string, MarkdownFile>();
  /** The case of each row and task. */
  readonly implementations: Naming[] = [];
  readonly rowsWithoutCase: Span[] = [];
  /** What scripts name as a judge, except the paths of files that exist. */
  readonly judgeNames: Naming[] = [];
  readonly folders: Set<Entry> = new Set<Entry>();
}

/** Nothing is read for a faulty `pi.evals`, which the check of its table reports. */
export function loadEvals(recipe: Recipe, snapshot: Snapshot): void {
  const block = recipe.hostDoes(RUNS_LOCAL_SUITES) && recipe.manifest.pi ? recipe.manifest.pi!.mapping("evals") : null;
  recipe.evals = null;
  if (!block || !isSound(block)) return;
  const evals = findEvals(snapshot, block);
  findStrays(evals, snapshot, snapshot.root);
  findUnignored(evals, snapshot);
  recipe.evals = evals;
}

/** Without a `pi.evals`, in the usual folders. */
export function findEvals(snapshot: Snapshot, block: Node | null): Evals {
  const evals = new Evals();
  const declared = block ? block.get("suites") : null;
  const suites = listItems(declared);
  for (let i = 0; i < suites.length; i++) {
    const path = suites[i].get("path");
    if (!path) evals.pinned.push(suites[i]);
    else if (!readSuite(evals, snapshot, suites[i].get("type")!.text, path.trimmed)) evals.missingSuites.push(path);
  }
  for (let i = 0; i < RUNNERS.length && !declared; i++) readSuite(evals, snapshot, RUNNERS[i], `evals/${RUNNERS[i]}`);
  for (let i = 0; i < FOLDER_KEYS.length; i++) {
    const written = block ? block.get(FOLDER_KEYS[i]) : null;
    const folder = snapshot.findFolder(normalizePath(written ? written.trimmed : DEFAULT_FOLDERS[i]));
    if (folder) evals.folders.add(folder);
    if (folder && FOLDER_KEYS[i] === "cases") readCases(evals, snapshot, folder);
  }
  return evals;
}

function isSound(block: Node): bool {
  const findings = new Findings(Edition.Latest, Profile.Local, false);
  new Walker(findings).check(block, MANIFEST.field("pi", Edition.Latest)!.field("evals", Edition.Latest)!);
  return errorsAmong(findings.finish()).length === 0;
}

function readCases(evals: Evals, snapshot: Snapshot, folder: Entry): void {
  const entries = snapshot.list(folder);
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    if (!entry.isFile || !entry.name.endsWith(".md") || entry.name === "README.md") continue;
    const file = MarkdownFile.of(snapshot, new Resource(entry.path, entry), CASE_FILE);
    evals.cases.set(stemOf(entry.name), file);
    if (!file.source) evals.unread.push(entry.path);
  }
}

function readSuite(evals: Evals, snapshot: Snapshot, runner: string, path: string): bool {
  const folder = snapshot.find(normalizePath(path));
  if (!folder || evals.folders.has(folder)) return folder !== null;
  evals.folders.add(folder);
  const tasks = runner === "harbor" ? snapshot.list(folder) : NO_ENTRIES;
  for (let i = 0; i < tasks.length; i++) {
    if (!tasks[i].isFolder || tasks[i].isSkipped || tasks[i].name.startsWith(".")) continue;
    const file = snapshot.child(tasks[i], TASK_NAME);
    const source = file ? snapshot.read(file) : null;
    const named = source ? caseOfTask(source) : null;
    if (!file) evals.emptyTasks.push(tasks[i]);
    if (!source) continue;
    const task = new SuiteFile(tasks[i].path);
    task.caseId = named ? named.name : tasks[i].name;
    evals.tasks.push(task);
    evals.implementations.push(named ? named : new Naming(tasks[i].name, Span.ofPath(source.path)));
  }
  const files = snapshot.descendants(folder, [folder]);
  for (let i = 0; i < files.length; i++) {
    const name = files[i].name;
    const hasRows = runner === "vitest" && name.endsWith(ROWS_ENDING);
    const source = hasRows || name.endsWith(".ts") || name.endsWith(".py") ? snapshot.read(files[i]) : null;
    if (!source && (hasRows || name.endsWith(SCRIPT_ENDING))) evals.unread.push(files[i].path);
    if (source && hasRows) readRows(evals, source);
    else if (source) readJudgeCalls(evals, snapshot, source);
  }
  return true;
}

function readRows(evals: Evals, source: Source): void {
  const file = new SuiteFile(source.path);
  file.rows = parseJsonLines(source);
  evals.rowFiles.push(file);
  for (let i = 0; i < file.rows.length; i++) {
    const row = file.rows[i].mapping;
    const id = row ? row.textAt("case") : null;
    if (id) evals.implementations.push(new Naming(id.text, id));
    else if (row) evals.rowsWithoutCase.push(row);
  }
}

/** A string in quotes on one line, if one is next. */
function quotedAt(source: Source, from: i32): Naming | null {
  let start = from;
  while (isSpace(source.at(start))) start++;
  const mark = source.at(start);
  const end = source.findAny(start + 1, source.length, mark, Char.LineFeed, Char.Backslash);
  const isQuoted = isOneOf(mark, "\"'") && source.at(end) === mark;
  return isQuoted ? new Naming(source.slice(start + 1, end), source.span(start, end + 1)) : null;
}

function readJudgeCalls(evals: Evals, snapshot: Snapshot, source: Source): void {
  const script = new SuiteFile(source.path);
  if (source.path.endsWith(SCRIPT_ENDING)) evals.scripts.set(source.path, script);
  for (let i = 0; i < JUDGE_CALLS.length; i++) {
    const call = JUDGE_CALLS[i];
    for (let at = source.search(0, call); at < source.length; at = source.search(at + 1, call)) {
      const named = quotedAt(source, at + call.length);
      if (!named) continue;
      const beside = resolvePath(folderOf(source.path), named.name);
      let file = snapshot.findFile(normalizePath(named.name));
      if (!file && beside !== null) file = snapshot.findFile(beside);
      if (!file) evals.judgeNames.push(named);
      script.judges.push(file ? file.path : named.name);
    }
  }
}

/** Where the lines of a TOML table begin, or -1. Only plain headers are known. */
function findTable(source: Source, header: string): i32 {
  for (let start = source.bomLength; start < source.length; start = source.nextLine(start))
    if (source.slice(start, source.lineEnd(start)).trim().startsWith(header)) return source.nextLine(start);
  return -1;
}

function caseOfTask(source: Source): Naming | null {
  for (
    let start = findTable(source, "[metadata]");
    start >= 0 && start < source.length;
    start = source.nextLine(start)
  ) {
    const equals = source.find(start, source.lineEnd(start), code("="));
    const key = source.slice(start, equals).trim();
    if (key === "case") return quotedAt(source, equals + 1);
    if (key.startsWith("[")) break;
  }
  return null;
}

function findStrays(evals: Evals, snapshot: Snapshot, folder: Entry): void {
  const entries = snapshot.list(folder);
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    if (evals.folders.has(entry) || entry.isSkipped || entry.name.startsWith(".")) continue;
    const task = entry.name === TASK_NAME ? readIfPossible(snapshot, entry) : null;
    if (entry.isFolder) findStrays(evals, snapshot, entry);
    else if (entry.name.endsWith(SCRIPT_ENDING) || (task && findTable(task, "[verifier]") >= 0))
      evals.strays.push(entry);
  }
}

function findUnignored(evals: Evals, snapshot: Snapshot): void {
  const folders = evals.folders.values();
  const file = folders.length > 0 ? snapshot.findFile(RECIPE_IGNORE) : null;
  evals.isIgnoreFileUnread = file !== null && !readIfPossible(snapshot, file);
  const ignored = new IgnoreFiles(snapshot, [RECIPE_IGNORE]);
  for (let i = 0; i < folders.length && !evals.isIgnoreFileUnread; i++)
    if (!ignored.ignores(folders[i].path, folders[i].isFolder)) evals.unignored.push(folders[i].path);
}
