import { JsonWriter } from "../../core/base/json-writer";
import { gitIgnoreFiles } from "../../core/snapshot/ignore";
import { Source } from "../../core/snapshot/source";
import { parseJson } from "../../core/syntax/json";
import { answer } from "./harness";
import { snapshotOf } from "./tree";

export function probeIgnore(address: usize, length: i32): usize {
  const tree = parseJson(new Source("probe.json", address, length)).root;
  const snapshot = snapshotOf(tree);
  const json = new JsonWriter().array();
  for (let i = 0; i < tree.items.length; i++) {
    if (gitIgnoreFiles(snapshot).ignores(tree.items[i].name, false)) json.string(tree.items[i].name);
  }
  return answer(json.endArray());
}
