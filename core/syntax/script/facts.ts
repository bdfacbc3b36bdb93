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

export class Registration {
  constructor(
    readonly kind: RegistrationKind,
    readonly name: string,
    readonly span: Span,
    /** A plain statement of the default export's own body, before any `return`: every call of the factory makes it. */
    readonly isUnconditional: bool,
  ) {}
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
  /** False after a fault, JSX or a wrong guess of the lexer. Nothing but `fault` is then filled in. */
  isReadable: bool = false;
  fault: SyntaxFault | null = null;

  readonly imports: Import[] = [];
  /** An `import(…)` or `require(…)` of something other than a literal. */
  hasComputedImport: bool = false;

  defaultExport: DefaultExport = DefaultExport.Absent;
  defaultSpan: Span | null = null;
  defaultFrom: Import | null = null;
  readonly exportedFunctions: Mention[] = [];

  readonly registrations: Registration[] = [];
  /** A use of `registerTool` whose tool's name cannot be read. */
  hasUnreadTool: bool = false;
  /** The extension API is, or may be, given to other code, which can register tools with it. */
  sharesApi: bool = false;

  /** Paths built from the module's own location, relative to its folder and not normalised. */
  readonly assets: Mention[] = [];
  /** Functions that join their arguments to such a path, by name. */
  readonly pathHelpers: Map<string, string> = new Map<string, string>();
  readonly pathCalls: PathCall[] = [];
}
