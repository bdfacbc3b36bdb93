import { limitArguments } from "../arguments.js";
import { defineCommand, EXIT } from "../command.js";
import { CHECK_FLAGS, checkOptions } from "../recipe.js";

export const command = defineCommand({
  summary: "Serve editors over the Language Server Protocol",
  usage: "lsp",
  details: "An editor starts this command, and talks to it on standard input and output.",
  options: { ...CHECK_FLAGS, stdio: { type: "boolean", help: "changes nothing; some editors pass it" } },
  async run(values, positionals) {
    limitArguments(positionals, 0);
    // The list of commands in --help loads this module, and should not pay for the server.
    (await import("../../lsp/server.js")).serve(checkOptions(values));
    return EXIT.ok;
  },
});
