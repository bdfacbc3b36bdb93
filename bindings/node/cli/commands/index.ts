import type { Command } from "../command.js";

/** Each is loaded only when it is named, so that no command pays for another's imports. */
export const SUBCOMMANDS = new Map<string, () => Promise<{ command: Command }>>([
  ["init", () => import("./init.js")],
  ["explain", () => import("./explain.js")],
  ["inspect", () => import("./inspect.js")],
  ["resolve", () => import("./resolve.js")],
  ["run", () => import("./run.js")],
  ["doctor", () => import("./doctor.js")],
  ["diff", () => import("./diff.js")],
  ["migrate", () => import("./migrate.js")],
  ["verify", () => import("./verify.js")],
  ["schema", () => import("./schema.js")],
  ["lsp", () => import("./lsp.js")],
]);
