import { execFile } from "node:child_process";
import { expect, test } from "vitest";
import { CLI } from "../../scripts/setup/cli.js";
import { eventually, lines, underlined } from "../codemirror/editor.js";
import { folderWith } from "../support.js";
import {
  answer,
  downloaded,
  MANIFEST,
  MODEL,
  newProfile,
  pickFolder,
  press,
  SOUND,
  treeItem,
  treePaths,
  typeAtEnd,
  verdict,
  visit,
  visitWith,
} from "./site.js";

const places = (page) => page.locator(".problem .place").allTextContents();

test("a typed mistake is underlined after an emoji and with CRLF, and its fix clears it", async () => {
  const agent = `name: agent\n${MODEL}`.replaceAll("\n", "\r\n");
  const page = await visitWith({
    ...SOUND,
    "agents/agent.yaml": agent,
    "agents/reviewer.yaml": `name: reviewer\n${MODEL}`,
    "agents/smile.yaml": `name: smile\n${MODEL}`,
  });
  await typeAtEnd(page, "# 😀");
  await page.keyboard.press("Enter");
  await page.keyboard.type("subagents: [😀, reveiwer]");
  await eventually(() => underlined(page)).toEqual(["😀", "reveiwer"]);
  await eventually(() => places(page)).toEqual(["agents/agent.yaml:5:13", "agents/agent.yaml:5:16"]);

  await page.locator(".cm-lintRange").last().hover();
  await page.locator(".cm-diagnosticAction").click();
  await eventually(() => underlined(page)).toEqual(["😀"]);
  await eventually(() => places(page)).toHaveLength(1);
  await page.locator(".problem .jump").click();
  await page.keyboard.insertText("smile");
  await eventually(() => verdict(page)).toBe("Valid");
  await eventually(() => underlined(page)).toEqual([]);
  expect(`${(await downloaded(page))["demo/agents/agent.yaml"]}`).toBe(`${agent}# 😀\r\nsubagents: [smile, reviewer]`);
});

test("renaming an agent shows the other file's error, whose fix works while that file is closed", async () => {
  const page = await visit();
  await treeItem(page, "agents/reviewer.yaml").click();
  await page.keyboard.press("End");
  await page.keyboard.insertText("s");
  await eventually(() => places(page)).toEqual(["agents/agent.yaml:8:25"]);
  expect(await treeItem(page, "agents/agent.yaml").getAttribute("aria-label")).toBe("agent.yaml, 1 problem");

  await page.getByRole("button", { name: /^Fix/ }).click();
  await eventually(() => verdict(page)).toBe("Valid");
  await treeItem(page, "agents/agent.yaml").click();
  await eventually(() => lines(page)).toContain("subagents: [researcher, reviewers]");
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(() => underlined(page)).toEqual(["reviewer"]);
});

test("a skill's name is completed", async () => {
  const skill = "---\nname: cite-sources\ndescription: Cites.\n---\n";
  const page = await visitWith({ ...SOUND, "skills/cite-sources/SKILL.md": skill });
  await typeAtEnd(page, "skills: ");
  await page.keyboard.type("[ci");
  await page.getByRole("option", { name: "cite-sources" }).click();
  await eventually(() => lines(page)).toContain("skills: [cite-sources]");
});

test("the resolved agent says where each part came from, and the drawing how agents relate", async () => {
  const page = await visit();
  await page.locator(".diagram .agent", { hasText: "reviewer" }).click();
  await eventually(() => page.locator(".part .link").allTextContents()).toEqual(
    ["SYSTEM.md:", "researcher.yaml:", "reviewer.yaml:"].map((name) => expect.stringContaining(name)),
  );
  expect(await page.locator(".arc").allTextContents()).toEqual([
    "agent delegates to researcher",
    "agent delegates to reviewer",
    "reviewer inherits from researcher",
  ]);
  await page.locator("dl > div", { hasText: "Thinking" }).getByRole("button").click();
  await eventually(() => page.locator(".cm-activeLine").textContent()).toBe("  thinking_level: low");
});

