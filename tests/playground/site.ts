// Builds and serves the playground, and drives it as a user would.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { buildPlayground } from "../../scripts/build/playground.js";
import { launchBrowser } from "../../scripts/setup/browser.js";
import { snapshotOf, temporaryFolder } from "../../scripts/setup/files.js";
import { type StaticServer, serveFolder } from "../../scripts/setup/static-server.js";
import { folderWith } from "../support.js";

export const MANIFEST = '{"name": "demo", "pi": {}}\n';
export const MODEL = "ai:\n  model: anthropic/claude-sonnet-4-6\n";
export const SOUND = { "package.json": MANIFEST, "agents/agent.yaml": `name: agent\n${MODEL}` };

let browser: Browser;
let server: StaticServer;
let folder: string;

beforeAll(async () => {
  folder = temporaryFolder();
  // Below the server's root, as on most static hosts.
  await buildPlayground(join(folder, "site"));
  server = await serveFolder(folder);
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  rmSync(folder, { recursive: true, force: true });
});

export const siteUrl = () => `${server.url}site/`;

/** A browser profile of its own. Its test fails on any error, breach of the page's policy or outside request. */
export async function newProfile(options = {}) {
  const profile = await browser.newContext(options);
  const faults = [];
  profile.on("weberror", (error) => faults.push(error.error().message));
  profile.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  profile.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(siteUrl()) && !/^(data|blob):/.test(url)) faults.push(`request for ${url}`);
  });
  onTestFinished(async () => {
    await profile.close();
    expect(faults).toEqual([]);
  });
  return profile;
}

export async function visit(fragment = "", profile = undefined) {
  const page = await (profile ?? (await newProfile())).newPage();
  await page.goto(siteUrl() + fragment);
  await page.locator(".cm-line").first().waitFor();
  return page;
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

/** Opens these files as a folder, in place of the first example. */
export async function visitFolder(files) {
  const root = folderWith(files);
  const page = await visit();
  await pickFolder(page, root);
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
