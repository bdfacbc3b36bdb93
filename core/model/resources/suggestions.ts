// A prompt with `suggest` in its front matter is offered to users as a way to start.

import { Char } from "../../base/chars";
import { Span } from "../../snapshot/source";
import { listItems, Node } from "../../syntax/node";
import { MarkdownFile } from "../files/markdown-file";

const MAX_PLACEHOLDER_BYTES = 80;

/** Whether `suggest` is true or a list of names. */
export function isSuggested(suggest: Node | null): bool {
  const agents = listItems(suggest);
  return suggest !== null && (suggest.isTrue || (agents.length > 0 && agents.every((name: Node): bool => name.isText)));
}

/** What stands between the braces of each `{{placeholder}}` of a prompt's body. */
export function placeholdersOf(prompt: MarkdownFile): Span[] {
  const source = prompt.source!;
  const found: Span[] = [];
  for (
    let at = source.search(prompt.frontMatter!.bodyStart, "{{");
    at < source.length;
    at = source.search(at + 1, "{{")
  ) {
    const end = source.findAny(at + 2, at + MAX_PLACEHOLDER_BYTES, Char.CloseBrace, Char.OpenBrace, Char.LineFeed);
    if (source.has(end, "}}")) found.push(source.span(at + 2, end));
  }
  return found;
}
