import { table } from "../shared/text.js";
import type { Command, Flags } from "./terminal/command.js";
import { stdout } from "./terminal/output.js";

export function printHelp(command: Command, options: Flags, subcommands?: (readonly [string, string])[]): void {
  const { bold } = stdout.colours;
  const flags = Object.entries(options).map(([name, { short, value, help }]): [string, string] => [
    `${short ? `-${short},` : "   "} --${name}${value ? ` ${value}` : ""}`,
    help,
  ]);
  const sections = [command.summary, `${bold("Usage:")} recipe-check ${command.usage}`];
  if (subcommands) sections.push(`${bold("Commands")} (each has its own --help):\n${table(subcommands)}`);
  sections.push(`${bold("Options:")}\n${table(flags)}`);
  if (command.details) sections.push(command.details);
  stdout.line(sections.join("\n\n"));
}
