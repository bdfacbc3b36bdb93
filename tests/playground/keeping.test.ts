// Saving, sharing and downloading, and that nothing is lost on the way.

import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { eventually, lines } from "../codemirror/editor.js";
import { folderWith } from "../support.js";
import {
  addFile,
  answer,
  dialogText,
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
  untilSaved,
  visit,
  visitFolder,
  visitWith,
} from "./site.js";

const KEY = "recipe-check.playground";
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8").trim();
const inLocalStorage = (page) => page.evaluate((key) => localStorage.getItem(key), KEY);
const linkOf = async (page) => new URL(await page.getByLabel("Link", { exact: true }).inputValue()).hash;
const unpacked = (link) => `${inflateSync(Buffer.from(link.replace("#recipe=", ""), "base64url"))}`;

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

// Both were written by release 0.1.0, from one opened and edited folder.
test.each([
  ["link", () => visit(fixture("link-0.1.0.txt"))],
  ["stored value", async () => visit("", await profileThatStores(fixture("stored-0.1.0.txt")))],
])("a %s of release 0.1.0 opens whole, and is whole in the database", async (_name, open) => {
  const page = await open();
  await eventually(() => lines(page)).toContain("# edited 😀");
  await addFile(page, "new.md");
  await untilSaved(page);
  expect(await inLocalStorage(page)).toBe(null);
  await page.reload();
  await treeItem(page, "new.md").waitFor();
  const { files, edition, profile } = JSON.parse(fixture("stored-0.1.0.txt"));
  expect(await treePaths(page)).toEqual(expect.arrayContaining(files.map(({ path }) => path)));
  expect(await page.getByLabel("Edition").inputValue()).toBe(edition);
  expect(await page.getByLabel("Profile").inputValue()).toBe(profile);
  await press(page, "Download");
  const texts = [...files, { path: "new.md", content: "" }].filter(({ content }) => content !== undefined);
  expect(await downloaded(page, () => answer(page, "Download"))).toEqual(
    Object.fromEntries(texts.map(({ path, content }) => [`released/${path}`, Buffer.from(content)])),
  );
});

test("a stored name that lost its last backslash to the browser gets it back", async () => {
  const stored = fixture("stored-0.1.0.txt").replace("unopened.txt", "odd/");
  await treeItem(await visit("", await profileThatStores(stored)), "odd\\").waitFor();
});

test("the example is shared with no question, and its link opens in another browser", async () => {
  const page = await visit();
  await press(page, "Share");
  expect(await dialogText(page)).toMatch(/holds the text of \d+ files\. /);
  await answer(page, "Close");
  await typeAtEnd(page, "# shared 😀");
  await page.getByLabel("Profile").selectOption("publish");
  await press(page, "Share");
  const other = await visit(await linkOf(page));
  await eventually(() => lines(other)).toContain("# shared 😀");
  expect(await treePaths(other)).toEqual(await treePaths(page));
  expect(await other.getByLabel("Profile").inputValue()).toBe("publish");
});

test("a file that no check reads travels only if it is ticked, and a credential in another is named", async () => {
  const { page } = await visitFolder({
    ...SOUND,
    "package.json": '{"name": "demo", "pi": {}, "dependencies": {"kit": "1.0.0"}}',
    // With a lockfile, the check reads one setting of it.
    ".npmrc": "_authToken=letmein",
    "pnpm-lock.yaml": 'lockfileVersion: "9.0"\nsettings: {autoInstallPeers: false}\nimporters: {.: {}}\n',
    ".env": "TOKEN=hunter2",
    "run.sh": "echo wanted",
  });
  await page.getByLabel("Profile").selectOption("publish");
  await typeAtEnd(page, "# password: swordfish7\n");
  await treeItem(page, ".env").click();
  await eventually(() => lines(page)).toEqual(["TOKEN=hunter2"]);
  await addFile(page, "notes.md");
  await typeAtEnd(page, "the key is opensesame");
  await press(page, "Share");
  await eventually(() => page.locator("dialog label").allTextContents()).toEqual([
    ".env",
    ".npmrc",
    "notes.md",
    "run.sh",
  ]);
  await page.getByRole("checkbox", { name: "run.sh" }).check();
  await answer(page, "Make the link");
  await page.getByRole("dialog").getByText("agents/agent.yaml:4").waitFor();
  await answer(page, "Share anyway");
  const sent = unpacked(await linkOf(page));
  expect(sent).toContain("echo wanted");
  expect(sent).not.toMatch(/hunter2|letmein|opensesame/);
});

