import { valueIn } from "../../base/maps";
import { words } from "../../base/wording";
import { gitIgnoreFiles } from "../../snapshot/ignore";
import { Snapshot } from "../../snapshot/snapshot";
import { listItems, Node, textItems } from "../../syntax/node";
import { AllowList, hasFaultyInclude, hasOtherKeys } from "../agents/allow-list";
import { DataFile } from "../files/data-file";
import { API_BINDING_FILE, EXAMPLE_BINDING_FILE, LOCAL_BINDING_FILE, MCP_MANIFEST_FILE } from "../files/file-kinds";
import { Manifest } from "../manifest/manifest";
import { Pattern } from "../resources/pattern";
import { normalizeServerId } from "./server-ids";

const EXAMPLE_BINDING = ".pi/mcp.local.example.json";
const LOCAL_BINDING = ".pi/mcp.local.json";
const API_BINDING = ".pi/api.local.json";

/** Where other tools keep their servers. */
export const FOREIGN_SERVERS = ".mcp.json";
export const IN_PLACE_OF_FOREIGN_SERVERS = `declare each server under "pi.mcp.servers" in package.json, give its URL in ${LOCAL_BINDING}, and select it in an agent's "mcp"`;

const SERVER_KEYS = words("id required discovery");
const POLICY_KEYS = words("exclude");

/** The entries of an MCP manifest or of a binding file. */
export function serverEntries(file: DataFile | null): Node[] {
  const root = file ? file.root : null;
  return listItems(root ? root.get("servers") : null);
}

/** The server that such an entry is for. Hosts take its `name` for a missing `id`. */
export function idOfEntry(entry: Node): Node | null {
  return entry.textAt(entry.has("id") ? "id" : "name");
}

/** A server that the package declares. */
export class Server {
  readonly id: string;
  readonly policy: AllowList;
  readonly hasFaultyPolicy: bool;

  constructor(
    readonly node: Node,
    readonly idNode: Node,
  ) {
    this.id = normalizeServerId(idNode.text);
    const tools = node.get("tools");
    this.policy = AllowList.of(tools);
    this.hasFaultyPolicy = tools ? hasFaultyInclude(tools, POLICY_KEYS) : hasOtherKeys(node, SERVER_KEYS);
  }

  get isRequired(): bool {
    return this.node.isTrueAt("required");
  }
}

/** `pi.mcp`, with the files that go with it. */
export class PackageMcp {
  readonly servers: Server[] = [];
  readonly writtenIds: string[] = [];
  /** Whether `servers` is all that the author meant to declare. */
  isSound: bool;
  readonly manifestPatterns: Pattern[] = [];
  readonly manifests: DataFile[] = [];
  readonly exampleBinding: DataFile | null;
  readonly localBinding: DataFile | null;
  readonly apiBinding: DataFile | null;
  /** Those of the two local bindings that git ignores. */
  ignoredBindings: DataFile[] = [];
  private readonly byId: Map<string, Server> = new Map<string, Server>();

  constructor(snapshot: Snapshot, manifest: Manifest) {
    const isRecipe = manifest.pi !== null;
    this.exampleBinding = isRecipe ? DataFile.at(snapshot, EXAMPLE_BINDING, EXAMPLE_BINDING_FILE) : null;
    this.localBinding = isRecipe ? DataFile.at(snapshot, LOCAL_BINDING, LOCAL_BINDING_FILE) : null;
    this.apiBinding = isRecipe ? DataFile.at(snapshot, API_BINDING, API_BINDING_FILE) : null;
    this.isSound = manifest.isSound;
    const block = manifest.setting("mcp");
    if (block) {
      this.readServers(block);
      this.readManifests(snapshot, block);
    } else if (manifest.hasTypoFor("mcp")) this.isSound = false;
  }

  private readServers(block: Node): void {
    const list = block.get("servers");
    // Any other key, or an object in the array form, may be where the servers were meant to go.
    const hasStray = block.items.some(
      (item: Node): bool => (item.key ? !item.name.startsWith("manifest") : !item.isString),
    );
    if (list ? !list.isList : hasStray) this.isSound = false;
    const items = listItems(list);
    for (let i = 0; i < items.length; i++) {
      const id = items[i].textAt("id");
      if (!id) {
        this.isSound = false;
        continue;
      }
      const server = new Server(items[i], id);
      this.servers.push(server);
      this.writtenIds.push(id.trimmed);
      if (!this.byId.has(server.id)) this.byId.set(server.id, server);
    }
  }

  private readManifests(snapshot: Snapshot, block: Node): void {
    const single = block.isText ? block : block.textAt("manifest");
    const nodes = textItems(block.isList ? block : block.get("manifests")).slice(0);
    if (single) nodes.unshift(single);
    const seen = new Set<string>();
    for (let i = 0; i < nodes.length; i++) {
      const pattern = new Pattern(nodes[i]).expand(snapshot);
      this.manifestPatterns.push(pattern);
      for (let j = 0; j < pattern.matches.length; j++) {
        const file = snapshot.follow(pattern.matches[j].entry);
        if (!file || seen.has(file.path)) continue;
        seen.add(file.path);
        this.manifests.push(DataFile.read(snapshot, file, MCP_MANIFEST_FILE));
      }
    }
  }

  get files(): DataFile[] {
    const files = this.manifests.slice(0);
    if (this.exampleBinding) files.push(this.exampleBinding!);
    if (this.localBinding) files.push(this.localBinding!);
    if (this.apiBinding) files.push(this.apiBinding!);
    return files;
  }

  findIgnoredBindings(snapshot: Snapshot): void {
    const bindings: (DataFile | null)[] = [this.localBinding, this.apiBinding];
    this.ignoredBindings = [];
    for (let i = 0; i < bindings.length; i++) {
      const binding = bindings[i];
      if (binding && gitIgnoreFiles(snapshot).ignores(binding.entry.path, false)) this.ignoredBindings.push(binding);
    }
  }

  /** By normalised id; the first, if several share it. */
  server(id: string): Server | null {
    return valueIn(this.byId, id);
  }
}
