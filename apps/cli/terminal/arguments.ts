import { parseArgs } from "node:util";
import { UsageError } from "../../../bindings/shared/errors.js";
import { nearest } from "../../shared/nearest.js";
import type { Flags, Values } from "./command.js";

interface Arguments {
  values: Values<Flags>;
  positionals: string[];
}

/** Parses loosely and judges the tokens here, since `parseArgs` explains a mistake at length and suggests nothing. */
export function readArguments(args: string[], options: Flags): Arguments {
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue, index } = token;
    const flag = Object.hasOwn(options, name) ? options[name] : undefined;
    if (!flag) throw unknownOption(args[index] ?? rawName, options);
    if (flag.type === "boolean" && value !== undefined) throw new UsageError(`${rawName} takes no value`);
    if (flag.type === "string" && (!value || (!inlineValue && /^-./.test(value)))) {
      const dashed = value ? `, or --${name}=… for one that starts with "-"` : "";
      throw new UsageError(`${rawName} needs a value: ${rawName} ${flag.value ?? "VALUE"}${dashed}`);
    }
  }
  return { values, positionals };
}

function unknownOption(argument: string, options: Flags): UsageError {
  const given = argument.replace(/=.*/s, "");
  const meant = nearest(given.replace(/^-+/, ""), Object.keys(options));
  return new UsageError(`there is no option ${given}; ${meant ? `did you mean --${meant}?` : "--help lists them"}`);
}

/** Refuses arguments beyond those that a command takes. */
export function limitArguments(positionals: readonly string[], most: number): void {
  if (positionals.length > most) throw new UsageError(`unexpected argument "${positionals[most]}"; see --help`);
}
