// Random sound recipes of the latest edition, in the syntax that upstream's runtime 0.27.2 knows.

import fc from "fast-check";
import { stringify } from "yaml";
import type { Snapshot } from "../../bindings/shared/types.js";
import { snapshotOf } from "../setup/files.js";

const SERVERS = ["linear", "Slack MCP", "docs_v2"];
const SERVER_TOOLS = ["search", "get", "post", "API-list"];
const SKILLS = { triage: "skills/triage", review: "skills/team/review", "by-name": "more/folder" };
const MAX_AGENTS = 12;

const some = <Fields extends Record<string, fc.Arbitrary<unknown>>>(fields: Fields) =>
  fc.record<Record<string, unknown>>(fields, { requiredKeys: [], noNullPrototype: true });
const rarely = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { freq: 2, nil: undefined });
const count = fc.integer({ min: 1, max: 90_000 });

const prose = fc.constantFrom(
  "Be brief.",
  "  Padded on both sides.  ",
  "Two\nlines.\n",
  '\n\nAfter a gap: "quotes", a \\ and a\ttab.\n\n',
  "Ünïcödé, 日本語 and 🙂.\u00a0",
  "A long line, which the writer folds. ".repeat(5),
  "",
);
const modelName = fc.constantFrom(
  "anthropic/claude-sonnet-4-6",
  " openai/gpt-5 ",
  "google/gemini-2.5-pro",
  "gemini/gemini-2.5-flash",
  "openrouter/moonshotai/kimi-k2",
  "vercel-ai-gateway/anthropic/claude-haiku-4-5",
);
const thinkingLevel = fc.constantFrom("off", "minimal", "low", "medium", "high", "xhigh", "max");
const requestOptions = {
  temperature: fc.constantFrom(0, 0.1, 0.7, 1),
  max_tokens: count,
  cache_retention: fc.constantFrom("none", "short", "long"),
  timeout_ms: count,
  max_retries: fc.nat(5),
  max_retry_delay_ms: count,
};
const routing = some({
  order: fc.shuffledSubarray(["groq", "together", "fireworks"]),
  allow_fallbacks: fc.boolean(),
  max_price: some({ prompt: count, completion: count }),
});
const providers = {
  openrouter: some({ routing }),
  anthropic: some({
    betas: fc.shuffledSubarray(["context-1m", " fast-mode "]),
    context_management: some({ edits: fc.constant([{ type: "clear_tool_uses", keep_last: 3 }]), mode: prose }),
  }),
};

/** The settings of a block, less its model's name. */
const aiSettings = some({
  thinking_level: thinkingLevel,
  options: some({ ...requestOptions, top_p: fc.constant(0.9), thinking_budgets: some({ extra_high: count }) }),
  providers: some({ ...providers, vercel_ai_gateway: some({ routing }) }),
});
const modelSettings = some({ thinking_level: thinkingLevel, ...requestOptions, providers: some(providers) });

const queueMode = fc.constantFrom("all", "one-at-a-time");
const session = some({
  steering_mode: queueMode,
  follow_up_mode: queueMode,
  tool_execution: fc.constantFrom("parallel", "sequential"),
  retry: some({
    enabled: fc.boolean(),
    max_retries: fc.nat(5),
    base_delay_ms: count,
    provider: some({ timeout_ms: count, max_retries: fc.nat(5), max_retry_delay_ms: count }),
  }),
  compaction: some({ enabled: fc.boolean(), reserve_tokens: count, keep_recent_tokens: count }),
  images: some({ auto_resize: fc.boolean(), block_images: fc.boolean() }),
});

const policy = fc.record(
  {
    include: fc.oneof(fc.constant<string[]>(["*"]), fc.shuffledSubarray(SERVER_TOOLS)),
    exclude: fc.subarray(SERVER_TOOLS),
  },
  { requiredKeys: ["include"], noNullPrototype: true },
);
type Policy = { include: string[]; exclude?: string[] };

const agent = fc.record({
  /** How many agents back its base is; most chains are long. */
  baseDistance: fc.constantFrom(1, 1, 1, 1, 1, 2, 3, MAX_AGENTS),
  modelName: rarely(modelName),
  firstModelName: modelName,
  block: fc.oneof(fc.constant({}), fc.record({ ai: aiSettings }), fc.record({ model: modelSettings })),
  subagents: rarely(fc.uniqueArray(fc.nat(MAX_AGENTS), { maxLength: 3 })),
  mcp: rarely(
    fc.record({
      mode: fc.constantFrom(undefined, "cli", "tools"),
      defers: fc.boolean(),
      policies: fc.array(rarely(policy), { minLength: SERVERS.length, maxLength: SERVERS.length }),
    }),
  ),
  rest: some({
    description: prose,
    session,
    tools: fc.shuffledSubarray(["read", "bash", "edit", "write", "grep"]),
    skills: fc.shuffledSubarray(Object.keys(SKILLS)),
    system_instructions: fc.record(
      { mode: fc.constantFrom("append", "append", "replace"), content: prose },
      { requiredKeys: ["content"], noNullPrototype: true },
    ),
  }),
});
type Draft = typeof agent extends fc.Arbitrary<infer Value> ? Value : never;

