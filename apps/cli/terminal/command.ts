/** An option as `util.parseArgs` takes it, with its line of `--help`. */
export interface Flag {
  type: "boolean" | "string";
  short?: string;
  /** It may be given many times, and its value is a list. */
  multiple?: true;
  /** What stands for a string option's value in the help, such as `FILE`. */
  value?: string;
  help: string;
}

export type Flags = Readonly<Record<string, Flag>>;

export type Values<Options extends Flags> = {
  [Name in keyof Options]?: Options[Name] extends { multiple: true }
    ? string[]
    : { string: string; boolean: boolean }[Options[Name]["type"]];
};

export interface Command<Options extends Flags = Flags> {
  /** One line, for the list of commands. */
  summary: string;
  /** What follows the program's name, such as `verify FILE [DIR]`. */
  usage: string;
  /** More text for the command's own help. */
  details?: string;
  /** `--help` is added to them. */
  options: Options;
  /** Gives the exit code. Whatever it throws is shown as one line, with exit 2. */
  run(values: Values<Options>, positionals: string[]): number | Promise<number>;
}

export const EXIT = { ok: 0, invalid: 1, failed: 2 } as const;

/** Types `run`'s values by the options. */
export function defineCommand<const Options extends Flags>(command: Command<Options>): Command<Options> {
  return command;
}
