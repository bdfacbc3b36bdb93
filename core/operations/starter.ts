import { MANIFEST_PATH } from "../model/manifest";
import { SYSTEM_PROMPT_PATH } from "../model/recipe";
import { Request } from "../request/request";
import { KEBAB } from "../shapes/formats";
import { JsonWriter } from "../text/json-writer";

const MAX_NAME_LENGTH = 64;

const SYSTEM_PROMPT = `You answer questions about the files in the workspace.

Read before you answer, and name the files that an answer rests on.
`;

const AGENT = `name: agent
description: Answers questions about the workspace.
ai:
  model: anthropic/claude-sonnet-4-6
  thinking_level: low
tools: [read, grep, find, ls]
system_instructions:
  content: |
    Keep your answers short.
`;

function manifest(name: string): string {
  return `{
  "name": "${name}",
  "version": "0.1.0",
  "description": "Answers questions about the workspace.",
  "pi": {
    "agents": ["agents/*.yaml"]
  }
}
`;
}

/** Input: `{name}`, any text to make the package's name of. Answer: `[{path, content}]`, a small sound recipe. */
export function starter(request: Request, json: JsonWriter): void {
  const given = request.text("name");
  const name = given === null ? "" : KEBAB.mend(given.slice(0, MAX_NAME_LENGTH));
  json.array();
  json
    .object()
    .field("path", MANIFEST_PATH)
    .field("content", manifest(name === "" ? "my-recipe" : name))
    .endObject();
  json.object().field("path", SYSTEM_PROMPT_PATH).field("content", SYSTEM_PROMPT).endObject();
  json.object().field("path", "agents/agent.yaml").field("content", AGENT).endObject();
  json.endArray();
}
