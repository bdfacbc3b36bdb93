import { spawn } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import type { Snapshot } from "recipe-check";
import {
  createProtocolConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver-protocol/node";
import { ROOT } from "../build/compile.js";
import { markdownTable } from "../generate/markdown.js";
import { launchBrowser } from "../setup/browser.js";
import { CLI } from "../setup/cli.js";
import { serveFolder } from "../setup/static-server.js";
import type { Inputs } from "./inputs.js";
import { onDisk } from "./recipes.js";
import { duration, median, times } from "./timing.js";

const AGENT = "agents/agent.yaml";
/** With these the page's clock counts in microseconds. */
const ISOLATION = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

export async function benchBrowser({ all, typical, generated }: Inputs): Promise<string> {
  const entry = { entryPoints: [join(ROOT, "scripts/bench/page.ts")], external: ["recipe-check/browser"] };
  const [bundle] = (await build({ ...entry, bundle: true, format: "esm", write: false })).outputFiles;
  const imports = JSON.stringify({ imports: { "recipe-check/browser": "/browser.js" } });
  const html = `<script type="importmap">${imports}</script><script type="module" src="/page.js"></script>`;
  const server = await serveFolder(join(ROOT, "dist"), {
    headers: ISOLATION,
    pages: { "/index.html": html, "/page.js": bundle?.text ?? "" },
  });
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(new URL("/index.html", server.url).href);
    await page.waitForFunction("'measure' in globalThis");
    const rows: string[][] = [];
    for (const [name, snapshot] of [...all].filter(
      ([each]) => each === "one agent" || each === typical[0] || each === generated[0],
    )) {
      const [parsing = 0, ...ours] = await page.evaluate<number[]>(`measure(${JSON.stringify(snapshot)}, "${AGENT}")`);
      rows.push([name, duration(parsing), ...ours.map((time) => `${duration(time)}, ${times(parsing / time)}`)]);
    }
    return markdownTable(["In Chromium", "`yaml` parsing", "Check", "Completion", "Hover"], rows);
  } finally {
    await browser.close();
    await server.close();
  }
}

export async function benchLanguageServer({ typical: [name, snapshot] }: Inputs): Promise<string> {
  const server = spawn(process.execPath, [CLI, "lsp"]);
  const connection = createProtocolConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  connection.listen();
  await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities: {} });
  const uri = pathToFileURL(join(onDisk("lsp", snapshot), AGENT)).href;
  const text = textOf(snapshot);
  await connection.sendNotification("textDocument/didOpen", {
    textDocument: { uri, languageId: "yaml", version: 0, text },
  });
  let version = 0;
  const edit = (): Promise<void> =>
    new Promise((done) => {
      connection.onNotification("textDocument/publishDiagnostics", (params: { uri: string; version?: number }) => {
        if (params.uri === uri && params.version === version) done();
      });
      const contentChanges = [{ text: `${text}typo${++version}: 1\n` }];
      connection.sendNotification("textDocument/didChange", { textDocument: { uri, version }, contentChanges });
    });
  const complete = (): Promise<unknown> =>
    connection.sendRequest("textDocument/completion", { textDocument: { uri }, position: { line: 0, character: 2 } });
  const [diagnostics, completion] = [await latency(edit), await latency(complete)];
  connection.dispose();
  server.kill();
  return `On ${name}, the language server answers an edit with diagnostics in ${duration(diagnostics)}, and a completion in ${duration(completion)}.`;
}

function textOf({ files }: Snapshot): string {
  return files.find(({ path }) => path === AGENT)?.content ?? "";
}

async function latency(action: () => Promise<unknown>): Promise<number> {
  const samples: number[] = [];
  for (let i = 0; i < 41; i++) {
    const start = performance.now();
    await action();
    samples.push(performance.now() - start);
  }
  return median(samples);
}
