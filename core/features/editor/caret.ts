// Operations on a caret. Input: `{path, line, column}`. They read the model and run no rule.

import { JsonWriter } from "../../base/json-writer";
import { writePlace, writeSpan } from "../../diagnostics/places";
import { NameIndex } from "../../model/names/name-index";
import { Use } from "../../model/names/use";
import { Package } from "../../model/package";
import { Extent } from "../../model/staged-load";
import { Entry } from "../../snapshot/entry";
import { Span } from "../../snapshot/source";
import { Operation, Request } from "../operation";
import { writeUses } from "../refactoring/references";
import { Renaming } from "../refactoring/rename";
import { Completion, completeCode } from "./completion";
import { describeTarget } from "./hover";
import { Subject } from "./subject";
import { Target } from "./target";
import { describeRule, isIgnoredCode } from "./vocabulary";
import { wordAt } from "./word";

/** A place in a file of a loaded package. */
class Caret {
  constructor(
    readonly request: Request,
    readonly loaded: Package,
    readonly entry: Entry,
    readonly offset: i32,
  ) {}

  get subject(): Subject | null {
    return Subject.of(this.loaded, this.request.snapshot, this.entry, this.offset);
  }

  /** The word at the caret, if it is a code of a comment that silences warnings. */
  get ignoredCode(): Span | null {
    const word = wordAt(this.entry.source!, this.offset);
    return this.loaded.asRecipe() && isIgnoredCode(word) ? word : null;
  }
}

/** The caret is null outside the files of a package. */
type CaretAnswer = (caret: Caret | null, json: JsonWriter) => void;

export class AtCaret extends Operation {
  private readonly loaded: Package;

  constructor(
    request: Request,
    private readonly answer: CaretAnswer,
    private readonly extent: Extent = Extent.Definitions,
  ) {
    super(request);
    this.loaded = request.kind.open(request.options);
  }

  advance(json: JsonWriter): void {
    const request = this.request;
    const snapshot = request.snapshot;
    const path = request.text("path");
    const line = coordinate(request, "line");
    const column = coordinate(request, "column");
    if (path === null || line === 0 || column === 0) {
      request.refusal = 'a caret needs a "path", and a "line" and a "column" that count from 1';
      return;
    }
    const entry = this.loaded.load(snapshot, this.extent) ? snapshot.findFile(path) : null;
    const source = entry ? entry.source : null;
    this.answer(source ? new Caret(request, this.loaded, entry!, source.offsetOf(line, column)) : null, json);
  }
}

function targetAt(caret: Caret | null): Target | null {
  const subject = caret ? caret.subject : null;
  return subject ? Target.at(subject, caret!.offset) : null;
}

function namesAround(caret: Caret | null): NameIndex | null {
  const recipe = caret ? caret.loaded.asRecipe() : null;
  return recipe ? new NameIndex(recipe) : null;
}

/** Answer: `{span, items: [{label, kind, detail?, text}]}` or null. */
export function complete(caret: Caret | null, json: JsonWriter): void {
  const subject = caret ? caret.subject : null;
  const code = caret ? caret.ignoredCode : null;
  if (code) completeCode(json, code);
  else if (subject) new Completion(subject, caret!.offset).write(json);
  else json.raw("null");
}

/** Answer: `{span, parts}` or null. */
export function hover(caret: Caret | null, json: JsonWriter): void {
  const target = targetAt(caret);
  const code = caret ? caret.ignoredCode : null;
  const parts = code ? describeRule(code.raw) : target ? describeTarget(target) : <string[]>[];
  if (parts.length === 0) json.raw("null");
  else {
    writeSpan(json.object().key("span"), code ? code : (target!.token as Span));
    json.key("parts").strings(parts).endObject();
  }
}

/** Answer: `[{path, span?}]`. */
export function definition(caret: Caret | null, json: JsonWriter): void {
  const target = targetAt(caret);
  json.array();
  if (target) {
    const names = target.named;
    for (let i = 0; i < names.length; i++) if (names[i].place) writePlace(json.object(), names[i].place!).endObject();
  }
  json.endArray();
}

/** Answer: a `NameUse[]` of bindings/shared/editor.ts. */
export function references(caret: Caret | null, json: JsonWriter): void {
  const index = namesAround(caret);
  const use = index ? index.at(caret!.entry.path, caret!.offset) : null;
  writeUses(json, use ? index!.named(use, use.name) : <Use[]>[]);
}

/** Input also: `name?`. Answer: a `Rename` or a `RefusedRename`; null if no name is there. */
export function rename(caret: Caret | null, json: JsonWriter): void {
  const index = namesAround(caret);
  const use = index ? index.at(caret!.entry.path, caret!.offset) : null;
  if (use)
    new Renaming(caret!.loaded.asRecipe()!, caret!.request.snapshot, index!, use).write(
      json,
      caret!.request.text("name"),
    );
  else json.raw("null");
}

/** 0 unless the argument is a positive integer. */
function coordinate(request: Request, name: string): i32 {
  const value = request.input.get(name);
  return value && value.isInteger && value.number >= 1 ? <i32>min(value.number, 1e9) : 0;
}
