export type Profile = "local" | "ci" | "publish";
export type Edition = "0.13" | "0.27" | "latest";
export type Severity = "error" | "warning";
export type Unreadable = "encoding" | "permission" | "special" | "size";

export interface RecipeFile {
  /** From the recipe's root. */
  path: string;
  /** Null or absent: the file exists, and its text is not supplied. */
  content?: string | null;
  /** The entry is a symbolic link with this target. */
  symlink?: string | null;
  /** Why the file could not be read. */
  unreadable?: Unreadable | null;
}

export interface Snapshot {
  files: readonly RecipeFile[];
  /** Needed for empty folders only. */
  directories?: readonly string[];
}

export interface Options {
  /** Default `local`. */
  profile?: Profile;
  /** Default `auto`. A platform passes the edition of its host. */
  edition?: Edition | "auto";
  /** Default `recipe`. */
  kind?: "recipe" | "pi-package" | "pi-project" | "template" | "farmslot";
  /** False ignores `package.json#recipeCheck`, and comments that silence warnings. */
  recipeConfig?: boolean;
  /** What the caller demands of the recipe: an object, or its text as YAML or JSON. */
  policy?: string | Policy;
  /** The recipe's folder, as the `paths` of the policy's rules name it. By default they run from the recipe's root. */
  recipePath?: string;
}

/** Patterns, in which `*` is any text. `deny` wins, and without `allow` all else is allowed. */
export interface NameLists {
  allow?: readonly string[];
  deny?: readonly string[];
}

export type RuleLevel = "off" | Severity;

/** docs/policy.md says what each key demands. */
export interface Policy {
  $schema?: string;
  providers?: NameLists;
  models?: NameLists;
  tools?: NameLists;
  mcp?: NameLists;
  dependencies?: NameLists;
  extensions?: "allowed" | "forbidden";
  judges?: "optional" | "required" | readonly string[];
  hostTools?: readonly string[];
  /** By code. The last entry whose paths match counts. */
  rules?: Record<string, RuleLevel | readonly { level: RuleLevel; paths?: readonly string[] }[]>;
}

/** 1-based, in code points, end exclusive. Only LF ends a line. */
export interface Span {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Place {
  path: string;
  /** Absent for a file or folder as a whole. */
  span?: Span;
}

export interface Related extends Place {
  message: string;
}

export interface Edit extends Required<Place> {
  text: string;
}

export interface Fix {
  title: string;
  /** The fix has one possible meaning. */
  safe: boolean;
  edits: Edit[];
}

export interface Diagnostic extends Place {
  severity: Severity;
  code: string;
  message: string;
  help?: string;
  related?: Related[];
  fix?: Fix;
  /** In place of a fix: fixes that differ in meaning. Only a person picks one. */
  choices?: Fix[];
}

export interface Report {
  /** True when no diagnostic is an error. */
  valid: boolean;
  edition: Edition;
  edition_reason: string;
  profile: Profile;
  recipe_dir: string;
  package_name?: string;
  diagnostics: Diagnostic[];
  resources: Record<string, number>;
  /** Text that may be a credential. Mask it wherever you show these files. */
  redact?: Required<Place>[];
}

/** The outcome of rewriting a recipe in memory. */
export interface Rewritten {
  before: Report;
  after: Report;
  /** The files that changed, with their new text. */
  files: { path: string; content: string }[];
}

export interface Fixed extends Rewritten {
  applied: number;
}

export interface FixOptions extends Options {
  /** Apply the fixes that are guesses too. */
  unsafe?: boolean;
}
