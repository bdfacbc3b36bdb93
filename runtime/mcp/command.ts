// Mode `cli`: what the shell command `mcp` does. It runs in the host's process, beside the clients.

import { parseArgs } from "node:util";
import { isRecord, parseJson } from "./json.js";
import type { Results } from "./results.js";
import { misfit, propertiesOf, type Schema } from "./schemas.js";
import { rankTools } from "./search.js";
import { type McpServer, type McpTool, McpUsageError } from "./server.js";

export interface Invocation {
  argv: string[];
  stdin: string;
  /** The text of the file of each `key=@path`, by that argument. The shell's side reads them, with its own rights. */
  files: Record<string, string>;
}

export interface Exit {
  code: number;
  stdout?: string;
  stderr?: string;
}

const USAGE = `mcp search WORDS [--limit N]     find a tool
mcp list [SERVER]                the servers, or the tools and instructions of one
mcp list SERVER.TOOL --schema    a tool's description, input and output
mcp call SERVER.TOOL KEY=VALUE…  call it; KEY=@FILE reads a file, and @@ stands for @
    --json OBJECT, --json -      the arguments as JSON, or from standard input
    --output raw                 print the server's whole result as JSON
    --timeout MS                 give up sooner

Exit status: 1 if the tool or its server fails, 2 if the call is wrong or not allowed.`;

const FLAGS = {
  help: { type: "boolean", short: "h" },
  schema: { type: "boolean" },
  limit: { type: "string" },
  json: { type: "string" },
  output: { type: "string" },
  timeout: { type: "string" },
  // Other hosts show less without these; prompts written for them pass them.
  verbose: { type: "boolean" },
  "all-parameters": { type: "boolean" },
} as const;

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: FLAGS, allowPositionals: true });
  } catch (error) {
    throw new McpUsageError(`${(error as Error).message.split(". ")[0]}.\n\n${USAGE}`);
  }
}

function count(flag: string, text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new McpUsageError(`--${flag} takes a whole number above 0.`);
}

function typeOf(schema: unknown): string {
  if (!isRecord(schema)) return "any";
  if (Array.isArray(schema.enum)) return schema.enum.map((value) => JSON.stringify(value)).join("|");
  const choices = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(choices)) return choices.map(typeOf).join("|");
  if (schema.type === "array") return `${typeOf(schema.items)}[]`;
  return [schema.type ?? "any"].flat().join("|");
}

function signature({ id, inputSchema }: McpTool): string {
  const required = [inputSchema.required].flat();
  const parameters = propertiesOf(inputSchema).map(
    ([name, schema]) => `${name}${required.includes(name) ? "" : "?"}: ${typeOf(schema)}`,
  );
  return `${id}(${parameters.join(", ")})`;
}

function contract(tool: McpTool): string {
  const { inputSchema, outputSchema } = tool.listed;
  const output = outputSchema ? [`output: ${JSON.stringify(outputSchema)}`] : [];
  return [signature(tool), tool.description, `input: ${JSON.stringify(inputSchema)}`, ...output].join("\n");
}

/** The first reading of the text that the schema takes, so that `007` stays a text where one is wanted. */
function coerce(text: string, schema: Schema = {}): unknown {
  const parsed = parseJson(text);
  const readings = parsed === undefined ? [text, [text]] : [text, parsed, [text], [parsed]];
  const index = readings.findIndex((reading) => !misfit(schema, reading));
  return index < 0 ? (parsed ?? text) : readings[index];
}

function argumentsOf(tool: McpTool, pairs: string[], json: string, files: Invocation["files"]) {
  const given = parseJson(json);
  if (!isRecord(given)) throw new McpUsageError("--json takes one JSON object.");
  const args = new Map(Object.entries(given));
  const properties = new Map(propertiesOf(tool.inputSchema));
  for (const pair of pairs) {
    const [, key, text] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (key === undefined || text === undefined) throw new McpUsageError(`Write ${pair} as KEY=VALUE.`);
    if (args.has(key)) throw new McpUsageError(`${key} is given twice. Write a list as ${key}='["a","b"]'.`);
    args.set(key, files[pair] ?? coerce(text.replace(/^@@/, "@"), properties.get(key)));
  }
  return Object.fromEntries(args);
}

class Command {
  private readonly failures: string[] = [];

  constructor(
    private readonly servers: McpServer[],
    private readonly results: Results,
    private readonly invocation: Invocation,
    private signal: AbortSignal,
  ) {}

