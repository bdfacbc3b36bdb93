import { extname } from "node:path";
import type { ChangeGroup } from "../../bindings/shared/diff.js";
import type { NameUse } from "../../bindings/shared/editor.js";
import type { Options, Report, Snapshot } from "../../bindings/shared/types.js";
import { loadCases } from "../../conformance-tests/cases.js";
import { ON_NAMES, pickArguments, pickCaret, pickOperation, pickPolicy, snapshotFrom } from "./arguments.js";
import { BareCore } from "./bare-core.js";
import { assertAnswers, assertRenames } from "./changes.js";
import { type File, Mutator } from "./mutate.js";
import { record, supplyInSteps, supplyWithheld } from "./steps.js";
import { assertSound } from "./verdict.js";

const MAX_DEPTH = 64;
const MAX_RETRIES = 8;
const MAX_SEED_BYTES = 20_000;

interface Seed {
  files: File[];
  options: Options;
  /** Where its names stand; found on first use. */
  uses?: NameUse[];
}

export interface Trial {
  operation: string;
  input: { path: string };
  options: Options;
  request: Buffer;
  /** The suffix of the file that was changed last, which tells the parser that was tried. */
  target: string;
  /** Only if they have plain paths and UTF-8 text, so that a reply can be held against them. */
  files?: File[];
  /** The files are also supplied in steps, as a directory. */
  isDirectory?: boolean;
  /** For a check: the files as they were sent, to be sent again with their text withheld. */
  sent?: File[];
  /** Both sides of a diff are the same. */
  isUnchanged?: boolean;
}

export function filesOf({ files }: Snapshot): File[] {
  return files.map(({ path, content, symlink, unreadable }) => {
    const kind = symlink != null ? "L" : unreadable ? "U" : content == null ? "N" : "T";
    return { path, kind, body: Buffer.from(symlink ?? unreadable ?? content ?? "") };
  });
}

type Call = Pick<Trial, "operation" | "options"> & { input: object };

const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

function openingOf({ operation, input, options }: Call, kind: "O" | "R"): Buffer {
  return Buffer.concat([record("Q", operation, json(input)), record(kind, ".", json(options))]);
}

function requestOf(call: Call, files: File[]): Buffer {
  const records = files.map(({ kind, path, body }) => record(kind, path, body));
  return Buffer.concat([openingOf(call, "O"), ...records]);
}

function isPlain({ path, kind }: File): boolean {
  return /^[\w.@-]+(\/[\w.@-]+)*$/.test(path) && !/(^|\/)\.\.?(\/|$)/.test(path) && kind !== "L";
}

/** No path is a file and a folder at once, or so deep that only a snapshot, which has all its paths, is refused. */
function fitOnDisk(files: File[]): boolean {
  return files.every(
    ({ path }) => path.split("/").length <= MAX_DEPTH && !files.some((other) => other.path.startsWith(`${path}/`)),
  );
}

/** Makes requests from the conformance cases, changed at random. Trial `n` is the same in every run. */
export class Fuzzer {
  readonly #seeds: Seed[];
  readonly #seedsByKind: Seed[][];
  readonly #donors: File[];
  readonly #policies: Options["policy"][];
  readonly #core: BareCore;

  constructor(module: WebAssembly.Module) {
    this.#core = new BareCore(module);
    const small = loadCases().filter(({ snapshot }) => JSON.stringify(snapshot).length < MAX_SEED_BYTES);
    this.#seeds = small.map(({ snapshot, options }) => ({ files: filesOf(snapshot), options }));
    const kinds = new Set(this.#seeds.map(({ options }) => options.kind));
    this.#seedsByKind = [...kinds].map((kind) => this.#seeds.filter(({ options }) => options.kind === kind));
    const distinct = new Map(
      this.#seeds.flatMap(({ files }) => files).map((file) => [`${file.path}${file.body}`, file]),
    );
    this.#donors = [...distinct.values()];
    this.#policies = this.#seeds.flatMap(({ options }) => options.policy ?? []);
  }

  #ask<Answer>(operation: string, input: object, options: Options, files: File[]): Answer {
    const { reply } = this.#core.call(requestOf({ operation, input, options }, files));
    return JSON.parse(reply.toString()).ok;
  }