test("a link that is damaged, too large or from a later release changes nothing", async () => {
  const page = await visitWith(SOUND);
  const before = await downloaded(page);
  for (const [fragment, cause] of [
    [linkTo(SOUND).slice(0, -9), "damaged"],
    ["#recipe=%%%", "damaged"],
    [linkTo({ "../outside": "" }), "damaged"],
    [linkTo({ "..\\outside": "" }), "leads out"],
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
  await page.reload();
  await treeItem(page, "package.json").waitFor();
  expect(await downloaded(page)).toEqual(before);
});

test("edits survive a reload, and a link, an example or a folder asks before replacing them", async () => {
  const page = await visit();
  await typeAtEnd(page, "# mine");
  await untilSaved(page);
  await page.reload();
  await eventually(() => lines(page)).toContain("# mine");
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
  // The link that was declined is still in the address.
  await page.reload();
  await answer(page, "Replace");
  await page.waitForURL(siteUrl());
  expect(await lines(page)).not.toContain("# mine");
});

test("two tabs that edit one recipe follow each other, and lose nothing", async () => {
  const { page: first } = await visitFolder({ ...SOUND, "logo.png": "image" });
  const second = await visit("", first.context());
  await typeAtEnd(second, "# second\n");
  await eventually(() => lines(first)).toContain("# second");
  await typeAtEnd(first, "# first");
  await first.keyboard.press("Escape");
  await first.keyboard.type(" tab");
  await eventually(() => lines(second)).toEqual(expect.arrayContaining(["# second", "# first tab"]));
  expect(await downloaded(second)).toEqual(await downloaded(first));
  for (const page of [first, second]) expect(await page.getByRole("alert").count()).toBe(0);
});

test("a tab that missed another's edit does not save over it", async () => {
  const first = await visitWith(SOUND);
  await untilSaved(first);
  await first.context().addInitScript(() => {
    BroadcastChannel.prototype.addEventListener = () => {};
  });
  const asleep = await visit("", first.context());
  await untilSaved(asleep);
  await typeAtEnd(first, "# first");
  await untilSaved(first);
  await typeAtEnd(asleep, "# late");
  await asleep.getByRole("alert").waitFor();
  expect(await lines(asleep)).toContain("# late");
  await first.reload();
  await eventually(() => lines(first)).toContain("# first");
});

test("a tab keeps its work when another opens a different recipe, until a button says otherwise", async () => {
  const first = await visit();
  const unedited = await visit("", first.context());
  await typeAtEnd(first, "# first");
  await untilSaved(first);
  const second = await visit(linkTo(SOUND), first.context());
  await answer(second, "Replace");
  await first.getByRole("alert").waitFor();
  await first.keyboard.press("Escape");
  await first.keyboard.type(" tab");
  expect(await lines(first)).toContain("# first tab");
  await eventually(() => treePaths(unedited)).toEqual(await treePaths(second));
  expect(await unedited.getByRole("alert").count()).toBe(0);

  await press(first, "Keep this tab’s");
  await second.getByRole("alert").waitFor();
  expect(await lines(second)).not.toContain("# first tab");
  await press(second, "Load the other tab’s");
  for (const page of [second, unedited]) await eventually(() => lines(page)).toContain("# first tab");
});

test("what a later release stored is kept, and the page says that it is not saving", async () => {
  const page = await visit("", await profileThatStores('{"version": 2}'));
  await answer(page, "Keep it");
  await page.getByRole("alert").waitFor();
  await typeAtEnd(page, "# unsaved");
  expect(await inLocalStorage(page)).toBe('{"version": 2}');
});

test("a database of a later release is left alone", async () => {
  const page = await visitWith(SOUND);
  await untilSaved(page);
  const upgrade = (name) => new Promise((onsuccess) => Object.assign(indexedDB.open(name, 2), { onsuccess }));
  await page.evaluate(`(${upgrade})("${KEY}").then(({ target }) => target.result.close())`);
  await page.reload();
  expect(await dialogText(page)).toContain("a later release");
});

test("with storage blocked, a link still opens, and the page says that it is not saving", async () => {
  const profile = await newProfile();
  await profile.addInitScript(() => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
  });
  const page = await visitWith(SOUND, profile);
  expect(await page.getByRole("alert").textContent()).toContain("not saving");
  expect(await treePaths(page)).toEqual(["agents", "agents/agent.yaml", "package.json"]);
});
