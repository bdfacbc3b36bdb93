// `npm start` is the command line, run where the user stands. At the clone's root with no arguments, it checks the example.

import { spawnSync } from "node:child_process";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const CLI = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));

const given = process.argv.slice(2);
// npm runs a script at the package's root, and leaves the user's own folder in INIT_CWD.
const cwd = process.env.INIT_CWD ?? ROOT;
const args = given.length === 0 && relative(ROOT, cwd) === "" ? ["examples/research-brief"] : given;
let node = process.execPath;
if (["run", "doctor", "judge", "eval"].includes(args[0])) {
  const { tsImport } = await import("tsx/esm/api");
  node = (await tsImport("./setup/node.ts", import.meta.url)).ensureNode();
  // Ctrl-C reaches the command too, and the prompt should not return until that has cleaned up.
  process.on("SIGINT", () => {});
}
process.exitCode = spawnSync(node, [CLI, ...args], { cwd, stdio: "inherit" }).status ?? 2;
