import { recipeSchema } from "../../../../bindings/node/resolution.js";
import type { SchemaName } from "../../../../bindings/shared/resolution.js";
import type { Edition } from "../../../../bindings/shared/types.js";
import { limitArguments } from "../../terminal/arguments.js";
import { defineCommand, EXIT } from "../../terminal/command.js";
import { stdout } from "../../terminal/output.js";

export const command = defineCommand({
  summary: "Print the JSON Schema of a kind of file, for any editor",
  usage: "schema agent|judge|manifest|policy [options]",
  options: { edition: { type: "string", value: "NAME", help: "latest (default), 0.27 or 0.13" } },
  run({ edition }, positionals) {
    limitArguments(positionals, 1);
    stdout.json(recipeSchema(positionals[0] as SchemaName, edition as Edition), 2);
    return EXIT.ok;
  },
});