  async run(): Promise<Exit> {
    const { values: flags, positionals } = parse(this.invocation.argv);
    const [verb, ...words] = positionals;
    if (flags.help || verb === undefined || verb === "help") return { code: 0, stdout: USAGE };
    if (flags.timeout)
      this.signal = AbortSignal.any([this.signal, AbortSignal.timeout(count("timeout", flags.timeout))]);
    if (verb === "list") return this.print(await this.list(words[0], flags.schema));
    if (verb === "search") return this.print(await this.search(words.join(" "), count("limit", flags.limit ?? "8")));
    if (verb === "call") return this.call(words, flags.json ?? "{}", flags.output);
    const advice = verb === "run" ? " Use `mcp call` for each call." : "";
    throw new McpUsageError(`There is no \`mcp ${verb}\` here.${advice}\n\n${USAGE}`);
  }

  private print(lines: string[]): Exit {
    const hasFailed = this.failures.length > 0 && this.failures.length === this.servers.length;
    return { code: hasFailed ? 1 : 0, stdout: lines.join("\n"), stderr: this.failures.join("\n") };
  }

  /** `SERVER` or `SERVER.TOOL`. Only a tool's name can hold a dot. */
  private find(target = ""): [McpServer, string] {
    const [id, ...tool] = target.split(".");
    const server = this.servers.find((server) => server.id === id);
    if (server) return [server, tool.join(".")];
    const known = this.servers.map((server) => server.id).join(", ") || "none";
    throw new McpUsageError(`"${id}" is not among the servers that this agent may use (${known}).`);
  }

  /** One server that is down does not hide the others. */
  private async catalogues(): Promise<[McpServer, McpTool[]][]> {
    const outcomes = await Promise.allSettled(this.servers.map((server) => server.tools(this.signal)));
    return this.servers.flatMap((server, index): [McpServer, McpTool[]][] => {
      const outcome = outcomes[index] as PromiseSettledResult<McpTool[]>;
      if (outcome.status === "fulfilled") return [[server, outcome.value]];
      this.failures.push(`${server.id} cannot be used: ${outcome.reason.message}.`);
      return [];
    });
  }

  private async list(target: string | undefined, inFull = false): Promise<string[]> {
    if (target === undefined) {
      const lines = (await this.catalogues()).map(([{ id }, { length }]) => `${id}: ${length} tool(s)`);
      return this.servers.length > 0 ? lines : ["No server is bound."];
    }
    const [server, name] = this.find(target);
    if (name) return [contract(await server.tool(name, this.signal))];
    const tools = (await server.tools(this.signal)).map(inFull ? (tool) => `${contract(tool)}\n` : signature);
    return server.instructions ? [...tools, "", "The server says:", server.instructions] : tools;
  }

  private async search(query: string, limit: number): Promise<string[]> {
    if (!query.trim()) throw new McpUsageError("Say what you need: mcp search WORDS");
    const tools = (await this.catalogues()).flatMap(([, tools]) => tools);
    const found = await rankTools(tools, query, limit);
    const lines = found.map((tool) => `${signature(tool)}\n  ${tool.description.trim().split("\n")[0]}`);
    return found.length > 0 ? lines : ["No tool matches. Try other words, or `mcp list SERVER`."];
  }

  private async call([target, ...pairs]: string[], json: string, output = "text"): Promise<Exit> {
    if (!["text", "markdown", "json", "raw"].includes(output))
      throw new McpUsageError("--output takes text, markdown, json or raw.");
    const [server, name] = this.find(target);
    if (!name) throw new McpUsageError(`Name a tool, as in: mcp call ${server.id}.TOOL KEY=VALUE`);
    const { stdin, files } = this.invocation;
    const args = argumentsOf(await server.tool(name, this.signal), pairs, json === "-" ? stdin : json, files);
    const result = await server.call(name, args, { signal: this.signal });
    const code = result.isError ? 1 : 0;
    if (output === "raw") return { code, stdout: JSON.stringify(result, null, 2) };
    const text = await this.results.forShell(server.id, result);
    if (result.isError) return { code, stderr: text };
    if (output !== "json") return { code, stdout: text };
    return { code, stdout: JSON.stringify(result.structuredContent ?? parseJson(text) ?? text, null, 2) };
  }
}

export function runCommand(
  servers: McpServer[],
  results: Results,
  invocation: Invocation,
  signal: AbortSignal,
): Promise<Exit> {
  return new Command(servers, results, invocation, signal)
    .run()
    .catch((error: Error) => ({ code: error instanceof McpUsageError ? 2 : 1, stderr: error.message }));
}
