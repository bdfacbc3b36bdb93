import { JsonWriter } from "../../core/base/json-writer";
import { Packing } from "../../core/model/distribution/packing";
import { Source } from "../../core/snapshot/source";
import { parseJson } from "../../core/syntax/json";
import { answer } from "./harness";
import { snapshotOf } from "./tree";

export function probePacking(address: usize, length: i32): usize {
  const tree = parseJson(new Source("probe.json", address, length)).root;
  const snapshot = snapshotOf(tree);
  const packing = new Packing(snapshot, parseJson(snapshot.readPath("package.json")!).root);
  const json = new JsonWriter().object().key("packed").array();
  for (let i = 0; i < tree.items.length; i++) {
    if (!packing.omissionOf(tree.items[i].name)) json.string(tree.items[i].name);
  }
  return answer(json.endArray().key("isCertain").boolean(packing.isCertain).endObject());
}