function allows({ include, exclude }: Policy, tool: string): boolean {
  return (include.includes("*") || include.includes(tool)) && !exclude?.includes(tool);
}

function mcpBlock({ mode, defers, policies }: NonNullable<Draft["mcp"]>, packaged: Policy[]): object {
  const servers = packaged.flatMap((limit, index) => {
    const own = policies[index];
    if (!own) return [];
    const include = own.include.filter((tool) => tool === "*" || allows(limit, tool));
    const defer = mode === "tools" && defers ? ["*"] : undefined;
    return [[SERVERS[index], { ...own, include, defer }]];
  });
  return { mode, servers: Object.fromEntries(servers) };
}

function agentFile(draft: Draft, index: number, names: string[], packaged: Policy[]): string {
  const from = names[index - draft.baseDistance];
  const name = draft.modelName ?? (from ? undefined : draft.firstModelName);
  const { ai, model }: { ai?: object; model?: object } = draft.block;
  return stringify(
    {
      name: names[index],
      from,
      ...(model ? { model: { name, ...model } } : (ai || name) && { ai: { model: name, ...ai } }),
      subagents: draft.subagents?.flatMap((other) => (other === index ? [] : (names[other] ?? []))),
      mcp: draft.mcp && mcpBlock(draft.mcp, packaged),
      ...draft.rest,
    },
    { aliasDuplicateObjects: false },
  );
}

const EXTENSIONS = ["extensions/b.ts", "extensions/a.js", "extensions/c/index.ts", "tools/index.mjs"];
const SHARED_FILES = {
  ...Object.fromEntries(EXTENSIONS.map((path) => [path, "export default function () {}\n"])),
  ...Object.fromEntries(
    Object.entries(SKILLS).map(([name, folder]) => [
      `${folder}/SKILL.md`,
      `---\nname: ${name}\ndescription: A skill.\n---\nSteps.\n`,
    ]),
  ),
  "prompts/plan.md": "Plan.\n",
  "prompts/ask.md": "Ask.\n",
  "extra/sum.md": "Sum up.\n",
};

export const soundRecipes: fc.Arbitrary<Snapshot> = fc
  .record({
    drafts: fc.array(agent, { minLength: 1, maxLength: MAX_AGENTS, size: "max" }),
    entry: fc.nat(MAX_AGENTS),
    systemPrompt: rarely(prose),
    identity: some({ version: fc.constant("1.2.3"), description: prose }),
    servers: fc.array(fc.record({ required: rarely(fc.boolean()), tools: policy }), { maxLength: SERVERS.length }),
    extensions: rarely(
      fc.oneof(
        fc.shuffledSubarray(["tools", "extensions"]),
        fc.shuffledSubarray(["extensions/*.ts", "./extensions/a.js", "extensions/c", "tools/*"]),
      ),
    ),
    prompts: rarely(
      fc.oneof(fc.shuffledSubarray(["prompts", "extra"]), fc.shuffledSubarray(["prompts/*.md", "extra/*"])),
    ),
    skills: fc.constantFrom(["skills", "more"], ["more/*", "skills/**/SKILL.md"]),
  })
  .map(({ drafts, entry, systemPrompt, identity, servers, ...resources }) => {
    const names = drafts.map((_draft, index) => (index === entry % drafts.length ? "agent" : `role-${index}`));
    const policies = servers.map(({ tools }) => tools);
    const mcp = { servers: servers.map((server, index) => ({ id: SERVERS[index], ...server })) };
    const files = {
      ...SHARED_FILES,
      "package.json": JSON.stringify({ name: "generated", ...identity, pi: { ...resources, mcp } }),
      ...(systemPrompt !== undefined && { "SYSTEM.md": systemPrompt }),
      // The order of the files is not that of the chains.
      ...Object.fromEntries(
        drafts.map((draft, index) => [`agents/${(index * 7) % 13}.yaml`, agentFile(draft, index, names, policies)]),
      ),
    };
    return snapshotOf(files);
  });
