// Builds and serves the playground, and drives it as a user would.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import type { Browser, BrowserContext } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { buildPlayground } from "../../scripts/build/playground.js";
import { launchBrowser } from "../../scripts/setup/browser.js";
import { snapshotOf, temporaryFolder } from "../../scripts/setup/files.js";
import { IS_FULL } from "../../scripts/setup/sample.js";
import { type StaticServer, serveFolder } from "../../scripts/setup/static-server.js";
import { folderWith } from "../support.js";

export const STORAGE = "recipe-check.playground";
export const MANIFEST = '{"name": "demo", "pi": {}}\n';
export const MODEL = "ai:\n  model: anthropic/claude-sonnet-4-6\n";
export const SOUND = { "package.json": MANIFEST, "agents/agent.yaml": `name: agent\n${MODEL}` };

/** For a slow test of what another test covers in the main. Only `npm run test:full` runs it. */
export const fullTest = test.runIf(IS_FULL);

let browser: Browser;
let server: StaticServer;
let folder: string;

beforeAll(async () => {
  folder = temporaryFolder();
  // Below the server's root, as on most static hosts.
  await buildPlayground(join(folder, "site"));
  server = await serveFolder(folder, {
    headers: { "cache-control": "max-age=3600" },
    pages: { "/site/blank.html": '<link rel="icon" href="data:,">' },
  });
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  rmSync(folder, { recursive: true, force: true });
});

export const siteUrl = () => `${server.url}site/`;

/** Errors, breaches of the page's policy and outside requests. Any of them fails the test. */
const faults = [];

afterEach(() => expect(faults.splice(0)).toEqual([]));

async function watchedProfile(options = {}) {
  const profile = await browser.newContext(options);
  profile.on("weberror", (error) => faults.push(error.error().message));
  profile.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  profile.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(siteUrl()) && !/^(data|blob):/.test(url)) faults.push(`request for ${url}`);
  });
  return profile;
}

/** A browser profile of its own. */
export async function newProfile(options = {}) {
  const profile = await watchedProfile(options);
  onTestFinished(() => profile.close());
  return profile;
}

/** A new tab starts a process, which costs more than most tests do. So tabs are kept, and lent to one test at a time. */
const spareTabs = [];
let sharedProfile: BrowserContext;
let isLent = false;

const leave = (page) => page.goto(`${siteUrl()}blank.html`);

/** A test's first tab has nothing stored. It is on the page's origin, and has not loaded the page yet. */
export async function lendTab() {
  sharedProfile ??= await watchedProfile();
  const page = spareTabs.pop() ?? (await sharedProfile.newPage());
  const isFirst = !isLent;
  isLent = true;
  if (isFirst) {
    if (page.url() === "about:blank") await leave(page);
    await page.evaluate((name) => {
      localStorage.clear();
      return new Promise((onsuccess) => Object.assign(indexedDB.deleteDatabase(name), { onsuccess })).then(() => {});
    }, STORAGE);
  }
  onTestFinished(async () => {
    isLent = false;
    await leave(page);
    spareTabs.push(page);
  });
  return page;
}

export async function load(page, fragment = "") {
  await page.goto(siteUrl() + fragment);
  await page.locator(".cm-line").first().waitFor();
  return page;
}

/** Without a profile, in a browser that has nothing stored. */
export async function visit(fragment = "", profile = undefined) {
  const isShared = profile ? profile === sharedProfile : !isLent;
  return load(isShared ? await lendTab() : await (profile ?? (await newProfile())).newPage(), fragment);
}

export function fragmentOf(text) {
  return `#recipe=${deflateSync(text).toString("base64url")}`;
}

export function linkTo(files) {
  return fragmentOf(JSON.stringify({ version: 1, edition: "auto", profile: "local", ...snapshotOf(files) }));
}

/** Opens these files through a link. */
export async function visitWith(files, profile = undefined) {
  const page = await visit(linkTo(files), profile);
  await page.waitForURL(siteUrl());
  return page;
}

export async function pickFolder(page, root) {
  // Chromium lists no folder for a tab in the background.
  await page.bringToFront();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open folder")]);
  await chooser.setFiles(root);
}

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
export const answer = (page, name) => press(page.getByRole("dialog"), name);
export const treeItem = (page, path) => page.getByRole("tree").getByTitle(path, { exact: true });
export const treePaths = (page) => page.getByRole("treeitem").evaluateAll((items) => items.map((item) => item.title));
export const verdict = (page) => page.getByRole("status").textContent();

export const dialogText = (page) => page.getByRole("dialog").textContent();
export const untilSaved = (page) => page.getByText("Saved in this browser").waitFor();

/** Opens these files as a folder, in place of the first example. `credentials` are ticked when the page asks. */
export async function visitFolder(files, credentials = undefined) {
  const root = folderWith(files);
  const page = await visit();
  await pickFolder(page, root);
  for (const path of credentials ?? []) await page.getByRole("checkbox", { name: path, exact: true }).check();
  if (credentials) await answer(page, "Open");
  await untilSaved(page);
  return { page, root };
}

export async function addFile(page, path) {
  await press(page, "New file");
  await page.getByLabel("Path").fill(path);
  await answer(page, "Add");
  await page.getByRole("heading", { name: path }).waitFor();
}

export async function typeAtEnd(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

export async function retype(page, path, text) {
  await treeItem(page, path).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.keyboard.insertText(text);
}

export async function downloadedZip(page, action = () => press(page, "Download")) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}

/** The files of the zip that an action downloads. */
export async function downloaded(page, action = undefined) {
  const files = unzipSync(await downloadedZip(page, action));
  return Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, Buffer.from(bytes)]));
}

/** However slow the machine, the page then takes the next keys for quick ones. */
export const stopClock = (page) =>
  page.evaluate(() => {
    const now = Date.now();
    Date.now = () => now;
  });

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8").trim();
export const linkOf = async (page) => new URL(await page.getByLabel("Link", { exact: true }).inputValue()).hash;
export const unpacked = (link) => `${inflateSync(Buffer.from(link.replace("#recipe=", ""), "base64url"))}`;
export const shownPath = (page) => page.locator("#editor-title").textContent();

export async function enterPath(page, path) {
  await page.locator("dialog input").fill(path);
  await page.keyboard.press("Enter");
}

export async function visitWithLocalStorage(value) {
  const page = await lendTab();
  await page.evaluate((entry) => localStorage.setItem(...entry), [STORAGE, value]);
  return load(page);
}
