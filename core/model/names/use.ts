import { isOneOf } from "../../base/strings";
import { words } from "../../base/wording";
import { Role, Shape, Type } from "../../shapes/shape";
import { Resource } from "../../snapshot/resource";
import { Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { FileKind, JUDGE_FILE, PROMPT_FILE, SKILL_MARKDOWN } from "../files/file-kinds";
import { eventOf } from "../judges/events";

/** By `Role`, from `AgentReference` on. */
const KIND_NAMES = words("agent skill tool server tool");

/** One place that defines, or refers to, an agent, a skill, a tool, an MCP server or a tool of one. */
export class Use {
  /** For a tool of an MCP server, that server's id. */
  server: string = "";
  /** On the definition of an agent or a skill: its file, by the path that the host sees. */
  file: Resource | null = null;

  constructor(
    /** The role of a reference to such a thing. */
    readonly role: Role,
    /** The thing's own name, which a reference may spell in another way. */
    readonly name: string,
    /** A `Node`, or a literal in code. For a name that only a path gives, that file as a whole. */
    readonly span: Span,
    readonly isDefinition: bool,
  ) {}

  get kind(): string {
    return KIND_NAMES[this.role - Role.AgentReference];
  }

  /** The name as it is written, without quotes. */
  get text(): Span {
    const span = this.span;
    const quote = span.source.at(span.start);
    if (!isOneOf(quote, "\"'`")) return span;
    // In a file that does not parse, it may never be closed.
    const isClosed = span.end - span.start > 1 && span.source.at(span.end - 1) === quote;
    return span.source.span(span.start + 1, span.end - i32(isClosed));
  }
}

/** Whether the key of a value of this shape is a reference, and not the value. */
export function hasNameAsKey(shape: Shape): bool {
  return shape.type === Type.Mapping && shape.role === Role.ServerReference;
}

/** What a value names where no table can say so: in a prompt's `suggest`, a tool recipe's needs, and a judge's `match`. */
export function impliedRole(kind: FileKind, value: Node): Role {
  const parent = value.parent;
  const entry = parent && parent.isList ? parent : value;
  const mapping = entry.parent;
  if (!mapping) return Role.None;
  if (kind === PROMPT_FILE)
    return entry !== value && entry.name === "suggest" && !mapping.parent ? Role.AgentReference : Role.None;
  if (kind === SKILL_MARKDOWN)
    return entry !== value && entry.name === "requires_tools" && mapping.has("recipe") ? Role.ToolReference : Role.None;
  if (kind !== JUDGE_FILE || eventOf(mapping) !== "tool" || value.text.startsWith("/")) return Role.None;
  if (entry.name === "name") return Role.ToolReference;
  // The tool that delegates takes an agent's name.
  const tool = mapping.textAt("name");
  return entry.name === "args.name" && tool && tool.text === "agent" ? Role.AgentReference : Role.None;
}
