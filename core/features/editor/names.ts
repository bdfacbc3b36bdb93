// The names that a recipe defines, and that its files refer to.

import { maskCredentials } from "../../base/credential-search";
import { Agent } from "../../model/agents/agent";
import { BUILT_IN_TOOLS, CAPABILITY_TOOLS, capabilityTools, hostToolsOf } from "../../model/agents/tools";
import { normalizeServerId } from "../../model/mcp/server-ids";
import { Server } from "../../model/mcp/servers";
import { Role } from "../../shapes/shape";
import { Span } from "../../snapshot/source";
import { listItems, Node, textItems } from "../../syntax/node";
import { Subject } from "./subject";

const MAX_EXCERPT = 200;

export class Name {
  agent: Agent | null = null;

  constructor(
    readonly text: string,
    readonly kind: string,
    /** Null for what the host provides. */
    readonly place: Span | null,
    /** Plain text on one line; it may be empty. */
    readonly detail: string,
  ) {}
}

/** An author's text, made fit to show: on one line, short, and without credentials. */
export function excerpt(text: string): string {
  const line = maskCredentials(text.slice(0, 4 * MAX_EXCERPT))
    .replaceAll("\r", "")
    .replaceAll("\n", " ")
    .trim();
  return line.length > MAX_EXCERPT ? `${line.slice(0, MAX_EXCERPT - 1)}…` : line;
}

function descriptionIn(mapping: Node | null): string {
  const description = mapping ? mapping.textAt("description") : null;
  return description ? excerpt(description.text) : "";
}

/** Every name that a reference of this role may have at `node`. */
export function namesFor(subject: Subject, role: Role, node: Node): Name[] {
  const recipe = subject.recipe;
  const names: Name[] = [];
  if (!recipe) return names;
  if (role === Role.AgentReference) {
    for (let i = 0; i < recipe.agents.all.length; i++) names.push(nameOfAgent(recipe.agents.all[i]));
  } else if (role === Role.SkillReference) {
    for (let i = 0; i < recipe.skills.all.length; i++) {
      const skill = recipe.skills.all[i];
      names.push(new Name(skill.writtenName, "skill", skill.place, descriptionIn(skill.file.fields)));
    }
  } else if (role === Role.ServerReference) {
    for (let i = 0; i < recipe.mcp.servers.length; i++) {
      const id = recipe.mcp.servers[i].idNode;
      names.push(new Name(id.trimmed, "server", id, ""));
    }
  } else if (role === Role.ToolReference) addTools(subject, node, names);
  else if (role === Role.ServerToolReference) addServerTools(subject, node, names);
  return names;
}

function nameOfAgent(agent: Agent): Name {
  const description = agent.effective.description;
  const name = new Name(agent.name, "agent", agent.place, description ? descriptionIn(description.parent) : "");
  name.agent = agent;
  return name;
}

/** What the key or the string `node` refers to, as the host would find it. */
export function namedBy(subject: Subject, role: Role, node: Node): Name[] {
  let text = node.trimmed;
  if (role === Role.AgentReference) {
    const agent = subject.recipe!.agents.find(text);
    return agent ? [nameOfAgent(agent)] : [];
  }
  const server = role === Role.ServerReference ? subject.recipe!.mcp.server(normalizeServerId(text)) : null;
  if (server) text = server.idNode.trimmed;
  const names = namesFor(subject, role, node);
  const found: Name[] = [];
  for (let i = 0; i < names.length; i++) if (names[i].text === text) found.push(names[i]);
  return found;
}

function addTools(subject: Subject, item: Node, names: Name[]): void {
  const list = item.parent!.name;
  const isDeferred = list === "defer" || list === "eager";
  const capabilities = capabilityTools(subject.recipe!.manifest);
  for (let i = 0; i < capabilities.length; i++) {
    if (!isDeferred || CAPABILITY_TOOLS.includes(capabilities[i]))
      names.push(new Name(capabilities[i], "tool", null, "turned on in package.json"));
  }
  if (isDeferred) return;
  const registered = subject.registeredTools;
  for (let i = 0; i < registered.length; i++) {
    const tool = registered[i];
    names.push(new Name(tool.name, "tool", tool.span, excerpt(`registered by ${tool.extension.path}`)));
  }
  for (let i = 0; i < BUILT_IN_TOOLS.length; i++)
    names.push(new Name(BUILT_IN_TOOLS[i], "tool", null, "built into Pi"));
  const added = hostToolsOf(subject.recipe!.host);
  for (let i = 0; i < added.length; i++) names.push(new Name(added[i], "tool", null, "added by the host"));
}

/** An agent's lists stand under the server's id; the package's stand under "tools", beside that id. */
function serverOf(subject: Subject, item: Node): Server | null {
  const policy = item.parent!.parent!;
  const id = subject.agent ? policy.key : policy.parent!.get("id");
  return id ? subject.recipe!.mcp.server(normalizeServerId(id.text)) : null;
}

/** Those in the server's catalogue, and for an agent those that the package allows. */
function addServerTools(subject: Subject, item: Node, names: Name[]): void {
  const server = serverOf(subject, item);
  if (!server) return;
  const manifests = subject.recipe!.mcp.manifests;
  for (let i = 0; i < manifests.length; i++) {
    const root = manifests[i].partial;
    const described = listItems(root ? root.get("servers") : null);
    for (let j = 0; j < described.length; j++) {
      const id = described[j].textAt("id");
      const tools = listItems(id && normalizeServerId(id.text) === server.id ? described[j].get("tools") : null);
      for (let k = 0; k < tools.length; k++) {
        const name = tools[k].textAt("name");
        if (name && (!subject.agent || server.policy.allows(name.trimmed)))
          names.push(new Name(name.trimmed, "tool", name, descriptionIn(tools[k])));
      }
    }
  }
  const allowed = textItems(subject.agent ? server.policy.include.list : null);
  for (let i = 0; i < allowed.length; i++) {
    const name = allowed[i].trimmed;
    if (name !== "*" && server.policy.allows(name)) names.push(new Name(name, "tool", allowed[i], ""));
  }
}
