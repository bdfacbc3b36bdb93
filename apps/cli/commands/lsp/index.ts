import { CHECK_FLAGS, checkOptions } from "../../recipes/recipe.js";
import { limitArguments } from "../../terminal/arguments.js";
import { defineCommand, EXIT } from "../../terminal/command.js";

export const command = defineCommand({
  summary: "Serve editors over the Language Server Protocol",
  usage: "lsp",
  details: "An editor starts this command, and talks to it on standard input and output.",
  options: {
    ...CHECK_FLAGS,
    stdio: { type: "boolean", help: "changes nothing; some editors pass it" },
    // The protocol's library reads this one from the arguments itself.
    clientProcessId: { type: "string", value: "PID", help: "end when the editor's process has ended" },
  },
  async run(values, positionals) {
    limitArguments(positionals, 0);
    // Once loaded, the library's watch on the editor would keep the process alive after a bad option.
    const options = checkOptions(values);
    // The list of commands in --help loads this module, and should not pay for the server.
    (await import("../../../language-server/server.js")).serve(options);
    return EXIT.ok;
  },
});
