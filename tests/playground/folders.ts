// An opened folder: all of it is kept, and it is checked as the command line checks it.

import { execFile, execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI } from "../../scripts/setup/cli.js";
import { eventually, lines } from "../codemirror/editor.js";
import { folderWith } from "../support.js";
import {
  addFile,
  answer,
  dialogText,
  downloaded,
  downloadedZip,
  fullTest,
  MODEL,
  pickFolder,
  press,
  retype,
  SOUND,
  STORAGE,
  treeItem,
  treePaths,
  typeAtEnd,
  untilSaved,
  verdict,
  visit,
  visitFolder,
  visitWith,
} from "./site.js";

const IMAGE = Buffer.from([0x89, 0x50, 0xff, 0x00]);

const shown = (page) =>
  page
    .locator(".problem")
    .evaluateAll((problems) =>
      problems.map((problem) => [
        problem.querySelector(".severity").ariaLabel,
        ...["code", ".place", ".message", ".help"].map((part) => problem.querySelector(part)?.textContent ?? null),
      ]),
    );

async function onCommandLine(...args) {
  const output = await new Promise((resolve) =>
    execFile(process.execPath, [CLI, "--json", ...args], (_exit, stdout) => resolve(stdout)),
  );
  return JSON.parse(output).diagnostics.map(({ severity, code, path, span, message, help }) => [
    severity,
    code,
    span ? `${path}:${span.line}:${span.column}` : path,
    message,
    help ?? null,
  ]);
}

test("an opened folder has the command line's diagnostics, in each edition and profile", async () => {
  const root = folderWith({
    "package.json":
      '{"name": "demo", "pi": {"extensions": ["ext/*.ts"], "skils": []}, "dependencies": {"left-pad": "1"}}',
    "agents/agent.yaml": `\ufeffname: agent\r\n${MODEL}subagents: [😀, nobody]\r\nskills: [cite]\n`,
    "agents/latin1.yaml": Buffer.from("name: caf\xe9\n", "latin1"),
    "agents/torn.yaml": "name: [torn\n",
    "ext/a.ts": 'import "../lib/b.ts";\nexport default () => {};\n',
    "lib/b.ts": 'import "./gone.ts";\n',
    "skills/cite/SKILL.md": "no front matter\n",
  });
  const page = await visit();
  await pickFolder(page, root);
  for (const [edition, profile] of [
    ["auto", "local"],
    ["latest", "publish"],
    ["0.13", "ci"],
  ]) {
    const expected = await onCommandLine(root, "--edition", edition, "--profile", profile);
    expect(expected.length).toBeGreaterThan(4);
    await page.getByLabel("Edition").selectOption(edition);
    await page.getByLabel("Profile").selectOption(profile);
    await eventually(() => shown(page)).toEqual(expected);
  }
});

fullTest("a file that comes into use is checked, also after a reload", async () => {
  const manifest = (agents) => JSON.stringify({ name: "demo", pi: { agents, extensions: ["ext/a.ts"] } });
  const { page, root } = await visitFolder({
    ...SOUND,
    "package.json": manifest(["agents"]),
    "ext/a.ts": "export default () => {};\n",
    "lib/b.mts": 'import "./c.mts";\n',
    "lib/c.mts": 'import "./gone.mts";\n',
    "spare/extra.yaml": `name: extra\n${MODEL}tols: []\n`,
  });
  for (const [path, text, faulty] of [
    ["ext/a.ts", 'import "../lib/b.mts";\nexport default () => {};\n', "lib/c.mts:1"],
    ["package.json", manifest(["agents", "spare/extra.yaml"]), "spare/extra.yaml:4"],
  ]) {
    await retype(page, path, text);
    writeFileSync(join(root, path), text);
    const expected = await onCommandLine(root);
    expect(expected.join()).toContain(faulty);
    await eventually(() => shown(page)).toEqual(expected);
    await untilSaved(page);
    await page.reload();
    await eventually(() => shown(page)).toEqual(expected);
  }
});

test("after an edit, a move and a reload, the download has every file, with the disk's copy gone", async () => {
  const kept = { ".env": "TOKEN=hunter2", "bin/run": "#!/bin/sh\n", "odd\\": "x", empty: "" };
  const { page, root } = await visitFolder(
    {
      ...SOUND,
      ...kept,
      "logo.png": IMAGE,
      "node_modules/a/a.js": "",
      ".git/HEAD": "",
    },
    [".env"],
  );
  rmSync(root, { recursive: true });
  await typeAtEnd(page, "# edited");
  await treeItem(page, "logo.png").click();
  await page.getByText("not UTF-8 text").waitFor();
  await press(page, "Rename");
  await page.getByLabel("Path").fill("art/logo.png");
  await answer(page, "Rename");
  await treeItem(page, "art/logo.png").waitFor();
  await untilSaved(page);
  await page.reload();
  await eventually(() => lines(page)).toContain("# edited");
  const expected = { ...SOUND, ...kept, "art/logo.png": IMAGE };
  expected["agents/agent.yaml"] += "# edited";
  expect(await downloaded(page)).toEqual(
    Object.fromEntries(Object.entries(expected).map(([path, bytes]) => [`demo/${path}`, Buffer.from(bytes)])),
  );
});

