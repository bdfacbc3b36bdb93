import { Core } from "../shared/core.js";
import { type DiffOptions, diffWith, type RecipeDiff } from "../shared/diff.js";
import { type EditorCalls, editorCalls } from "../shared/editor.js";
import { fixWith } from "../shared/fix.js";
import { type ResolutionCalls, resolutionCalls } from "../shared/resolution.js";
import { type TemplateCalls, templateCalls } from "../shared/templates.js";
import type { Fixed, FixOptions, Options, Report, Snapshot } from "../shared/types.js";

export type { Change, ChangeGroup, ChangeSubject, DiffOptions, RecipeDiff } from "../shared/diff.js";
export type {
  Action,
  Actions,
  Caret,
  Completion,
  CompletionItem,
  CompletionKind,
  Hover,
  NameKind,
  NameUse,
  RefusedRename,
  Rename,
  RenameRequest,
} from "../shared/editor.js";
export * from "../shared/errors.js";
export type * from "../shared/farmslot-types.js";
export type { Position } from "../shared/positions.js";
export type * from "../shared/resolution-types.js";
export type {
  TemplateCase,
  TemplateCaseResult,
  TemplateManifest,
  TemplateValues,
  TemplateVariable,
} from "../shared/templates.js";
export type * from "../shared/types.js";

export interface CheckerOptions {
  /** Where `core.wasm` is, or its bytes, or the compiled module. Default: beside this module. */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
}

/** Every call is synchronous. A malformed snapshot or a bad option throws a `UsageError`. */
export interface Checker extends ResolutionCalls, EditorCalls, TemplateCalls {
  /** Checks a recipe that is held in memory. Faults of the recipe are in the Report. */
  checkRecipeFiles(snapshot: Snapshot, options?: Options): Report;
  /** Applies the diagnostics' fixes to a recipe that is held in memory, until none is left. */
  fixRecipeFiles(snapshot: Snapshot, options?: FixOptions): Fixed;
  /** What differs in effect; `before` is null for a new recipe. Throws a `RecipeResolutionError` if it cannot tell. */
  diffRecipeFiles(before: Snapshot | null, after: Snapshot, options?: DiffOptions): RecipeDiff;
}

/** Loads and compiles the core. Make one checker and keep it. */
export async function createChecker({ wasm }: CheckerOptions = {}): Promise<Checker> {
  // Bundlers find the file by this exact expression.
  const core = new Core(await compile(wasm ?? new URL("./core.wasm", import.meta.url)));
  return {
    checkRecipeFiles: (snapshot, options) => core.on(snapshot)({ operation: "check", options }),
    fixRecipeFiles: (snapshot, options) => fixWith(core.on(snapshot), options),
    diffRecipeFiles: (before, after, options) => diffWith(core, { before, after }, options),
    ...resolutionCalls(() => core),
    ...editorCalls(() => core),
    ...templateCalls(() => core),
  };
}

async function compile(wasm: NonNullable<CheckerOptions["wasm"]>): Promise<WebAssembly.Module> {
  if (wasm instanceof WebAssembly.Module) return wasm;
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return WebAssembly.compile(wasm);
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`cannot load the checker's core from ${wasm}: HTTP ${response.status}`);
  // Not compileStreaming, which refuses a server that does not know the media type of .wasm.
  return WebAssembly.compile(await response.arrayBuffer());
}
