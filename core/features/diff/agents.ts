import { Edition, editionName } from "../../base/editions";
import { NAMES_AGENTS_BY_FILE, NESTS_SUBAGENTS } from "../../base/hosts";
import { valueIn } from "../../base/maps";
import { distinct } from "../../base/strings";
import { words } from "../../base/wording";
import { Agent } from "../../model/agents/agent";
import { MANIFEST_PATH } from "../../model/manifest/manifest";
import { Recipe } from "../../model/recipe";
import { subagentsOf } from "../../model/resolved/agent";
import { SETTINGS } from "../../model/resolved/merge";
import { Value } from "../../model/resolved/value";
import { Widens } from "../../shapes/shape";
import { Span } from "../../snapshot/source";
import { textItems } from "../../syntax/node";
import { laterName } from "../migration/names";
import { Change, idOf } from "./change";
import { Comparison } from "./comparison";
import { Delegation } from "./delegation";
import { compareGrants, GRANTING, GrantIndex } from "./grants";
import { Group } from "./grouping";
import { mcpOffering, toolOffering } from "./offering";
import { PromptComparison } from "./prompts";
import { SkillComparison } from "./skills";
import { Version } from "./version";

const THROUGH_SUBAGENTS = "reach";
const FIRST = words("tools mcp modelConfig extensions skills subagents");
const UNCOMPARED = words("name from");
/** In the order in which their changes are listed. */
const ASPECTS = distinct(FIRST.concat([THROUGH_SUBAGENTS]).concat(SETTINGS)).filter(
  (setting: string): bool => !UNCOMPARED.includes(setting),
);
const REACHING = GRANTING.concat(["subagents"]);

/** Compares the agents of two versions. Agents that have a setting from the same files share one comparison of it. */
export class AgentComparison {
  /** The agents of the new version, and then those that are gone. */
  readonly names: string[] = [];
  readonly bundles: Group[] = [];
  /** For an old agent, the new one that it has become. */
  private readonly successors: Map<Agent, Agent> = new Map<Agent, Agent>();
  private readonly predecessors: Map<Agent, Agent> = new Map<Agent, Agent>();
  private readonly byOrigins: Map<string, Group> = new Map<string, Group>();
  private readonly delegations: Map<string, Delegation> = new Map<string, Delegation>();
  private readonly origins: u32[] = [];
  private readonly oldGrants: GrantIndex;
  private readonly newGrants: GrantIndex;
  private readonly prompts: PromptComparison;
  private readonly skills: SkillComparison;

  constructor(private readonly comparison: Comparison) {
    this.oldGrants = new GrantIndex(comparison.before);
    this.newGrants = new GrantIndex(comparison.after);
    this.skills = new SkillComparison(comparison);
    this.prompts = new PromptComparison(comparison);
  }

  run(): AgentComparison {
    const before = this.comparison.before;
    const after = this.comparison.after;
    const agents = after.recipe.agents.all;
    this.pair();
    for (let i = 0; i < agents.length && this.comparison.mayGoOn; i++) {
      const old = valueIn(this.predecessors, agents[i]);
      this.comparison.covered.add(agents[i].file.entry);
      this.names.push(after.mask.name(agents[i].name));
      if (!old) this.addOwn(new Change("agent", this.names[i], null, agents[i].place).harmless());
      else if (this.isRenamed(old, agents[i]))
        this.addOwn(
          new Change("agent", "name", old.place, agents[i].place)
            .from(before.mask.name(old.name), this.names[i])
            .harmless(),
        );
      for (let j = 0; j < ASPECTS.length; j++) this.addTo(ASPECTS[j], old, agents[i], i);
    }
    const gone = before.recipe.agents.all;
    for (let i = 0; i < gone.length; i++) {
      this.comparison.covered.add(gone[i].file.entry);
      if (this.successors.has(gone[i])) continue;
      this.names.push(before.mask.name(gone[i].name));
      this.addOwn(new Change("agent", before.mask.name(gone[i].name), gone[i].place, null).harmless());
    }
    return this;
  }

