import { defineCommand } from "../command.js";

export const command = defineCommand({
  summary: "Not built yet",
  usage: "explain",
  options: {},
  run() {
    throw new Error("explain is not built yet");
  },
});
