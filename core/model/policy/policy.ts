import { Char } from "../../base/chars";
import { Edition } from "../../base/editions";
import { Profile } from "../../base/profiles";
import { findChar, lowerAscii } from "../../base/strings";
import { nearest } from "../../base/suggest";
import { quote, words } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { CATALOGUE } from "../../diagnostics/rule";
import { PathLevel } from "../../diagnostics/tuning";
import { POLICY } from "../../shapes/tables/policy";
import { Walker } from "../../shapes/walker";
import { Glob } from "../../snapshot/glob";
import { Dialect } from "../../snapshot/glob-pattern";
import { Document, SyntaxFault } from "../../syntax/document";
import { mappingValues, Node, trimmedTexts } from "../../syntax/node";
import { NameSet } from "../agents/allow-list";
import { normalizeServerId } from "../mcp/server-ids";
import { NameLists } from "./name-lists";

const LEVELS = words("off warning error");

/** Hosts know Google by two names. */
export function canonicalModel(name: string): string {
  return name === "gemini" || name.startsWith("gemini/") ? `google${name.slice(6)}` : name;
}

/** `server.tool`, with the id as hosts compare it. An id has no dot by then. */
function mcpPattern(pattern: string): string {
  const dot = findChar(pattern, Char.Dot);
  const server = pattern.slice(0, dot);
  const id = server.includes("*") ? lowerAscii(server) : normalizeServerId(server);
  return id + (dot < pattern.length ? pattern.slice(dot) : ".*");
}

function asWritten(pattern: string): string {
  return pattern;
}

/** What the caller demands of a recipe. Nothing in a recipe overrides it. */
export class Policy {
  readonly providers: NameLists;
  readonly models: NameLists;
  readonly tools: NameLists;
  readonly mcp: NameLists;
  readonly dependencies: NameLists;
  readonly forbidsExtensions: bool;
  /** `required`, `optional` or a list of names. */
  readonly judges: Node | null;
  readonly hostTools: NameSet | null;
  readonly levels: Map<string, PathLevel[]> = new Map<string, PathLevel[]>();

  /** Of a mapping that `policyFault` has passed. */
  constructor(root: Node) {
    const extensions = root.get("extensions");
    const hostTools = root.get("hostTools");
    this.providers = new NameLists(root.get("providers"), canonicalModel);
    this.models = new NameLists(root.get("models"), canonicalModel);
    this.tools = new NameLists(root.get("tools"), asWritten);
    this.mcp = new NameLists(root.get("mcp"), mcpPattern);
    this.dependencies = new NameLists(root.get("dependencies"), asWritten);
    this.forbidsExtensions = extensions !== null && extensions.text === "forbidden";
    this.judges = root.get("judges");
    this.hostTools = hostTools ? new NameSet(hostTools) : null;
    const rules = mappingValues(root.get("rules"));
    for (let i = 0; i < rules.length; i++) {
      const entries = rules[i].isList ? rules[i].items : [rules[i]];
      this.levels.set(
        rules[i].name,
        entries.map<PathLevel>((entry: Node): PathLevel => levelOf(entry)),
      );
    }
  }

  get restrictsAgents(): bool {
    return (
      this.providers.restricts ||
      this.models.restricts ||
      this.tools.restricts ||
      this.mcp.restricts ||
      this.hostTools !== null
    );
  }
}

function levelOf(entry: Node): PathLevel {
  const paths = entry.get("paths");
  const globs = trimmedTexts(paths).map<Glob>((path: string): Glob => {
    const pattern = path.slice(path.startsWith("./") ? 2 : 0, path.endsWith("/") ? -1 : path.length);
    return new Glob(pattern, Dialect.Recipe);
  });
  return new PathLevel(LEVELS.indexOf((entry.isString ? entry : entry.get("level")!).text), paths ? globs : null);
}

/** The first reason why a policy cannot be used. A slip in one would let through what it was meant to stop. */
export function policyFault(document: Document, root: Node): SyntaxFault | null {
  if (document.fault) return document.fault;
  if (document.oddities.length > 0) return document.oddities[0];
  if (!root.isMapping)
    return new SyntaxFault(
      root,
      "it must be a mapping",
      'give its text, such as "tools: {deny: [bash]}", and not a path',
    );
  const findings = new Findings(Edition.Latest, Profile.Local, false);
  new Walker(findings).check(root, POLICY);
  const faults = findings.finish();
  if (faults.length > 0) {
    const advice = faults[0].advice;
    return new SyntaxFault(faults[0].span, faults[0].message, advice === null ? "" : advice);
  }
  const rules = mappingValues(root.get("rules"));
  for (let i = 0; i < rules.length; i++) {
    const code = rules[i].name;
    if (!CATALOGUE.has(code)) {
      const meant = nearest(code, CATALOGUE.keys());
      return new SyntaxFault(
        rules[i].key!,
        `there is no rule ${quote(code)}`,
        meant === null ? "remove it" : `did you mean ${quote(meant)}?`,
      );
    }
    if (!CATALOGUE.get(code).mayWarn && rules[i].text !== "error")
      return new SyntaxFault(
        rules[i].key!,
        `${quote(code)} is an error, and only warnings have a level to set`,
        "remove it",
      );
  }
  return null;
}
