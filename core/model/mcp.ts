import { Edition } from "../request/options";
import { Snapshot } from "../snapshot/snapshot";
import { listItems, mappingValues, Node, textItems } from "../syntax/node";
import { ByteBuffer } from "../text/byte-buffer";
import { Char, isAlphanumeric, isUpper, isWordChar } from "../text/chars";
import { upperAscii } from "../text/strings";
import { words } from "../text/wording";
import { DataFile } from "./data-file";
import { Manifest } from "./manifest";
import { Pattern } from "./pattern";
import { hasFaultyInclude, hasOtherKeys, Policy } from "./policy";

export const EXAMPLE_BINDING = ".pi/mcp.local.example.json";
export const LOCAL_BINDING = ".pi/mcp.local.json";
export const API_BINDING = ".pi/api.local.json";

const SERVER_KEYS = words("id required discovery");
const POLICY_KEYS = words("exclude");
const SELECTION_KEYS = words("exclude defer eager behind");

/** Keeps the characters that pass, puts one `filler` for each run of others, and strips it from both ends. */
function squeeze(text: string, keeps: (char: i32) => bool, filler: i32): string {
  const out = new ByteBuffer(text.length + 1);
  let inRun = false;
  for (let i = 0; i < text.length; i++) {
    const char = text.charCodeAt(i);
    if (keeps(char)) out.byte(isUpper(char) ? char | 0x20 : char);
    else if (!inRun) out.byte(filler);
    inRun = !keeps(char);
  }
  const squeezed = out.toString();
  let start = 0;
  let end = squeezed.length;
  while (squeezed.charCodeAt(start) === filler) start++;
  while (end > start && squeezed.charCodeAt(end - 1) === filler) end--;
  return squeezed.slice(start, end);
}

/** The form in which hosts compare server ids. */
export function normalizeServerId(id: string): string {
  const normal = squeeze(id, (char: i32): bool => isWordChar(char) || char === Char.Minus, Char.Minus);
  return normal === "" ? "mcp" : normal;
}

/** The `P` of the variables `P_MCP_URL` and `P_MCP_TOKEN` that hosts generate for a server. */
export function variablePrefix(id: string): string {
  const name = squeeze(id, isAlphanumeric, Char.Underscore);
  const prefix = name.endsWith("_mcp") ? name.slice(0, -4) : name;
  return prefix === "" ? "MCP" : upperAscii(prefix);
}

/** A server that the package declares. */
export class Server {
  readonly id: string;
  readonly policy: Policy;
  readonly hasFaultyPolicy: bool;

  constructor(
    readonly node: Node,
    readonly idNode: Node,
  ) {
    this.id = normalizeServerId(idNode.text);
    const tools = node.get("tools");
    this.policy = Policy.of(tools);
    this.hasFaultyPolicy = tools ? hasFaultyInclude(tools, POLICY_KEYS) : hasOtherKeys(node, SERVER_KEYS);
  }

  get isRequired(): bool {
    const required = this.node.get("required");
    return required ? required.isTrue : false;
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
  private readonly byId: Map<string, Server> = new Map<string, Server>();

  constructor(snapshot: Snapshot, manifest: Manifest) {
    const isRecipe = manifest.pi !== null;
    this.exampleBinding = isRecipe ? DataFile.jsonAt(snapshot, EXAMPLE_BINDING) : null;
    this.localBinding = isRecipe ? DataFile.jsonAt(snapshot, LOCAL_BINDING) : null;
    this.apiBinding = isRecipe ? DataFile.jsonAt(snapshot, API_BINDING) : null;
    this.isSound = manifest.isSound;
    const block = manifest.setting("mcp");
    if (block) {
      this.readServers(block);
      this.readManifests(snapshot, block);
    } else if (manifest.hasSlipFor("mcp")) this.isSound = false;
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
        this.manifests.push(DataFile.json(snapshot, file));
      }
    }
  }

  /** By normalised id; the first, if several share it. */
  server(id: string): Server | null {
    return this.byId.has(id) ? this.byId.get(id) : null;
  }
}

/** What an agent takes of one server. The node's key is the id as written. */
export class Selection {
  readonly id: string;

  constructor(
    readonly node: Node,
    readonly policy: Policy,
  ) {
    this.id = normalizeServerId(node.name);
  }

  get hasFaultyPolicy(): bool {
    return hasFaultyInclude(this.node, SELECTION_KEYS);
  }
}

/** One agent file's `mcp` block. */
export class AgentMcp {
  readonly selections: Selection[] = [];
  /** The tools that any server's `behind` names. */
  readonly behind: Node[] = [];
  /** Null under 0.13, which has no modes. */
  readonly modeNode: Node | null;
  private byId: Map<string, Selection> | null = null;

  constructor(
    readonly node: Node,
    edition: Edition,
  ) {
    this.modeNode = edition === Edition.Latest ? node.get("mode") : null;
    const values = mappingValues(edition === Edition.Latest ? node.get("servers") : node);
    for (let i = 0; i < values.length; i++) {
      const isLaterKey =
        edition === Edition.Early &&
        (values[i].name === "servers" || values[i].name === "mode") &&
        !values[i].has("include");
      if (values[i].name.trim() !== "" && !isLaterKey)
        this.selections.push(new Selection(values[i], Policy.of(values[i])));
      const behind = textItems(values[i].get("behind"));
      for (let j = 0; j < behind.length; j++) this.behind.push(behind[j]);
    }
  }

  /** Empty where an unknown key may be a misspelt "mode". */
  get mode(): string {
    const mode = this.modeNode;
    if (mode) return mode.text;
    return this.node.items.length > 1 && this.node.has("servers") ? "" : "cli";
  }

  /** By normalised id; the first, if several share it. */
  selection(id: string): Selection | null {
    let byId = this.byId;
    if (!byId) {
      byId = new Map<string, Selection>();
      for (let i = this.selections.length - 1; i >= 0; i--) byId.set(this.selections[i].id, this.selections[i]);
      this.byId = byId;
    }
    return byId.has(id) ? byId.get(id) : null;
  }
}
