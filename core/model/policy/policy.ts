import { Char } from "../../base/chars";
import { findChar, lowerAscii } from "../../base/strings";
import { words } from "../../base/wording";
import { PathLevel } from "../../diagnostics/tuning";
import { Glob } from "../../snapshot/glob";
import { Dialect } from "../../snapshot/glob-pattern";
import { mappingValues, Node, trimmedTexts } from "../../syntax/node";
import { NameSet } from "../agents/allow-list";
import { normalizeServerId } from "../mcp/server-ids";
import { foldModel, Makers } from "./makers";
import { NameLists } from "./name-lists";

const LEVELS = words("off warning error");

/** What a policy calls a judge's own endpoint. */
export const LOCAL_PROVIDER = "local";

/** Hosts know Google by two names. */
export function canonicalModel(name: string): string {
  return name === "gemini" || name.startsWith("gemini/") ? `google${name.slice(6)}` : name;
}

/** `server.tool`, with the id as hosts compare it. An id has no dot by then. */
function mcpPattern(pattern: string): string {
  const dot = findChar(pattern, Char.Dot);
  const server = pattern.slice(0, dot);
  const id = server.includes("*") ? lowerAscii(server).replaceAll(" ", "-") : normalizeServerId(server);
  return id + (dot < pattern.length ? pattern.slice(dot) : ".*");
}

/** Servers write "delete-ticket" as well as "delete_ticket". */
export function foldTool(name: string): string {
  return lowerAscii(name).replaceAll("-", "_");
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
  /** It says so, and thereby trusts their code to keep to its lists. */
  readonly allowsExtensions: bool;
  /** `required`, `optional` or a list of names. */
  readonly judges: Node | null;
  readonly hostTools: NameSet | null;
  readonly levels: Map<string, PathLevel[]> = new Map<string, PathLevel[]>();

  /** Of a mapping that `policyFault` has passed. */
  constructor(
    root: Node,
    readonly makers: Makers,
  ) {
    const extensions = root.get("extensions");
    const hostTools = root.get("hostTools");
    this.providers = new NameLists(root.get("providers"), canonicalModel);
    this.models = new NameLists(root.get("models"), canonicalModel, foldModel);
    this.tools = new NameLists(root.get("tools"), asWritten, foldTool);
    this.mcp = new NameLists(root.get("mcp"), mcpPattern, foldTool);
    this.dependencies = new NameLists(root.get("dependencies"), asWritten);
    this.forbidsExtensions = extensions !== null && extensions.text === "forbidden";
    this.allowsExtensions = extensions !== null && extensions.text === "allowed";
    this.judges = root.get("judges");
    this.hostTools = hostTools ? new NameSet(hostTools) : null;
    this.tools.denyAlong("bash", "powershell");
    const rules = mappingValues(root.get("rules"));
    for (let i = 0; i < rules.length; i++) {
      const entries = rules[i].isList ? rules[i].items : [rules[i]];
      this.levels.set(
        rules[i].name,
        entries.map<PathLevel>((entry: Node): PathLevel => levelOf(entry)),
      );
    }
  }

  /** Whether it says what a request to a model may hold. */
  get restrictsRequests(): bool {
    return this.providers.restricts || this.models.restricts || this.tools.restricts || this.mcp.restricts;
  }

  get restrictsAgents(): bool {
    return this.restrictsRequests || this.hostTools !== null;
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
