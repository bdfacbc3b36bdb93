/** Words as a template literal of the core, in lines that make a readable diff. */
export function wrappedLiteral(words: string): string {
  return `\`${words.replace(/(.{1,110})( |$)/g, "$1\n").trimEnd()}\``;
}
