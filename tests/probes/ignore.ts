import { isGitIgnored } from "../../core/snapshot/ignore";
import { Source } from "../../core/snapshot/source";
import { parseJson } from "../../core/syntax/json";
import { JsonWriter } from "../../core/text/json-writer";
import { answer } from "./harness";
import { snapshotOf } from "./tree";

export { allocate, release } from "./harness";

export function probe(address: usize, length: i32): usize {
  const tree = parseJson(new Source("probe.json", address, length)).root;
  const snapshot = snapshotOf(tree);
  const json = new JsonWriter().array();
  for (let i = 0; i < tree.items.length; i++) {
    if (isGitIgnored(snapshot, tree.items[i].name)) json.string(tree.items[i].name);
  }
  return answer(json.endArray());
}
