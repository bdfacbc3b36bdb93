// The work of scripts/compare/mcp.ts, on a Node that Pi accepts. Prints a table.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type ToolCall, validateToolArguments } from "@earendil-works/pi-ai";
import {
  type AgentSession,
  createAgentSession,
  createMcpExtension,
  DefaultResourceLoader,
  SessionManager,
} from "@earendil-works/pi-coding-agent";
import { createRecipeSession } from "../../../runtime/session.js";
import { scriptedModel } from "../../../runtime/test-utils/index.js";
import { markdownTable } from "../../generate/markdown.js";
import { temporaryFolder, writeFiles } from "../../setup/files.js";
import { type RealServer, realServers } from "./servers.js";

type Tool = AgentSession["agent"]["state"]["tools"][number];
interface Outcome {
  isError: boolean;
  parts: string[];
}
interface Side {
  tools(): Map<string, Tool>;
  close(): Promise<unknown>;
}

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
/** Times, commits and temporary files differ from run to run. We offer no tool that reads a resource. */
const VARYING =
  /\d+:\d\d:\d\d(?:\s[AP]M)?|\(20\d\d, [\d, ]+|\b[0-9a-f]{40}\b|0x[0-9a-f]+|\/\S*(?:pi-mcp|recipe-mcp-results)[^\s\]]*|\. Read it with read_mcp_resource \(.*?\)/g;
/** Where Pi's result says only that it lacks the server's. */
const LOST_BY_PI = /^\[audio .* omitted\]$|^Invalid regular expression/;

const root = realpathSync(temporaryFolder());
const scratch = join(root, "scratch");

function resetScratch(): void {
  rmSync(scratch, { recursive: true, force: true });
  writeFiles(scratch, { "a.txt": "A.\n" });
  writeFileSync(join(scratch, "pixel.png"), Buffer.from(PIXEL, "base64"));
  for (const command of [
    "init -q -b main",
    "config user.name A",
    "config user.email a@example.com",
    "add a.txt",
    "commit -qm Begin",
  ])
    execFileSync("git", command.split(" "), { cwd: scratch });
}

async function openPi(name: string, { calls: _, ...config }: RealServer): Promise<Side> {
  const agentDir = join(root, "pi");
  const servers = [{ name, config: { ...config, exposure: "direct" as const }, source: "", scope: "global" as const }];
  const extension = createMcpExtension({ loadConfig: () => ({ servers, errors: [] }), logPath: join(root, "mcp.log") });
  const resourceLoader = new DefaultResourceLoader({ cwd: scratch, agentDir, extensionFactories: [extension] });
  await resourceLoader.reload();
  const sessionManager = SessionManager.inMemory(scratch);
  const { session } = await createAgentSession({ cwd: scratch, agentDir, resourceLoader, sessionManager });
  await session.bindExtensions({});
  const own = () => session.agent.state.tools.filter(({ label }) => label.startsWith(`${name}/`));
  return {
    tools: () => new Map(own().map((tool) => [tool.label.slice(name.length + 1), tool])),
    close: () =>
      session.extensionRunner.emit({ type: "session_shutdown", reason: "quit" }).then(() => session.dispose()),
  };
}

async function openOurs(id: string, { calls: _, ...binding }: RealServer): Promise<Side> {
  const recipeDir = join(root, "recipe");
  const mcp = { mode: "tools", servers: { [id]: { include: ["*"] } } };
  const pi = { agents: ["agent.yaml"], mcp: { servers: [{ id, required: true, tools: { include: ["*"] } }] } };
  writeFiles(recipeDir, {
    "package.json": JSON.stringify({ name: "real", version: "1.0.0", description: "Real servers.", pi }),
    "agent.yaml": JSON.stringify({ name: "agent", ai: { model: "anthropic/claude-sonnet-4-6" }, tools: [], mcp }),
  });
  const options = {
    recipeDir,
    cwd: scratch,
    modelOverride: scriptedModel([]),
    mcpBindings: { servers: [{ id, ...binding }] },
  };
  const { session, dispose } = await createRecipeSession(options);
  return { tools: () => new Map(session.agent.state.tools.map((tool: Tool) => [tool.label, tool])), close: dispose };
}

