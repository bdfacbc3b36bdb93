import { isVisible } from "../../base/chars";
import { SORTS_RESOURCES } from "../../base/hosts";
import { compareText, stemOf } from "../../snapshot/paths";
import { Source } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { MarkdownFile } from "../files/markdown-file";
import { Recipe } from "../recipe";
import { Value } from "./value";

/** The text of an agent's system prompt that the recipe gives. */
export class SystemPrompt {
  /** `SYSTEM.md`, if it counts and is not blank. It comes first. */
  shared: Source | null = null;
  /** The agent's instructions, base first. */
  instructions: Node[] = [];
  /** The agent's instructions take the place of all else. */
  readonly isReplaced: bool;

  constructor(recipe: Recipe, resolved: Value) {
    const block = resolved.get("systemInstructions");
    const isReplaced = block !== null && block.get("mode")!.toString() === "replace";
    this.isReplaced = isReplaced;
    const parts = block ? block.itemsOf("content") : <Value[]>[];
    if (parts.length !== 1 || parts[0].node!.isText)
      this.instructions = parts.map<Node>((part: Value): Node => part.node!);
    const file = recipe.systemPrompt;
    if (file && !isReplaced && !isBlank(file)) this.shared = file;
  }

  /** Whether the host's own prompt comes before it. */
  get followsHostPrompt(): bool {
    return !this.isReplaced && !this.shared;
  }
}

function isBlank(file: Source): bool {
  return !isVisible(file.at(0)) && file.text.trim() === "";
}

/** A group of `name`, `path`, `description` and `argumentHint` for each prompt that Pi loads and that owns its name. */
export function resolvePromptCommands(recipe: Recipe): Value {
  const commands = new Map<string, Value>();
  const prompts = recipe.prompts.slice(0);
  if (recipe.hostDoes(SORTS_RESOURCES))
    prompts.sort((a: MarkdownFile, b: MarkdownFile): i32 => compareText(a.path, b.path));
  for (let i = 0; i < prompts.length; i++) {
    const prompt = prompts[i];
    const name = stemOf(prompt.path);
    if (commands.has(name) || (prompt.document && prompt.document!.fault)) continue;
    const command = Value.group().set("name", Value.named(name)).set("path", Value.named(prompt.path));
    const fields = prompt.fields;
    const description = fields ? fields.textAt("description") : null;
    const hint = fields ? fields.textAt("argument-hint") : null;
    if (description) command.set("description", Value.written(description));
    if (hint) command.set("argumentHint", Value.written(hint));
    commands.set(name, command);
  }
  return Value.list(commands.values());
}
