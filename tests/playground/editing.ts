import { expect, test } from "vitest";
import { eventually, lines, underlined } from "../codemirror/editor.js";
import {
  answer,
  downloaded,
  enterPath,
  fullTest,
  MANIFEST,
  MODEL,
  newProfile,
  press,
  retype,
  SOUND,
  shownPath,
  stopClock,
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
  await page.locator(".cm-diagnosticAction").first().click();
  await eventually(() => underlined(page)).toEqual(["😀"]);
  await eventually(() => places(page)).toHaveLength(1);
  await page.locator(".problem .jump").click();
  await page.keyboard.insertText("smile");
  await eventually(() => verdict(page)).toBe("Valid");
  await eventually(() => underlined(page)).toEqual([]);
  expect(`${(await downloaded(page))["demo/agents/agent.yaml"]}`).toBe(`${agent}# 😀\r\nsubagents: [smile, reviewer]`);
});

fullTest("renaming an agent shows the other file's error, whose fix works while that file is closed", async () => {
  const page = await visit();
  await treeItem(page, "agents/reviewer.yaml").click();
  await page.keyboard.press("End");
  await page.keyboard.insertText("s");
  await eventually(() => places(page)).toEqual(["agents/agent.yaml:8:25"]);
  expect(await treeItem(page, "agents/agent.yaml").getAttribute("aria-label")).toBe("agent.yaml, 1 problem");

  await page.getByRole("button", { name: /^Fix/ }).click();
  await eventually(() => verdict(page)).toBe("Valid");
  await eventually(() => lines(page)).toContain("subagents: [researcher, reviewers]");
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(() => underlined(page)).toEqual(["reviewer"]);
});

fullTest("a skill's name is completed", async () => {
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
  await page.getByRole("button", { name: "New file" }).press("Enter");
  for (const refused of ["../outside.md", "agents", "package.json/inner", "Package.json"]) {
    await enterPath(page, refused);
    expect(await page.locator("dialog .error").textContent()).not.toBe("");
  }
  await enterPath(page, "notes/a.md");
  await eventually(() => shownPath(page)).toBe("notes/a.md");
  await page.keyboard.type("kept");

  await treeItem(page, "notes/a.md").press("ArrowLeft");
  await page.keyboard.press("F2");
  await enterPath(page, "docs");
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
    if (name !== "support-0.13") continue;
    // Its description promises that.
    await page.getByLabel("Edition").selectOption("latest");
    await eventually(() => verdict(page)).toBe("Valid: 1 warning");
  }
});

test("a fix in a closed file is shown and can be undone, and a double click applies only one", async () => {
  const other = `name: other\nai:\n  model: anthropic/claude-sonnet-4-6\n  thinking_level: hihg\nsubagents: [agnet]\n`;
  const page = await visitWith({ ...SOUND, "agents/other.yaml": other });
  await eventually(() => places(page)).toHaveLength(2);
  // In one step, since the list may be drawn anew at any moment.
  const { x, y } = await page.evaluate(() => document.querySelector(".fix").getBoundingClientRect().toJSON());
  await page.mouse.click(x + 5, y + 5);
  await eventually(() => places(page)).toHaveLength(1);
  // The second click of a slow pair, when the next problem's button has come under the mouse.
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect((await lines(page)).join("\n")).toBe(other.replace("hihg", "high"));
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(() => underlined(page)).toEqual(["hihg", "agnet"]);

  await page.locator(".cm-lintRange").last().hover();
  await page.locator(".cm-diagnosticAction").first().click();
  await eventually(() => lines(page)).toContain("subagents: [agent]");
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(() => lines(page)).toContain("subagents: [agnet]");
});

