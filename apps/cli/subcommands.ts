import { printHelp } from "./help.js";
import { HELP_FLAG, start } from "./start.js";
import { SUBCOMMAND_NAMES, type SubcommandName } from "./subcommand-names.js";
import { readArguments } from "./terminal/arguments.js";
import { type Command, EXIT, type Flags } from "./terminal/command.js";

/** Each is loaded only when it is named, so that no command pays for another's imports. */
const SUBCOMMANDS: Record<SubcommandName, () => Promise<{ command: Command }>> = {
  init: () => import("./commands/init/index.js"),
  explain: () => import("./commands/explain/index.js"),
  inspect: () => import("./commands/inspect/index.js"),
  resolve: () => import("./commands/resolve/index.js"),
  run: () => import("./commands/run/index.js"),
  doctor: () => import("./commands/doctor/index.js"),
  eval: () => import("./commands/eval/index.js"),
  judge: () => import("./commands/judge/index.js"),
  approve: () => import("./commands/approve/index.js"),
  diff: () => import("./commands/diff/index.js"),
  migrate: () => import("./commands/migrate/index.js"),
  verify: () => import("./commands/verify/index.js"),
  farmslot: () => import("./commands/farmslot/index.js"),
  schema: () => import("./commands/schema/index.js"),
  lsp: () => import("./commands/lsp/index.js"),
};

export function main([name, ...args]: string[], compiling: Promise<WebAssembly.Module>): Promise<void> {
  return start(compiling, async () => {
    const { command } = await SUBCOMMANDS[name as SubcommandName]();
    const options = { ...command.options, ...HELP_FLAG };
    const { values, positionals } = readArguments(args, options);
    if (!values.help) return command.run(values, positionals);
    printHelp(command, options);
    return EXIT.ok;
  });
}

export async function printHelpWithSubcommands(command: Command, options: Flags): Promise<void> {
  const rows = SUBCOMMAND_NAMES.map(async (name) => [name, (await SUBCOMMANDS[name]()).command.summary] as const);
  printHelp(command, options, await Promise.all(rows));
}
