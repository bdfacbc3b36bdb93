// results.jsonl: appended as results come. Memory holds where each one lies and how it ended, and no transcript.

import {
  appendFileSync,
  closeSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { messageOf, RecipeError } from "../errors.js";
import { noUsage, type RecipeUsage } from "../turns/usage.js";
import type { GraderResult, ResultRecord, StoredCase, TranscriptRecord, TrialKey } from "./format.js";
import { isResultRecord } from "./soundness.js";
import type { TrialResult } from "./types.js";

export const RESULTS_FILE = "results.jsonl";
const RESERVE_FILE = "reserve";
const RESERVE_BYTES = 4 << 20;
const CHUNK_BYTES = 1 << 16;
const NEWLINE = 10;

type Extent = [start: number, length: number];

interface Entry extends Pick<TranscriptRecord, "status" | "masked" | "duration_ms"> {
  /** The transcript's line, then those of later grades. */
  lines: Extent[];
  grades: Record<string, GraderResult["result"]>;
}

const keyOf = ({ side, input, trial }: TrialKey): string => `${side} ${input} ${trial}`;

export class Results {
  /** Of all records but the copied ones. */
  readonly spent = noUsage();
  isUnpriced = false;
  /** Why a write failed. No more work should begin. */
  writeFault: string | undefined;
  /** How many records could not be stored even in the reserve. */
  unsaved = 0;
  readonly #entries = new Map<string, Entry>();
  readonly #file: number;
  #size = 0;

  /** To write, the caller has to hold the folder's lock. A last line that a kill cut short is dropped. */
  constructor(
    private readonly folder: string,
    private readonly isWritable = false,
  ) {
    this.#file = openSync(join(folder, RESULTS_FILE), isWritable ? "a+" : "r", 0o600);
    try {
      for (const [record, extent] of this.#scan()) this.#index(record, extent);
      if (isWritable && fstatSync(this.#file).size > this.#size) ftruncateSync(this.#file, this.#size);
    } catch (error) {
      closeSync(this.#file);
      throw error;
    }
  }

  get isEmpty(): boolean {
    return this.#size === 0;
  }

  /** Sets room aside, so that trials which are under way when the disk fills up can still be stored. */
  reserve(): void {
    try {
      writeFileSync(join(this.folder, RESERVE_FILE), Buffer.alloc(RESERVE_BYTES));
    } catch {
      // What was written of it still serves.
    }
  }

  /** Whether it was stored. What was not is as if it had not run. */
  append(record: ResultRecord): boolean {
    const line = Buffer.from(`${JSON.stringify(record)}\n`);
    if (this.#write(line) || this.#write(line)) {
      this.#index(record, [this.#size, line.length]);
      return true;
    }
    this.unsaved++;
    return false;
  }

  entry(key: TrialKey): Readonly<Entry> | undefined {
    return this.#entries.get(keyOf(key));
  }

  /** A pass has to be proved: one grader passed it, and each of the others has answered and not failed it. */
  resultOf(key: TrialKey, { graders }: StoredCase): TrialResult {
    const entry = this.entry(key);
    if (!entry) return "not_run";
    if (entry.status !== "finished") return entry.status === "failed" ? "fail" : "error";
    const results = graders.map((grader) => entry.grades[grader]);
    if (results.includes("fail")) return "fail";
    if (results.includes("error")) return "error";
    if (results.includes(undefined)) return "not_run";
    return results.includes("pass") ? "pass" : "ungraded";
  }

  /** The trial's transcript, with the latest result of each grader. */
  read(key: TrialKey): TranscriptRecord | undefined {
    const [transcript, ...later] = (this.entry(key)?.lines ?? []).map(([start, length]) => {
      const line = Buffer.allocUnsafe(length);
      readSync(this.#file, line, 0, length, start);
      return JSON.parse(line.toString().trim());
    });
    if (!transcript) return undefined;
    const grades = new Map<string, GraderResult>();
    for (const { grader, name, result, reasoning } of [...transcript.grades, ...later])
      grades.set(grader, { grader, name, result, reasoning });
    return { ...transcript, grades: [...grades.values()] };
  }

  /** In the order in which they came. */
  *records(): Generator<ResultRecord> {
    for (const [record] of this.#scan()) yield record;
  }

  close(): void {
    closeSync(this.#file);
    if (this.isWritable) this.releaseReserve();
  }

  releaseReserve(): void {
    rmSync(join(this.folder, RESERVE_FILE), { force: true });
  }

  #write(line: Buffer): boolean {
    try {
      // A failed write may have left a part of its line.
      if (this.writeFault) ftruncateSync(this.#file, this.#size);
      appendFileSync(this.#file, line);
      return true;
    } catch (error) {
      this.writeFault ??= messageOf(error);
      this.releaseReserve();
      return false;
    }
  }

  *#scan(): Generator<[ResultRecord, Extent]> {
    let parts: Buffer[] = [];
    for (let [position, start, number] = [0, 0, 1]; ; ) {
      const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
      let chunk = buffer.subarray(0, readSync(this.#file, buffer, 0, CHUNK_BYTES, position));
      if (chunk.length === 0) return;
      position += chunk.length;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE), number++) {
        const line = Buffer.concat([...parts, chunk.subarray(0, end + 1)]);
        [parts, chunk] = [[], chunk.subarray(end + 1)];
        const text = line.toString().trim();
        if (text) yield [this.#parse(text, number), [start, line.length]];
        start += line.length;
      }
      parts.push(chunk);
    }
  }

  #parse(text: string, number: number): ResultRecord {
    try {
      const record = JSON.parse(text);
      if (isResultRecord(record)) return record;
    } catch {
      // It is refused below.
    }
    const place = `${join(this.folder, RESULTS_FILE)}:${number}`;
    throw new RecipeError("eval_run_damaged", `${place} is not a result of a run, so the file is damaged.`);
  }

  #index(record: ResultRecord, extent: Extent): void {
    this.#size = extent[0] + extent[1];
    if (!record.copied) {
      for (const name of Object.keys(this.spent) as (keyof RecipeUsage)[]) this.spent[name] += record.usage[name];
      this.isUnpriced ||= record.unpriced === true;
    }
    if (record.type === "transcript") {
      const { status, masked, duration_ms } = record;
      const grades = Object.fromEntries(record.grades.map(({ grader, result }) => [grader, result]));
      this.#entries.set(keyOf(record), { status, masked, duration_ms, grades, lines: [extent] });
      return;
    }
    const entry = this.#entries.get(keyOf(record));
    if (!entry) return;
    entry.lines = [...entry.lines, extent];
    entry.grades[record.grader] = record.result;
  }
}
