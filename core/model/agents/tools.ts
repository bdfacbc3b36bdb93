import { PI_TOOLS } from "../../base/host-facts";
import { ADDS_HOST_TOOLS, does, Hosts } from "../../base/hosts";
import { lowerAscii } from "../../base/strings";
import { words } from "../../base/wording";
import { listItems, mappingValues, Node, textItems } from "../../syntax/node";
import { Manifest } from "../manifest/manifest";
import { AllowList, hasFaultyInclude, NameSet } from "./allow-list";

/** Pi's tools, except the one that only Windows has. */
export const BUILT_IN_TOOLS = PI_TOOLS.filter((name: string): bool => name !== "powershell");
/** What the latest hosts add to every session. */
export const HOST_TOOLS = words("ask_user_question show_artifact review_artifacts introspection_open today");
/** Tools that a key of `pi` turns on, and the only ones that can be deferred. */
export const CAPABILITY_TOOLS = words("issues mail calendar drive web_search");
/** Tools that a session makes for itself. */
export const GENERATED_TOOLS = words("agent tool_search mcp_search");
export const CHANNELS_TOOL = "channels";
/** Every tool that some host has of its own. */
export const HOST_OWN_TOOLS = PI_TOOLS.concat(HOST_TOOLS)
  .concat(GENERATED_TOOLS)
  .concat(CAPABILITY_TOOLS)
  .concat([CHANNELS_TOOL]);

/** Names from other agent products, each followed by Pi's. */
const FOREIGN_NAMES = words("glob find search grep shell bash multiedit edit list ls");

/** Pi's name for a tool, given another product's name for it. */
export function piNameOf(name: string): string | null {
  const index = FOREIGN_NAMES.indexOf(lowerAscii(name));
  return index >= 0 && index % 2 === 0 ? FOREIGN_NAMES[index + 1] : null;
}

export function hostToolsOf(host: Hosts): string[] {
  return does(host, ADDS_HOST_TOOLS) ? HOST_TOOLS : [];
}

const SELECTION_KEYS = words("mode exclude defer eager");

/** An agent's `tools`, as a list or as a mapping. Agents that inherit it share it. */
export class ToolSelection {
  readonly policy: AllowList;
  /** A fault keeps it from saying what the author meant. */
  readonly isFaulty: bool;

  constructor(readonly node: Node) {
    this.policy = node.isList ? new AllowList(node, null) : AllowList.of(node);
    this.isFaulty = node.isList
      ? node.items.some((item: Node): bool => !item.isText)
      : hasFaultyInclude(node, SELECTION_KEYS);
  }

  get included(): NameSet {
    return this.policy.include;
  }

  /** A `*` selects only in the mapping form, and only tools that come with the host. */
  get hasWildcard(): bool {
    return this.node.isMapping && this.policy.includesAll;
  }

  /** The `*` that selects, if one does. */
  get wildcard(): Node | null {
    const items = textItems(this.hasWildcard ? this.included.list : null);
    for (let i = 0; i < items.length; i++) if (items[i].trimmed === "*") return items[i];
    return null;
  }

  has(name: string): bool {
    if (this.policy.exclude.has(name)) return false;
    if (this.included.has(name)) return true;
    return (
      this.hasWildcard &&
      (BUILT_IN_TOOLS.includes(name) || HOST_TOOLS.includes(name) || CAPABILITY_TOOLS.includes(name))
    );
  }
}

/** A misspelt key or a value of the wrong kind has its own error. */
function isMeantToBeOn(manifest: Manifest, key: string): bool {
  const value = manifest.setting(key);
  return value ? !value.isList || value.items.length > 0 : manifest.hasTypoFor(key);
}

/** The tools that the manifest's capability keys turn on. */
export function capabilityTools(manifest: Manifest): string[] {
  const tools: string[] = [];
  if (isMeantToBeOn(manifest, "channels")) tools.push(CHANNELS_TOOL);
  if (isMeantToBeOn(manifest, "issues")) tools.push("issues");
  if (isMeantToBeOn(manifest, "search")) tools.push("web_search");
  const productivity = listItems(manifest.setting("productivity"));
  if (productivity.length === 0) return tools;
  const chosen = productivity[0].mapping("tools");
  return tools.concat(
    chosen ? mappingValues(chosen).map<string>((tool: Node): string => tool.name) : words("mail calendar drive"),
  );
}
