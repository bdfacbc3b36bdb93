import type { SchemaName } from "../../../shared/resolution.js";
import type { Edition } from "../../../shared/types.js";
import { recipeSchema } from "../../resolution.js";
import { limitArguments } from "../arguments.js";
import { defineCommand, EXIT } from "../command.js";
import { stdout } from "../output.js";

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
