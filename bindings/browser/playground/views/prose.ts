const FENCED = /(^ *```.*?(?:^ *```|$(?!.)))/ms;
/** A shorter line was ended on purpose. */
const FULL_LINE = 60;
/** Not a list item, a heading, a quotation, a table, a tag or indented text. */
const GOES_ON = /^(?![-*+] |\d+[.)] )[^\s#>|<]/;

/** Joins the lines that an author broke only to fit an editor, so that a narrow pane does not break them twice. */
export function unwrapped(text: string): string {
  const pieces = text.split(FENCED);
  return pieces.map((piece, index) => (index % 2 === 1 ? piece : joinFullLines(piece))).join("");
}

function joinFullLines(text: string): string {
  const lines = text.split(/\r?\n/);
  const separator = (line: string, next?: string): string =>
    next === undefined ? "" : line.length >= FULL_LINE && GOES_ON.test(next) ? " " : "\n";
  return lines.map((line, index) => line + separator(line, lines[index + 1])).join("");
}
