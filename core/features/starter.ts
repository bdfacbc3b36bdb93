import { JsonWriter } from "../base/json-writer";
import { MANIFEST_PATH } from "../model/manifest/manifest";
import { SYSTEM_PROMPT_PATH } from "../model/recipe";
import { KEBAB } from "../shapes/formats";
import { Request } from "./operation";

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

/** Input: `{name}`, any text to make the package's name of. Answer: `StarterFile[]` of the command `init`. */
export function starter(request: Request, json: JsonWriter): void {
  const given = request.text("name");
  const name = given === null ? "" : KEBAB.mend(given.slice(0, MAX_NAME_LENGTH));
  json.array();
  beginFile(json, MANIFEST_PATH, manifest(name === "" ? "my-recipe" : name))
    .field("instead", 'add "pi": {} to it, and write an agent in agents/agent.yaml')
    .endObject();
  beginFile(json, SYSTEM_PROMPT_PATH, SYSTEM_PROMPT).endObject();
  beginFile(json, "agents/agent.yaml", AGENT).endObject();
  beginFile(json, ".gitignore", "node_modules\n.env\n.pi/mcp.local.json\n").key("optional").boolean(true).endObject();
  json.endArray();
}

function beginFile(json: JsonWriter, path: string, content: string): JsonWriter {
  return json.object().field("path", path).field("content", content);
}
