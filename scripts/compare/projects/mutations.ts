// Seeded edits of a Pi project, both sound and faulty.

import type { Files } from "./loaders.js";

type Pick = <T>(items: readonly T[]) => T;

const SETTINGS = ".pi/settings.json";
const COST = { input: 1, output: 2, cacheRead: 0, cacheWrite: 0 };
const AGENT = "---\nname: auditor\ndescription: Counts crates.\ntools: read, bash\n---\nAudit.\n";

/** Sound files that few public projects have. One is added when it is to be edited. */
const ADDITIONS: Record<string, unknown> = {
  [SETTINGS]: {
    defaultThinkingLevel: "low",
    retry: { enabled: true, provider: { maxRetries: 2 } },
    terminal: { images: "kitty" },
    prompts: ["./prompts"],
    packages: [{ source: "npm:kit", skills: ["one"] }],
  },
  ".pi/mcp.json": {
    autoEnableCodemode: true,
    mcpServers: {
      files: { type: "stdio", command: "files", args: ["-v"], env: { A: "b" }, timeout: 5, exposure: "direct" },
      docs: {
        url: "https://docs.example.com/mcp",
        headers: { A: "b" },
        enabled: true,
        toolExposure: { find: "hidden" },
        oauth: { clientId: "pi", callbackPort: 8765, callbackUrl: "http://localhost/callback" },
      },
    },
  },
  ".pi/agent/models.json": {
    providers: {
      lab: {
        api: "openai-completions",
        baseUrl: "http://localhost:8080/v1",
        apiKey: "none",
        compat: { supportsStore: false, maxTokensField: "max_tokens" },
        models: [
          { id: "small", input: ["text"], contextWindow: 8000, cost: COST, thinkingLevelMap: { off: null } },
          { type: "chat", id: "large", reasoning: true },
        ],
      },
      openai: { modelOverrides: { "gpt-5": { maxTokens: 100 } } },
    },
  },
  ".pi/agent/keybindings.json": { "app.exit": "ctrl+q", "app.clear": ["f2", "alt+pageUp"] },
};

const VALUES = [
  ...[null, true, false, 0, -1, 2.5, 70000, "", "text", "sse", "Ctrl+X", "alt+alt+a", "ctrl++", "http://a.example.com"],
  ...[[], ["text"], [1], {}, { a: 1 }],
];

const TEXT_EDITS: Record<string, (text: string) => string> = {
  "a byte-order mark": (text) => `\ufeff${text.replace(/^\ufeff/, "")}`,
  CRLF: (text) => text.replace(/\r?\n/g, "\r\n"),
  "cut short": (text) => text.slice(0, Math.min(30, text.length >> 1)),
  emptied: () => "",
};

const JSON_EDITS: typeof TEXT_EDITS = {
  ...TEXT_EDITS,
  "a line comment": (text) => text.replace("{", "{ // ours\n"),
  "a block comment": (text) => text.replace("{", "{ /* ours */"),
  "a trailing comma": (text) => text.replace(/\s*\}\s*$/, ",}"),
};

const field = (line: string) => (text: string) => text.replace(/\n---/, `\n${line}\n---`);
const MARKDOWN_EDITS: typeof TEXT_EDITS = {
  ...TEXT_EDITS,
  "a blank first line": (text) => `\n${text}`,
  "no name": (text) => text.replace(/^name:.*\n/m, ""),
  "no description": (text) => text.replace(/^description:.*\n/m, ""),
  "an empty description": (text) => text.replace(/^description:.*/m, 'description: ""'),
  "a colon in the description": (text) => text.replace(/^description:.*/m, "description: Use for: this"),
  "a folded description": (text) => text.replace(/^description:.*/m, "description: >\n  Use for: this"),
  "a colon in the name": (text) => text.replace(/^name: /m, "name: team:"),
  "a colon in the name, and no description": (text) =>
    text.replace(/^name: /m, "name: team:").replace(/^description:.*\n/m, ""),
  "a tab": field("extra:\n\t- a"),
  "async: yes": field("async: yes"),
  "async: true": field("async: true"),
  "timeoutMs: 5s": field("timeoutMs: 5s"),
  "timeoutMs: 5000": field("timeoutMs: 5000"),
  fallbackModels: field("fallbackModels: a"),
};

/** Each container with each of its keys. */
function slotsOf(value: unknown): [Record<string, unknown>, string][] {
  if (typeof value !== "object" || value === null) return [];
  const holder = value as Record<string, unknown>;
  return Object.keys(holder).flatMap((key) => [[holder, key] as [typeof holder, string], ...slotsOf(holder[key])]);
}

function editValue(text: string, pick: Pick): [string, string] {
  const root = JSON.parse(text.replace(/^\ufeff/, ""));
  const [holder, key] = pick(slotsOf(root));
  const action = pick(
    Array.isArray(holder) ? ["set", "lengthen"] : ["set", "set", "set", "lengthen", "remove", "rename"],
  );
  const old = holder[key];
  if (action === "set") holder[key] = pick(VALUES);
  else if (action === "lengthen") holder[key] = typeof old === "string" ? `${old}x` : [old];
  else delete holder[key];
  if (action === "rename") holder[key + pick(["s", ".x"])] = old;
  return [`${action} ${key} ${JSON.stringify(holder[key])?.slice(0, 40) ?? ""}`, JSON.stringify(root, null, 2)];
}

export interface Mutation {
  title: string;
  before: Files;
  after: Files;
}

export function mutate(project: Files, pick: Pick): Mutation {
  const before = { ...project };
  const markdown = Object.keys(project).filter(
    (path) => project[path] && /^\.pi\/(prompts\/.*|.*\/SKILL)\.md$/.test(path),
  );
  const subject = pick([...Object.keys(ADDITIONS), "agent", ...(markdown.length > 0 ? ["markdown"] : [])]);
  const path = subject === "markdown" ? pick(markdown) : subject === "agent" ? ".pi/agents/auditor.md" : subject;
  if (subject === "agent") {
    const packages = pick([[], ["npm:pi-subagents"], ["npm:@tintinweb/pi-subagents"]]);
    Object.assign(before, { [path]: AGENT, [SETTINGS]: JSON.stringify({ packages }) });
    delete before[".pi/agent/settings.json"];
  } else if (subject !== "markdown" && (!before[path] || pick([true, false])))
    before[path] = JSON.stringify(ADDITIONS[path], null, 2);
  const text = before[path] as string;
  const [name, edit] = pick(Object.entries(path.endsWith(".md") ? MARKDOWN_EDITS : JSON_EDITS));
  const [title, edited] =
    path.endsWith(".md") || pick([1, 2, 3, 4, 5, 6]) === 1 ? [name, edit(text)] : editValue(text, pick);
  return { title: `${path}: ${title}`, before, after: { ...before, [path]: edited } };
}