test("a file of credentials is not copied into the browser unless it is ticked", async () => {
  const secret = {
    ".env": "TOKEN=hunter2",
    "deploy/prod.env": "KEY=hunter2",
    ".pi/mcp.local.json": '{"a": "hunter2"}',
  };
  const { page } = await visitFolder({ ...SOUND, ...secret, ".env.example": "TOKEN=yours" }, []);
  const stored = await page.evaluate(async (name) => {
    const settled = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await settled(indexedDB.open(name));
    const read = (store) => settled(database.transaction(store).objectStore(store).getAll());
    const texts = (await read("originals")).map((bytes) => new TextDecoder().decode(bytes));
    return JSON.stringify([texts, await read("draft")]);
  }, STORAGE);
  expect([stored.includes("TOKEN=yours"), stored.includes("hunter2")]).toEqual([true, false]);
  await eventually(() => verdict(page)).toMatch(/^Not fully checked: .*1 file without text$/);
  const files = await downloaded(page, async () => {
    await press(page, "Download");
    expect(await dialogText(page)).toContain("deploy/prod.env");
    await answer(page, "Download");
  });
  expect(Object.values(files).join()).not.toContain("hunter2");
});

test("a file with a Latin-1 byte is checked as hosts read it, cannot be edited, and is downloaded as it was", async () => {
  const agent = Buffer.from(`${SOUND["agents/agent.yaml"]}# café\ntols: []\n`, "latin1");
  const page = await visit();
  await pickFolder(page, folderWith({ ...SOUND, "agents/agent.yaml": agent, "notes.md": "\ufffd" }));
  await page.getByText("agent.key_unknown").first().waitFor();
  expect(await lines(page)).toContain("# caf\ufffd");
  await page.getByText("so it is read-only").waitFor();
  await typeAtEnd(page, "ai:");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Backspace");
  // This one is UTF-8.
  await treeItem(page, "notes.md").click();
  await typeAtEnd(page, " is a character");
  const files = await downloaded(page);
  expect(files["demo/agents/agent.yaml"]).toEqual(agent);
  expect(`${files["demo/notes.md"]}`).toBe("\ufffd is a character");
});

test("unzip gives the same names, and scripts that run", async () => {
  const page = await visitWith({ ...SOUND, "заметки/café 😀.md": "kept", "run.sh": "#!/bin/sh\n" });
  const root = folderWith({ "demo.zip": await downloadedZip(page) });
  execFileSync("unzip", ["-q", "demo.zip"], { cwd: root, env: { ...process.env, LC_ALL: "C.UTF-8" } });
  expect(readFileSync(join(root, "demo/заметки/café 😀.md"), "utf8")).toBe("kept");
  expect(["run.sh", "package.json"].map((name) => statSync(join(root, "demo", name)).mode & 0o700)).toEqual([
    0o700, 0o600,
  ]);
});

test("a folder that is no recipe, or that does not fit, says so before anything is replaced", async () => {
  const page = await visit();
  const before = await treePaths(page);
  const large = folderWith({ ...SOUND, "weights.bin": "" });
  truncateSync(join(large, "weights.bin"), 300 << 20);
  for (const [root, cause] of [
    [folderWith({ "holiday.png": IMAGE }), "It has no package.json"],
    [folderWith({ "package.json": '{"name": "site"}' }), "does not describe a recipe"],
    [large, "weights.bin"],
  ]) {
    await pickFolder(page, root);
    expect(await dialogText(page)).toContain(cause);
    await answer(page, "Cancel");
    await page.locator("dialog").waitFor({ state: "detached" });
    expect(await treePaths(page)).toEqual(before);
  }
});

test("an empty folder, and a link that the browser leaves out, get a word", async () => {
  const page = await visit();
  // What Chromium sends for a folder with no files, which Playwright cannot pick.
  await page.locator("#folder").dispatchEvent("cancel");
  await page.getByText("it has no files in it").waitFor();
  await pickFolder(
    page,
    folderWith({ ...SOUND, "prompt.md": "Hi.", "SYSTEM.md": (at) => symlinkSync("prompt.md", at) }),
  );
  await page.getByText("No SYSTEM.md came with it").waitFor();
});

fullTest(
  "a folder starts with its own edition and its large folders closed, and a new file is scrolled to",
  async () => {
    const many = (count, folder) =>
      Object.fromEntries(Array.from({ length: count }, (_, n) => [`${folder}/${n}.py`, ""]));
    const page = await visit();
    await page.getByLabel("Edition").selectOption("0.13");
    await pickFolder(page, folderWith({ ...SOUND, ...many(250, ".venv/lib"), ...many(60, "scripts") }));
    await treeItem(page, ".venv").waitFor();
    await eventually(() => verdict(page)).toBe("Valid");
    expect(await page.getByLabel("Edition").inputValue()).toBe("auto");
    expect((await treePaths(page)).slice(0, 2)).toEqual([".venv", "agents"]);
    await addFile(page, "zebra.md");
    const { y, height } = await treeItem(page, "zebra.md").boundingBox();
    expect(y + height).toBeLessThanOrEqual(page.viewportSize().height);
  },
);

test("a renamed skill takes its unread files along", async () => {
  const { page } = await visitFolder({
    ...SOUND,
    "agents/agent.yaml": `name: agent\n${MODEL}skills:\n  - cite`,
    "skills/cite/SKILL.md": "---\nname: cite\ndescription: Cites.\n---\n",
    "skills/cite/logo.png": IMAGE,
  });
  await page.locator(".cm-content").press("ControlOrMeta+End");
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("quote");
  await page.keyboard.press("Enter");
  await treeItem(page, "skills/quote/logo.png").waitFor();
  expect(await lines(page)).toContain("  - quote");
  expect((await downloaded(page))["demo/skills/quote/logo.png"]).toEqual(IMAGE);
});
