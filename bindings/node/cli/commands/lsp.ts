import { defineCommand } from "../command.js";

export const command = defineCommand({
  summary: "Not built yet",
  usage: "lsp",
  options: {},
  run() {
    throw new Error("lsp is not built yet");
  },
});