  #check(options: Options, files: File[]): Report {
    return this.#ask("check", {}, options, files);
  }

  #usesIn(seed: Seed): NameUse[] {
    const ask = (operation: string, input: object) =>
      this.#ask<NameUse[] | undefined>(operation, input, seed.options, seed.files) ?? [];
    seed.uses ??= ask("symbols", {}).flatMap(({ path, span }) => (span ? ask("references", { path, ...span }) : []));
    return seed.uses;
  }

  /** Most cases have one agent and no other name. */
  #seedWithNames(first: Seed, random: Mutator): Seed {
    let seed = first;
    while (this.#usesIn(seed).length < 2 && !random.oneIn(10)) seed = random.pick(this.#seeds);
    return seed;
  }

  /** Few changes leave a recipe valid, and many operations go deep only on one that is. So some trials try again. */
  #mutate(seed: Seed, random: Mutator, mayBreakUtf8: boolean): { files: File[]; changed: File } {
    for (let retries = random.oneIn(3) ? MAX_RETRIES : 0; ; retries--) {
      const files = seed.files.map((file) => ({ ...file }));
      let changed = random.recipe(files, mayBreakUtf8);
      while (random.oneIn(2)) changed = random.recipe(files, mayBreakUtf8);
      if (retries === 0 || this.#check(seed.options, files)?.valid) return { files, changed };
    }
  }

  /** The file of some diagnostic. */
  #faultyPath(options: Options, files: File[], random: Mutator): string | undefined {
    return random.pick(this.#check(options, files)?.diagnostics ?? [])?.path;
  }

  #options({ options }: Seed, random: Mutator): Options {
    const edition = random.pick(["auto", "0.13", "0.27", "latest"] as const);
    const profile = random.pick(["local", "ci", "publish"] as const);
    const chosen = random.oneIn(2) ? options : { ...options, edition, profile };
    return random.oneIn(6) ? { ...chosen, policy: pickPolicy(this.#policies, random) } : chosen;
  }

  trial(number: number): Trial {
    const random = new Mutator(number, this.#donors);
    // The rarer kinds of package have few cases.
    let seed = random.pick(random.oneIn(4) ? random.pick(this.#seedsByKind) : this.#seeds);
    const operation = pickOperation(seed.options, random);
    const isAimed = ON_NAMES.includes(operation);
    if (isAimed) seed = this.#seedWithNames(seed, random);
    const mayBreakUtf8 = random.oneIn(13);
    const { files, changed } = this.#mutate(seed, random, mayBreakUtf8);

    const uses = isAimed ? this.#usesIn(seed) : [];
    const before = random.pick([null, files, seed.files, seed.files, random.pick(this.#seeds).files]);
    const caret = pickCaret(changed, uses, random);
    if (operation === "actions") caret.path = this.#faultyPath(seed.options, files, random) ?? caret.path;
    const input = {
      ...caret,
      ...pickArguments(operation, changed, uses, random),
      before: operation === "diff" ? before && snapshotFrom(before) : undefined,
    };
    const call = { operation, input, options: this.#options(seed, random) } as const;

    if (random.oneIn(25)) {
      const snapshot = json({ files: files.map(({ path, body }) => ({ path, content: body.toString() })) });
      const broken = record("S", "", random.bytes(snapshot, mayBreakUtf8));
      return { ...call, target: "snapshot", request: Buffer.concat([openingOf(call, "O"), broken]) };
    }
    const request = requestOf(call, files);
    if (random.oneIn(25)) return { ...call, target: "request", request: random.bytes(request, mayBreakUtf8) };
    const target = /^\.\w{2,4}$/.test(extname(changed.path)) ? extname(changed.path) : "other";
    const sent = call.operation === "check" && !mayBreakUtf8 ? files : undefined;
    if (mayBreakUtf8 || !files.every(isPlain)) return { ...call, target, request, sent };
    const isDirectory = random.oneIn(4) && fitOnDisk(files);
    const last = [...new Map(files.map((file) => [file.path, file])).values()];
    return { ...call, target, request, sent, files: last, isDirectory, isUnchanged: before === files };
  }

  /** Throws on a trap or an unsound reply. Returns whether the reply had a change to try out. */
  run(trial: Trial): boolean {
    const { operation, options, files } = trial;
    const { reply } = this.#core.call(trial.request);
    // A diff has places in two versions.
    const answer = assertSound(reply, operation === "diff" ? undefined : files, trial.input.path);
    if (trial.sent && !reply.equals(supplyWithheld(this.#core, openingOf(trial, "O"), trial.sent)))
      throw new Error("withholding text changes the reply");
    if (trial.sent && trial.isDirectory) this.#runInBatch(trial.request, reply);
    if (!files) return false;
    if (trial.isDirectory) this.#runInSteps(trial, files, reply);
    // What lies outside a recipe is never known to be the same.
    const differs = ({ changes }: ChangeGroup): boolean => changes.some(({ subject }) => subject !== "outside");
    if (trial.isUnchanged && answer?.result?.groups?.some(differs)) throw new Error("a recipe differs from itself");
    if (operation === "rename" && answer?.edits?.length > 0) {
      // A policy may forbid the new name.
      assertRenames(files, answer, (each) => this.#check({ ...options, policy: undefined }, each));
    } else if (operation === "actions" && answer?.actions.length > 0)
      assertAnswers(files, answer, (each) => this.#check(options, each));
    else return false;
    return true;
  }

  #runInBatch(request: Buffer, expected: Buffer): void {
    const { reply } = this.#core.call(Buffer.concat([record("B", "", request), record("B", "", request)]));
    if (!reply.toString().startsWith(`{"ok":[${expected},${expected}]`)) throw new Error("a batch changes the reply");
  }

  #runInSteps(trial: Trial, files: File[], expected: Buffer): void {
    const { reply } = supplyInSteps(this.#core, openingOf(trial, "R"), files);
    // A diff takes only snapshots, and only a directory has attachments that are not read.
    if (["diff", "attachments"].includes(trial.operation)) assertSound(reply, undefined, "");
    else if (!reply.equals(expected)) throw new Error("a directory gets another reply than its snapshot");
  }
}
