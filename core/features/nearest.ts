import { JsonWriter } from "../base/json-writer";
import { nearest } from "../base/suggest";
import { trimmedTexts } from "../syntax/node";
import { Request } from "./operation";

/** Input: `{word, choices}`. Answer: the choice that the word is a typo for, or null. */
export function writeNearest(request: Request, json: JsonWriter): void {
  const word = request.text("word");
  const meant = nearest(word === null ? "" : word, trimmedTexts(request.input.get("choices")));
  if (meant === null) json.raw("null");
  else json.string(meant);
}
