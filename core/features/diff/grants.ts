// What an agent can reach: tools, MCP servers and their tools, providers and extensions.

import { Char } from "../../base/chars";
import { NESTS_SUBAGENTS } from "../../base/hosts";
import { valueIn } from "../../base/maps";
import { findChar } from "../../base/strings";
import { words } from "../../base/wording";
import { Agent } from "../../model/agents/agent";
import { loadsExtension } from "../../model/extensions/selection";
import { canonicalModel } from "../../model/policy/policy";
import { Recipe } from "../../model/recipe";
import { mcpToolsOf, resolveSettings, subagentsOf, toolsOf } from "../../model/resolved/agent";
import { Value } from "../../model/resolved/value";
import { folderOf } from "../../snapshot/paths";
import { Span } from "../../snapshot/source";
import { Change } from "./change";
import { Comparison } from "./comparison";
import { isInDependency, Version } from "./version";

/** Up to this many subagents' grants are searched one by one. More are merged first. */
const MAX_UNMERGED = 8;

export class Grant {
  readonly key: string;

  constructor(
    readonly subject: string,
    readonly name: string,
    readonly place: Span,
  ) {
    this.key = `${subject} ${name}`;
  }
}

/** A server of which all tools are granted, with exceptions. */
class OpenServer {
  constructor(
    readonly place: Span,
    readonly excluded: Set<string>,
  ) {}
}

export class Grants {
  /** By subject and name. An MCP tool is `server.tool`, and an open server has `server.*`. */
  private readonly named: Map<string, Grant> = new Map<string, Grant>();
  private readonly open: Map<string, OpenServer> = new Map<string, OpenServer>();

  private readonly gains: Map<Grants, Grant[]> = new Map<Grants, Grant[]>();

  add(subject: string, name: string, place: Span): void {
    this.put(new Grant(subject, name, place));
  }

  private put(grant: Grant): void {
    if (!this.named.has(grant.key)) this.named.set(grant.key, grant);
  }

  addOpen(server: string, place: Span, excluded: string[]): void {
    const earlier = valueIn(this.open, server);
    const names = new Set<string>();
    for (let i = 0; i < excluded.length; i++) if (!earlier || earlier.excluded.has(excluded[i])) names.add(excluded[i]);
    this.open.set(server, new OpenServer(place, names));
  }

  absorb(other: Grants): void {
    const grants = other.named.values();
    const servers = other.open.keys();
    for (let i = 0; i < grants.length; i++) this.put(grants[i]);
    for (let i = 0; i < servers.length; i++) {
      const open = other.open.get(servers[i]);
      this.addOpen(servers[i], open.place, open.excluded.values());
    }
  }

  has(grant: Grant): bool {
    if (this.named.has(grant.key)) return true;
    if (grant.subject !== "mcp") return false;
    const dot = findChar(grant.name, Char.Dot);
    const server = grant.name.slice(0, dot);
    return this.open.has(server) && !this.open.get(server).excluded.has(grant.name.slice(dot + 1));
  }

  /** The named grants that an earlier version lacks. Many agents may ask it of one subagent, so it is remembered. */
  since(earlier: Grants): Grant[] {
    if (!this.gains.has(earlier)) this.gains.set(earlier, this.lackedBy([earlier], this.named.values()));
    return this.gains.get(earlier);
  }

  /** The grants that none of the others has. Of the named ones, only those in `among` are considered. */
  beyond(others: Grants[], among: Grant[] = this.named.values()): Grant[] {
    const candidates = among.slice(0);
    const servers = this.open.keys();
    // What another one excepts from a server may be granted here without being named.
    for (let i = 0; i < servers.length; i++) {
      for (let j = 0; j < others.length; j++) {
        const excluded = others[j].open.has(servers[i])
          ? others[j].open.get(servers[i]).excluded.values()
          : <string[]>[];
        for (let k = 0; k < excluded.length; k++)
          candidates.push(new Grant("mcp", `${servers[i]}.${excluded[k]}`, this.open.get(servers[i]).place));
      }
    }
    return this.lackedBy(others, candidates);
  }

  private lackedBy(others: Grants[], candidates: Grant[]): Grant[] {
    const found: Grant[] = [];
    for (let i = 0; i < candidates.length; i++) {
      let isOwn = this.has(candidates[i]);
      for (let j = 0; j < others.length && isOwn; j++) isOwn = !others[j].has(candidates[i]);
      if (isOwn) found.push(candidates[i]);
    }
    return found;
  }
}

/** The settings that grant something. */
export const GRANTING = words("tools mcp modelConfig extensions");

/** Finds the grants of one version's agents, once for all that inherit them. */
export class GrantIndex {
  private readonly known: Map<string, Grants> = new Map<string, Grants>();
  private readonly levels: Map<u32, Grants[]> = new Map<u32, Grants[]>();

  constructor(private readonly version: Version) {}

  /** What one of `GRANTING` gives an agent. */
  of(agent: Agent | null, setting: string): Grants {
    const key = agent ? `${setting} ${this.version.originOf(agent, setting)}` : "";
    if (this.known.has(key)) return this.known.get(key);
    const grants = new Grants();
    this.known.set(key, grants);
    if (!agent) return grants;
    if (setting === "tools") this.addTools(grants, agent);
    else if (setting === "mcp") this.addServers(grants, agent);
    else if (setting === "modelConfig") this.addProviders(grants, agent);
    else addExtensions(grants, this.version.recipe, agent);
    return grants;
  }

