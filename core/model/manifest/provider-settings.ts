import { listItems, mappingValues, Node } from "../../syntax/node";
import { Manifest } from "./manifest";

/** One setting of each entry of `pi.channels` and its like, which plug a provider's package into the recipe. */
export function providerSettings(manifest: Manifest, key: string): Node[] {
  const found: Node[] = [];
  const lists = mappingValues(manifest.pi);
  for (let i = 0; i < lists.length; i++) {
    const entries = listItems(lists[i]);
    for (let j = 0; j < entries.length; j++) {
      const value = entries[j].textAt(key);
      if (value) found.push(value);
    }
  }
  return found;
}
