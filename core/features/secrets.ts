import { looksRandom } from "../base/credential-looks";
import { findCredentials } from "../base/credential-search";
import { JsonWriter } from "../base/json-writer";
import { writePlace } from "../diagnostics/places";
import { SecretSpans } from "../diagnostics/secret-spans";
import { Report } from "../kinds/checking/report";
import { Entry } from "../snapshot/entry";
import { Span } from "../snapshot/source";
import { listItems, Node, Style } from "../syntax/node";
import { addCredentialsIn } from "../syntax/secrets";
import { Request } from "./operation";

/**
 * For a snapshot that is about to be handed on whole. Answer: each `Place` that any output would mask, whether or not a
 * check reads its file. One without a span is a file whose name looks like a credential, or that cannot be searched.
 */
export function secrets(request: Request, report: Report, json: JsonWriter): void {
  const found = report.redacted.all.slice(0);
  addFiles(found, request.snapshot.root);
  const files = report.checked.dataFiles();
  for (let i = 0; i < files.length; i++) if (files[i].document) addDecoded(found, files[i].document!.root);
  const places = new SecretSpans(found).all;
  json.array();
  for (let i = 0; i < places.length; i++) writePlace(json.object(), places[i]).endObject();
  json.endArray();
}

/** Input: `{texts}`. Answer: a list of `FoundCredential` for each. */
export function findInTexts(request: Request, json: JsonWriter): void {
  const texts = listItems(request.input.get("texts"));
  json.array();
  for (let i = 0; i < texts.length; i++) {
    const text = texts[i].text;
    const found = findCredentials(text, false);
    json.array();
    for (let at = 0; at < found.length; at += 2) {
      const isRandom = looksRandom(text.slice(found[at], found[at + 1]));
      json
        .object()
        .key("start")
        .integer(found[at])
        .key("end")
        .integer(found[at + 1]);
      json.key("isRandom").boolean(isRandom).endObject();
    }
    json.endArray();
  }
  json.endArray();
}

function addFiles(found: Span[], folder: Entry): void {
  const entries = folder.listing();
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    const source = entry.source;
    if (entry.isFolder) addFiles(found, entry);
    else if (entry.isUtf16 || (source && source.looksLikeUtf16) || hasCredential(entry.path))
      found.push(Span.ofPath(entry.path));
    if (source) addCredentialsIn(found, source.span(0, source.length), false);
  }
}

/** Escapes and folded lines can hide a credential from a search of the text as it is written. */
function addDecoded(found: Span[], node: Node): void {
  if (node.isAlias) return;
  for (let i = 0; i < node.items.length; i++) addDecoded(found, node.items[i]);
  if (!node.isString || node.style === Style.Verbatim || !hasCredential(node.text)) return;
  const written = node.source.span(node.textStart, node.textEnd);
  if (!hasCredential(written.raw)) found.push(written);
}

function hasCredential(text: string): bool {
  return findCredentials(text, false).length > 0;
}
