import { join } from "node:path";
import { scriptedModel } from "../../../runtime/test-utils/scripted-model.js";
import { folderWith, hostTool, open, recipeWith } from "../support.js";
import { mcpServer, takes, text } from "../wires/support/mcp-server.js";

export const YES = { approved: true };
export const NO = { approved: false };
export const call = (tool, args = {}) => ({ tool, args });
export const delegate = (rest = {}) => call("agent", { name: "kid", prompt: "Help.", wait: true, ...rest });
export const newFile = () => join(folderWith(), "talk.jsonl");
export const texts = (model) => model.toolResults.map((result) => result.text);

/** `question` hands on the helper's result, as upstream's docs show. `confirm` acts on the outcome itself. */
export const QUESTIONS = `
import { askUserApproval, askUserQuestion } from "@introspection-ai/recipes/interactions";
export default function (pi) {
  const add = (name, execute) =>
    pi.registerTool({ name, label: name, description: name, parameters: { type: "object" }, execute });
  add("question", (toolCallId, _, signal, __, ctx) =>
    askUserQuestion({ question: "Which colour?", options: ["Red", "Blue"] }, { toolCallId, ctx, signal }));
  add("confirm", async (toolCallId, _, signal, __, ctx) => {
    const asked = await askUserApproval({ message: "Refund 42 EUR?" }, { toolCallId, ctx, signal, rerun: true });
    return asked.outcome.type === "approved" ? { content: [{ type: "text", text: "Refunded." }] } : asked;
  });
}`;

/** A root and a child with the same tools. Each `start` is a new session on one file, as after a restart. */
export function shop(shared = {}, files = {}) {
  const tools = ["cancel", "look", "question", "confirm", "read", "write"];
  const recipeDir = recipeWith(
    { agent: { tools, subagents: ["kid"] }, kid: { tools } },
    { "extensions/questions.ts": QUESTIONS, ...files },
  );
  const [cancel, look] = [hostTool("cancel", (_, args) => `Cancelled ${args.id}.`), hostTool("look")];
  const [sessionFile, cwd] = [newFile(), folderWith()];
  const options = { cwd, sessionFile, ask: ["cancel"], customTools: [cancel, look], ...shared };
  async function start(script, own = {}) {
    const model = scriptedModel(script);
    return { ...(await open(recipeDir, { ...options, modelOverride: model, ...own })), model };
  }
  return { recipeDir, sessionFile, cwd, options, start, cancel: cancel.execute, look: look.execute };
}

/** The same, with the MCP server `orders` in one of the two modes. */
export async function orders(mode, shared = {}) {
  const inputSchema = takes({ id: { type: "integer" } });
  const server = await mcpServer({
    cancel_order: { inputSchema, run: ({ id }) => text(`Cancelled ${id}.`) },
    get_order: { inputSchema, run: ({ id }) => text(`Order ${id} is open.`) },
  });
  const agent = { tools: ["bash"], mcp: { mode, servers: { orders: { include: ["*"] } } } };
  const servers = [{ id: "orders", required: true, tools: { include: ["*"] } }];
  const recipeDir = recipeWith({ agent: { ...agent, subagents: ["kid"] }, kid: agent }, {}, { mcp: { servers } });
  const [sessionFile, cwd] = [newFile(), folderWith()];
  const mcpBindings = { servers: [{ id: "orders", url: server.url }] };
  async function start(script, own = {}) {
    const model = scriptedModel(script);
    const options = { cwd, sessionFile, ask: ["orders.cancel_*"], mcpBindings, modelOverride: model };
    return { ...(await open(recipeDir, { ...options, ...shared, ...own })), model };
  }
  const use = (tool, id) =>
    mode === "cli" ? call("bash", { command: `mcp call orders.${tool} id=${id}` }) : call(`orders.${tool}`, { id });
  return { recipeDir, sessionFile, cwd, server, start, use };
}

/** A user who gives these replies, one for each dialog. */
export function user(...replies) {
  const asked = [];
  const reply = async (title) => {
    asked.push(title);
    return replies.shift();
  };
  return { select: reply, input: reply, asked };
}
