import { fieldFor, fitsKind, variantFor } from "../../shapes/match";
import { Role, Shape, Type } from "../../shapes/shape";
import { Resource } from "../../snapshot/resource";
import { Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { RegistrationKind } from "../../syntax/script/facts";
import { FileKind, JUDGE_FILE, MCP_MANIFEST_FILE, Syntax } from "../files/file-kinds";
import { normalizeServerId } from "../mcp/server-ids";
import { Recipe } from "../recipe";
import { hasNameAsKey, impliedRole, Use } from "./use";

/**
 * Every name that a recipe defines or refers to, with its places. It is made on request, from a recipe whose code is
 * loaded, and resolves a reference by the same look-ups as the rules.
 */
export class NameIndex {
  /** Definitions come before the references to them. */
  readonly all: Use[] = [];
  /** A value that YAML aliases repeat is one place. */
  private readonly seen: Map<Span, Use> = new Map<Span, Use>();
  /** The places that stand for two things at once, through an alias. */
  readonly ambiguous: Set<Span> = new Set<Span>();

  constructor(private readonly recipe: Recipe) {
    const agents = recipe.agents.all;
    for (let i = 0; i < agents.length; i++) {
      const agent = agents[i];
      const place: Span = agent.nameNode ? agent.nameNode! : agent.file.place;
      this.add(Role.AgentReference, agent.name, place, true).file = new Resource(agent.path, agent.file.entry);
    }
    const skills = recipe.skills.all;
    for (let i = 0; i < skills.length; i++) {
      const file = skills[i].file;
      const use = this.add(Role.SkillReference, skills[i].writtenName, skills[i].place, true);
      use.file = new Resource(file.path, file.entry);
    }
    const servers = recipe.mcp.servers;
    for (let i = 0; i < servers.length; i++) this.add(Role.ServerReference, servers[i].id, servers[i].idNode, true);
    this.addCode();
    const files = recipe.dataFiles();
    for (let i = 0; i < files.length; i++) {
      const kind = files[i].kind;
      const root = files[i].partial;
      if (root && holdsNames(kind)) this.walk(kind, root, kind.table, "");
    }
  }

  /** The use under a caret. */
  at(path: string, offset: i32): Use | null {
    for (let i = 0; i < this.all.length; i++) {
      const span = this.all[i].span;
      if (span.touches(offset) && span.source.path === path) return this.all[i];
    }
    return null;
  }

  /** The uses of the thing that is of the same kind as `like`, and has that name. */
  named(like: Use, name: string): Use[] {
    const found: Use[] = [];
    for (let i = 0; i < this.all.length; i++) {
      const use = this.all[i];
      if (use.role === like.role && use.name === name && use.server === like.server) found.push(use);
    }
    return found;
  }

  private add(role: Role, name: string, span: Span, isDefinition: bool): Use {
    const use = new Use(role, name, span, isDefinition);
    if (this.seen.has(span)) {
      if (this.seen.get(span).role === role) return use;
      this.ambiguous.add(span);
    }
    this.seen.set(span, use);
    this.all.push(use);
    return use;
  }

  private addCode(): void {
    const code = this.recipe.extensions;
    for (let i = 0; i < code.tools.length; i++)
      this.add(Role.ToolReference, code.tools[i].name, code.tools[i].span, true);
    const claims = code.registry.claims;
    for (let i = 0; i < claims.length; i++) {
      const call = claims[i].registration;
      if (call.kind === RegistrationKind.Activation) this.add(Role.ToolReference, call.name, call.span, false);
    }
  }

  /** `server` is the id of the MCP server that the value lies under. */
  private walk(kind: FileKind, node: Node, declared: Shape | null, server: string): void {
    const edition = this.recipe.edition;
    const shape = declared && declared.type === Type.Variants ? variantFor(node, declared, edition) : declared;
    if (!shape) return;
    const isFree = shape.type === Type.Any;
    const isKeyed = hasNameAsKey(shape);
    const id = isKeyed ? node.key : node.textAt("id");
    const inner = id ? normalizeServerId(id.text) : server;
    if (isKeyed) this.refer(shape.role, id!, "");
    else if (node.isText) this.refer(isFree ? impliedRole(kind, node) : shape.role, node, server);
    const isEntry = kind === MCP_MANIFEST_FILE && node.parent !== null && node.parent!.name === "tools";
    const listed = isEntry ? node.textAt("name") : null;
    if (listed) this.add(Role.ServerToolReference, listed.trimmed, listed, true).server = server;
    // Only judges and front matter have names in values that their tables leave open.
    if (isFree ? kind !== JUDGE_FILE && kind.syntax !== Syntax.Markdown : !fitsKind(node, shape)) return;
    for (let i = 0; i < node.items.length; i++) {
      const item = node.items[i];
      this.walk(kind, item, isFree ? shape : node.isList ? shape.item : fieldFor(item, shape, edition), inner);
    }
  }

  private refer(role: Role, node: Node, server: string): void {
    if (role < Role.AgentReference || node.trimmed === "*") return;
    const agent = role === Role.AgentReference ? this.recipe.agents.find(node.trimmed) : null;
    const name = agent ? agent.name : role === Role.ServerReference ? normalizeServerId(node.text) : node.trimmed;
    const use = this.add(role, name, node, false);
    if (role === Role.ServerToolReference) use.server = server;
  }
}

export function holdsNames(kind: FileKind): bool {
  return kind.table !== null && kind.tablePath === "";
}
