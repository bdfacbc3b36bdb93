import { createHash } from "node:crypto";
import { lstatSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { chunksOfFile } from "../../../bindings/node/chunks.js";
import { pathWithin } from "../../../bindings/node/paths.js";
import { UsageError } from "../../../bindings/shared/errors.js";
import type { Options, Report } from "../../../bindings/shared/types.js";
import { version } from "../../shared/version.js";
import { openInput, readAll } from "../terminal/input.js";
import type { RecipeOnDisk } from "./recipe.js";
import { isReadOnly, refusal, replaceFile } from "./write.js";

/** Records are kept for years: a change that is more than a new field takes a new number, and older ones must open. */
const RECORD_VERSION = 1;

export interface FileHash {
  path: string;
  /** A link is hashed by its target's text, and a special file, such as a pipe, as if it were empty. */
  type: "file" | "link" | "special";
  sha256: string;
  /** Of a file. Windows has no such bit, and the first records lack it. */
  executable?: boolean;
}

export interface SavedReport {
  record_version: number;
  checker_version: string;
  options: Options;
  /** Whether the run was to fail on a warning. */
  deny_warnings?: boolean;
  /** Where the record itself lies, if that is inside the recipe. */
  record_path?: string;
  /** What `doctor` found, if it saved the record. */
  doctor?: { ready: boolean; agents: unknown[] };
  report: Report;
  files: FileHash[];
  /** The links that loading follows and the files that code refers to, if not in `files`. The first records lack it. */
  reached?: FileHash[];
}

/** Checks a recipe on disk, and hashes the files that its Report is bound to. */
export function takeInventory(
  recipe: RecipeOnDisk,
  skipped: (string | undefined)[],
): Required<Pick<SavedReport, "report" | "files" | "reached">> {
  const { report, files, reached } = recipe.run<{ report: Report; files: string[]; reached: string[] }>({
    operation: "inventory",
  });
  // A file that a rule read is bound to the Report, whatever a record says of itself.
  const hashes = (paths: string[]): FileHash[] =>
    paths
      .filter((path) => !skipped.includes(path) || recipe.text(path) !== undefined)
      .map((path) => hashFile(recipe, path));
  return { report, files: hashes(files), reached: hashes(reached) };
}

/** Checks a recipe, and writes the record of that check. */
export function saveReport(
  recipe: RecipeOnDisk,
  terms: Pick<SavedReport, "options" | "deny_warnings" | "doctor">,
  file: string,
): Report {
  const own = placeOfRecord(recipe.directory, file);
  const inventory = takeInventory(recipe, [own]);
  if (own !== undefined && recipe.text(own) !== undefined) {
    throw new UsageError(`"${file}" is a file of the recipe; save the report under another name`);
  }
  const record: SavedReport = {
    record_version: RECORD_VERSION,
    checker_version: version(),
    ...terms,
    record_path: own,
    ...inventory,
  };
  const obstacle = obstacleAt(file);
  if (obstacle) throw refusal(file, obstacle);
  replaceFile(file, `${JSON.stringify(record, null, 2)}\n`);
  return record.report;
}

/** Only an earlier record is replaced, or an empty file such as `mktemp` makes. */
function obstacleAt(file: string): string | undefined {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  // A stranger's repository could hold a link of this name.
  if (stats.isSymbolicLink()) return "is a link";
  const isSpare = stats.isFile() && (stats.size === 0 || typeof parse(readFileSync(file))?.record_version === "number");
  if (!isSpare) return "is there already and is no saved report";
  return isReadOnly(file) ? "is read-only" : undefined;
}

export function hashesOf({ files, reached = [] }: Pick<SavedReport, "files" | "reached">): FileHash[] {
  return [...files, ...reached];
}

export function readRecord(file: string): SavedReport {
  const record = parse(readAll(openInput(file)));
  if (typeof record?.record_version === "number" && record.record_version > RECORD_VERSION) {
    throw new UsageError(`"${file}" is a record of version ${record.record_version}, which needs a later recipe-check`);
  }
  if (!isRecord(record)) throw new UsageError(`"${file}" is not a record that --save-report wrote`);
  return record;
}

/** A file's path from a folder, if it lies inside. The file need not exist. */
export function placeOfRecord(directory: string, file: string): string | undefined {
  return pathWithin(realpathSync(directory), join(realpathSync(dirname(file)), basename(file)));
}

function parse(bytes: Buffer): Partial<SavedReport> | undefined {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

function isRecord(record: Partial<SavedReport> | undefined): record is SavedReport {
  return (
    record?.record_version === RECORD_VERSION &&
    typeof record.options === "object" &&
    typeof record.report?.valid === "boolean" &&
    Array.isArray(record.report.diagnostics) &&
    [record.checker_version, record.report.recipe_dir, record.record_path ?? ""].every(isString) &&
    Array.isArray(record.files) &&
    Array.isArray(record.reached ?? []) &&
    hashesOf(record as SavedReport).every((file) => [file?.path, file?.type, file?.sha256].every(isString))
  );
}

function isString(value: unknown): boolean {
  return typeof value === "string";
}

function hashFile(recipe: RecipeOnDisk, path: string): FileHash {
  const hash = createHash("sha256");
  const file = join(recipe.directory, path);
  const stats = lstatSync(file);
  // The text that was checked, even if the file has changed since. Bytes that are not UTF-8 are lost in it.
  const text = recipe.text(path);
  if (text !== undefined && !text.includes("\ufffd")) hash.update(text);
  else if (stats.isSymbolicLink())
    return { path, type: "link", sha256: hash.update(readlinkSync(file, "buffer")).digest("hex") };
  else if (!stats.isFile()) return { path, type: "special", sha256: hash.digest("hex") };
  else for (const chunk of chunksOfFile(file)) hash.update(chunk);
  const executable = process.platform === "win32" ? undefined : (stats.mode & 0o100) !== 0;
  return { path, type: "file", sha256: hash.digest("hex"), executable };
}
