import { visible } from "../../../../shared/text.js";

/** Text as itself in HTML or XML, in an element or a quoted attribute. It keeps its lines, of which none is a CI command. */
export function asText(text: string): string {
  return text
    .toWellFormed()
    .replaceAll("\r\n", "\n")
    .replace(/[^\n\t]+/g, visible)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"']|:(?=:)/g, (character) => `&#${character.charCodeAt(0)};`);
}
