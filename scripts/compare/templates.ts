// Templates, beside upstream's native checker. Usage: tsx templates.ts PYTHON [COUNT] [SEED]

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const [python = "", count = "2000", seed = "1"] = process.argv.slice(2);
const script = fileURLToPath(new URL("templates.py", import.meta.url));
process.exitCode = spawnSync(python, [script, count, seed], { stdio: "inherit" }).status ?? 1;
