// Compares our MCP tools and their results with those of Pi's own MCP extension, on real servers. Nothing leaves the
// machine once the servers are installed.
// Usage: tsx scripts/compare/mcp.ts

import { execFileSync, execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../build/compile.js";
import { writeFiles } from "../setup/files.js";
import { runOnNewNode } from "../setup/node.js";
import { createEnvironment } from "../setup/python.js";

const FOLDER = join(ROOT, "build/mcp-servers");
const FROM_NPM = ["everything", "filesystem", "memory", "sequential-thinking"].map(
  (name) => `@modelcontextprotocol/server-${name}@2026.8.31`,
);
const FROM_PYPI = [
  "mcp==2.4.1",
  "mcp-server-time==2026.10.19",
  "mcp-server-git==2026.10.19",
  "mcp-server-fetch==2026.10.24",
];

if (!existsSync(join(FOLDER, "venv/bin/mcp-server-fetch"))) {
  console.error("Installing MCP's reference servers under build/…");
  const options = { cwd: FOLDER, stdio: "inherit" } as const;
  writeFiles(FOLDER, { "package.json": '{"private": true}' });
  execSync(`npm install --ignore-scripts --no-audit --no-fund --loglevel=error ${FROM_NPM.join(" ")}`, options);
  execFileSync(createEnvironment(join(FOLDER, "venv")), ["-m", "pip", "install", "--quiet", ...FROM_PYPI], options);
}
process.exitCode = runOnNewNode(["--import", "tsx", "scripts/sessions/mcp/compare.ts", FOLDER]).status ?? 1;