  /** Adds a change if callers that name no agent now get another. */
  compareDefault(changes: Change[]): void {
    const before = this.comparison.before;
    const after = this.comparison.after;
    const old = before.recipe.agents.defaultAgent;
    const now = after.recipe.agents.defaultAgent;
    const successor = old ? valueIn<Agent, Agent>(this.successors, old) : null;
    if (successor === now) return;
    const change = new Change("setting", "default agent", old ? old.place : null, now ? now.place : null);
    change.from(old ? before.mask.name(old.name) : null, now ? after.mask.name(now.name) : null);
    changes.push(change.harmless(!now));
  }

  /** Another host does other things with the same files. A migration keeps the meaning, unless subagents now nest. */
  compareEditions(changes: Change[]): void {
    const before = this.comparison.before.recipe;
    const after = this.comparison.after.recipe;
    const isMigrated = before.edition === Edition.Early && !(after.hostDoes(NESTS_SUBAGENTS) && hasTwoLevels(after));
    if (before.edition === after.edition || isMigrated) return;
    const place = Span.ofPath(MANIFEST_PATH);
    changes.push(
      new Change("setting", "edition", place, place).from(editionName(before.edition), editionName(after.edition)),
    );
  }

  /** Finds for each new agent the old one of its name or, failing that, of its file. */
  private pair(): void {
    const roster = this.comparison.before.recipe.agents;
    const agents = this.comparison.after.recipe.agents;
    const byPath = new Map<string, Agent>();
    for (let i = 0; i < roster.all.length; i++)
      if (!agents.named(roster.all[i].name)) byPath.set(roster.all[i].path, roster.all[i]);

    for (let i = 0; i < agents.all.length; i++) {
      const agent = agents.all[i];
      let old = roster.named(agent.name);
      if (!old && byPath.has(agent.path)) old = byPath.get(agent.path);
      if (!old) continue;
      this.successors.set(old, agent);
      this.predecessors.set(agent, old);
    }
  }

  /** The new name that a migration gives an agent is no rename. */
  private isRenamed(old: Agent, now: Agent): bool {
    const recipe = this.comparison.before.recipe;
    const isMigrated =
      recipe.hostDoes(NAMES_AGENTS_BY_FILE) && !this.comparison.after.recipe.hostDoes(NAMES_AGENTS_BY_FILE);
    return old.name !== now.name && !(isMigrated && laterName(recipe.agents, old) === now.name);
  }

  /** Adds a change that only the last agent of `names` has. */
  private addOwn(change: Change): void {
    const bundle = new Group([]);
    bundle.changes.push(change);
    bundle.agents.push(this.names.length - 1);
    this.bundles.push(bundle);
  }

  /** Adds an agent to the bundle of those that have a setting from the same files as it, in both versions. */
  private addTo(aspect: string, old: Agent | null, now: Agent, place: i32): void {
    const isReach = aspect === THROUGH_SUBAGENTS;
    if (isReach && !(old && now.effective.subagents)) return;
    const origins = this.origins;
    origins.length = 0;
    origins.push(idOf(aspect));
    origins.push(old ? 1 : 0);
    for (let i = 0, count = isReach ? REACHING.length : 1; i < count; i++) {
      origins.push(this.comparison.before.originOf(old, isReach ? REACHING[i] : aspect));
      origins.push(this.comparison.after.originOf(now, isReach ? REACHING[i] : aspect));
    }
    // The numbers' own bytes, since writing them out would take longer than the comparison.
    const key = String.UTF16.decodeUnsafe(origins.dataStart, origins.length << 2);
    if (!this.byOrigins.has(key)) {
      const bundle = new Group([]);
      this.byOrigins.set(key, bundle);
      this.compare(bundle.changes, aspect, old, now);
      if (bundle.changes.length > 0) this.bundles.push(bundle);
    }
    const bundle = this.byOrigins.get(key);
    if (bundle.changes.length > 0) bundle.agents.push(place);
  }

