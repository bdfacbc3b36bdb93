import { isTokenChar } from "../../base/credential-looks";
import { JsonWriter } from "../../base/json-writer";
import { quote, series, words } from "../../base/wording";
import { writeSpan } from "../../diagnostics/places";
import { DEFAULT_AGENT } from "../../model/agents/agent";
import { HOST_OWN_TOOLS } from "../../model/agents/tools";
import { Holding } from "../../model/files/file-kinds";
import { normalizeServerId, variablePrefix } from "../../model/mcp/server-ids";
import { ownPrefix } from "../../model/mcp/variables";
import { holdsNames, NameIndex } from "../../model/names/name-index";
import { Use } from "../../model/names/use";
import { Recipe } from "../../model/recipe";
import { resourceAt } from "../../model/resources/pattern";
import { TOOL_RECIPE_PREFIX } from "../../model/resources/skills";
import { everyChar, KEBAB } from "../../shapes/formats";
import { Role } from "../../shapes/shape";
import { baseName, folderOf, joinPath, stemOf, suffixOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { compareSpans, Source, Span } from "../../snapshot/source";
import { Edit, isInstalled } from "../../syntax/edit";
import { replaceScalar } from "../../syntax/editing";
import { listItems, Node } from "../../syntax/node";
import { writeEdits } from "./action";
import { caseTwinOf, findWord, Move } from "./move";
import { inOrder } from "./references";

export const MAX_NAME_LENGTH = 64;
const MAX_MENTIONS = 5;
/** As a server's id, these would read as syntax of an agent's `mcp`. */
const MCP_KEYS = words("mode servers");

function isWellFormed(role: Role, name: string): bool {
  if (role === Role.ToolReference) return everyChar(name, isTokenChar);
  return role === Role.ServerReference ? normalizeServerId(name) === name : KEBAB.test(name);
}

function describeForm(role: Role): string {
  if (role === Role.ToolReference) return 'letters, digits, "_" and "-"';
  return role === Role.ServerReference ? 'lower-case letters, digits, "_" and "-"' : KEBAB.description;
}

/** Gives one thing another name wherever it is used, or says why that would change the recipe's meaning. */
export class Renaming {
  private readonly uses: Use[];
  private readonly definitions: Use[];
  private edits: Edit[] = [];
  private move: Move | null = null;
  private readonly notes: string[] = [];

  constructor(
    private readonly recipe: Recipe,
    private readonly snapshot: Snapshot,
    private readonly index: NameIndex,
    private readonly subject: Use,
  ) {
    const uses = inOrder(index.named(subject, subject.name));
    this.uses = uses;
    this.definitions = uses.filter((use: Use): bool => use.isDefinition);
  }

  /** Writes `{refusal}` or `{name, span, edits, moves, notes}`. With no new name, it only tells whether one may be given. */
  write(json: JsonWriter, name: string | null): void {
    const subject = this.subject;
    let refusal = this.obstacle();
    if (refusal === "" && name !== null && name !== subject.name) {
      refusal = this.objectionTo(name);
      if (refusal === "") refusal = this.plan(name);
    }
    if (refusal !== "") {
      json.object().field("refusal", refusal).endObject();
      return;
    }
    writeSpan(json.object().field("name", subject.name).key("span"), subject.text);
    writeEdits(json.key("edits"), this.edits).key("moves").array();
    const move = this.move;
    if (move) json.object().field("from", move.from).field("to", move.to).endObject();
    json.endArray().key("notes").strings(this.notes).endObject();
  }

  /** The start of a tool recipe's name, which stays. Its folder is named after the rest. */
  private get prefix(): string {
    const subject = this.subject;
    return subject.role === Role.SkillReference && subject.name.startsWith(TOOL_RECIPE_PREFIX)
      ? TOOL_RECIPE_PREFIX
      : "";
  }

  /** Why it can have no other name at all. */
  private obstacle(): string {
    const subject = this.subject;
    const role = subject.role;
    const what = `the ${subject.kind} ${quote(subject.name)}`;
    if (role === Role.ServerToolReference) return `${what} is named by its MCP server`;
    if (role === Role.ToolReference && HOST_OWN_TOOLS.includes(subject.name)) return `${what} is named by the host`;
    if (this.definitions.length === 0) return `no file of the recipe defines ${what}`;
    if (this.definitions.length > 1 && role !== Role.ToolReference) return `${what} is defined more than once`;
    const files = this.recipe.dataFiles();
    for (let i = 0; i < files.length; i++) {
      const file = files[i];
      const isUnread = file.document ? file.document!.fault !== null : !file.entry.source;
      // A binding names only servers.
      const mayUse = holdsNames(file.kind) && (file.kind.holding === Holding.Settings || role === Role.ServerReference);
      if (isUnread && mayUse && !isInstalled(file.entry.path))
        return `${quote(file.entry.path)} cannot be read, and may use ${what}; fix it first`;
    }
    for (let i = 0; i < this.uses.length; i++) {
      const span = this.uses[i].span;
      const path = span.source.path;
      if (isInstalled(path)) return `${what} is named in ${quote(path)}, which belongs to a dependency`;
      if (span.source.isDamaged) return `${quote(path)} must be saved as UTF-8 first, with no U+FFFD in it`;
      if (this.index.ambiguous.has(span) || (span instanceof Node && !replaceScalar(span as Node, "")))
        return `${what} has a YAML anchor, alias or tag in ${quote(path)}; write it out first`;
    }
    return "";
  }

  private objectionTo(name: string): string {
    const recipe = this.recipe;
    const subject = this.subject;
    const role = subject.role;

    const isServer = role === Role.ServerReference;
    const prefix = this.prefix;
    if (!name.startsWith(prefix)) return `a tool recipe's name must start with ${quote(prefix)}`;
    if (name.length > MAX_NAME_LENGTH || !isWellFormed(role, name.slice(prefix.length)))
      return `the name must be ${describeForm(role)}, and at most ${MAX_NAME_LENGTH} characters long`;
    if (role === Role.ToolReference ? HOST_OWN_TOOLS.includes(name) : isServer && MCP_KEYS.includes(name))
      return `hosts reserve the name ${quote(name)}`;
    const others = this.index.named(subject, name);
    let rival: Span | null = others.length > 0 ? others[0].span : null;
    const agent = role === Role.AgentReference ? recipe.agents.find(name) : null;
    if (agent && agent.name !== subject.name) rival = agent.place;
    const servers = recipe.mcp.servers;
    for (let i = 0; isServer && i < servers.length; i++) {
      // Two servers would read the same variables.
      if (servers[i].id !== subject.name && variablePrefix(servers[i].id) === variablePrefix(name))
        rival = servers[i].idNode;
    }
    return rival ? `${quote(name)} clashes with a name in ${quote(rival.source.path)}` : "";
  }

  private plan(name: string): string {
    const subject = this.subject;
    for (let i = 0; i < this.uses.length; i++) {
      const use = this.uses[i];
      const text = use.text;
      if (text !== use.span) this.edits.push(new Edit(text, name));
      else if (text instanceof Node) this.edits.push(replaceScalar(text as Node, name)!);
    }
    if (subject.role === Role.ServerReference) this.planVariables(name);
    const refusal = this.planMove(this.definitions[0], name.slice(this.prefix.length));
    this.edits = withoutRepeats(this.edits);
    const mcp = this.recipe.mcp;
    const before = variablePrefix(subject.name);
    const after = variablePrefix(name);
    if (subject.role === Role.ServerReference && !mcp.exampleBinding && before !== after)
      this.notes.push(
        `hosts now read ${after}_MCP_URL and ${after}_MCP_TOKEN, and not ${before}_MCP_URL and ${before}_MCP_TOKEN`,
      );
    if (subject.role === Role.AgentReference && this.recipe.agents.all.length > 1) {
      if (name === DEFAULT_AGENT) this.notes.push(`${quote(name)} is now the default agent`);
      else if (subject.name === DEFAULT_AGENT)
        this.notes.push(`no agent has the default name ${quote(DEFAULT_AGENT)} now, so callers must select one`);
    }
    this.noteMentions();
    return refusal;
  }

  /** An MCP manifest or a local binding may read only variables that are named after their server. */
  private planVariables(name: string): void {
    const mcp = this.recipe.mcp;
    const before = ownPrefix(this.subject.name);
    const after = ownPrefix(name);
    const files = mcp.localBinding ? mcp.manifests.concat([mcp.localBinding!]) : mcp.manifests;
    const planned = this.edits.length;
    for (let i = 0; i < files.length && before !== after; i++) {
      const entries = listItems(files[i].root ? files[i].root!.get("servers") : null);
      for (let j = 0; j < entries.length; j++) {
        const entry = entries[j];
        const id = entry.textAt(entry.has("id") ? "id" : "name");
        if (!id || normalizeServerId(id.text) !== this.subject.name) continue;
        const source = entry.source;
        for (let at = entry.start; at < entry.end; at++) {
          const start = source.has(at, "${") ? at + 2 : source.has(at, "$env:") ? at + 5 : -1;
          if (start >= 0 && source.has(start, before))
            this.edits.push(new Edit(source.span(start, start + before.length), after));
        }
      }
    }
    if (this.edits.length > planned)
      this.notes.push(`the server's variables now start with ${after}, and not ${before}`);
  }

  /** An agent's file, or a skill's folder, goes along if it has the name. */
  private planMove(definition: Use, name: string): string {
    const file = definition.file;
    if (!file) return "";
    const isAgent = definition.role === Role.AgentReference;
    const from = isAgent ? file.path : folderOf(file.path);
    const isNameless = !definition.span.hasPosition;
    if ((isAgent ? stemOf(from) : baseName(from)) !== definition.name.slice(this.prefix.length))
      return isNameless ? `give ${quote(file.path)} a "name" first` : "";
    const to = joinPath(folderOf(from), isAgent ? `${name}.${suffixOf(from)}` : name);
    const taken = resourceAt(this.snapshot, to);
    if (taken) return `${quote(to)} exists already`;
    const twin = caseTwinOf(this.snapshot, to, from);
    if (twin !== "") return `${quote(twin)} exists already, and macOS and Windows take ${quote(to)} for the same`;
    const move = new Move(this.recipe, this.snapshot, from, to);
    const obstacle = file.path !== file.entry.path ? "it is reached through a link" : move.obstacle;
    if (obstacle === "") {
      this.move = move;
      this.edits = this.edits.concat(move.edits);
    } else this.notes.push(`${quote(from)} keeps its name, since ${obstacle}`);
    return obstacle !== "" && isNameless ? `${quote(from)} gives the name, and cannot move, since ${obstacle}` : "";
  }

  /** Prose, regexes and other code may mean the thing too; only the author can tell. */
  private noteMentions(): void {
    const edits = this.edits;
    const firstEdits = new Map<Source, i32>();
    for (let i = edits.length - 1; i >= 0; i--) firstEdits.set(edits[i].span.source, i);
    const files = this.recipe.files;
    const paths: string[] = [];
    for (let i = 0; i < files.length; i++) {
      const source = files[i].source;
      if (!source || isInstalled(source.path)) continue;
      let start = 0;
      let found = -1;
      let j = firstEdits.has(source) ? firstEdits.get(source) : edits.length;
      for (; found < 0 && j < edits.length && edits[j].span.source === source; start = edits[j++].span.end)
        found = findWord(source.span(start, edits[j].span.start), this.subject.name);
      if (found < 0) found = findWord(source.span(start, source.length), this.subject.name);
      if (found >= 0) paths.push(quote(`${source.path}:${source.lineOf(found)}`));
    }
    const shown = paths.slice(0, MAX_MENTIONS);
    if (paths.length > MAX_MENTIONS) shown.push(`${paths.length - MAX_MENTIONS} more files`);
    if (shown.length > 0) this.notes.push(`${quote(this.subject.name)} still stands in ${series(shown, "and")}`);
  }
}

/** Also sorts them by position. */
function withoutRepeats(edits: Edit[]): Edit[] {
  edits.sort((a: Edit, b: Edit): i32 => compareSpans(a.span, b.span));
  return edits.filter((edit: Edit, i: i32, all: Edit[]): bool => i === 0 || !all[i - 1].span.overlaps(edit.span));
}
