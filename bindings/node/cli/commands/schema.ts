import { defineCommand } from "../command.js";

export const command = defineCommand({
  summary: "Not built yet",
  usage: "schema",
  options: {},
  run() {
    throw new Error("schema is not built yet");
  },
});
