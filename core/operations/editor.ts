// Operations on a caret. Input: `{path, line, column}`. They read the model and run no rule.

import { Completion } from "../editor/completion";
import { describeTarget } from "../editor/hover";
import { Subject } from "../editor/subject";
import { Target } from "../editor/target";
import { Recipe } from "../model/recipe";
import { writePlace, writeSpan } from "../report/places";
import { Request } from "../request/request";
import { JsonWriter } from "../text/json-writer";

/** Answer: `{span, items: [{label, kind, detail?, text}]}` or null. */
export function complete(request: Request, json: JsonWriter): void {
  const subject = subjectOf(request);
  if (subject) new Completion(subject, offsetIn(subject, request)).write(json);
  else json.raw("null");
}

/** Answer: `{span, parts}` or null. */
export function hover(request: Request, json: JsonWriter): void {
  const target = targetOf(request);
  const parts = target ? describeTarget(target) : <string[]>[];
  if (parts.length === 0) json.raw("null");
  else {
    writeSpan(json.object().key("span"), target!.token);
    json.key("parts").strings(parts).endObject();
  }
}

/** Answer: `[{path, span?}]`. */
export function definition(request: Request, json: JsonWriter): void {
  const target = targetOf(request);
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

function subjectOf(request: Request): Subject | null {
  const path = request.text("path");
  if (path === null || coordinate(request, "line") === 0 || coordinate(request, "column") === 0) {
    request.refusal = 'a caret needs a "path", and a "line" and a "column" that count from 1';
    return null;
  }
  const recipe = Recipe.load(request.snapshot, request.options, false);
  const entry = request.snapshot.findFile(path);
  return entry && !request.snapshot.isInterrupted ? Subject.of(recipe, entry) : null;
}

function offsetIn(subject: Subject, request: Request): i32 {
  return subject.document.source.offsetOf(coordinate(request, "line"), coordinate(request, "column"));
}

function targetOf(request: Request): Target | null {
  const subject = subjectOf(request);
  return subject ? Target.at(subject, offsetIn(subject, request)) : null;
}
