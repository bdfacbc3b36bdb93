import type { Command } from "./terminal/command.js";

/** Each is loaded only when it is named, so that no command pays for another's imports. */
export const SUBCOMMANDS = new Map<string, () => Promise<{ command: Command }>>([
  ["init", () => import("./commands/init/index.js")],
  ["explain", () => import("./commands/explain/index.js")],
  ["inspect", () => import("./commands/inspect/index.js")],
  ["resolve", () => import("./commands/resolve/index.js")],
  ["run", () => import("./commands/run/index.js")],
  ["doctor", () => import("./commands/doctor/index.js")],
  ["eval", () => import("./commands/eval/index.js")],
  ["judge", () => import("./commands/judge/index.js")],
  ["approve", () => import("./commands/approve/index.js")],
  ["diff", () => import("./commands/diff/index.js")],
  ["migrate", () => import("./commands/migrate/index.js")],
  ["verify", () => import("./commands/verify/index.js")],
  ["farmslot", () => import("./commands/farmslot/index.js")],
  ["schema", () => import("./commands/schema/index.js")],
  ["lsp", () => import("./commands/lsp/index.js")],
]);
