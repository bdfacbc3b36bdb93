import { JsonWriter } from "../../base/json-writer";
import { Findings } from "../../diagnostics/findings";
import { firstError, located } from "../../diagnostics/refusal";
import { DataFile } from "../../model/files/data-file";
import { JUDGE_FILE } from "../../model/files/file-kinds";
import { isMissionJudge, judgeDefinition } from "../../model/resolved/judges";
import { checkJudgeFiles } from "../../rules/judges/judges";
import { Entry, EntryKind } from "../../snapshot/entry";
import { Excess } from "../../snapshot/excess";
import { compareText } from "../../snapshot/paths";
import { Source } from "../../snapshot/source";
import { listItems } from "../../syntax/node";
import { findTokens } from "../../syntax/secrets";
import { Request } from "../operation";
import { ValueWriter } from "./value-writer";

/**
 * Input: `{sources: [{path, content}], missions}`. Answer: `[{source_path, definition}]`, by path, for the judges that grade
 * conversations, or with `missions` for the mission judges. The others are checked and left out.
 */
export function judges(request: Request, json: JsonWriter): void {
  const edition = request.options.editionOrLatest;
  const files = readSources(request);
  if (request.refusal === null)
    request.refusal = firstFault(files, new Findings(edition, request.options.profile, false));
  const writer = new ValueWriter(json, null);
  json.array();
  for (let i = 0; i < files.length && request.refusal === null; i++) {
    const root = files[i].root!;
    if (isMissionJudge(root) !== request.flag("missions")) continue;
    json.object().field("source_path", files[i].entry.path);
    writer.writeField("definition", judgeDefinition(root, edition));
    json.endObject();
    if (!writer.isOpen) request.refusal = "the judges are too large";
  }
  json.endArray();
}

function readSources(request: Request): DataFile[] {
  const list = request.input.get("sources");
  const sources = listItems(list);
  const files: DataFile[] = [];
  let isSound = list !== null && list.isList;
  for (let i = 0; i < sources.length && isSound; i++) {
    const path = sources[i].get("path");
    const content = sources[i].get("content");
    isSound = path !== null && path.isString && content !== null && content.isString;
    if (!isSound) break;
    const entry = new Entry(path!.text, EntryKind.File);
    entry.source = Source.of(entry.path, content!.text);
    files.push(DataFile.read(request.snapshot, entry, JUDGE_FILE));
  }
  if (!isSound) request.refusal = 'the sources must be a list of objects with the strings "path" and "content"';
  else if (request.snapshot.excess !== Excess.None || files.some((file: DataFile): bool => !file.document))
    request.refusal = "the judges are too large";
  return files.sort((a: DataFile, b: DataFile): i32 => compareText(a.entry.path, b.entry.path));
}

function firstFault(files: DataFile[], findings: Findings): string | null {
  checkJudgeFiles(files, findings);
  const error = firstError(findings);
  if (error !== null) return error;
  for (let i = 0; i < files.length; i++) {
    const tokens = findTokens(files[i].root!.source);
    if (tokens.length > 0) return located(tokens[0], "this looks like a real credential; remove it");
  }
  return null;
}