test("markup in names and text stays text", async () => {
  const markup = "<img src=x onerror=document.title='run'>";
  const agent = `name: agent\ndescription: ${markup}\n${MODEL}system_instructions:\n  content: ${markup}\n`;
  const page = await visitWith({ "package.json": MANIFEST, [`agents/${markup}.yaml`]: agent });
  const expectOnlyText = async (selector) => {
    await eventually(() => page.locator(selector).first().textContent()).toContain("<img src=x");
    expect(await page.locator("img:not(h1 img, .cm-widgetBuffer)").count()).toBe(0);
  };
  for (const selector of ["#tree", "#editor-title", ".description", ".part p", ".part .link"])
    await expectOnlyText(selector);
  await typeAtEnd(page, `subagents: [${markup}]`);
  await expectOnlyText(".problem .message");
  await page.locator(".cm-lintRange").hover();
  await expectOnlyText(".cm-tooltip-lint");
  await press(page, "Delete");
  await expectOnlyText("dialog");
  expect(await page.title()).toBe("recipe-check playground");
});

test("files are added, renamed and deleted by keyboard", async () => {
  const page = await visitWith(SOUND);
  const enterPath = async (path) => {
    await page.getByLabel("Path").fill(path);
    await page.keyboard.press("Enter");
  };
  await page.getByRole("button", { name: "New file" }).press("Enter");
  for (const refused of ["../outside.md", "agents", "package.json/inner"]) {
    await enterPath(refused);
    expect(await page.locator("dialog input:invalid").count()).toBe(1);
  }
  await enterPath("notes/a.md");
  await eventually(() => page.locator("#editor-title").textContent()).toBe("notes/a.md");
  await page.keyboard.type("kept");

  await treeItem(page, "notes/a.md").press("ArrowLeft");
  await page.keyboard.press("F2");
  await enterPath("docs");
  await eventually(() => treePaths(page)).toEqual(["agents", "agents/agent.yaml", "docs", "docs/a.md", "package.json"]);
  expect(await lines(page)).toEqual(["kept"]);

  await page.keyboard.press("End");
  await page.keyboard.press("Delete");
  await answer(page, "Delete");
  await eventually(() => verdict(page)).toBe("Invalid: 1 error");
  expect(await treePaths(page)).not.toContain("package.json");
});

test("a narrow window shows one pane, and a problem brings back the editor", async () => {
  const profile = await newProfile({ viewport: { width: 360, height: 700 } });
  const page = await visitWith({ ...SOUND, "agents/other.yaml": "name: other\nfrom: nobody\n" }, profile);
  await press(page, "Files");
  expect(await page.locator("#editor").isVisible()).toBe(false);
  await page.locator(".problem .jump").click();
  await eventually(() => underlined(page)).toEqual(["nobody"]);
  expect(await page.locator("#editor").isVisible()).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("each example opens, and only the broken one has problems", async () => {
  const page = await visit();
  for (const [name, expected] of [
    ["broken", /^Invalid/],
    ["support-0.13", /^Valid$/],
    ["research-brief", /^Valid$/],
  ]) {
    await press(page, "Examples");
    await page.getByRole("button", { name }).click();
    await eventually(() => page.locator("#edition-reason").textContent()).toContain(
      name.match(/0\.13/)?.[0] ?? "latest",
    );
    await eventually(() => verdict(page)).toMatch(expected);
  }
});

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
  const shown = () =>
    page
      .locator(".problem")
      .evaluateAll((problems) =>
        problems.map((problem) => [
          problem.querySelector(".severity").ariaLabel,
          ...["code", ".place", ".message", ".help"].map((part) => problem.querySelector(part)?.textContent ?? null),
        ]),
      );
  for (const [edition, profile] of [
    ["auto", "local"],
    ["latest", "publish"],
    ["0.13", "ci"],
  ]) {
    const args = [CLI, root, "--json", "--edition", edition, "--profile", profile];
    const output = await new Promise((resolve) => execFile(process.execPath, args, (_exit, stdout) => resolve(stdout)));
    const expected = JSON.parse(output).diagnostics.map(({ severity, code, path, span, message, help }) => [
      severity,
      code,
      span ? `${path}:${span.line}:${span.column}` : path,
      message,
      help ?? null,
    ]);
    expect(expected.length).toBeGreaterThan(4);
    await page.getByLabel("Edition").selectOption(edition);
    await page.getByLabel("Profile").selectOption(profile);
    await eventually(shown).toEqual(expected);
  }
});
