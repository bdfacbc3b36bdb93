import { type Core, NO_FILES } from "./core.js";
import type { Options, RecipeFile, Report, Snapshot } from "./types.js";

export interface TemplateVariable {
  name: string;
  kind: "string" | "boolean" | "integer" | "choice";
  /** As written. It may use earlier variables. */
  default?: string;
  /** What to ask a user. */
  prompt?: string;
  choices: string[];
  /** An earlier boolean. While that is false, this needs no value. */
  when?: string;
}

export interface TemplateManifest {
  version: 1;
  name?: string;
  description?: string;
  variables: TemplateVariable[];
}

export type TemplateValues = Record<string, string | number | boolean>;

export interface TemplateCase {
  /** Default: `case N`, from 1. */
  name?: string;
  variables?: TemplateValues;
}

export interface TemplateCaseResult {
  name: string;
  report: Report;
  rendered: Snapshot;
}

/** A file that the core made `from` one that it was given. Without `content` it is a copy. */
export interface Made {
  path: string;
  from: string;
  content?: string;
}

export interface Rendered {
  files: Made[];
  directories: string[];
  /** The files and folders that were left out because a `.gitignore` of the template covers them. */
  ignored: string[];
}

/** Each throws a `UsageError` at the first fault. A check of the kind `template` reports them all. */
export interface TemplateCalls {
  parseTemplateManifest(manifestYaml: string): TemplateManifest;
  /** Fills in defaults, and gives each value its variable's type. */
  resolveTemplateVariables(manifestYaml: string, supplied: Record<string, string>): TemplateValues;
  /** The files of `template/`, or without a `template.yaml` all files, with the values put in. */
  renderTemplate(snapshot: Snapshot, variables: TemplateValues): Snapshot;
  /** Names the recipe's file in `.introspection`, its package and its npm lockfile after `slug`. */
  ensureIdentity(snapshot: Snapshot, slug: string, name?: string): Snapshot;
  /** Renders the template for each case, and checks the recipe that comes of it. */
  checkTemplateCases(snapshot: Snapshot, cases: readonly TemplateCase[], options?: Options): TemplateCaseResult[];
}

function remade(given: RecipeFile | undefined, { path, content }: Made): RecipeFile {
  return content === undefined ? { ...given, path } : { path, content };
}

export function templateCalls(core: () => Core): TemplateCalls {
  const render = (snapshot: Snapshot, input: object): Snapshot => {
    const { files, directories } = core().on(snapshot)<Rendered>({ operation: "template-render", input });
    const given = new Map(snapshot.files.map((file) => [file.path, file]));
    return { files: files.map((file) => remade(given.get(file.from), file)), directories };
  };
  return {
    parseTemplateManifest: (manifest) => core().on(NO_FILES)({ operation: "template-manifest", input: { manifest } }),
    resolveTemplateVariables: (manifest, supplied) =>
      core().on(NO_FILES)({ operation: "template-variables", input: { manifest, supplied } }),
    renderTemplate: (snapshot, variables) => render(snapshot, { variables }),
    ensureIdentity(snapshot, slug, name) {
      const changed = core().on(snapshot)<Made[]>({ operation: "template-identity", input: { slug, name } });
      const files = snapshot.files.map((file) => {
        const made = changed.find(({ from }) => from === file.path);
        return made ? remade(file, made) : file;
      });
      return { files, directories: snapshot.directories ?? [] };
    },
    checkTemplateCases: (snapshot, cases, options) =>
      cases.map(({ name, variables = {} }, index) => {
        const supplied = Object.fromEntries(Object.entries(variables).map(([key, value]) => [key, String(value)]));
        const rendered = render(snapshot, { supplied });
        const report = core().on(rendered)<Report>({ operation: "check", options });
        return { name: name ?? `case ${index + 1}`, report, rendered };
      }),
  };
}
