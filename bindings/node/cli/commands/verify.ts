import { defineCommand } from "../command.js";

export const command = defineCommand({
  summary: "Not built yet",
  usage: "verify",
  options: {},
  run() {
    throw new Error("verify is not built yet");
  },
});
