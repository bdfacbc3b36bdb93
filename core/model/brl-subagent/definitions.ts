// The presets and templates of brl-subagent, a Pi extension that delegates tasks.

import { Snapshot } from "../../snapshot/snapshot";
import { Source } from "../../snapshot/source";
import { LineField, LineFrontMatter, readLineFrontMatter } from "../../syntax/line-front-matter";
import { Manifest } from "../manifest/manifest";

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
    snapshot: Snapshot,
    path: string,
    readonly holdsTemplates: bool,
  ) {
    const entries = snapshot.listPath(path);
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i];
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
export function findDefinitionFolders(snapshot: Snapshot, manifest: Manifest): DefinitionFolder[] {
  const roots: string[] = [];
  const folders: DefinitionFolder[] = [];
  if (snapshot.findFolder(".pi/brl-subagent")) roots.push(".pi/brl-subagent/");
  if (manifest.name === "brl-subagent") roots.push("");
  for (let i = 0; i < roots.length; i++) {
    folders.push(new DefinitionFolder(snapshot, `${roots[i]}presets`, false));
    folders.push(new DefinitionFolder(snapshot, `${roots[i]}templates`, true));
  }
  return folders;
}
