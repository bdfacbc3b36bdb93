/** GitHub drops a step's whole summary when it passes 1 MiB. */
export const MAX_SUMMARY_BYTES = 900_000;

/** Text in a code block, where nothing acts. */
export function codeBlock(language: string, text: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function codeSpan(text: string): string {
  const fence = fenceFor(text, 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : fence + text + fence;
}

/** Longer than any run of backticks in the text. */
function fenceFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** Text as itself, with character references for all that Markdown, HTML, a table or a bare link would act on. */
export function escaped(text: string): string {
  return text.replace(/[\\`*_[\]<>&|~$@#!:]|(?<=www)\./gi, (character) => `&#${character.charCodeAt(0)};`);
}
