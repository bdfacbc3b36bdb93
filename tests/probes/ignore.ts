import { JsonWriter } from "../../core/base/json-writer";
import { gitIgnoreFiles } from "../../core/snapshot/ignore";
import { PathSieve } from "../../core/snapshot/path-sieve";
import { Source } from "../../core/snapshot/source";
import { parseJson } from "../../core/syntax/json";
import { answer } from "./harness";
import { snapshotOf } from "./tree";

export function probeIgnore(address: usize, length: i32): usize {
  const tree = parseJson(new Source("probe.json", address, length)).root;
  const snapshot = snapshotOf(tree);
  const json = new JsonWriter().array();
  for (let i = 0; i < tree.items.length; i++) {
    const path = tree.items[i].name;
    const isIgnored = gitIgnoreFiles(snapshot).ignores(path, false);
    if (isIgnored) json.string(path);
    const sieve = new PathSieve();
    sieve.add(path);
    if (gitIgnoreFiles(snapshot, sieve).ignores(path, false) !== isIgnored) json.string(`the sieve differs: ${path}`);
  }
  return answer(json.endArray());
}
