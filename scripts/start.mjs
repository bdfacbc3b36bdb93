// `npm start` checks the example recipe. With arguments, it is the command line, run where the user stands.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const CLI = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));

const given = process.argv.slice(2);
// npm runs a script at the package's root, and leaves the user's own folder in INIT_CWD.
const [cwd, args] = given.length > 0 ? [process.env.INIT_CWD, given] : [ROOT, ["examples/research-brief"]];
process.exitCode = spawnSync(process.execPath, [CLI, ...args], { cwd, stdio: "inherit" }).status ?? 2;
