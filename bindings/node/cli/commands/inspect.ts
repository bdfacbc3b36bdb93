import { defineCommand } from "../command.js";

export const command = defineCommand({
  summary: "Not built yet",
  usage: "inspect",
  options: {},
  run() {
    throw new Error("inspect is not built yet");
  },
});
