// Saving, sharing and downloading, and that nothing is lost on the way.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { eventually, lines } from "../codemirror/editor.js";
import { folderWith } from "../support.js";
import {
  answer,
  downloaded,
  fragmentOf,
  linkTo,
  newProfile,
  pickFolder,
  press,
  SOUND,
  siteUrl,
  treeItem,
  treePaths,
  typeAtEnd,
  visit,
  visitWith,
} from "./site.js";

const KEY = "recipe-check.playground";
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8").trim();
const stored = (page) => page.evaluate((key) => localStorage.getItem(key), KEY);
const dialogText = (page) => page.getByRole("dialog").textContent();

function profileThatStores(value) {
  const origin = new URL(siteUrl()).origin;
  return newProfile({ storageState: { cookies: [], origins: [{ origin, localStorage: [{ name: KEY, value }] }] } });
}

// Never change these fixtures: a new format gets new ones.
test.each([
  ["link", () => visit(fixture("link-v1.txt"))],
  ["stored value", async () => visit("", await profileThatStores(fixture("stored-v1.json")))],
])("a %s of format 1 opens", async (_name, open) => {
  const page = await open();
  await eventually(() => lines(page)).toContain("description: Written in format 1 ☕");
  expect(await treePaths(page)).toEqual(["agents", "agents/agent.yaml", "logo.png", "notes.txt", "package.json"]);
  expect(await page.getByLabel("Edition").inputValue()).toBe("latest");
  expect(await page.getByLabel("Profile").inputValue()).toBe("ci");
});

test("a shared link opens in another browser, after a warning about credentials", async () => {
  const page = await visit();
  await typeAtEnd(page, "# shared 😀");
  await page.getByLabel("Profile").selectOption("publish");
  await press(page, "Share");
  expect(await dialogText(page)).toContain(".pi/mcp.local.example.json:");
  await answer(page, "Share anyway");
  const other = await visit(new URL(await page.getByLabel("Link").inputValue()).hash);
  await eventually(() => lines(other)).toContain("# shared 😀");
  expect(await treePaths(other)).toEqual(await treePaths(page));
  expect(await other.getByLabel("Profile").inputValue()).toBe("publish");
});

test("a link that is damaged, too large or from a later release changes nothing", async () => {
  const page = await visitWith(SOUND);
  const before = await stored(page);
  for (const [fragment, cause] of [
    [linkTo(SOUND).slice(0, -9), "damaged"],
    ["#recipe=%%%", "damaged"],
    [linkTo({ "../outside": "" }), "damaged"],
    [linkTo({ "a.md": 5 }), "damaged"],
    [fragmentOf(Buffer.alloc(20 << 20, " ")), "more than 2 MiB"],
    [linkTo({ [`${"a/".repeat(100_000)}a`]: "" }), "levels of folders"],
    [fragmentOf('{"version": 2}'), "a later release"],
  ]) {
    await page.goto(siteUrl() + fragment);
    expect(await dialogText(page)).toContain(cause);
    await answer(page, "Close");
    await page.waitForURL(siteUrl());
  }
  expect(await stored(page)).toBe(before);
});

test("edits survive a reload, and a link, an example or a folder asks before replacing them", async () => {
  const page = await visit();
  await typeAtEnd(page, "# mine");
  await page.reload();
  for (const open of [
    () => page.goto(siteUrl() + linkTo(SOUND)),
    () => press(page, "Examples").then(() => page.getByRole("button", { name: "broken" }).click()),
    () => pickFolder(page, folderWith(SOUND)),
  ]) {
    await open();
    await page.getByRole("heading", { name: "Replace your recipe?" }).waitFor();
    await page.keyboard.press("Enter");
    await page.locator("dialog").waitFor({ state: "detached" });
    expect(await lines(page)).toContain("# mine");
  }
  const linked = await visit(linkTo(SOUND), page.context());
  await answer(linked, "Replace");
  await eventually(() => lines(linked)).not.toContain("# mine");
});

test("neither of two tabs replaces the other's edits without asking", async () => {
  const first = await visitWith(SOUND);
  const second = await visit("", first.context());
  await typeAtEnd(second, "# second");
  await answer(first, "Keep this tab’s");
  await second.getByRole("dialog").waitFor();
  expect(await lines(first)).not.toContain("# second");
  expect(await lines(second)).toContain("# second");
  await answer(second, "Keep this tab’s");
  await answer(first, "Load the other tab’s");
  await eventually(() => lines(first)).toContain("# second");
});

test("what a later release stored is kept, and the page says that it is not saving", async () => {
  const page = await visit("", await profileThatStores('{"version": 2}'));
  await answer(page, "Keep it");
  await page.getByRole("alert").waitFor();
  await typeAtEnd(page, "# unsaved");
  expect(await stored(page)).toBe('{"version": 2}');
});

test("of a folder, only what a check reads is stored; the rest is still downloaded", async () => {
  const image = Buffer.from([0x89, 0x50, 0xff, 0x00]);
  const others = { ".env": "TOKEN=hunter2", "logo.png": image, "node_modules/a/index.js": "", ".git/HEAD": "" };
  const page = await visit();
  await pickFolder(page, folderWith({ ...SOUND, ...others }));
  await eventually(() => treePaths(page)).toEqual(["agents", "agents/agent.yaml", ".env", "logo.png", "package.json"]);
  expect(await stored(page)).not.toContain("hunter2");
  await treeItem(page, "logo.png").click();
  await page.getByText("not UTF-8").waitFor();
  const files = await downloaded(page);
  expect(files["demo/logo.png"]).toEqual(image);
  expect(`${files["demo/.env"]}`).toBe("TOKEN=hunter2");

  await page.reload();
  await press(page, "Download");
  expect(await dialogText(page)).toContain("logo.png");
  const rest = await downloaded(page, () => answer(page, "Download"));
  expect(Object.keys(rest).sort()).toEqual(["demo/agents/agent.yaml", "demo/package.json"]);
});

test("a file with a Latin-1 byte is checked as hosts read it, and downloaded as it was", async () => {
  const agent = Buffer.from(`${SOUND["agents/agent.yaml"]}# café\ntols: []\n`, "latin1");
  const page = await visit();
  await pickFolder(page, folderWith({ ...SOUND, "agents/agent.yaml": agent }));
  await page.getByText("agent.key_unknown").first().waitFor();
  expect((await downloaded(page))["demo/agents/agent.yaml"]).toEqual(agent);
});
