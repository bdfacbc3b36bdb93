import { fork } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { createProtocolConnection } from "vscode-languageserver-protocol/node";
import { packExtension } from "../../scripts/build/vsix.js";
import { temporaryFolder } from "../../scripts/setup/files.js";
import { AGENT, folderWith, ROOT, recipe, writeFiles } from "../support.js";

// Outside the project, so that no node_modules can make up for what the archive lacks.
const unpacked = temporaryFolder();
const { version } = JSON.parse(readFileSync(`${ROOT}package.json`, "utf8"));
await packExtension(join(unpacked, "packed.vsix"));
const files = unzipSync(readFileSync(join(unpacked, "packed.vsix")));
writeFiles(unpacked, files);

const text = (path) => strFromU8(files[`extension/${path}`]);
const manifest = JSON.parse(text("package.json"));

afterAll(() => rmSync(unpacked, { recursive: true }));

/** Starts the packed server as the extension does, and opens an agent. */
async function diagnose(root, agent, flags = []) {
  const args = [...flags, "--stdio", `--clientProcessId=${process.pid}`];
  const server = fork(join(unpacked, "extension/dist/server.js"), args, { cwd: root, execArgv: [], silent: true });
  onTestFinished(() => void server.kill());
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const uri = pathToFileURL(join(root, "agents/agent.yaml")).href;
  const published = new Promise((resolve) => {
    connection.onNotification("textDocument/publishDiagnostics", (sent) => sent.uri === uri && resolve(sent));
  });
  connection.listen();
  const { serverInfo } = await connection.sendRequest("initialize", { processId: null, capabilities: {} });
  await connection.sendNotification("initialized", {});
  await connection.sendNotification("textDocument/didOpen", {
    textDocument: { uri, languageId: "yaml", version: 1, text: agent },
  });
  return { serverInfo, codes: (await published).diagnostics.map(({ code }) => code) };
}

test("the archive holds the client, the server, the core and their licences, and nothing else", () => {
  expect(Object.keys(files).sort()).toEqual([
    "[Content_Types].xml",
    "extension.vsixmanifest",
    "extension/LICENSE.txt",
    "extension/NOTICES.txt",
    "extension/dist/core.wasm",
    "extension/dist/extension.js",
    "extension/dist/server.js",
    "extension/package.json",
    "extension/readme.md",
  ]);
  expect(manifest.version).toBe(version);
  expect(text("NOTICES.txt")).toMatch(/^vscode-languageclient \d.*\n\nCopyright/m);
});

test("the client needs only what VS Code provides, in a version that its library accepts", () => {
  const required = [...text(manifest.main).matchAll(/\brequire\("([^"]+)"\)/g)].map(([, name]) => name);
  expect(new Set(required.filter((name) => !isBuiltin(name)))).toEqual(new Set(["vscode"]));
  const library = JSON.parse(readFileSync(`${ROOT}node_modules/vscode-languageclient/package.json`, "utf8"));
  expect(manifest.engines.vscode).toBe(library.engines.vscode);
});

test("it runs in an untrusted workspace, which cannot name a file for it to read", () => {
  expect(manifest.capabilities.untrustedWorkspaces).toMatchObject({
    supported: "limited",
    restrictedConfigurations: ["recipeCheck.policy"],
  });
});

test.each(["profile", "edition", "kind"])("the setting %s offers the values of that option", (name) => {
  const options = JSON.parse(readFileSync(`${ROOT}dist/schemas/options.json`, "utf8")).properties;
  expect(manifest.contributes.configuration.properties[`recipeCheck.${name}`].enum).toEqual(options[name].enum);
});

test("the packed server checks unsaved text", async () => {
  expect(await diagnose(folderWith(recipe()), `${AGENT}subagents: [nobody]\n`)).toEqual({
    serverInfo: { name: "recipe-check", version },
    codes: ["agent.subagent_missing"],
  });
});

test("the packed server holds a recipe to a policy", async () => {
  const root = folderWith({ ...recipe(), "policy.yaml": "tools: {deny: [bash]}\n" });
  const { codes } = await diagnose(root, `${AGENT}tools: [bash]\n`, ["--policy=policy.yaml"]);
  expect(codes).toEqual(["policy.tool"]);
});
