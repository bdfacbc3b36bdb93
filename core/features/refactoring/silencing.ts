import { Char } from "../../base/chars";
import { isOneOf } from "../../base/strings";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Severity } from "../../diagnostics/level";
import { DataFile } from "../../model/files/data-file";
import { Syntax } from "../../model/files/file-kinds";
import { Recipe } from "../../model/recipe";
import { Entry } from "../../snapshot/entry";
import { Source, Span } from "../../snapshot/source";
import { Edit } from "../../syntax/edit";
import { appendItem, isJsonFile } from "../../syntax/editing";
import { Node } from "../../syntax/node";
import { Action } from "./action";

/** Silences the warnings of one file, each by a comment. Where none can stand, it turns the rule off, and says so. */
export class Silencer {
  private file: DataFile | null = null;
  private readonly isModule: bool;
  /** One comment silences all warnings of its code on its line. */
  private readonly counts: Map<string, i32> = new Map<string, i32>();
  /** How far backticks have been counted, and how many there are. */
  private counted: i32 = 0;
  private backticks: i32 = 0;

  constructor(
    private readonly recipe: Recipe,
    entry: Entry | null,
    diagnostics: Diagnostic[],
  ) {
    for (let i = 0; i < diagnostics.length && entry; i++) {
      const diagnostic = diagnostics[i];
      if (diagnostic.span.source !== entry.source || diagnostic.severity !== Severity.Warning) continue;
      const key = codeAndLine(diagnostic);
      this.counts.set(key, this.counts.has(key) ? this.counts.get(key) + 1 : 1);
    }
    this.isModule = recipe.extensions.modules.of(entry) !== null;
    const files = recipe.dataFiles();
    for (let i = 0; i < files.length; i++) if (files[i].entry === entry) this.file = files[i];
  }

  /** Ask in order of position. */
  actionFor(diagnostic: Diagnostic): Action | null {
    const code = diagnostic.rule.code;
    const options = this.recipe.options;
    if (diagnostic.severity !== Severity.Warning || !options.recipeConfig || code.startsWith("config.")) return null;
    if (options.policy && options.policy!.levels.has(code)) return null;
    const comment = this.commentAbove(diagnostic.span, `recipe-check-ignore ${code}`);
    if (comment) {
      const key = codeAndLine(diagnostic);
      const count = this.counts.has(key) ? this.counts.get(key) : 1;
      return new Action(`Silence ${count > 1 ? `${count} warnings of ` : ""}${code} on this line`, [comment]);
    }
    const setting = turningOff(this.recipe.manifest.root, code);
    return setting ? new Action(`Turn ${code} off for the whole recipe`, [setting]) : null;
  }

  /** Null where a comment is not read, or would become part of a string. */
  private commentAbove(span: Span, words: string): Edit | null {
    if (!span.hasPosition || isJsonFile(span)) return null;
    const source = span.source;
    const start = max(source.lineStart(span.start), source.bomLength);
    const file = this.file;
    let comment = "";
    if (file) {
      const document = file.document;
      if (file.kind.syntax === Syntax.Markdown && start <= source.bomLength) return null;
      if (!document || start >= file.end) comment = `<!-- ${words} -->`;
      else if (!isInScalar(document.root, start)) comment = `# ${words}`;
    } else if (source === this.recipe.systemPrompt) comment = `<!-- ${words} -->`;
    else if (this.isModule && !this.mayBeInTemplate(source, start)) comment = `// ${words}`;
    let end = start;
    while (isOneOf(source.at(end), " \t")) end++;
    return comment === ""
      ? null
      : new Edit(source.span(start, start), source.slice(start, end) + comment + source.newline);
  }

  /** After an odd number of backticks. */
  private mayBeInTemplate(source: Source, offset: i32): bool {
    for (; this.counted < offset; this.counted++) if (source.at(this.counted) === Char.Backtick) this.backticks++;
    return (this.backticks & 1) === 1;
  }
}

function codeAndLine(diagnostic: Diagnostic): string {
  return `${diagnostic.rule.code} ${diagnostic.span.source.lineOf(diagnostic.span.start)}`;
}

function turningOff(manifest: Node | null, code: string): Edit | null {
  const settings = manifest ? manifest.get("recipeCheck") : null;
  const rules = settings ? settings.get("rules") : null;
  const holder = rules ? rules : settings ? settings : manifest;
  let entry = `"${code}": "off"`;
  if (!rules) entry = `"rules": { ${entry} }`;
  if (!settings) entry = `"recipeCheck": { ${entry} }`;
  return holder && holder.isMapping && !holder.has(code) ? appendItem(holder, entry) : null;
}

function isInScalar(node: Node, offset: i32): bool {
  const inner = !node.isAlias ? node.itemAt(offset) : null;
  return inner ? isInScalar(inner, offset) : node.isString && node.start < offset && offset < node.end;
}
