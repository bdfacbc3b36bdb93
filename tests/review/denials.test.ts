// A denial is read as its writer meant it, or the policy is refused with the fix.

import { checkRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";

const SERVERS = ["zendesk", "api.acme.com"].map((id) => ({ id, tools: { include: ["*"] } }));

function errorsOf(policy, agent = {}) {
  const files = {
    "package.json": JSON.stringify({ name: "demo", pi: { mcp: { servers: SERVERS } } }),
    "agents/agent.yaml": JSON.stringify({ name: "agent", ai: { model: "openai/gpt-5" }, ...agent }),
  };
  const { diagnostics } = checkRecipeFiles(snapshotOf(files), { policy });
  return diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code.replace("policy.", ""));
}

test.each([
  ["tools", "bash write", "an item of its own"],
  ["tools", "“bash”", "plain quotes"],
  ["tools", "ba[s]h", 'only "*" is special'],
  ["tools", "bash:*", 'write "bash"'],
  ["tools", "Bash(git:*)", 'write "bash"'],
  ["tools", "bsh", 'did you mean "bash"?'],
  ["tools", "bsh*", 'did you mean "bash"?'],
  ["tools", "shell", 'did you mean "bash"?'],
  ["tools", "WebSearch", 'did you mean "web_search"?'],
  ["tools", "b\u0430sh", "outside ASCII"],
  ["tools", "zendesk.delete_ticket", 'under "mcp"'],
  ["tools", "mcp__zendesk__*", 'under "mcp"'],
  ["providers", "antropic", 'did you mean "anthropic"?'],
  ["providers", "claude", 'did you mean "anthropic"?'],
  ["providers", "bedrock", 'did you mean "amazon-bedrock"?'],
  ["providers", "aws-bedrock", '"amazon-bedrock"'],
  ["providers", "openai/gpt-5", 'under "models"'],
  ["providers", "aws", "no such provider"],
  ["providers", "grok", '"xai" or "groq"'],
  ["providers", "gpt-5", 'under "models"'],
  ["models", "openai", 'write "openai/*"'],
  ["models", "openai/", "provider/model-id"],
  ["models", "antropic/*", 'did you mean "anthropic/*"?'],
  ["models", "anthropic/claude-opus", 'did you mean "anthropic/claude-opus*"?'],
  ["models", "anthropic/opus*", 'did you mean "anthropic/*opus*"?'],
  ["models", "claude-oups-*", 'did you mean "claude-opus-*"?'],
  ["models", "anthropic/gpt-5", 'did you mean "openai/gpt-5"?'],
  ["models", "openrouter/antropic/*", 'did you mean "openrouter/anthropic/*"?'],
  ["models", "expensive-*", "Pi lists no such model"],
  ["mcp", "*delete*", 'write "*.*delete*" for tools'],
  ["mcp", "delete_*", 'write "*.delete_*" for tools'],
  ["mcp", "delete_ticket", '"delete_ticket.*" for whole servers'],
  ["mcp", "deleteTicket", '"*.deleteTicket"'],
  ["mcp", "zendesk/delete", "server.tool"],
  ["mcp", "zendesk.", "server.tool"],
  ["mcp", "mcp__zendesk__delete", "server.tool"],
  ["dependencies", "lodash@4", 'write "lodash"'],
  ["dependencies", "@acme", 'write "@acme/*"'],
  ["dependencies", "acme/kit", '"@acme/kit"'],
  ["dependencies", "npm:lodash", '"lodash"'],
])("%s: the denial %j is refused", (list, pattern, fix) => {
  expect(() => errorsOf({ [list]: { deny: [pattern] } })).toThrow(fix);
});

test.each([
  { tools: { deny: ["Bash", "shell", "crm_delete", "*delete*", "powershell", "mcp_search"] } },
  { tools: { allow: ["*", "hash"], deny: ["hash"] } },
  { tools: { deny: ["hash"] }, hostTools: ["hash"] },
  { providers: { allow: ["*", "ollama"], deny: ["ollama", "x-ai", "gemini", "qwen*", "local", "meta-llama"] } },
  {
    models: {
      deny: ["openai/gpt-3.5*", "anthropic/claude-opus-9", "amazon-bedrock/us.*", "*opus*", "*/*-preview", "google*"],
    },
  },
  { mcp: { deny: ["zendesk", "team wiki", "my_server.*", "*"] } },
  { dependencies: { deny: ["@acme/*", "@acme/kit", "left-*", "github:*", "system:nmap", "*/kit"] } },
])("%j is taken", (policy) => {
  expect(errorsOf(policy)).toEqual([]);
});

