// The command with no subcommand. It is a bundle of its own, so that a check does not pay for the others' code.

import { version } from "../shared/version.js";
import { command } from "./commands/check/index.js";
import { HELP_FLAG, start } from "./start.js";
import { readArguments } from "./terminal/arguments.js";
import { type Command, EXIT, type Flags } from "./terminal/command.js";
import { stdout } from "./terminal/output.js";

const VERSION_FLAG: Flags = { version: { type: "boolean", short: "V", help: "show the version" } };

export function main(args: string[], compiling: Promise<WebAssembly.Module>): Promise<void> {
  return start(compiling, async () => {
    const options = { ...command.options, ...HELP_FLAG, ...VERSION_FLAG };
    const { values, positionals } = readArguments(args, options);
    if (values.help) await (await import("./subcommands.js")).printHelpWithSubcommands(command, options);
    else if (values.version) stdout.line(`recipe-check ${version()}`);
    else return (command as Command).run(values, positionals);
    return EXIT.ok;
  });
}
