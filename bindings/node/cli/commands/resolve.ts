import { defineCommand } from "../command.js";

export const command = defineCommand({
  summary: "Not built yet",
  usage: "resolve",
  options: {},
  run() {
    throw new Error("resolve is not built yet");
  },
});