fullTest("of fixes that differ in meaning, the user picks one, in the list or in the tooltip", async () => {
  const manifest = '{"name": "demo", "pi": {"agents": ["agents/*.yaml"]}}';
  const page = await visitWith({
    "package.json": manifest,
    "agents/agent.yaml": "name: agent\nfrom: base\nsystem_instructions: {content: Be kind.}\n",
    "agents/base.yaml":
      "name: base\ndescription: Answers.\nmodel: {name: openai/gpt-5, thinking_level: low, temperature: 0.2}\n" +
      "tools: [read]\nsystem_instructions: {content: Never promise a refund.}\n",
  });
  await page.locator(".problem .jump", { hasText: "edition.ambiguous" }).click();
  await eventually(() => underlined(page)).toEqual(["system_instructions"]);
  await page.keyboard.press("ControlOrMeta+.");
  await press(page.locator("#problems"), "Pin edition 0.27");
  await eventually(() => lines(page)).toContainEqual(expect.stringContaining('"edition": "0.27"'));
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(() => lines(page)).toContain(manifest);

  await treeItem(page, "agents/agent.yaml").click();
  await page.locator(".cm-lintRange").hover();
  await page.locator(".cm-diagnosticAction", { hasText: "Pin edition 0.13" }).click();
  await eventually(() => lines(page)).toContainEqual(expect.stringContaining('"edition": "0.13"'));
});

test("agents in a dependency that is not installed leave the recipe valid, with nothing resolved", async () => {
  const page = await visitWith({ ...SOUND, "pnpm-lock.yaml": 'lockfileVersion: "9.0"\n' });
  await page.locator("#resolved dl").waitFor();
  const pi = { agents: ["agents", "node_modules/team/agents"] };
  await retype(page, "package.json", JSON.stringify({ name: "demo", pi, dependencies: { team: "1.0.0" } }));
  await eventually(() => page.locator("#resolved").textContent()).toMatch(/^some agents lie in a dependency/);
  expect(await verdict(page)).toMatch(/^Valid: \d warning/);
  expect(await page.locator("#problems").textContent()).toContain("agent.agent_unverified");
});

test("Enter starts a line after a finished name, and an indented one with its keys after a key", async () => {
  const page = await visitWith({ ...SOUND, "agents/a.yaml": "name: a\n" });
  await treeItem(page, "agents/a.yaml").click();
  await typeAtEnd(page, "from: ");
  await page.keyboard.type("agen");
  await page.getByRole("option", { name: "agent", exact: true }).and(page.locator("li")).waitFor();
  await page.keyboard.type("t");
  await page.locator(".cm-tooltip-autocomplete").waitFor({ state: "detached" });
  await page.keyboard.press("Enter");
  await page.keyboard.type("ai:");
  await page.keyboard.press("Enter");
  await page.getByRole("option", { name: "thinking_level" }).click();
  expect(await lines(page)).toEqual(["name: a", "from: agent", "ai:", "  thinking_level: "]);

  await page.keyboard.insertText("low\nsystem_instructions:\n  content: |\n    Steps:");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("one");
  expect((await lines(page)).at(-1)).toBe("    one");
});

test("the final prompt has the lines that the model gets", async () => {
  const prompt = `Always answer in the language that the question was asked in, whatever it is.\nNever guess.`;
  const page = await visitWith({ ...SOUND, "SYSTEM.md": prompt });
  expect(await page.locator(".part p").first().innerText()).toBe(prompt);
});

fullTest("Escape closes a description, and a file keeps its scroll position", async () => {
  const page = await visitWith({ ...SOUND, "notes.md": Array.from({ length: 400 }, (_, n) => `line ${n}`).join("\n") });
  await treeItem(page, "agents/agent.yaml").click();
  // CodeMirror drops a description that is on its way when the first check's underlines arrive.
  await eventually(async () => {
    if ((await page.locator(".cm-recipe-hover").count()) > 0) return true;
    await page.keyboard.press("F1");
    return page
      .locator(".cm-recipe-hover")
      .waitFor({ timeout: 2000 })
      .then(
        () => true,
        () => false,
      );
  }).toBe(true);
  await page.keyboard.press("Escape");
  await page.locator(".cm-recipe-hover").waitFor({ state: "detached" });

  await treeItem(page, "notes.md").click();
  await page.locator(".cm-scroller").hover();
  await page.mouse.wheel(0, 4000);
  const scrolled = () => page.locator(".cm-scroller").evaluate((scroller) => Math.round(scroller.scrollTop / 1000));
  await eventually(scrolled).toBe(4);
  await eventually(() => lines(page)).toContain("line 195");
  await treeItem(page, "package.json").click();
  await eventually(scrolled).toBe(0);
  await treeItem(page, "notes.md").click();
  await eventually(scrolled).toBe(4);
});

