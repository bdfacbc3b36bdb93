// The input is a file name, a line feed, and the module's text.

import { Char } from "../../core/base/chars";
import { JsonWriter } from "../../core/base/json-writer";
import { words } from "../../core/base/wording";
import { Source, Span } from "../../core/snapshot/source";
import { Mention, ModuleFacts } from "../../core/syntax/script/facts";
import { DEFAULT_NAME } from "../../core/syntax/script/kinds";
import { scanModule } from "../../core/syntax/script/module";
import { answer } from "./harness";

const IMPORT_KINDS = words("static reexport equals require dynamic");
const LOADINGS = words("never perhaps guarded always");
const DEFAULT_EXPORTS = words("absent unknown function not-function reexported");
const REGISTRATION_KINDS = words("tool command shortcut flag message-renderer entry-renderer provider activation");

function position(span: Span): string {
  return `${span.source.lineOf(span.start)}:${span.source.columnOf(span.start)}`;
}

function texts(mentions: Mention[]): string[] {
  return mentions.map<string>((mention: Mention): string => mention.text);
}

function describeLists(json: JsonWriter, facts: ModuleFacts): void {
  json.key("imports").array();
  for (let i = 0; i < facts.imports.length; i++) {
    const found = facts.imports[i];
    json.object().field("specifier", found.specifier).field("kind", IMPORT_KINDS[found.kind]);
    json.field("loading", LOADINGS[found.loading]).field("at", position(found.span));
    json.key("typeOnly").boolean(found.isTypeOnly).endObject();
  }
  json.endArray().key("registrations").array();
  for (let i = 0; i < facts.registrations.length; i++) {
    const found = facts.registrations[i];
    json.string(`${REGISTRATION_KINDS[found.kind]} ${found.name}${found.isUnconditional ? "" : "?"}`);
  }
  json.endArray().key("pathCalls").array();
  for (let i = 0; i < facts.pathCalls.length; i++) {
    json.string(`${facts.pathCalls[i].helper} ${facts.pathCalls[i].path.text}`);
  }
  json.endArray().key("assets").strings(texts(facts.assets));
  json.key("exportedFunctions").strings(texts(facts.exportedFunctions));
}

function sharesApi(facts: ModuleFacts): bool {
  const factory = facts.apiUsers.has(DEFAULT_NAME) ? facts.apiUsers.get(DEFAULT_NAME) : null;
  return factory !== null && (factory.losesTrack || factory.handovers.length > 0);
}

export function probeScript(address: usize, length: i32): usize {
  const input = new Source("", address, length);
  const start = input.find(0, length, Char.LineFeed) + 1;
  const facts = scanModule(new Source(input.slice(0, start - 1), input.addressOf(start), length - start));
  const json = new JsonWriter().object();
  const fault = facts.fault;
  if (fault) json.field("fault", `${position(fault.span)} ${fault.message}`);
  json.key("readable").boolean(facts.isReadable).field("defaultExport", DEFAULT_EXPORTS[facts.defaultExport]);
  json
    .key("unreadTool")
    .boolean(facts.hasUnreadTool || facts.linkedSupplies.length > 0)
    .key("sharesApi")
    .boolean(sharesApi(facts));
  describeLists(json, facts);
  return answer(json.endObject());
}