  /** What a subagent brings its caller: its own grants and, where hosts nest them, those of its subagents. */
  broughtBy(subagent: Agent | null): Grants[] {
    const parts = this.ownOf(subagent);
    if (!subagent || !this.version.recipe.hostDoes(NESTS_SUBAGENTS)) return parts;
    const origin = this.version.originOf(subagent, "subagents");
    if (!this.levels.has(origin)) this.levels.set(origin, this.delegated(subagent, true));
    return parts.concat(this.levels.get(origin));
  }

  ownOf(agent: Agent | null): Grants[] {
    const parts: Grants[] = [];
    for (let i = 0; i < GRANTING.length; i++) parts.push(this.of(agent, GRANTING[i]));
    return parts;
  }

  /** What an agent's subagents bring between them. On the last level they can start none of their own. */
  delegated(agent: Agent, isLastLevel: bool = false): Grants[] {
    const subagents = subagentsOf(this.version.recipe, agent);
    const distinctParts = new Set<Grants>();
    for (let i = 0; i < subagents.length; i++) {
      const brought = isLastLevel ? this.ownOf(subagents[i]) : this.broughtBy(subagents[i]);
      for (let j = 0; j < brought.length; j++) distinctParts.add(brought[j]);
    }
    const parts = distinctParts.values();
    if (subagents.length <= MAX_UNMERGED) return parts;
    const merged = new Grants();
    for (let i = 0; i < parts.length; i++) merged.absorb(parts[i]);
    return [merged];
  }

  private addTools(grants: Grants, agent: Agent): void {
    const tools = toolsOf(this.version.recipe, agent.effective.tools).items;
    // The tool "agent" comes with "subagents", which are compared by themselves.
    for (let i = 0; i < tools.length; i++)
      if (tools[i].text !== "agent") grants.add("tool", tools[i].text, tools[i].node!);
  }

  private addServers(grants: Grants, agent: Agent): void {
    const recipe = this.version.recipe;
    const resolved = resolveSettings(recipe, agent, ["mcp"]);
    const servers = mcpToolsOf(recipe, resolved).items;
    for (let i = 0; i < servers.length; i++) {
      const id = servers[i].get("server")!.text;
      const included = servers[i].itemsOf("include");
      grants.add("server", id, resolved.get("mcp")!.get("servers")!.get(id)!.node!.key!);
      for (let j = 0; j < included.length; j++) {
        grants.add("mcp", `${id}.${included[j].text}`, included[j].node!);
        if (included[j].text === "*") grants.addOpen(id, included[j].node!, servers[i].get("exclude")!.texts);
      }
    }
  }

  private addProviders(grants: Grants, agent: Agent): void {
    const config = this.version.setting(agent, "modelConfig");
    const name = config ? config.get("name") : null;
    if (name) addProvidersOf(grants, [<Value>name].concat(config!.itemsOf("fallbacks")));
  }
}

/** Adds the extensions that an agent loads, or with no agent all of them. */
export function addExtensions(grants: Grants, recipe: Recipe, agent: Agent | null): Grants {
  const list = recipe.resources.extensions;
  const places = new Map<string, Span>();
  for (let i = 0; i < list.patterns.length; i++) {
    const pattern = list.patterns[i];
    if (isInDependency(pattern.text)) grants.add("extension", pattern.text, pattern.node);
    for (let j = 0; j < pattern.matches.length; j++) places.set(pattern.matches[j].path, pattern.node);
  }
  for (let i = 0; i < list.files.length; i++) {
    const file = list.files[i];
    let match = file.path;
    while (match !== "" && !places.has(match)) match = folderOf(match);
    if (!isInDependency(file.path) && (!agent || loadsExtension(agent, file)))
      grants.add("extension", file.path, places.has(match) ? places.get(match) : Span.ofPath(file.path));
  }
  return grants;
}

export function addProvidersOf(grants: Grants, models: Value[], except: string[] = []): void {
  for (let i = 0; i < models.length; i++) {
    const name = canonicalModel(models[i].text);
    const provider = name.slice(0, findChar(name, Char.Slash));
    if (!except.includes(provider)) grants.add("provider", provider, models[i].node!);
  }
}

/** Adds what is gained, which widens, and what is lost. A lost extension widens too, as it may have been a guard. */
export function compareGrants(comparison: Comparison, changes: Change[], before: Grants, after: Grants): void {
  const gained = after.beyond([before]);
  const lost = before.beyond([after]);
  for (let i = 0; i < gained.length; i++) changes.push(gainOf(comparison, gained[i]));
  for (let i = 0; i < lost.length; i++)
    changes.push(
      new Change(lost[i].subject, comparison.before.mask.name(lost[i].name), lost[i].place, null).harmless(
        lost[i].subject !== "extension",
      ),
    );
}

export function gainOf(comparison: Comparison, grant: Grant): Change {
  return new Change(grant.subject, comparison.after.mask.name(grant.name), null, grant.place);
}
