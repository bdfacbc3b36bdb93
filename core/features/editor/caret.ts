// Operations on a caret. Input: `{path, line, column}`. They read the model and run no rule.

import { JsonWriter } from "../../base/json-writer";
import { writePlace, writeSpan } from "../../diagnostics/places";
import { Package } from "../../model/package";
import { Recipe } from "../../model/recipe";
import { Extent } from "../../model/staged-load";
import { Operation, Request } from "../operation";
import { Completion } from "./completion";
import { describeTarget } from "./hover";
import { Subject } from "./subject";
import { Target } from "./target";

/** Answers about a file that has a table, or about none. */
type CaretAnswer = (subject: Subject | null, offset: i32, json: JsonWriter) => void;

export class AtCaret extends Operation {
  private readonly loaded: Package;

  constructor(
    request: Request,
    private readonly answer: CaretAnswer,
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
    const isLoaded = this.loaded instanceof Recipe && this.loaded.load(snapshot, Extent.Definitions);
    const entry = isLoaded ? snapshot.findFile(path) : null;
    const subject = entry ? Subject.of(this.loaded as Recipe, snapshot, entry) : null;
    this.answer(subject, subject ? subject.document.source.offsetOf(line, column) : 0, json);
  }
}

/** Answer: `{span, items: [{label, kind, detail?, text}]}` or null. */
export function complete(subject: Subject | null, offset: i32, json: JsonWriter): void {
  if (subject) new Completion(subject, offset).write(json);
  else json.raw("null");
}

/** Answer: `{span, parts}` or null. */
export function hover(subject: Subject | null, offset: i32, json: JsonWriter): void {
  const target = subject ? Target.at(subject, offset) : null;
  const parts = target ? describeTarget(target) : <string[]>[];
  if (parts.length === 0) json.raw("null");
  else {
    writeSpan(json.object().key("span"), target!.token);
    json.key("parts").strings(parts).endObject();
  }
}

/** Answer: `[{path, span?}]`. */
export function definition(subject: Subject | null, offset: i32, json: JsonWriter): void {
  const target = subject ? Target.at(subject, offset) : null;
  json.array();
  if (target) {
    const names = target.named;
    for (let i = 0; i < names.length; i++) if (names[i].place) writePlace(json.object(), names[i].place!).endObject();
  }
  json.endArray();
}

/** 0 unless the argument is a positive integer. */
function coordinate(request: Request, name: string): i32 {
  const value = request.input.get(name);
  return value && value.isInteger && value.number >= 1 ? <i32>min(value.number, 1e9) : 0;
}
