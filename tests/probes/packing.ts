import { JsonWriter } from "../../core/base/json-writer";
import { PackWalk } from "../../core/model/distribution/pack-walk";
import { Source } from "../../core/snapshot/source";
import { parseJson } from "../../core/syntax/json";
import { answer } from "./harness";
import { snapshotOf } from "./tree";

/** What each release of npm packs of a tree, by its number. */
export function probePacking(address: usize, length: i32): usize {
  const tree = parseJson(new Source("probe.json", address, length)).root;
  const snapshot = snapshotOf(tree);
  const json = new JsonWriter().object();
  for (let release = 11; release <= 12; release++) {
    const walk = new PackWalk(snapshot, parseJson(snapshot.readPath("package.json")!).root, release);
    json.key(release.toString()).object().key("packed").array();
    for (let i = 0; i < tree.items.length; i++) {
      if (!walk.omissionOf(tree.items[i].name, false)) json.string(tree.items[i].name);
    }
    json.endArray().key("isCertain").boolean(walk.isCertain).endObject();
  }
  return answer(json.endObject());
}
