import nodeModule from "node:module";
import { version } from "../shared/version.js";
import { SUBCOMMANDS } from "./subcommands.js";
import { readArguments } from "./terminal/arguments.js";
import { type Command, EXIT, type Flags } from "./terminal/command.js";
import { printError } from "./terminal/notes.js";
import { stdout } from "./terminal/output.js";

const HELP_FLAG: Flags = { help: { type: "boolean", short: "h", help: "show this help" } };
const VERSION_FLAG: Flags = { version: { type: "boolean", short: "V", help: "show the version" } };

async function main(args: string[]): Promise<number> {
  const subcommand = SUBCOMMANDS.get(args[0] ?? "");
  // Compiling Pi is much of the start of a command that runs a recipe. Node 20 has no such cache.
  if (subcommand) (nodeModule as { enableCompileCache?(): void }).enableCompileCache?.();
  const { command }: { command: Command } = await (subcommand?.() ?? import("./commands/check/index.js"));
  const options = { ...command.options, ...HELP_FLAG, ...(subcommand ? {} : VERSION_FLAG) };
  const { values, positionals } = readArguments(subcommand ? args.slice(1) : args, options);
  if (values.help) await (await import("./help.js")).printHelp(command, options, !subcommand);
  else if (values.version && !subcommand) stdout.line(`recipe-check ${version()}`);
  else return command.run(values, positionals);
  return EXIT.ok;
}

main(process.argv.slice(2))
  .catch((error: unknown) => {
    printError(error);
    return EXIT.failed;
  })
  .then((code) => {
    process.exitCode = code;
  });
