// Saving and downloading, and that nothing is lost on the way.

import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { eventually, lines } from "../codemirror/editor.js";
import { folderWith, ROOT } from "../support.js";
import {
  addFile,
  answer,
  dialogText,
  downloaded,
  enterPath,
  fixture,
  fragmentOf,
  fullTest,
  lendTab,
  linkTo,
  load,
  newProfile,
  pickFolder,
  press,
  SOUND,
  STORAGE,
  siteUrl,
  treeItem,
  treePaths,
  typeAtEnd,
  untilSaved,
  visit,
  visitFolder,
  visitWith,
  visitWithLocalStorage,
} from "./site.js";

const inLocalStorage = (page) => page.evaluate((key) => localStorage.getItem(key), STORAGE);

/** The fixture has the records of each store, with bytes as arrays. */
async function visitWithDatabase(stores) {
  const page = await lendTab();
  await page.evaluate(
    ([name, stores]) =>
      new Promise((resolve) => {
        const request = indexedDB.open(name, 1);
        request.onupgradeneeded = () => {
          for (const [name, records] of Object.entries(stores)) {
            const store = request.result.createObjectStore(name);
            for (const [key, value] of records) store.put(Array.isArray(value) ? new Uint8Array(value) : value, key);
          }
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    [STORAGE, stores],
  );
  return load(page);
}

// Never change these fixtures: a new format gets new ones.
test.each([
  ["link", () => visit(fixture("link-v1.txt"))],
  ["stored value", async () => visitWithLocalStorage(fixture("stored-v1.json"))],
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
  ["stored value", async () => visitWithLocalStorage(fixture("stored-0.1.0.txt"))],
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

// Release 0.2.0 wrote these from one opened and edited folder.
const TEXTS_OF_0_2_0 = {
  "released/package.json": Buffer.from('{"name": "released", "pi": {}}\n'),
  "released/agents/agent.yaml": Buffer.from(
    "name: agent\r\nai:\r\n  model: anthropic/claude-sonnet-4-6\r\n# edited 😀",
  ),
  "released/заметки.txt": Buffer.from("notes\n"),
};

test("a link of release 0.2.0 opens whole", async () => {
  const page = await visit(fixture("link-0.2.0.txt"));
  await treeItem(page, "logo.png").waitFor();
  expect(await page.getByLabel("Edition").inputValue()).toBe("0.27");
  await press(page, "Download");
  expect(await downloaded(page, () => answer(page, "Download"))).toEqual(TEXTS_OF_0_2_0);
});

test.each([
  ["database-0.2.0.json", { "released/logo.png": Buffer.from([0x89, 0x50, 0xff, 0x00]) }],
  // There, logo.png was renamed to a path that another tab had just taken, and the release could not open it again.
  [
    "database-0.2.0-one-path-twice.json",
    { "released/taken.md": Buffer.from([0x89, 0x50, 0xff, 0x00]), "released/taken (2).md": Buffer.from("second") },
  ],
])("%s opens whole, and can be saved again", async (name, more) => {
  const page = await visitWithDatabase(JSON.parse(fixture(name)));
  await eventually(() => lines(page)).toContain("# edited 😀");
  expect(await page.getByLabel("Edition").inputValue()).toBe("0.27");
  await page.getByLabel("Profile").selectOption("ci");
  await untilSaved(page);
  await page.reload();
  await untilSaved(page);
  expect(await downloaded(page)).toEqual({ ...TEXTS_OF_0_2_0, ...more });
});

test("what is stored and cannot be opened can be downloaded", async () => {
  const head = { text: '{"version": 1, "files": [{"path": "torn', revision: "1", lineage: "1" };
  const page = await visitWithDatabase({ draft: [["current", head]], originals: [[0, [1, 255]]] });
  expect(await downloaded(page, () => answer(page, "Download what is stored"))).toEqual({
    "draft/current.json": Buffer.from(head.text),
    "originals/0": Buffer.from([1, 255]),
  });
});

test("a draft that could not be read back is not saved, and the last one stays", async () => {
  const entryPoints = [`${ROOT}apps/playground/recipe/storage.ts`];
  const [{ text }] = buildSync({ entryPoints, bundle: true, globalName: "bundled", write: false }).outputFiles;
  const page = await lendTab();
  await page.addScriptTag({ content: text });
  const outcomes = await page.evaluate(async () => {
    const [storage, later] = [1, 2].map(() => new globalThis.bundled.DraftStorage(() => {}));
    const file = { path: "a.md", content: "kept" };
    const seen = [];
    for (const files of [[file], [file, file], [{ path: "../a.md" }], [{ path: "a.md", original: 7 }]])
      seen.push(await storage.save({ snapshot: { files }, options: {} }, "overwrite").catch(() => "refused"));
    return [...seen, (await later.unseen()).draft.snapshot.files];
  });
  expect(outcomes).toEqual([true, "refused", "refused", "refused", [{ path: "a.md", content: "kept" }]]);
});

test("a name that another tab takes while the dialog is open is refused", async () => {
  const first = await visitWith(SOUND);
  await untilSaved(first);
  const second = await visit("", first.context());
  for (const [button, path] of [
    ["New file", "one.md"],
    ["Rename", "two.md"],
  ]) {
    await press(first, button);
    await first.getByLabel("Path").fill(path);
    await addFile(second, path);
    await typeAtEnd(second, "kept");
    await untilSaved(second);
    await treeItem(first, path).waitFor();
    await first.keyboard.press("Enter");
    await eventually(() => dialogText(first)).toContain(`${path} exists already`);
    await answer(first, "Cancel");
  }
  await treeItem(first, "two.md").click();
  await eventually(() => lines(first)).toEqual(["kept"]);

  // The other tab follows the file that it shows.
  await press(first, "Rename");
  await enterPath(first, "docs/three.md");
  await second.getByRole("heading", { name: "docs/three.md" }).waitFor();

  await press(first, "Delete");
  await typeAtEnd(second, " and more");
  await eventually(() => lines(first)).toEqual(["kept and more"]);
  await answer(first, "Delete");
  await first.getByText("Another tab has just changed it").waitFor();
});

test("a stored name that lost its last backslash to the browser gets it back", async () => {
  const stored = fixture("stored-0.1.0.txt").replace("unopened.txt", "odd/");
  await treeItem(await visitWithLocalStorage(stored), "odd\\").waitFor();
});

test("a link that is damaged or from a later release changes nothing", async () => {
  const page = await visitWith(SOUND);
  const before = await downloaded(page);
  for (const [fragment, cause] of [
    [linkTo(SOUND).slice(0, -9), "lost its end"],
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

fullTest("two tabs that edit one recipe follow each other, and lose nothing", async () => {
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
  const first = await visitWith(SOUND, await newProfile());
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

test("a tab keeps its work, also after a reload, when another opens a different recipe", async () => {
  const first = await visit();
  await typeAtEnd(first, "# first");
  await untilSaved(first);
  await first.reload();
  await untilSaved(first);
  const second = await visit(linkTo(SOUND), first.context());
  await answer(second, "Replace");
  await first.getByRole("alert").waitFor();
  await typeAtEnd(first, " tab");
  expect(await lines(first)).toContain("# first tab");

  await press(first, "Keep this tab’s");
  await second.getByRole("alert").waitFor();
  expect(await lines(second)).not.toContain("# first tab");
  await press(second, "Load the other tab’s");
  await eventually(() => lines(second)).toContain("# first tab");
});

fullTest("a tab that shows an untouched example follows another that opens a recipe", async () => {
  const unedited = await visit();
  const other = await visitWith(SOUND, unedited.context());
  await eventually(() => treePaths(unedited)).toEqual(await treePaths(other));
  expect(await unedited.getByRole("alert").count()).toBe(0);
});

test("what a later release stored is kept, and the page says that it is not saving", async () => {
  const page = await visitWithLocalStorage('{"version": 2}');
  await answer(page, "Keep it");
  await page.getByRole("alert").waitFor();
  await typeAtEnd(page, "# unsaved");
  expect(await inLocalStorage(page)).toBe('{"version": 2}');
});

fullTest("a database of a later release is left alone", async () => {
  const page = await visitWith(SOUND);
  await untilSaved(page);
  const upgrade = (name) => new Promise((onsuccess) => Object.assign(indexedDB.open(name, 2), { onsuccess }));
  await page.evaluate(`(${upgrade})("${STORAGE}").then(({ target }) => target.result.close())`);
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
