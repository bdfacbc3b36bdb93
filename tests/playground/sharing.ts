// What a link holds, and what its author and its reader are told.

import { expect, test } from "vitest";
import { eventually, lines } from "../codemirror/editor.js";
import {
  addFile,
  answer,
  dialogText,
  downloaded,
  fragmentOf,
  fullTest,
  linkOf,
  press,
  retype,
  SOUND,
  siteUrl,
  treeItem,
  treePaths,
  typeAtEnd,
  unpacked,
  untilSaved,
  verdict,
  visit,
  visitFolder,
  visitWith,
  visitWithLocalStorage,
} from "./site.js";

fullTest("the example is shared with no question, and its link opens in another browser", async () => {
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
  const { page } = await visitFolder(
    {
      ...SOUND,
      "package.json": '{"name": "demo", "pi": {}, "dependencies": {"kit": "1.0.0"}}',
      // With a lockfile, the check reads one setting of it.
      ".npmrc": "_authToken=letmein",
      "pnpm-lock.yaml": 'lockfileVersion: "9.0"\nsettings: {autoInstallPeers: false}\nimporters: {.: {}}\n',
      ".env": "TOKEN=hunter2",
      ".pi/mcp.local.json": '{"servers": [{"id": "a", "url": "https://mcp.example.com/bluehorse"}]}',
      "run.sh": "echo wanted",
    },
    [".env", ".npmrc", ".pi/mcp.local.json"],
  );
  await page.getByLabel("Profile").selectOption("publish");
  await typeAtEnd(page, "# password: swordfish7\n");
  await treeItem(page, ".env").click();
  await eventually(() => lines(page)).toEqual(["TOKEN=hunter2"]);
  await addFile(page, "notes.md");
  await typeAtEnd(page, "the key is opensesame");
  await press(page, "Share");
  await eventually(() => page.locator("dialog label").allTextContents()).toEqual([
    ".env",
    ".npmrcthe check reads it",
    "notes.md",
    "run.sh",
    ".pi/1 file",
    ".pi/mcp.local.jsonthe check reads it",
  ]);
  await page.getByRole("checkbox", { name: "run.sh" }).check();
  await answer(page, "Make the link");
  await page.getByRole("dialog").getByText("agents/agent.yaml:4").waitFor();
  await answer(page, "Share anyway");
  const sent = unpacked(await linkOf(page));
  expect(sent).toContain("echo wanted");
  expect(sent).not.toMatch(/hunter2|letmein|opensesame|bluehorse/);
});

test("a credential in a valid recipe is named before the link is made, once for a double click", async () => {
  const page = await visitWith({
    ...SOUND,
    "package.json": '{"name": "demo", "pi": {"extensions": ["a.ts"]}}',
    "SYSTEM.md": "Be brief.\nexport DB_PASSWORD=tr0ub4dor3x\n",
    "a.ts": 'const API_KEY = "q8Zt3vLm9Xw2Rk7pYb4N";\nexport default () => {};\n',
  });
  await eventually(() => verdict(page)).toBe("Valid");
  await page.evaluate(() => [1, 2].map(() => document.getElementById("share").click()));
  await eventually(() => page.locator("dialog li").allTextContents()).toEqual(["SYSTEM.md:2", "a.ts:1"]);
  await answer(page, "Share anyway");
  expect(unpacked(await linkOf(page))).toContain("tr0ub4dor3x");
  expect(await page.locator("dialog").count()).toBe(1);
});

test("the reader of a link is told of each file that the check needs and does not get", async () => {
  const manifest = (extensions) => JSON.stringify({ name: "demo", pi: { extensions } });
  const { page } = await visitFolder({ ...SOUND, "package.json": manifest([]), "a.ts": 'import "./gone.ts";\n' });
  await press(page, "Share");
  await answer(page, "Make the link");
  const reader = await visit(await linkOf(page));
  await eventually(() => treeItem(reader, "a.ts").getAttribute("aria-label")).toBe("a.ts, no text");
  await eventually(() => verdict(reader)).toBe("Valid");
  await retype(reader, "package.json", manifest(["a.ts"]));
  await eventually(() => verdict(reader)).toBe("Not fully checked: 1 file without text");
  expect(await reader.locator("#problems").textContent()).toMatch(/^this was not checked.*a\.ts$/);
});

test("a folder is ticked at once, a venv does not block the link, and the tree shows all of it", async () => {
  const venv = Array.from({ length: 2100 }, (_, n) => ({ path: `venv/${1000 + n}.py`, content: "pass" }));
  const texts = Object.entries({ ...SOUND, "tools/a.sh": "echo a", "tools/sub/b.sh": "echo b" });
  const files = [...texts.map(([path, content]) => ({ path, content })), ...venv];
  const page = await visitWithLocalStorage(JSON.stringify({ version: 1, edition: "auto", profile: "local", files }));
  await treeItem(page, "venv").click();
  await page.locator("#tree").evaluate((tree) => tree.scrollTo(0, tree.scrollHeight));
  await treeItem(page, "venv/3099.py").click();
  await treeItem(page, "venv/3099.py").press("Home");
  await treeItem(page, "agents/agent.yaml").waitFor();

  await page.locator("#share").click();
  await page.locator("dialog summary input").first().check();
  await answer(page, "Make the link");
  const link = await linkOf(page);
  expect(await page.locator("dialog li").allTextContents()).toEqual(["venv"]);
  expect(JSON.parse(unpacked(link)).files).toEqual(files.slice(0, 4));
  await answer(page, "Close");
  await page.goto(siteUrl() + link.replace("=", "%3D"));
  await answer(page, "Replace");
  await page.getByText("no room for files in venv").waitFor();
});

test("a Latin-1 file reaches the reader with its bytes, and the link has no query", async () => {
  const prompt = Buffer.from("Sois café.\n", "latin1");
  const { page } = await visitFolder({ ...SOUND, "SYSTEM.md": prompt });
  await page.evaluate(() => history.replaceState(null, "", "?access=private"));
  await press(page, "Share");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  expect(link).toMatch(`${siteUrl()}#recipe=`);
  await answer(page, "Close");
  await typeAtEnd(page, "# to be replaced");
  await untilSaved(page);
  await page.goto(link);
  await answer(page, "Replace");
  await page.waitForURL(siteUrl());
  await untilSaved(page);
  await page.reload();
  await page.getByText("file.text_damaged").click();
  await page.getByText("so it is read-only").waitFor();
  expect((await downloaded(page))["demo/SYSTEM.md"]).toEqual(prompt);
});

test("a folder that a link left out is named after a reload, in the verdict, a download and the next link", async () => {
  const files = Object.entries(SOUND).map(([path, content]) => ({ path, content }));
  const shared = { version: 1, edition: "auto", profile: "local", files, leftOut: ["venv"] };
  const page = await visit(fragmentOf(JSON.stringify(shared)));
  await untilSaved(page);
  await page.reload();
  await page.getByText("no room for files in venv").waitFor();
  await eventually(() => verdict(page)).toBe("Valid");
  // Before a publication, the check looks at every file.
  await page.getByLabel("Profile").selectOption("publish");
  await page.locator(".problem", { hasText: "was not checked" }).getByText("venv").waitFor();
  await press(page, "Download");
  expect(await dialogText(page)).toContain("venv/");
  await answer(page, "Cancel");
  await press(page, "Share");
  expect(JSON.parse(unpacked(await linkOf(page))).leftOut).toEqual(["venv"]);
});
