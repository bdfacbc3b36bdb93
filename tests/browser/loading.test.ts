// The ways in which a page gets hold of the installed package, in real Chromium.

import { cpSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { checkRecipeFiles, loadRecipeDir } from "recipe-check";
import { build, createServer } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../../scripts/setup/browser.js";
import { STRICT_POLICY, serveFolder } from "../../scripts/setup/static-server.js";
import { BROKEN_RECIPE, Consumer } from "../install/consumer.js";

const APP = fileURLToPath(new URL("app", import.meta.url));
const MODULE = "/node_modules/recipe-check/dist/browser.js";
const STRICT = { "content-security-policy": STRICT_POLICY };

const snapshot = loadRecipeDir(BROKEN_RECIPE);
const wanted = JSON.stringify(checkRecipeFiles(snapshot));
const consumer = new Consumer();
const browser = await launchBrowser();

beforeAll(() => {
  consumer.installTarball();
  cpSync(APP, consumer.folder, { recursive: true });
});

afterAll(async () => {
  await browser.close();
  consumer.remove();
});

async function serve(folder, options) {
  const server = await serveFolder(folder, options);
  onTestFinished(() => server.close());
  return server.url;
}

async function open(url) {
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && problems.push(message.text()));
  onTestFinished(() => page.close());
  await page.goto(url);
  return { page, problems };
}

async function expectAppToCheck(url) {
  const { page, problems } = await open(url);
  const state = async () => problems[0] ?? (await page.evaluate("typeof check"));
  await expect.poll(state, { timeout: 30_000 }).toBe("function");
  expect(await page.evaluate((given) => window.check(given), snapshot)).toEqual([wanted, wanted]);
  expect(problems).toEqual([]);
}

test("a plain module script and its worker, under the strict policy", async () => {
  const unbundled = (name) => readFileSync(`${APP}/${name}`, "utf8").replace("recipe-check/browser", MODULE);
  const pages = { "/main.js": unbundled("main.js"), "/checking-worker.js": unbundled("checking-worker.js") };
  await expectAppToCheck(await serve(consumer.folder, { pages, headers: STRICT }));
});

test("Vite's development server, with no configuration", async () => {
  const vite = await createServer({ root: consumer.folder, logLevel: "error", server: { host: "127.0.0.1" } });
  onTestFinished(() => vite.close());
  await expectAppToCheck((await vite.listen()).resolvedUrls.local[0]);
});

test("Vite's build, with no configuration, under the strict policy", async () => {
  await build({ root: consumer.folder, logLevel: "error" });
  await expectAppToCheck(await serve(consumer.path("dist"), { headers: STRICT }));
});

test("the core from a URL, from bytes or from a module; and a URL that leads nowhere", async () => {
  const { page } = await open(await serve(consumer.folder, { pages: { "/index.html": "<!doctype html>" } }));
  // As text, since Vitest would rewrite the import in a function.
  const answers = await page.evaluate(`(async () => {
    const { createChecker } = await import("${MODULE}");
    const url = new URL("core.wasm", new URL("${MODULE}", location));
    const bytes = await (await fetch(url)).arrayBuffer();
    const sources = [url, url.pathname, bytes, new Uint8Array(bytes), await WebAssembly.compile(bytes), "/gone.wasm"];
    const check = (checker) => JSON.stringify(checker.checkRecipeFiles(${JSON.stringify(snapshot)}));
    return Promise.all(sources.map((wasm) => createChecker({ wasm }).then(check, (error) => error.message)));
  })()`);
  expect(answers).toEqual([...Array(5).fill(wanted), "cannot load the checker's core from /gone.wasm: HTTP 404"]);
});
