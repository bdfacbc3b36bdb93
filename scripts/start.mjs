// `npm start` checks the example recipe. With arguments, it is the command line, run where the user stands.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const CLI = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));

const given = process.argv.slice(2);
// npm runs a script at the package's root, and leaves the user's own folder in INIT_CWD.
const [cwd, args] = given.length > 0 ? [process.env.INIT_CWD, given] : [ROOT, ["examples/research-brief"]];
let node = process.execPath;
if (["run", "doctor", "judge", "eval"].includes(args[0])) {
  const { tsImport } = await import("tsx/esm/api");
  node = (await tsImport("./setup/node.ts", import.meta.url)).ensureNode();
  // Ctrl-C reaches the command too, and the prompt should not return until that has cleaned up.
  process.on("SIGINT", () => {});
}
process.exitCode = spawnSync(node, [CLI, ...args], { cwd, stdio: "inherit" }).status ?? 2;
