export const SUBCOMMAND_NAMES = [
  "init",
  "explain",
  "inspect",
  "resolve",
  "run",
  "doctor",
  "eval",
  "judge",
  "approve",
  "diff",
  "migrate",
  "verify",
  "farmslot",
  "schema",
  "lsp",
] as const;

export type SubcommandName = (typeof SUBCOMMAND_NAMES)[number];

export function isSubcommand(word: string | undefined): word is SubcommandName {
  return SUBCOMMAND_NAMES.includes(word as SubcommandName);
}
