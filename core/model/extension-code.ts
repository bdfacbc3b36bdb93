import { Entry } from "../snapshot/entry";
import { Resource } from "../snapshot/resource";
import { Snapshot } from "../snapshot/snapshot";
import { Span } from "../snapshot/source";

/** A tool that an extension registers under a literal name. */
export class RegisteredTool {
  constructor(
    readonly name: string,
    readonly span: Span,
    /** The extension whose code, or whose imports' code, registers it. */
    readonly extension: Resource,
  ) {}
}

/** A file or folder of the recipe that extension code needs when it runs. */
export class Reached {
  constructor(
    readonly entry: Entry,
    /** The import or the path literal that names it. */
    readonly span: Span,
  ) {}
}

/** What can be known of the extensions without running them. Loaded before the edition is chosen. */
export class ExtensionCode {
  readonly tools: RegisteredTool[] = [];
  /** Whether `tools` is all of them. If not, no tool may be called unknown. */
  areToolsKnown: bool = true;
  /** Imported modules and assets, each once. */
  readonly reached: Reached[] = [];
  /** Whether `reached` has every module that is imported. */
  areImportsKnown: bool = true;

  constructor(snapshot: Snapshot, extensions: Resource[]) {
    for (let i = 0; i < extensions.length; i++) snapshot.read(extensions[i].entry);
    this.areToolsKnown = extensions.length === 0;
    this.areImportsKnown = extensions.length === 0;
  }
}
