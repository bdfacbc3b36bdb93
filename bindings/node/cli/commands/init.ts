import { defineCommand } from "../command.js";

export const command = defineCommand({
  summary: "Not built yet",
  usage: "init",
  options: {},
  run() {
    throw new Error("init is not built yet");
  },
});
