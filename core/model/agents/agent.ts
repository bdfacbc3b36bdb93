import { Hosts } from "../../base/hosts";
import { stemOf } from "../../snapshot/paths";
import { Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { DataFile } from "../files/data-file";
import { AgentMcp } from "../mcp/selections";
import { Layer } from "../resolved/merge";
import { ToolSelection } from "./tools";

export const DEFAULT_AGENT = "agent";

/** How following `from` ended. Only the agent at fault carries the fault; those that inherit from it are `Broken`. */
export const enum Lineage {
  Unvisited,
  Visiting,
  Sound,
  MissingBase,
  Cycle,
  TooDeep,
  /** The fault lies further up, or the file did not parse. */
  Broken,
}

/**
 * The values that rules ask about, as one file writes them or as the nearest file of a chain does. They may be of
 * the wrong type. What they merge into is in ../resolved/.
 */
export class Traits {
  description: Node | null = null;
  /** The `ai` or `model` block. */
  modelBlock: Node | null = null;
  modelName: Node | null = null;
  tools: ToolSelection | null = null;
  mcp: AgentMcp | null = null;
  skills: Node | null = null;
  subagents: Node | null = null;
  /** The instructions block, or the old `prompt` string. */
  instructions: Node | null = null;
  /** 0.13 only. */
  extensionInclude: Node | null = null;
  extensionExclude: Node | null = null;
}

export class Agent {
  /** Null unless the file gives a usable name. */
  nameNode: Node | null = null;
  /** Without a name, the file's stem. That is the rule of 0.13, and later it keeps references from failing too. */
  readonly name: string;
  fromNode: Node | null = null;
  readonly own: Traits;
  /** The same as `own` until inheritance has run. */
  effective: Traits;
  base: Agent | null = null;
  lineage: Lineage = Lineage.Unvisited;
  /** The length of its chain, itself included. */
  depth: i32 = 1;
  isBase: bool = false;
  isSubagent: bool = false;
  /** Its own top-level values, by the key that each resolves to; made on first use. */
  layers: Map<string, Layer> | null = null;

  constructor(
    readonly file: DataFile,
    /** As the host sees it; `file.path` is where a link leads. */
    readonly path: string,
    host: Hosts,
  ) {
    const partial = file.partial;
    const name = partial ? partial.textAt("name") : null;
    this.name = name ? name.trimmed : stemOf(path);
    this.nameNode = name;
    this.fromNode = partial ? partial.textAt("from") : null;
    const own = new Traits();
    if (partial) readTraits(own, partial, host);
    this.own = own;
    this.effective = own;
  }

  get root(): Node | null {
    return this.file.root;
  }

  /** Whether `effective` is what the host will see. If not, say nothing of what the agent lacks. */
  get isResolved(): bool {
    return this.lineage === Lineage.Sound;
  }

  /** The file did not parse, and gave no name or has its fault on the name's line. */
  get isNameInDoubt(): bool {
    const name = this.nameNode;
    if (this.root || !name) return !this.root;
    const fault = this.file.document!.fault!.span;
    return fault.end >= name.key!.start && fault.start <= name.source.lineEnd(name.end);
  }

  /** Only there to be inherited from, so what it lacks harms no session. */
  get isOnlyBase(): bool {
    return this.isBase && !this.isSubagent && this.name !== DEFAULT_AGENT;
  }

  /** As its own file writes it. A block of the wrong kind stands for it, so that it is not reported as missing too. */
  get ownThinkingLevel(): Node | null {
    const block = this.own.modelBlock;
    if (!block || !block.isMapping) return block;
    return firstOf(block.get("thinking_level"), firstOf(block.get("thinkingLevel"), block.get("reasoning_effort")));
  }

  /** Where the agent is defined. */
  get place(): Span {
    const name = this.nameNode;
    const partial = this.file.partial;
    return name ? name : partial ? partial : this.file.place;
  }
}

function readTraits(traits: Traits, root: Node, host: Hosts): void {
  for (let i = 0; i < root.items.length; i++) {
    const value = root.items[i];
    const key = value.name;
    if (key === "description") traits.description = value;
    else if (key === "ai" || (key === "model" && !traits.modelBlock)) readModel(traits, value);
    else if (key === "tools") traits.tools = new ToolSelection(value);
    else if (key === "skills") traits.skills = value;
    else if (key === "subagents") traits.subagents = value;
    else if (key === "mcp") traits.mcp = new AgentMcp(value, host);
    else if (key === "extensions") {
      traits.extensionInclude = value.get("include");
      traits.extensionExclude = value.get("exclude");
    }
  }
  traits.instructions = firstOf(
    root.get("system_instructions"),
    firstOf(root.get("systemInstructions"), root.get("prompt")),
  );
}

function readModel(traits: Traits, block: Node): void {
  traits.modelBlock = block;
  // A block of the wrong kind stands for the name, so that it is not reported as missing too.
  traits.modelName = block.isMapping ? block.get(block.name === "ai" ? "model" : "name") : block;
}

export function firstOf<T>(preferred: T, other: T): T {
  return preferred ? preferred : other;
}

/** Whether instructions take the place of the system prompt. */
export function isReplacing(instructions: Node | null): bool {
  const mode = instructions ? instructions.get("mode") : null;
  return mode ? mode.text === "replace" : false;
}

/** The text of an instructions block. */
export function contentOf(instructions: Node): Node | null {
  return instructions.isString ? instructions : instructions.get("content");
}