/** Pi indents the JSON of a result that has no text, and we do not. */
const comparable = (text: string): string => text.replace(VARYING, "").replace(/\n\s*|(?<=":) /g, "");

/** As Pi's loop does it. */
async function call(tool: Tool, given: object): Promise<Outcome> {
  try {
    const prepared = (tool.prepareArguments?.(given) ?? given) as ToolCall["arguments"];
    const args = validateToolArguments(tool, { type: "toolCall", id: "1", name: tool.name, arguments: prepared });
    const { content, isError = false } = await tool.execute("1", args);
    return {
      isError,
      parts: content.map((part) => (part.type === "text" ? comparable(part.text) : part.data)),
    };
  } catch (error) {
    return { isError: true, parts: [(error as Error).message] };
  }
}

async function exercise(open: typeof openPi, name: string, server: RealServer) {
  resetScratch();
  const side = await open(name, server);
  try {
    // Pi connects in the background, and a server may add tools after the handshake.
    const isListed = (): boolean => Object.keys(server.calls).every((tool) => side.tools().has(tool));
    for (let waits = 0; waits < 600 && !isListed(); waits++) await setTimeout(100);
    const outcomes = new Map<string, Outcome>();
    for (const [tool, args] of Object.entries(server.calls)) {
      const found = side.tools().get(tool);
      if (found && args) outcomes.set(tool, await call(found, args));
    }
    return { offered: [...side.tools().keys()], outcomes };
  } finally {
    await side.close();
  }
}

function verdictOn(theirs: Outcome, ours: Outcome): "same" | "more" | "differs" {
  if (theirs.parts.some((part) => LOST_BY_PI.test(part))) return ours.isError ? "differs" : "more";
  const kept = theirs.parts.every((part) => ours.parts.some((own) => own.includes(part)));
  if (!kept || theirs.isError !== ours.isError) return "differs";
  return ours.parts.length > theirs.parts.length ? "more" : "same";
}

const site = createServer((_, response) => response.setHeader("content-type", "text/plain").end("A page."));
await once(site.listen(0, "127.0.0.1"), "listening");
const page = `http://127.0.0.1:${(site.address() as AddressInfo).port}/`;
const faults: string[] = [];
const rows: string[][] = [];
for (const [name, server] of Object.entries(realServers(process.argv[2] as string, scratch, page))) {
  const [theirs, ours] = [await exercise(openPi, name, server), await exercise(openOurs, name, server)];
  const tally = { same: 0, more: 0, differs: 0 };
  for (const tool of new Set([...theirs.offered, ...Object.keys(server.calls)])) {
    const [expected, got] = [theirs.outcomes.get(tool), ours.outcomes.get(tool)];
    if (!theirs.offered.includes(tool)) faults.push(`Pi does not offer ${name}.${tool}`);
    else if (!ours.offered.includes(tool)) faults.push(`We do not offer ${name}.${tool}`);
    else if (!(tool in server.calls)) faults.push(`There is no call for ${name}.${tool}`);
    if (!expected || !got) continue;
    const verdict = verdictOn(expected, got);
    tally[verdict]++;
    const brief = (outcome: Outcome): string => JSON.stringify(outcome).slice(0, 400);
    if (verdict === "differs") faults.push(`${name}.${tool}\n  Pi:   ${brief(expected)}\n  Ours: ${brief(got)}`);
    else if (verdict === "more" || got.isError) console.log(`${name}.${tool}: ${verdict}, ${brief(got).slice(0, 160)}`);
  }
  rows.push([name, theirs.offered.length, ours.offered.length, ...Object.values(tally)].map(String));
}
site.close();
rmSync(root, { recursive: true });
console.log(markdownTable(["Server", "Pi offers", "We offer", "Same result", "Ours says more", "Differs"], rows));
for (const fault of faults) console.log(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