test.each([
  ["claude-*", "anthropic/claude-sonnet-4-6", ["model"]],
  ["claude-*", "openai/gpt-5", []],
  ["gpt-5", "openrouter/openai/gpt-5", ["model"]],
  ["gpt-5", "openai/gpt-5-mini", []],
  ["anthropic/*", "github-copilot/claude-sonnet-4.6", ["model"]],
  ["anthropic/claude-sonnet-4-6", "openrouter/anthropic/claude-sonnet-4.6:batch", ["model"]],
  ["anthropic/claude-haiku-4-5", "amazon-bedrock/us.anthropic.claude-haiku-4-5-20251001-v1:0", ["model"]],
  ["anthropic/claude-haiku-4-5", "amazon-bedrock/us.anthropic.claude-sonnet-4-6", []],
  ["amazon-bedrock/anthropic.*", "amazon-bedrock/us.anthropic.claude-sonnet-4-6", ["model"]],
  ["us.anthropic.claude-*", "amazon-bedrock/us.anthropic.claude-sonnet-4-6", ["model"]],
  ["openrouter/google/*", "openrouter/~google/gemini-pro-latest", ["model"]],
  ["zai/glm-5.3", "fireworks/accounts/fireworks/models/glm-5p3", ["model"]],
  ["xai/grok-4*", "vercel-ai-gateway/spacexai/grok-4.20-multi-agent", ["model"]],
  ["openrouter/openai/*", "openai/gpt-5", []],
  ["anthropic/claude-opus-5", "openrouter/~anthropic/claude-opus-latest", ["undecidable"]],
  ["anthropic/claude-opus*", "openrouter/~anthropic/claude-haiku-latest", []],
  ["anthropic/claude-haiku-4-5-20251001", "anthropic/claude-haiku-4-5", ["undecidable"]],
  ["openai/gpt-5", "openrouter/openrouter/pareto-code", ["undecidable"]],
])("denying %j, the model %j draws %j", (pattern, model, errors) => {
  expect(errorsOf({ models: { deny: [pattern] } }, { ai: { model } })).toEqual(errors);
});

test.each([
  ["refund", "zendesk", "refund", ["mcp"]],
  ["refund", "zendesk", "get_ticket", []],
  ["zendesk.delete-ticket", "zendesk", "delete_ticket", ["mcp"]],
  ["api.acme.com", "api.acme.com", "delete", ["undecidable"]],
  ["api-acme-com", "api.acme.com", "delete", ["mcp"]],
])("denying %j, the MCP tool %s.%s draws %j", (pattern, server, tool, errors) => {
  const mcp = { mode: "tools", servers: { [server]: { include: [tool] } } };
  expect(errorsOf({ mcp: { deny: [pattern] } }, { mcp })).toEqual(errors);
});

test.each([
  ["zendsk", "delete_ticket", ["undecidable"]],
  ["zendsk.delete_ticket", "delete_ticket", ["undecidable"]],
  ["zendsk.delete_ticket", "*", ["undecidable"]],
  ["zendesk.delte_ticket", "delete_ticket", ["undecidable"]],
  ["zendesk.delete_tikcet", "delete_ticket", ["undecidable"]],
  ["zendesk.delete_tickets", "delete_ticket", ["undecidable"]],
  ["zendesk.deleteTicket", "delete_ticket", ["undecidable"]],
  ["zendesk.deleteticket", "delete_ticket", ["undecidable"]],
  ["*.delate_*", "delete_ticket", ["undecidable"]],
  ["*.delete_*", "deleteTicket", ["undecidable"]],
  ["zendsk.delte_tikcet", "delete_ticket", ["undecidable"]],
  ["zendesk.dlte_ticket", "delete_ticket", ["undecidable"]],
  ["zndsk", "*", ["undecidable"]],
  ["zendesk.delete", "delete_ticket", ["undecidable"]],
  ["zendesk.delete_ticket", "delete_ticket_draft", []],
  ["*.remove_*", "resolve_ticket", []],
  ["*.*payment*", "get_parent_page", []],
  ["*.*customer*", "get_custom_fields", []],
  ["*.*account*", "get_amount", []],
  ["*.*invoice*", "invite_user", []],
  ["*.*state*", "get_status", []],
  ["*.create_commit", "create_comment", []],
  ["zendsk.delete_ticket", "get_ticket", []],
  ["zendesk.set_ticket", "get_ticket", []],
  ["zendesk.search_v1", "search_v2", []],
  ["*.get_*", "getaway", []],
  ["github.delete_repo", "*", []],
])("the denial %j, which misses zendesk.%s, draws %j", (pattern, tool, errors) => {
  const mcp = { mode: "tools", servers: { zendesk: { include: [tool] } } };
  expect(errorsOf({ mcp: { deny: [pattern] } }, { mcp })).toEqual(errors);
  expect(errorsOf({ mcp: { allow: ["*", `zendesk.${tool}`], deny: [pattern] } }, { mcp })).toEqual([]);
});

test("a typo in the denial of a host's tool shows beside that tool", () => {
  expect(errorsOf({ tools: { deny: ["refund_ordr"] } }, { tools: ["refund_order"] })).toEqual(["undecidable"]);
});

test.each(["claude-4-6-sonnet", "anthropic/claude-sonnet-46"])(
  "the denial %j is refused for its spelling",
  (pattern) => {
    expect(() => errorsOf({ models: { deny: [pattern] } })).toThrow(/did you mean "(anthropic\/)?claude-sonnet-4-6"/);
  },
);

test.each([Promise.resolve({ tools: { allow: [] } }), new Map([["tools", { allow: [] }]])])(
  "%s is not taken for an empty policy",
  (policy) => expect(() => errorsOf(policy)).toThrow(expect.objectContaining({ code: "usage" })),
);
