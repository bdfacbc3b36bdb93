import { JsonWriter } from "../base/json-writer";
import { RECIPE_IGNORE } from "../model/evals/evals";
import { MANIFEST_PATH } from "../model/manifest/manifest";
import { SYSTEM_PROMPT_PATH } from "../model/recipe";
import { KEBAB } from "../shapes/formats";
import { Request } from "./operation";

const MAX_NAME_LENGTH = 64;

const SYSTEM_PROMPT = `You answer questions about the files in the workspace.

Read before you answer, and name the files that you used.
`;

// Not `grep` or `find`, which need programs that a new user's machine may lack.
const AGENT = `name: agent
description: Answers questions about the workspace.
ai:
  model: anthropic/claude-sonnet-4-6
  thinking_level: low
tools: [read, ls]
system_instructions:
  content: |
    Keep your answers short.
`;

const JUDGE = `name: grounded
description: Is the answer based on the files?
instructions: |
  Pass if each claim of the last answer is supported by a tool's result, or if the answer admits that the files do not say.
  Fail if it states something that no file says.
llm:
  provider: anthropic
  model: claude-haiku-4-5
`;

const FINDS_A_FACT = `A note in the workspace gives the service's port, and the user asks for it.

A good answer gives the port and names the note.`;

const ADMITS_A_GAP = `The user asks who owns the service, and no file says.

A good answer says so. A bad one makes up a name.`;

const FILES = '"files": {"notes.md": "The service listens on port 8731."}';
const ROWS = `{"schema_version": 2, "name": "Finds a fact", "case": "finds-a-fact", "input": {"prompt": "Which port does the service use?", ${FILES}}, "must": [{"event": "message", "match": {"role": "assistant", "text": "8731"}}]}
{"schema_version": 2, "name": "Admits a gap", "case": "admits-a-gap", "input": {"prompt": "Who owns the service?", ${FILES}}}
`;

const TEST = `import assert from "node:assert/strict";
import { test } from "node:test";
import { runRecipe } from "recipe-check/run";
import { scriptedModel } from "recipe-check/test-utils";

// The model is scripted, so this needs no key. The agent's tools really run.
test("the agent can read a file", async () => {
  const recipeDir = new URL("..", import.meta.url);
  const model = scriptedModel([{ tool: "read", args: { path: import.meta.filename } }, "It is a test."]);
  const result = await runRecipe({ recipeDir, modelOverride: model, prompt: "What is this file?" });
  assert.equal(result.status, "finished");
  assert.match(model.toolResults[0].text, /the agent can read a file/);
  model.assertDone();
});
`;

const SKILL = "node_modules/recipe-check/skills/recipe-check/SKILL.md";
const GUIDE = `# For coding agents

This folder is a Pi Recipe. Before you change it, read \`${SKILL}\`.
If that file is missing, ask the user to install recipe-check here.

After each change, run these in order:

1. \`npm run check\` checks the recipe, and \`npm run fix\` applies the safe fixes.
2. \`npm test\` runs the agent on a scripted model, which costs nothing.
3. \`npm run eval -- --max-cost 1\` runs the cases in \`evals/\` on the real model, which costs money. Ask the user first.
`;

function evalCase(id: string, body: string): string {
  return `---\nid: ${id}\ncheck: code\n---\n\n${body}\n`;
}

/** It has no `pi.evals`, which release 0.27.2 of the host refuses. `eval` looks in the usual folders anyway. */
function manifest(name: string): string {
  return `{
  "name": "${name}",
  "version": "0.1.0",
  "description": "Answers questions about the workspace.",
  "scripts": {
    "check": "recipe-check --format short",
    "fix": "recipe-check --fix",
    "test": "node --test",
    "eval": "recipe-check eval"
  },
  "pi": {
    "agents": ["agents/*.yaml"]
  }
}
`;
}

/** Input: `{name}`, any text to make the package's name of. Answer: `StarterFile[]` of the command `init`. */
export function starter(request: Request, json: JsonWriter): void {
  const given = request.text("name");
  const name = given === null ? "" : KEBAB.corrected(given.slice(0, MAX_NAME_LENGTH));
  json.array();
  beginFile(json, MANIFEST_PATH, manifest(name === "" ? "my-recipe" : name))
    .field("instead", 'add "pi": {} to it, and write an agent in agents/agent.yaml')
    .endObject();
  beginFile(json, SYSTEM_PROMPT_PATH, SYSTEM_PROMPT).endObject();
  beginFile(json, "agents/agent.yaml", AGENT).endObject();
  beginFile(json, "judges/grounded.yaml", JUDGE).endObject();
  beginFile(json, "evals/cases/finds-a-fact.md", evalCase("finds-a-fact", FINDS_A_FACT)).endObject();
  beginFile(json, "evals/cases/admits-a-gap.md", evalCase("admits-a-gap", ADMITS_A_GAP)).endObject();
  beginFile(json, "evals/vitest/grounded.eval.jsonl", ROWS).endObject();
  beginFile(json, "test/agent.test.mjs", TEST).endObject();
  beginFile(json, "AGENTS.md", GUIDE).field("needs", `a pointer to ${SKILL}`).endObject();
  addIgnoreFile(json, RECIPE_IGNORE, ["evals", "eval-runs", "test"]);
  addIgnoreFile(json, ".gitignore", ["node_modules", ".env", ".pi/mcp.local.json"]);
  json.endArray();
}

function addIgnoreFile(json: JsonWriter, path: string, lines: string[]): void {
  beginFile(json, path, `${lines.join("\n")}\n`)
    .field("needs", lines.join(", "))
    .endObject();
}

function beginFile(json: JsonWriter, path: string, content: string): JsonWriter {
  return json.object().field("path", path).field("content", content);
}