fullTest("long names are told apart in the drawing, and the dimmed pane scrolls", async () => {
  const names = ["europe", "asia"].map((region) => `customer-support-escalation-${region}-billing-specialist`);
  const agents = names.map((name) => [`agents/${name}.yaml`, `name: ${name}\nfrom: agent\n`]);
  const page = await visitWith({ ...SOUND, ...Object.fromEntries(agents), "SYSTEM.md": "A line.\n".repeat(200) });
  await eventually(async () => (await page.locator(".diagram .agent text").allTextContents()).join("")).toBe(
    `agent${names[1]}${names[0]}`,
  );
  await typeAtEnd(page, "tols: [");
  await page.locator("#unresolved").waitFor();
  await page.locator(".scroller").hover();
  await page.mouse.wheel(0, 300);
  await eventually(() => page.locator(".scroller").evaluate((pane) => pane.scrollTop)).toBeGreaterThan(0);
});

test("Enter after an item that is typed in full starts the next, though the list of names is open", async () => {
  const page = await visitWith(SOUND);
  await typeAtEnd(page, "tools:");
  for (const tool of ["read", "write"]) {
    await page.keyboard.press("Enter");
    if (tool === "read") await page.locator(".cm-tooltip-autocomplete").waitFor();
    await page.keyboard.type(`- ${tool}`);
    if (tool !== "read") continue;
    await page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]").waitFor();
    // CodeMirror lets no key accept an item in the list's first 75 ms.
    await page.waitForTimeout(100);
  }
  expect((await lines(page)).slice(-3)).toEqual(["tools:", "  - read", "  - write"]);
});

test("Enter twice on Fix is one fix, and twice on a problem changes nothing", async () => {
  const agent = `name: agent\n${MODEL}  thinking_level: hihg # kept`;
  const page = await visitWith({ ...SOUND, "agents/agent.yaml": agent });
  await stopClock(page);
  for (const [button, expected] of [
    [".jump", agent],
    [".fix", agent.replace("hihg", "high")],
  ]) {
    await page.locator(button).press("Enter");
    await page.keyboard.press("Enter");
    expect((await lines(page)).join("\n")).toBe(expected);
  }
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  expect(await lines(page)).toHaveLength(5);
});

test("a selected problem has the buttons of its tooltip, and Undo takes back the file that one created", async () => {
  const page = await visitWith({
    "package.json": '{"name": "demo", "pi": {}, "dependencies": {"kit": "1.0.0"}}',
    "agents/agent.yaml": `name: agent\n${MODEL}skills: [cite]\n`,
  });
  await page.locator(".jump", { hasText: "no skill is named" }).click();
  const offers = page.locator(".offers button");
  await eventually(() => offers.allTextContents()).toEqual(
    [/^Create/, /^Silence/].map((it) => expect.stringMatching(it)),
  );
  await offers.first().click();
  await eventually(() => shownPath(page)).toBe("skills/cite/SKILL.md");
  await page.getByText("no skill is named").waitFor({ state: "detached" });
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(() => treePaths(page)).toEqual(["agents", "agents/agent.yaml", "package.json"]);
  expect(await shownPath(page)).toBe("agents/agent.yaml");

  // What was typed in it could be redone until now, so the page asks.
  await page.getByRole("button", { name: /^Create/ }).click();
  await eventually(() => shownPath(page)).toBe("skills/cite/SKILL.md");
  await typeAtEnd(page, "Mine.");
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+z");
  await answer(page, "Cancel");
  expect(await treePaths(page)).toContain("skills/cite/SKILL.md");
});

test("a file that is moved keeps its caret and its history, on show or not", async () => {
  const page = await visitWith({ ...SOUND, "notes/a.md": "a", "notes/b.md": "b" });
  for (const name of ["a", "b"]) {
    await treeItem(page, `notes/${name}.md`).click();
    await typeAtEnd(page, "1");
  }
  await treeItem(page, "notes").press("F2");
  await enterPath(page, "docs");
  for (const name of ["b", "a"]) {
    await treeItem(page, `docs/${name}.md`).click();
    await page.keyboard.press("Delete");
    expect(await lines(page)).toEqual([`${name}1`]);
    await page.keyboard.press("ControlOrMeta+z");
    expect(await lines(page)).toEqual([name]);
  }
  expect(Object.keys(await downloaded(page)).filter((path) => path.includes("notes"))).toEqual([]);
});
