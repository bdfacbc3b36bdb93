import { table } from "../shared/text.js";
import { SUBCOMMANDS } from "./subcommands.js";
import type { Command, Flags } from "./terminal/command.js";
import { stdout } from "./terminal/output.js";

export async function printHelp(command: Command, options: Flags, withSubcommands: boolean): Promise<void> {
  const { bold } = stdout.colours;
  const flags = Object.entries(options).map(([name, { short, value, help }]): [string, string] => [
    `${short ? `-${short},` : "   "} --${name}${value ? ` ${value}` : ""}`,
    help,
  ]);
  const sections = [command.summary, `${bold("Usage:")} recipe-check ${command.usage}`];
  if (withSubcommands) {
    const rows = [...SUBCOMMANDS].map(async ([name, load]) => [name, (await load()).command.summary] as const);
    sections.push(`${bold("Commands")} (each has its own --help):\n${table(await Promise.all(rows))}`);
  }
  sections.push(`${bold("Options:")}\n${table(flags)}`);
  if (command.details) sections.push(command.details);
  stdout.line(sections.join("\n\n"));
}
