// The presets and templates of brl-subagent, a Pi extension that delegates tasks.

import { Source } from "../snapshot/source";
import { LineField, LineFrontMatter, readLineFrontMatter } from "../syntax/line-front-matter";
import { Recipe } from "./recipe";

export class Definition {
  readonly frontMatter: LineFrontMatter | null;

  constructor(
    readonly source: Source,
    readonly isTemplate: bool,
  ) {
    this.frontMatter = readLineFrontMatter(source);
  }

  get(key: string): LineField | null {
    const frontMatter = this.frontMatter;
    return frontMatter ? frontMatter.get(key) : null;
  }

  /** A field that is a string with something in it. */
  text(key: string): LineField | null {
    const field = this.get(key);
    return field && field.text !== "" ? field : null;
  }
}

/** One folder's definitions. Within it, the first of a name wins. */
export class DefinitionFolder {
  readonly definitions: Definition[] = [];
  readonly byName: Map<string, Definition> = new Map<string, Definition>();

  constructor(
    recipe: Recipe,
    path: string,
    readonly holdsTemplates: bool,
  ) {
    const snapshot = recipe.snapshot;
    const folder = snapshot.findFolder(path);
    for (let i = 0; folder && i < snapshot.list(folder).length; i++) {
      const entry = snapshot.list(folder)[i];
      const source = entry.name.endsWith(".md") && entry.name !== "README.md" ? snapshot.readPath(entry.path) : null;
      if (!source) continue;
      const definition = new Definition(source, holdsTemplates);
      const name = definition.text("name");
      this.definitions.push(definition);
      if (name && !this.byName.has(name.text)) this.byName.set(name.text, definition);
    }
  }
}

/** In order of precedence: a project's own folders, then those of the extension's package itself. */
export function findDefinitionFolders(recipe: Recipe): DefinitionFolder[] {
  const roots: string[] = [];
  const folders: DefinitionFolder[] = [];
  if (recipe.snapshot.findFolder(".pi/brl-subagent")) roots.push(".pi/brl-subagent/");
  if (recipe.manifest.name === "brl-subagent") roots.push("");
  for (let i = 0; i < roots.length; i++) {
    folders.push(new DefinitionFolder(recipe, `${roots[i]}presets`, false));
    folders.push(new DefinitionFolder(recipe, `${roots[i]}templates`, true));
  }
  return folders;
}
