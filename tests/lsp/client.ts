import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { createProtocolConnection } from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CLI } from "../../scripts/setup/cli.js";
import { temporaryFolder, writeFiles } from "../../scripts/setup/files.js";

export const AGENT = "agents/agent.yaml";
export const MANIFEST =
  '{"name": "acme", "version": "1.0.0", "description": "A recipe", "pi": {"agents": ["agents"]}}\n';
export const agent = (name, rest = "") => `name: ${name}\nai: {model: openai/gpt-5}\ntools: [read]\n${rest}`;

export const RECIPE = {
  "package.json": MANIFEST,
  [AGENT]: agent("agent", "subagents: [reviewer]\n"),
  "agents/review.yaml": agent(
    "reviewer",
    "description: <img src=x onerror=alert(1)> ``` **bold**\nskills: [research]\n",
  ),
  "skills/research/SKILL.md": "---\nname: research\ndescription: Finds [sources](x)\n---\nSearch.\n",
};

export function inFolder(folder, files) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}

/** An editor: the built server as a child process, over files in a new folder. */
export class Client {
  root = temporaryFolder("recipe-check lsp é-");
  process;
  connection;
  /** The last diagnostics sent, by URI. */
  published = new Map();
  #documents = new Map();

  static async start(files = RECIPE, { options, flags = [], capabilities = {}, opensRoot = false } = {}) {
    const client = new Client(flags);
    for (const [path, text] of Object.entries(files)) client.write(path, text);
    const params = {
      processId: null,
      rootUri: opensRoot ? client.uri("") : null,
      capabilities,
      initializationOptions: options,
    };
    await client.connection.sendRequest("initialize", params);
    await client.connection.sendNotification("initialized", {});
    return client;
  }

  constructor(flags) {
    this.process = spawn(process.execPath, [CLI, "lsp", ...flags], { stdio: ["pipe", "pipe", "inherit"] });
    this.connection = createProtocolConnection(this.process.stdout, this.process.stdin);
    this.connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
      this.published.set(uri, diagnostics);
    });
    this.connection.listen();
    const exited = once(this.process, "exit");
    onTestFinished(async () => {
      this.connection.dispose();
      this.process.kill();
      await exited;
      rmSync(this.root, { recursive: true, force: true });
    });
  }

  path = (path) => join(this.root, path);
  uri = (path) => pathToFileURL(this.path(path)).href;
  text = (path) => this.#documents.get(path).getText();
  diagnostics = (path) => this.published.get(this.uri(path));

  write(path, text) {
    writeFiles(this.root, { [path]: text });
  }

  open(path, text) {
    const textDocument = { uri: this.uri(path), languageId: "yaml", version: 1, text };
    this.#documents.set(path, TextDocument.create(textDocument.uri, "yaml", 1, text));
    return this.connection.sendNotification("textDocument/didOpen", { textDocument });
  }

  close(path) {
    return this.connection.sendNotification("textDocument/didClose", { textDocument: { uri: this.uri(path) } });
  }

  /** Applies edits that are in the file's order, as one incremental change. */
  edit(path, edits) {
    const document = this.#documents.get(path);
    const contentChanges = edits.map(({ range, newText }) => ({ range, text: newText })).reverse();
    TextDocument.update(document, contentChanges, document.version + 1);
    const textDocument = { uri: document.uri, version: document.version };
    return this.connection.sendNotification("textDocument/didChange", { textDocument, contentChanges });
  }

  replace(path, word, newText) {
    return this.edit(path, [{ range: this.rangeOf(path, word), newText }]);
  }

  /** Where a word last stands in an open file. */
  rangeOf(path, word) {
    const document = this.#documents.get(path);
    const start = document.getText().lastIndexOf(word);
    return { start: document.positionAt(start), end: document.positionAt(start + word.length) };
  }

  /** Asks with the caret at the end of a word. */
  ask(method, path, word, more = {}) {
    const params = { textDocument: { uri: this.uri(path) }, position: this.rangeOf(path, word).end, ...more };
    return this.connection.sendRequest(`textDocument/${method}`, params);
  }

  actions(path, range, context = {}) {
    const params = { textDocument: { uri: this.uri(path) }, range, context: { diagnostics: [], ...context } };
    return this.connection.sendRequest("textDocument/codeAction", params);
  }

  /** Waits until a file has diagnostics of these codes, and gives them. */
  async expectCodes(path, codes) {
    await expect.poll(() => this.diagnostics(path)?.map(({ code }) => code), { timeout: 20_000 }).toEqual(codes);
    return this.diagnostics(path);
  }
}
