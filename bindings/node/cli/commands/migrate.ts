import { defineCommand } from "../command.js";

export const command = defineCommand({
  summary: "Not built yet",
  usage: "migrate",
  options: {},
  run() {
    throw new Error("migrate is not built yet");
  },
});
