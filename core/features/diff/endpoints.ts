// The files that say where MCP servers and APIs are, and the variables that they send there.

import { DataFile } from "../../model/files/data-file";
import { partsOf } from "../../model/mcp/binding-parts";
import { normalizeServerId } from "../../model/mcp/server-ids";
import { Value } from "../../model/resolved/value";
import { listItems, mappingValues, Node } from "../../syntax/node";
import { Change } from "./change";
import { Comparison } from "./comparison";
import { Version } from "./version";
import { treeOf } from "./widening";

const MAX_ADDRESS_LENGTH = 200;

/** An endpoint that moves takes the conversations with it, so all of this widens. */
export function compareEndpoints(comparison: Comparison, changes: Change[]): void {
  const before = comparison.before.recipe.mcp;
  const after = comparison.after.recipe.mcp;
  comparison.values(
    changes,
    "host",
    "",
    described(comparison, before.manifests),
    described(comparison, after.manifests),
  );
  compareBinding(comparison, changes, before.exampleBinding, after.exampleBinding);
  compareBinding(comparison, changes, before.localBinding, after.localBinding);
  compareBinding(comparison, changes, before.apiBinding, after.apiBinding);
  const earlier = variablesSent(comparison.before);
  const sent = variablesSent(comparison.after);
  const keys = sent.keys();
  for (let i = 0; i < keys.length; i++) if (!earlier.has(keys[i])) changes.push(sent.get(keys[i]));
}

/** All that the manifests hold. A server's entries are told apart by their order, whichever files they are in. */
function described(comparison: Comparison, manifests: DataFile[]): Value {
  const all = Value.group();
  const counts = new Map<string, i32>();
  for (let i = 0; i < manifests.length; i++) {
    const values = mappingValues(manifests[i].root);
    if (manifests[i].root) comparison.covered.add(manifests[i].entry);
    for (let j = 0; j < values.length; j++) {
      const isServers = values[j].name === "servers" && values[j].isList;
      const entries = isServers ? values[j].items : [values[j]];
      for (let k = 0; k < entries.length; k++) {
        const id = isServers ? entries[k].textAt("id") : null;
        const name = id ? `server ${normalizeServerId(id.text)}` : `key ${values[j].name}`;
        counts.set(name, counts.has(name) ? counts.get(name) + 1 : 1);
        all.set(`${counts.get(name)} ${name}`, treeOf(entries[k])!);
      }
    }
  }
  return all;
}

/** A binding file that is added or removed is left to the comparison of files. */
function compareBinding(comparison: Comparison, changes: Change[], old: DataFile | null, now: DataFile | null): void {
  if (!old || !now || !old.root || !now.root) return;
  comparison.covered.add(now.entry);
  comparison.values(changes, "host", "", byServer(old.root!), byServer(now.root!));
}

function byServer(root: Node): Value {
  const tree = treeOf(root)!;
  const entries = listItems(root.get("servers"));
  const servers = Value.group();
  for (let i = 0; i < entries.length; i++) servers.set(`${i}`, treeOf(entries[i])!);
  return entries.length > 0 ? tree.set("servers", servers) : tree;
}

/** Each variable that is sent to an address, as the change to report if that is new. */
function variablesSent(version: Version): Map<string, Change> {
  const sent = new Map<string, Change>();
  const files = version.recipe.mcp.files;
  for (let i = 0; i < files.length; i++) {
    const entries = listItems(files[i].root ? files[i].root!.get("servers") : null);
    for (let j = 0; j < entries.length; j++) {
      const url = entries[j].textAt(entries[j].has("url") ? "url" : "base_url");
      if (!url) continue;
      const address = shortened(version.mask.text(url));
      const texts = [<Node>url].concat(mappingValues(entries[j].get("headers")));
      for (let k = 0; k < texts.length; k++) {
        const parts = partsOf(texts[k].text);
        // A variable at the start of the URL is the address.
        for (let at = k === 0 ? 1 : 0; at < parts.length; at++) {
          const name = parts[at].variable;
          if (name === null) continue;
          const change = new Change("variable", version.mask.name(name), null, texts[k]).from(null, address);
          sent.set(`${name} ${address}`, change);
        }
      }
    }
  }
  return sent;
}

/** Each variable repeats its address, so a long one must not multiply. The change of the URL itself has it whole. */
function shortened(address: string): string {
  return address.length > MAX_ADDRESS_LENGTH ? `${address.slice(0, MAX_ADDRESS_LENGTH)}…` : address;
}
