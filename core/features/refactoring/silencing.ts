import { Diagnostic } from "../../diagnostics/diagnostic";
import { Severity } from "../../diagnostics/level";
import { Syntax } from "../../model/files/file-kinds";
import { Recipe } from "../../model/recipe";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { Edit } from "../../syntax/edit";
import { appendItem, isJsonFile } from "../../syntax/editing";
import { Node } from "../../syntax/node";
import { Action } from "./action";

/** Silences one warning by a comment. Where none can stand, it turns the rule off in the manifest, and says so. */
export function silencing(recipe: Recipe, snapshot: Snapshot, diagnostic: Diagnostic): Action | null {
  const code = diagnostic.rule.code;
  const policy = recipe.options.policy;
  if (diagnostic.severity !== Severity.Warning || !recipe.options.recipeConfig || code.startsWith("config."))
    return null;
  if (policy && policy.levels.has(code)) return null;
  const comment = commentAbove(recipe, snapshot, diagnostic.span, `recipe-check-ignore ${code}`);
  if (comment) return new Action(`Silence ${code} on this line`, [comment]);
  const root = recipe.manifest.root;
  const settings = root ? root.get("recipeCheck") : null;
  const rules = settings ? settings.get("rules") : null;
  const holder = rules ? rules : settings ? settings : root;
  let entry = `"${code}": "off"`;
  if (!rules) entry = `"rules": { ${entry} }`;
  if (!settings) entry = `"recipeCheck": { ${entry} }`;
  const edit = holder && holder.isMapping && !holder.has(code) ? appendItem(holder, entry) : null;
  return edit ? new Action(`Turn ${code} off for the whole recipe`, [edit]) : null;
}

/** Null where a comment is not read, or would become part of a string. */
function commentAbove(recipe: Recipe, snapshot: Snapshot, span: Span, words: string): Edit | null {
  if (!span.hasPosition || isJsonFile(span)) return null;
  const source = span.source;
  const start = max(source.lineStart(span.start), source.bomLength);
  let comment = source === recipe.systemPrompt ? `<!-- ${words} -->` : "";
  const isModule = recipe.extensions.modules.of(snapshot.findFile(source.path)) !== null;
  // After an odd number of backticks, the line may be in a template.
  if (isModule && (source.slice(0, start).split("`").length & 1) === 1) comment = `// ${words}`;
  const files = recipe.dataFiles();
  for (let i = 0; i < files.length; i++) {
    const document = files[i].document;
    if (files[i].entry.source !== source) continue;
    const isMarkdown = files[i].kind.syntax === Syntax.Markdown;
    if (isMarkdown && start <= source.bomLength) return null;
    if (!document || start >= files[i].end) comment = `<!-- ${words} -->`;
    else if (!isInScalar(document.root, start)) comment = `# ${words}`;
  }
  const line = source.slice(start, source.lineEnd(start));
  const indent = line.slice(0, line.length - line.trimStart().length);
  return comment === "" ? null : new Edit(source.span(start, start), indent + comment + source.newline);
}

function isInScalar(node: Node, offset: i32): bool {
  const inner = !node.isAlias ? node.itemAt(offset) : null;
  return inner ? isInScalar(inner, offset) : node.isString && node.start < offset && offset < node.end;
}
