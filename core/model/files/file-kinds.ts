// Every kind of file that a package is defined by. Rules, the search for credentials, editors, schemas and the field
// reference all go by these.

import { ERROR, Level, WARNING } from "../../diagnostics/level";
import { Rule, rule } from "../../diagnostics/rule";
import { Shape } from "../../shapes/shape";
import { AGENT } from "../../shapes/tables/agent";
import { COMPUTE_RESOURCES } from "../../shapes/tables/deployment";
import { BINDING, MCP_MANIFEST } from "../../shapes/tables/endpoints";
import { PROMPT_FRONT_MATTER, SKILL_FRONT_MATTER } from "../../shapes/tables/front-matter";
import { JUDGE } from "../../shapes/tables/judge";
import { MANIFEST } from "../../shapes/tables/manifest";
import { PI_PACKAGE } from "../../shapes/tables/pi-package";
import { THEME } from "../../shapes/tables/theme";
import { Node } from "../../syntax/node";

export const enum Syntax {
  Yaml,
  Json,
  /** YAML front matter, and a body. */
  Markdown,
}

/** Where a kind of file may hold credentials. */
export const enum Holding {
  /** Under keys whose names say so. */
  Settings,
  /** In its URLs and headers too, where a literal one is a fault. */
  Endpoints,
  /** The same, but those of a local test server are made up. */
  LocalEndpoints,
  /** As in Pi's own files, where dummy keys are usual and a value may be a command. */
  PiValues,
}

export const FILE_KINDS: FileKind[] = [];

export class FileKind {
  /** The dotted path of the value that `table` describes; empty for the whole file. */
  tablePath: string = "";
  /** For a table that holds itself, which a rule applies level by level: the one for a mapping's entries, if any. */
  innerTable: ((mapping: Node) => Shape | null) | null = null;
  holding: Holding = Holding.Settings;
  /** The name under which the table is given out as a JSON Schema, if it is. */
  schemaName: string = "";
  /** For a kind that the host cannot do without. Other files that cannot be read share one rule. */
  unreadable: Rule | null = null;
  malformed: Rule | null = null;

  constructor(
    readonly syntax: Syntax,
    readonly table: Shape | null,
  ) {}

  describing(path: string): FileKind {
    this.tablePath = path;
    return this;
  }

  nesting(innerTable: (mapping: Node) => Shape | null): FileKind {
    this.innerTable = innerTable;
    return this;
  }

  holds(holding: Holding): FileKind {
    this.holding = holding;
    return this;
  }

  withSchema(name: string): FileKind {
    this.schemaName = name;
    return this;
  }

  /** `subject` begins a sentence, as in "An agent file". */
  mustParse(subject: string, unreadableCode: string, malformedCode: string, early: Level = ERROR): FileKind {
    const basis = "The host has to parse the file before it can use anything in it.";
    const unreadable = `${subject} is not a readable UTF-8 file, or its text was not supplied.`;
    const malformed = `${subject} is not valid ${this.syntax === Syntax.Json ? "JSON" : "YAML"}.`;
    this.unreadable = rule(unreadableCode, ERROR, unreadable, basis).early(early);
    this.malformed = rule(malformedCode, ERROR, malformed, basis).early(early);
    return this;
  }

  /** The same file with the same rules, under another table. */
  readAs(table: Shape): FileKind {
    const kind = fileKind(this.syntax, table);
    kind.unreadable = this.unreadable;
    kind.malformed = this.malformed;
    return kind;
  }
}

export function fileKind(syntax: Syntax, table: Shape | null = null): FileKind {
  const kind = new FileKind(syntax, table);
  FILE_KINDS.push(kind);
  return kind;
}

export const AGENT_FILE = fileKind(Syntax.Yaml, AGENT)
  .withSchema("agent")
  .mustParse("An agent file", "agent.unreadable", "agent.yaml_malformed");
export const JUDGE_FILE = fileKind(Syntax.Yaml, JUDGE)
  .withSchema("judge")
  .mustParse("A judge file", "judge.unreadable", "judge.yaml_malformed");
export const MANIFEST_FILE = fileKind(Syntax.Json, MANIFEST)
  .withSchema("manifest")
  .mustParse("package.json", "package.manifest_unreadable", "package.manifest_malformed");
export const PI_MANIFEST_FILE = MANIFEST_FILE.readAs(PI_PACKAGE);
export const DEPLOYMENT_FILE = fileKind(Syntax.Yaml, COMPUTE_RESOURCES).describing("runtime.resources");
export const MCP_MANIFEST_FILE = fileKind(Syntax.Json, MCP_MANIFEST).holds(Holding.Endpoints);
export const EXAMPLE_BINDING_FILE = fileKind(Syntax.Json, BINDING)
  .holds(Holding.Endpoints)
  .mustParse("The example binding", "mcp.local_example_unreadable", "mcp.local_example_malformed", WARNING);
export const LOCAL_BINDING_FILE = fileKind(Syntax.Json, BINDING).holds(Holding.LocalEndpoints);
export const API_BINDING_FILE = fileKind(Syntax.Json).holds(Holding.LocalEndpoints);
export const SKILL_MARKDOWN = fileKind(Syntax.Markdown, SKILL_FRONT_MATTER);
export const PROMPT_FILE = fileKind(Syntax.Markdown, PROMPT_FRONT_MATTER);
export const THEME_FILE = fileKind(Syntax.Json, THEME);
/** Lockfiles and other packages' manifests, of which a few values matter. */
export const OTHER_JSON = fileKind(Syntax.Json);
