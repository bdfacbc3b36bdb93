import { MAX_ANSWER_BYTES } from "../limits";
import { DataFile } from "../model/data-file";
import { Diagnostic } from "../report/diagnostic";
import { Findings } from "../report/findings";
import { Severity } from "../report/rule";
import { Edition } from "../request/options";
import { Request } from "../request/request";
import { checkJudgeFiles } from "../rules/judges";
import { findTokens } from "../rules/secrets";
import { JUDGE } from "../shapes/judge";
import { variantFor } from "../shapes/match";
import { Shape, Type } from "../shapes/shape";
import { Entry, EntryKind } from "../snapshot/entry";
import { compareText } from "../snapshot/paths";
import { Excess } from "../snapshot/snapshot";
import { Source, Span } from "../snapshot/source";
import { listItems, mappingValues, Node } from "../syntax/node";
import { writeNode } from "../syntax/node-json";
import { JsonWriter } from "../text/json-writer";

/**
 * Input: `{sources: [{path, content}]}`. Answer: `[{source_path, definition}]`, by path, for the judges that grade
 * conversations. Mission judges are checked and left out.
 */
export function judges(request: Request, json: JsonWriter): void {
  const edition = request.options.edition === Edition.Early ? Edition.Early : Edition.Latest;
  const files = readSources(request);
  if (request.refusal === null)
    request.refusal = firstFault(files, new Findings(edition, request.options.profile, false));
  json.array();
  for (let i = 0; i < files.length && request.refusal === null; i++) {
    const root = files[i].root!;
    const type = root.get("type");
    if (type && type.text === "mission") continue;
    json.object().field("source_path", files[i].path).key("definition");
    writeCompleted(json, root, JUDGE, edition);
    json.endObject();
    if (json.out.length > MAX_ANSWER_BYTES) request.refusal = "the judges are too large";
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
    files.push(DataFile.yaml(request.snapshot, entry));
  }
  if (!isSound) request.refusal = 'the sources must be a list of objects with the strings "path" and "content"';
  else if (request.snapshot.excess !== Excess.None || files.some((file: DataFile): bool => !file.document))
    request.refusal = "the judges are too large";
  return files.sort((a: DataFile, b: DataFile): i32 => compareText(a.path, b.path));
}

function located(span: Span, message: string): string {
  const source = span.source;
  return `${source.path}:${source.lineOf(span.start)}:${source.columnOf(span.start)}: ${message}`;
}

function firstFault(files: DataFile[], findings: Findings): string | null {
  checkJudgeFiles(files, findings);
  findings.finish();
  const errors = findings.diagnostics.filter((diagnostic: Diagnostic): bool => diagnostic.severity === Severity.Error);
  if (errors.length > 0) {
    const advice = errors[0].advice;
    return located(
      errors[0].span,
      `${errors[0].message}${advice === null ? "" : `; ${advice}`} [${errors[0].rule.code}]`,
    );
  }
  for (let i = 0; i < files.length; i++) {
    const tokens = findTokens(files[i].root!.source);
    if (tokens.length > 0) return located(tokens[0], "this looks like a real credential; remove it");
  }
  return null;
}

/** Writes a sound value with its table's defaults filled in. */
function writeCompleted(json: JsonWriter, node: Node, shape: Shape, edition: Edition): void {
  const item = shape.item;
  if (shape.type === Type.Variants) writeCompleted(json, node, variantFor(node, shape, edition)!, edition);
  else if (shape.type !== Type.Mapping) writeNode(json, node);
  else if (!item) writeFields(json, node, shape, edition);
  else {
    json.object();
    for (let i = 0; i < node.items.length; i++)
      writeCompleted(json.key(node.items[i].name), node.items[i], item, edition);
    json.endObject();
  }
}

/** An optional block that stands for its fields' defaults when it is left out. */
function isImplied(field: Shape): bool {
  return !field.requiredIn && field.fields.some((inner: Shape): bool => inner.fallback !== "");
}

/** Unlike `Node.get`, it finds an unquoted `true` or `false` too. */
function valueAt(mapping: Node | null, key: string): Node | null {
  const values = mappingValues(mapping);
  for (let i = 0; i < values.length; i++) if (values[i].name === key) return values[i];
  return null;
}

function writeFields(json: JsonWriter, node: Node | null, shape: Shape, edition: Edition): void {
  json.object();
  for (let i = 0; i < shape.fields.length; i++) {
    const field = shape.fields[i];
    if (!(field.editions & edition) || field.key === shape.tag) continue;
    const value = valueAt(node, field.key);
    // An old key is given under its present name.
    const key = field.isDated ? field.alternative : field.key;
    if (value && !value.isNull) writeCompleted(json.key(key), value, field, edition);
    else if (field.fallback !== "") json.key(key).raw(field.fallback);
    else if (isImplied(field)) writeFields(json.key(key), null, field, edition);
  }
  json.endObject();
}
