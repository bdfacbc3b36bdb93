// The examples of docs/codemirror.md, in Chromium.

import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { build, createServer } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../scripts/build/compile.js";
import { launchBrowser } from "../../scripts/setup/browser.js";
import { temporaryFolder } from "../../scripts/setup/files.js";
import { serveFolder } from "../../scripts/setup/static-server.js";
import { eventually, lines, underlined } from "./editor.js";

const manual = readFileSync(join(ROOT, "docs/codemirror.md"), "utf8");
const [ONE_FILE, SEVERAL_FILES] = Array.from(manual.matchAll(/```js\n(.*?)```/gs), (block) => block[1]);
const PAGE = '<!doctype html><meta charset="utf-8"><script type="module" src="/main.js"></script>';
const PATH = "agents/agent.yaml";
const MODEL = "ai:\n  model: anthropic/claude-sonnet-4-6\n";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

async function visit(url) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(url);
  return page;
}

async function expectToUnderlineAndFix(page) {
  await eventually(() => underlined(page)).toEqual(["hihg"]);
  await page.locator(".cm-lintRange").hover();
  await page.locator(".cm-diagnosticAction").click();
  await eventually(() => lines(page)).toContain("  thinking_level: high");
  await eventually(() => underlined(page)).toEqual([]);
}

/** Where a package and all that it depends on have their modules. */
function importsOf(name, imports) {
  const manifest = JSON.parse(readFileSync(join(ROOT, "node_modules", name, "package.json"), "utf8"));
  imports[name] = `/node_modules/${name}/${manifest.exports?.import ?? manifest.module}`;
  for (const needed of Object.keys(manifest.dependencies ?? {})) importsOf(needed, imports);
}

async function visitAsModules(script, pages = {}) {
  const imports = { "recipe-check/codemirror": "/dist/codemirror.js" };
  for (const name of ["@codemirror/lint", "@codemirror/autocomplete"]) importsOf(name, imports);
  const html = PAGE.replace("<script", `<script type="importmap">${JSON.stringify({ imports })}</script><script`);
  const server = await serveFolder(ROOT, { pages: { "/index.html": html, "/main.js": script, ...pages } });
  onTestFinished(() => server.close());
  return visit(server.url);
}

describe("the first example", () => {
  test("runs from plain modules", async () => {
    await expectToUnderlineAndFix(await visitAsModules(ONE_FILE));
  });

  test("says so when its worker is broken", async () => {
    const page = await visitAsModules(ONE_FILE, { "/dist/core.wasm": "not a module" });
    await page.locator(".cm-lintPoint-error").waitFor({ state: "attached" });
  });

  function viteProject() {
    const root = temporaryFolder();
    onTestFinished(() => rmSync(root, { recursive: true, force: true }));
    // A copy, since Vite treats a linked package as the project's own source.
    for (const name of ["dist", "package.json"]) {
      cpSync(join(ROOT, name), join(root, "node_modules/recipe-check", name), { recursive: true });
    }
    symlinkSync(join(ROOT, "node_modules/@codemirror"), join(root, "node_modules/@codemirror"), "junction");
    writeFileSync(join(root, "index.html"), PAGE);
    writeFileSync(join(root, "main.js"), ONE_FILE);
    return { root, configFile: false, logLevel: "error" };
  }

  test("runs under Vite's development server", async () => {
    const server = await createServer({ ...viteProject(), server: { host: "127.0.0.1", port: 0, watch: null } });
    onTestFinished(() => server.close());
    await server.listen();
    await expectToUnderlineAndFix(await visit(server.resolvedUrls.local[0]));
  });

  test("runs from Vite's build", async () => {
    const project = viteProject();
    await build(project);
    const server = await serveFolder(join(project.root, "dist"));
    onTestFinished(() => server.close());
    await expectToUnderlineAndFix(await visit(server.url));
  });
});

describe("with several files", () => {
  async function visitWith(files) {
    const page = await visitAsModules(`${ONE_FILE}${SEVERAL_FILES}Object.assign(window, { recipe, view });`);
    await page.evaluate((files) => Object.entries(files).map((file) => recipe.write(...file)), files);
    return page;
  }
  const saved = (page) => page.evaluate((path) => recipe.text(path), PATH);
  const putCaretAfter = (page, text) =>
    page.evaluate((text) => {
      view.dispatch({ selection: { anchor: view.state.doc.toString().indexOf(text) + text.length } });
    }, text);

  test("a byte-order mark, an emoji and CRLF move no underline, and survive a fix and typing", async () => {
    const agent = (gap, level) =>
      `\ufeff{description: 😀, tols: [],${gap} name: agent,\r\n ai: {model: openai/gpt-5,\r\n thinking_level: ${level}}}\r\n`;
    const page = await visitWith({ [PATH]: agent("", "hihg") });
    await eventually(() => underlined(page)).toEqual(["tols", "hihg"]);
    await putCaretAfter(page, "hihg");
    await page.keyboard.press("ControlOrMeta+.");
    await eventually(() => underlined(page)).toEqual(["tols"]);
    await putCaretAfter(page, "tols: [],");
    await page.keyboard.insertText("\n");
    await eventually(() => saved(page)).toBe(agent("\r\n", "high"));
  });

  test("a change to another file brings an underline, and takes it away", async () => {
    const page = await visitWith({ [PATH]: `name: agent\n${MODEL}subagents: [helper]\n` });
    await eventually(() => underlined(page)).toEqual(["helper"]);
    await page.evaluate(() => recipe.write("agents/helper.yaml", "name: helper\nfrom: agent\nsubagents: []\n"));
    await eventually(() => underlined(page)).toEqual([]);
  });

  test("a button silences a warning, and the key for fixes does not", async () => {
    const agent = `name: agent\n${MODEL}tools: [crm_lookup]\n`;
    const page = await visitWith({ [PATH]: agent });
    await eventually(() => underlined(page)).toEqual(["crm_lookup"]);
    await putCaretAfter(page, "crm");
    await page.keyboard.press("ControlOrMeta+.");
    expect(await saved(page)).toBe(agent);
    await page.locator(".cm-lintRange").hover();
    await page.locator(".cm-recipe-offer").click();
    await eventually(() => saved(page)).toContain("# recipe-check-ignore agent.tool_unknown");
    await eventually(() => underlined(page)).toEqual([]);
  });

  test("hover describes a field, and a definition opens its file", async () => {
    const page = await visitWith({
      [PATH]: `name: agent\n${MODEL}subagents: [helper]\n`,
      "agents/helper.yaml": `# 😀\r\nname: helper\r\n${MODEL}`,
    });
    await putCaretAfter(page, "subag");
    await page.keyboard.press("F1");
    expect(await page.locator(".cm-recipe-hover").textContent()).toContain("subagents");
    await putCaretAfter(page, "[help");
    await page.keyboard.press("F12");
    await eventually(() => lines(page)).toContain("name: helper");
    const selected = () => view.state.sliceDoc(view.state.selection.main.from, view.state.selection.main.to);
    expect(await page.evaluate(selected)).toBe("helper");
  });

  test("completion in the middle of a word replaces all of it", async () => {
    const page = await visitWith({ [PATH]: `name: agent\n${MODEL}  thinking_level: medxx # kept\n` });
    await putCaretAfter(page, ": med");
    await page.keyboard.press("Control+Space");
    await page.getByRole("option", { name: "medium" }).click();
    await eventually(() => lines(page)).toContain("  thinking_level: medium # kept");
  });
});
