import { does, HAS_MCP_MODES, Hosts } from "../../base/hosts";
import { valueIn } from "../../base/maps";
import { words } from "../../base/wording";
import { mappingValues, Node, textItems } from "../../syntax/node";
import { AllowList, hasFaultyInclude } from "../agents/allow-list";
import { normalizeServerId } from "./server-ids";

const SELECTION_KEYS = words("exclude defer eager behind");

/** What an agent takes of one server. The node's key is the id as written. */
export class Selection {
  readonly id: string;

  constructor(
    readonly node: Node,
    readonly policy: AllowList,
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
    host: Hosts,
  ) {
    const hasModes = does(host, HAS_MCP_MODES);
    this.modeNode = hasModes ? node.get("mode") : null;
    const values = mappingValues(hasModes ? node.get("servers") : node);
    for (let i = 0; i < values.length; i++) {
      const isLaterKey =
        !hasModes && (values[i].name === "servers" || values[i].name === "mode") && !values[i].has("include");
      if (values[i].name.trim() !== "" && !isLaterKey)
        this.selections.push(new Selection(values[i], AllowList.of(values[i])));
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
    return valueIn(byId, id);
  }
}
