import { JsonWriter } from "../../core/base/json-writer";
import { Excess } from "../../core/snapshot/excess";
import { Dialect, expandGlob, Glob } from "../../core/snapshot/glob";
import { Source } from "../../core/snapshot/source";
import { parseJson } from "../../core/syntax/json";
import { listItems } from "../../core/syntax/node";
import { answer } from "./harness";
import { snapshotOf } from "./tree";

export function probeGlob(address: usize, length: i32): usize {
  const request = parseJson(new Source("probe.json", address, length)).root;
  const pattern = request.get("pattern")!.text;
  const dialect = request.has("shell") ? Dialect.Shell : Dialect.Recipe;
  const json = new JsonWriter().object().key("matched").array();
  const glob = new Glob(pattern, dialect);
  const paths = listItems(request.get("paths"));
  for (let i = 0; i < paths.length; i++) if (glob.matches(paths[i].text)) json.string(paths[i].text);
  json.endArray().key("found").array();
  const snapshot = snapshotOf(request.get("tree"));
  const found = expandGlob(snapshot, pattern, dialect);
  for (let i = 0; i < found.length; i++) json.string(found[i].path);
  json.endArray().key("steps").integer(snapshot.steps);
  json.key("stopped").boolean(snapshot.excess === Excess.Matching);
  return answer(json.endObject());
}
