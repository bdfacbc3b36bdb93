// Runs the built `judge` command against a server that replays given replies.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import type { Snapshot } from "recipe-check";
import type { Calibration, JudgeReport } from "../../runtime/evals.js";
import { ROOT } from "../build/compile.js";
import { temporaryFolder, writeFiles } from "../setup/files.js";

const RECIPE = {
  "package.json": JSON.stringify({ name: "replay", version: "1.0.0", pi: { agents: ["agents/*.yaml"] } }),
  "agents/agent.yaml": "name: agent\nai: {model: openai/gpt-5}\n",
  "SYSTEM.md": "Help.\n",
};

/** The files of one of the corpus's snapshots, by path. */
export function corpusFiles(name: string): Record<string, string> {
  const { files }: Snapshot = JSON.parse(readFileSync(join(process.argv[2] ?? "", name), "utf8"));
  return Object.fromEntries(files.map(({ path, content }) => [path, content ?? ""]));
}

export function jsonLines(rows: unknown[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

/** Its instructions are its name, so that the server can tell who asks. */
export function judgeFile(name: string, more: object = {}): Record<string, string> {
  return {
    [`judges/${name}.yaml`]: JSON.stringify({ name, instructions: name, ai: { model: "openai/gpt-5" }, ...more }),
  };
}

export async function judgeReplaying(
  files: Record<string, string>,
  args: string[],
  reply: (judge: string, transcript: string) => string,
): Promise<JudgeReport & { calibration: Calibration[] }> {
  const http = createServer(async (request, response) => {
    if (request.method === "GET") return void response.end('{"data": [{"id": "replay"}]}');
    const { messages } = (await json(request)) as { messages: { content: string }[] };
    const [system = "", transcript = ""] = messages.map(({ content }) => content);
    const choice = { delta: { content: reply(system.split("\n")[0] ?? "", transcript) }, finish_reason: "stop" };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}/v1`;
  const cwd = temporaryFolder();
  try {
    writeFiles(cwd, { ...RECIPE, ...files });
    const command = [join(ROOT, "dist/cli.cjs"), "judge", ".", "--base-url", url, "--json", ...args];
    const printed = await new Promise<string>((resolve, reject) =>
      execFile(process.execPath, command, { cwd, maxBuffer: 1 << 28 }, (error, stdout) =>
        stdout ? resolve(stdout) : reject(error),
      ),
    );
    return JSON.parse(printed);
  } finally {
    http.close().closeAllConnections();
    rmSync(cwd, { recursive: true });
  }
}