  private compare(changes: Change[], aspect: string, old: Agent | null, now: Agent): void {
    const comparison = this.comparison;
    const before = comparison.before;
    const after = comparison.after;
    if (aspect === "skills") this.skills.compare(changes, old, now);
    else if (aspect === "subagents")
      comparison.names(
        changes,
        "subagent",
        this.subagents(before, old),
        this.subagents(after, now),
        Widens.WhenGaining,
      );
    else if (aspect === "systemInstructions") this.prompts.compare(changes, old, now);
    else if (aspect === THROUGH_SUBAGENTS) this.compareReach(changes, old!, now);
    else if (!GRANTING.includes(aspect))
      comparison.settings(changes, before.setting(old, aspect), after.setting(now, aspect));
    else {
      if (aspect === "modelConfig") this.compareModels(changes, old, now);
      compareGrants(comparison, changes, this.oldGrants.of(old, aspect), this.newGrants.of(now, aspect));
      if (aspect === "tools") comparison.settings(changes, toolOffering(old), toolOffering(now));
      const offering = aspect === "mcp" ? mcpOffering(after, now) : null;
      if (offering) comparison.settings(changes, mcpOffering(before, old, offering), offering);
    }
  }

  private compareModels(changes: Change[], old: Agent | null, now: Agent): void {
    const comparison = this.comparison;
    const before = comparison.before.setting(old, "modelConfig");
    const after = comparison.after.setting(now, "modelConfig")!;
    const oldName = before ? before.get("name") : null;
    const newName = after.get("name")!;
    if (!oldName || oldName.text !== newName.text) {
      const change = new Change("model", "model", oldName ? oldName.node : null, newName.node);
      changes.push(change.from(comparison.before.show(oldName), comparison.after.show(newName)));
    }
    if (before) before.keep(isNotName);
    after.keep(isNotName);
    comparison.settings(changes, before, after);
  }

  /** An agent's subagents, by the names that they have in the new version. */
  private subagents(version: Version, agent: Agent | null): Map<string, Span> {
    const found = new Map<string, Span>();
    const references = textItems(agent ? agent.effective.subagents : null);
    for (let i = 0; i < references.length; i++) {
      const subagent = version.recipe.agents.find(references[i].trimmed);
      if (subagent)
        found.set((this.successors.has(subagent) ? this.successors.get(subagent) : subagent).name, references[i]);
    }
    return found;
  }

  /** Adds what an agent can now reach through its subagents, and could not before. */
  private compareReach(changes: Change[], old: Agent, now: Agent): void {
    const own = this.oldGrants.ownOf(old).concat(this.newGrants.ownOf(now));
    this.delegationOf(old, now).report(this.comparison, changes, own);
  }

  private delegationOf(old: Agent, now: Agent): Delegation {
    const before = this.comparison.before;
    const after = this.comparison.after;
    const key = `${before.originOf(old, "subagents")} ${after.originOf(now, "subagents")}`;
    if (this.delegations.has(key)) return this.delegations.get(key);
    const delegation = new Delegation(this.oldGrants.delegated(old));
    const kept = this.subagents(before, old);
    const subagents = subagentsOf(after.recipe, now);
    for (let i = 0; i < subagents.length; i++) {
      const subagent = subagents[i];
      const earlier = kept.has(subagent.name) ? valueIn(this.predecessors, subagent) : null;
      const brought = this.newGrants.broughtBy(subagent);
      const had = this.oldGrants.broughtBy(earlier);
      for (let j = 0; j < brought.length; j++) delegation.add(subagent.name, brought[j], had[min(j, had.length - 1)]);
    }
    this.delegations.set(key, delegation);
    return delegation;
  }
}

function isNotName(field: Value): bool {
  return field.key !== "name";
}

function hasTwoLevels(recipe: Recipe): bool {
  const agents = recipe.agents.all;
  for (let i = 0; i < agents.length; i++) {
    const subagents = agents[i].own.subagents ? subagentsOf(recipe, agents[i]) : <Agent[]>[];
    if (subagents.some((subagent: Agent): bool => textItems(subagent.effective.subagents).length > 0)) return true;
  }
  return false;
}
