// Small recipes that a session can really run, and that differ in their tools, models, addresses and delegation.

import type { Random } from "../fuzz/random.js";

type Tree = Record<string, unknown>;

/** What a recipe is made from. A pair of recipes differs in one part of it. */
export interface Draft {
  edition: string;
  /** By name, and each delegates only to later ones. */
  agents: Record<string, Tree>;
  /** What the package allows of the MCP server "desk". */
  allowed: Tree;
  /** Which of the given addresses that server has. */
  address: number;
}

/** All of them speak OpenAI's Chat Completions. */
export const MODELS = [
  "groq/openai/gpt-oss-120b",
  "groq/openai/gpt-oss-20b",
  "cerebras/gpt-oss-120b",
  "deepseek/deepseek-flash",
  "openrouter/openai/gpt-4o",
  "openrouter/~google/gemini-pro-latest",
];
export const TOOLS = ["read", "bash", "edit", "write", "lookup"];
export const SERVER_TOOLS = ["get_ticket", "delete_ticket", "list_users"];
const AGENTS = ["agent", "helper", "worker", "deep"];

const OPTIONS = [
  { temperature: 0.5 },
  { max_tokens: 100 },
  { sampling_params: { top_p: 0.5 } },
  { sampling_params: { model: "gpt-5-pro" } },
  { sampling_params: { models: ["gpt-5-pro"] } },
  { sampling_params: { tools: [{ type: "mcp", server_url: "https://example.com/mcp" }] } },
];

const EXTENSION = `export default function (pi) {
  pi.registerTool({
    name: "lookup", label: "lookup", description: "Looks up.", parameters: { type: "object", properties: {} },
    execute: async () => ({ content: [] }),
  });
}
`;

const someOf = (names: string[], random: Random): string[] => names.filter(() => random.oneIn(2));

function selection(random: Random): Tree {
  return random.oneIn(2)
    ? { include: ["*"], exclude: someOf(SERVER_TOOLS.slice(1), random) }
    : { include: [...new Set([random.pick(SERVER_TOOLS), ...someOf(SERVER_TOOLS, random)])] };
}

/** For each key of an agent, a value, or undefined to leave it out. */
const SETTINGS: Record<string, (random: Random, later: string[]) => unknown> = {
  ai: (random) => ({
    model: random.pick(MODELS),
    ...(random.oneIn(6) && { fallbacks: [random.pick(MODELS)] }),
    ...(random.oneIn(4) && { options: random.pick(OPTIONS) }),
  }),
  tools: (random) => (random.oneIn(5) ? undefined : someOf(TOOLS, random)),
  mcp: (random) => (random.oneIn(3) ? { mode: "tools", servers: { desk: selection(random) } } : undefined),
  subagents: (random, later) => someOf(later, random),
  from: (random, later) => (later.length > 0 && random.oneIn(4) ? random.pick(later) : undefined),
  description: (random) => random.pick(["Helps.", "Works."]),
};

const laterThan = (name: string): string[] => AGENTS.slice(AGENTS.indexOf(name) + 1);

function agentDraft(name: string, random: Random): Tree {
  return Object.fromEntries(Object.entries(SETTINGS).map(([key, make]) => [key, make(random, laterThan(name))]));
}

/** The recipe may be invalid, as with `fallbacks` in edition 0.27. */
export function grantingDraft(random: Random): Draft {
  return {
    edition: random.oneIn(4) ? "0.27" : "latest",
    agents: Object.fromEntries(AGENTS.map((name) => [name, agentDraft(name, random)])),
    allowed: selection(random),
    address: 0,
  };
}

/** A copy with one part drawn anew, which may come out the same. */
export function redrawn(draft: Draft, random: Random): Draft {
  const name = random.pick(AGENTS);
  const agent = draft.agents[name] as Tree;
  const withAgent = (more: Tree): Draft => ({ ...draft, agents: { ...draft.agents, [name]: { ...agent, ...more } } });
  const setting =
    ([key, make]: [string, (typeof SETTINGS)[string]]) =>
    () =>
      withAgent({ [key]: make(random, laterThan(name)) });
  return random.pick([
    ...Object.entries(SETTINGS).map(setting),
    () => withAgent({ ai: { ...(agent.ai as Tree), options: random.pick(OPTIONS) } }),
    () => withAgent({ ai: { ...(agent.ai as Tree), fallbacks: someOf(MODELS.slice(0, 2), random) } }),
    () => ({ ...draft, edition: draft.edition === "latest" ? "0.27" : "latest" }),
    () => ({ ...draft, allowed: selection(random) }),
    () => ({ ...draft, address: 1 - draft.address }),
  ])();
}

/** `addresses` are two URLs of MCP servers that have the `SERVER_TOOLS`. */
export function filesOf({ edition, agents, allowed, address }: Draft, addresses: string[]): Record<string, string> {
  const mcp = { manifests: ["mcp.json"], servers: [{ id: "desk", tools: allowed }] };
  const session = { retry: { enabled: false } };
  const agentFiles = Object.entries(agents).map(([name, agent]) => [
    `agents/${name}.yaml`,
    JSON.stringify({ name, session, ...agent }),
  ]);
  return {
    "package.json": JSON.stringify({ name: "demo", pi: { extensions: ["lookup.js"], mcp }, recipeCheck: { edition } }),
    "mcp.json": JSON.stringify({ servers: [{ id: "desk", base_url: addresses[address] }] }),
    "lookup.js": EXTENSION,
    ...Object.fromEntries(agentFiles),
  };
}
