import { Span } from "../../snapshot/source";
import { SyntaxFault } from "../document";

export const enum ImportKind {
  Static,
  /** `export … from` */
  Reexport,
  /** `import x = require(…)` */
  Equals,
  Require,
  Dynamic,
}

/** When the host loads an import, from least to most certain. */
export const enum Loading {
  /** It is marked as a type, or TypeScript drops it because its names are never used. */
  Never,
  /** Its names are used, perhaps only as types; TypeScript would then drop it. */
  Perhaps,
  /** In a function, a `try` or a branch, where a failure need not stop the module from loading. */
  Guarded,
  Always,
}

export class Import {
  /** Written as an import of types. */
  isTypeOnly: bool = false;
  loading: Loading = Loading.Always;
  /** In a `try` or with a `.catch`: its author reckons with a failure. */
  isCaught: bool = false;

  constructor(
    /** Its place in `ModuleFacts.imports`. */
    readonly index: i32,
    readonly kind: ImportKind,
    readonly specifier: string,
    /** The specifier with its quotes. */
    readonly span: Span,
  ) {}

  get isRelative(): bool {
    const path = this.specifier;
    return path.startsWith("./") || path.startsWith("../") || path === "." || path === "..";
  }
}

export const enum DefaultExport {
  Absent,
  /** There is one, or may be, and it cannot be read. */
  Unknown,
  Function,
  NotFunction,
  /** The default export of `ModuleFacts.defaultFrom`. */
  Reexported,
}

/** A name or a path, and where it is written. */
export class Mention {
  constructor(
    readonly text: string,
    readonly span: Span,
  ) {}
}

export const enum RegistrationKind {
  Tool,
  Command,
  Shortcut,
  Flag,
  MessageRenderer,
  EntryRenderer,
  Provider,
  /** Not a registration: a name given to `setActiveTools`. */
  Activation,
}

/** How soon a module needs a name that it imports. */
export const enum Need {
  /** It is only passed on, and may be a type. */
  Never,
  Sometime,
  /** It is called whenever the module's default export is. */
  InFactory,
  /** It is called whenever the module loads. */
  OnLoad,
}

/** Here and below, a name that is a number is its hash. */
export class NamedImport {
  constructor(
    readonly from: Import,
    readonly name: i32,
    readonly span: Span,
    readonly need: Need,
  ) {}
}

export class Export {
  /** Set if it comes from another module. */
  from: Import | null = null;

  constructor(
    readonly span: Span,
    /** The token of the name that it is declared under, or where its value begins; `NOWHERE` for a type or a variable. */
    readonly value: i32,
    /** Its name within the module, or in `from`. */
    public name: i32,
  ) {}
}

/** A function that takes the extension API. */
export class ApiUser {
  /** The members that it relies on. */
  readonly uses: ApiUse[] = [];
  /** Those that it asks for, assigns or can do without. */
  readonly probed: string[] = [];
  readonly handovers: Handover[] = [];
  /** It does something else with the API, which may bring that to any code. */
  losesTrack: bool = false;

  constructor(
    /** The place of the API among its parameters. */
    readonly parameter: i32,
  ) {}
}

export class ApiUse {
  /** For a call of `on`: the name of the event, if it can be read. */
  event: Mention | null = null;

  constructor(
    readonly user: ApiUser,
    readonly member: Span,
    readonly isCall: bool,
    /** Every call of `user` comes to it. */
    readonly isUnconditional: bool,
  ) {}
}

/** A call that has the API as an argument. */
export class Handover {
  constructor(
    /** Null for a function of the same module. */
    readonly from: Import | null,
    readonly name: i32,
    readonly argument: i32,
    readonly isUnconditional: bool,
  ) {}
}

export class Registration {
  /** Of a tool: see tool-flaws.ts. */
  misplacedParameter: Span | null = null;
  nonObjectSchema: Span | null = null;

  constructor(
    readonly kind: RegistrationKind,
    readonly name: string,
    readonly span: Span,
    /** The same, or the call if the name is written in another module. */
    readonly site: Span,
    /** Null if the call's receiver is not known to be the API. */
    readonly use: ApiUse | null,
    /** A property that the host needs and does not find, or "". */
    readonly lacks: string,
    /** What is registered comes from another module, and a third may add to it. */
    readonly isImported: bool,
  ) {}

  get isUnconditional(): bool {
    const use = this.use;
    return use !== null && use.isUnconditional;
  }
}

/** A call such as `packagePath("presets")` to an imported function, which may be one of its module's `pathHelpers`. */
export class PathCall {
  constructor(
    readonly from: Import,
    readonly helper: string,
    readonly path: Mention,
  ) {}
}

/** What a module's text shows without running it. */
export class ModuleFacts {
  /** False after JSX, a wrong guess of the lexer or a fault that it finds. Nothing but `fault` is then filled in. */
  isReadable: bool = false;
  fault: SyntaxFault | null = null;

  readonly imports: Import[] = [];
  /** An `import(…)` or `require(…)` of something other than a literal. */
  hasComputedImport: bool = false;

  defaultExport: DefaultExport = DefaultExport.Absent;
  defaultSpan: Span | null = null;
  defaultFrom: Import | null = null;
  readonly exportedFunctions: Mention[] = [];

  /** The default export is the property `default` of CommonJS's `exports`. */
  assignsDefault: bool = false;
  readonly exports: Map<i32, Export> = new Map<i32, Export>();
  readonly starExports: Import[] = [];
  /** There may be more than `exports` and `starExports` show. */
  hasHiddenExports: bool = false;
  readonly namedImports: NamedImport[] = [];

  /** By name; the factory is under `DEFAULT_NAME`. */
  readonly apiUsers: Map<i32, ApiUser> = new Map<i32, ApiUser>();
  /** The uses of methods that register, by token. */
  readonly apiUses: Map<i32, ApiUse> = new Map<i32, ApiUse>();
  registrations: Registration[] = [];
  /** The tokens of the registering methods whose arguments come from other modules. They are not among the others. */
  readonly linkedCalls: i32[] = [];
  /** Those of tools and providers, which agents name, are here instead. */
  readonly linkedSupplies: i32[] = [];
  /** A use of `registerTool` whose tool's name cannot be read. */
  hasUnreadTool: bool = false;

  /** Paths built from the module's own location, relative to its folder and not normalised. */
  readonly assets: Mention[] = [];
  /** Functions that join their arguments to such a path, by name. */
  readonly pathHelpers: Map<string, string> = new Map<string, string>();
  readonly pathCalls: PathCall[] = [];
}
