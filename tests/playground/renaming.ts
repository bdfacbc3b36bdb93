import { expect, test } from "vitest";
import { eventually, lines } from "../codemirror/editor.js";
import {
  downloaded,
  fullTest,
  MODEL,
  retype,
  SOUND,
  shownPath,
  stopClock,
  treeItem,
  typeAtEnd,
  untilSaved,
  verdict,
  visit,
  visitWith,
} from "./site.js";

async function visitOnReference() {
  const page = await visitWith({
    ...SOUND,
    "agents/agent.yaml": `name: agent\n${MODEL}subagents:\n  - helper`,
    "agents/helper.yaml": `name: helper\n${MODEL}`,
  });
  await page.locator(".cm-content").press("ControlOrMeta+End");
  return page;
}

async function renameTo(page, name) {
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill(name);
  await page.keyboard.press("Enter");
}

test("references are listed, and lead to their files", async () => {
  const page = await visitOnReference();
  await page.keyboard.press("Shift+F12");
  const links = page.locator(".cm-recipe-references button");
  await eventually(() => links.allTextContents()).toEqual(["agents/agent.yaml:5", "agents/helper.yaml:1 (definition)"]);
  await links.last().press("Enter");
  await eventually(() => lines(page)).toContain("name: helper");
});

test("a clash is refused, and a free name moves the file that is open", async () => {
  const page = await visitOnReference();
  await renameTo(page, "agent");
  await page.getByText("clashes").waitFor();
  expect(await page.getByLabel("New name").inputValue()).toBe("agent");
  await page.keyboard.press("Escape");
  expect(await lines(page)).toContain("  - helper");
  await page.keyboard.press("F12");
  await eventually(() => lines(page)).toContain("name: helper");
  await renameTo(page, "aide");
  await treeItem(page, "agents/aide.yaml").waitFor();
  await eventually(() => lines(page)).toContain("name: aide");
  expect(await treeItem(page, "agents/helper.yaml").count()).toBe(0);
});

fullTest("a missing agent is created, listed and opened", async () => {
  const page = await visitWith({ ...SOUND, "agents/agent.yaml": `name: agent\n${MODEL}subagents: [critic]\n` });
  await page.locator(".cm-lintRange").hover();
  await page.locator(".cm-recipe-offer").click();
  await treeItem(page, "agents/critic.yaml").waitFor();
  await eventually(() => lines(page)).toContain("name: critic");
});

test("Undo and Redo take a whole rename along, from any of its files, and the pane follows", async () => {
  const page = await visitOnReference();
  const before = await downloaded(page);
  await page.locator("#agent").selectOption("helper");
  await page.locator(".cm-content").focus();
  await renameTo(page, "aide");
  await eventually(() => page.locator("#agent").inputValue()).toBe("aide");
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(() => page.locator("#agent").inputValue()).toBe("helper");
  expect(await downloaded(page)).toEqual(before);

  await page.locator(".cm-content").press("ControlOrMeta+Shift+Z");
  await treeItem(page, "agents/aide.yaml").click();
  await page.keyboard.press("End");
  await renameTo(page, "scout");
  await eventually(() => shownPath(page)).toBe("agents/scout.yaml");
  await typeAtEnd(page, "# later");
  await treeItem(page, "agents/agent.yaml").click();
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+z");
  expect(await downloaded(page)).toEqual({
    ...before,
    "demo/agents/helper.yaml": Buffer.from(`name: helper\n${MODEL}# later`),
  });
});

test("a rename whose line has been edited in another file is not undone by half", async () => {
  const page = await visitOnReference();
  await renameTo(page, "aide");
  await retype(page, "agents/aide.yaml", `name: "aide"\n${MODEL}`);
  await treeItem(page, "agents/agent.yaml").click();
  await page.keyboard.press("ControlOrMeta+z");
  await page.getByText("agents/aide.yaml has changed since").waitFor();
  expect(await lines(page)).toContain("  - aide");
  await eventually(() => verdict(page)).toBe("Valid");
});

test("the box for a name is gone after a visit to another file", async () => {
  const page = await visitOnReference();
  await page.keyboard.press("F2");
  await page.getByLabel("New name").waitFor();
  await treeItem(page, "package.json").click();
  await treeItem(page, "agents/agent.yaml").click();
  expect(await page.getByLabel("New name").count()).toBe(0);
  await renameTo(page, "aide");
  await treeItem(page, "agents/aide.yaml").waitFor();
});

test("a rename whose line another tab has edited is not undone by half", async () => {
  const page = await visitOnReference();
  await renameTo(page, "aide");
  await treeItem(page, "agents/aide.yaml").waitFor();
  await untilSaved(page);
  await typeAtEnd(await visit("", page.context()), " # other tab");
  await eventually(() => lines(page)).toContain("  - aide # other tab");
  await page.locator(".cm-content").press("ControlOrMeta+z");
  expect(await lines(page)).toContain("  - aide # other tab");
});

fullTest("Undo takes back a whole rename, and not what another tab has typed since", async () => {
  const page = await visitOnReference();
  await renameTo(page, "aide");
  await treeItem(page, "agents/aide.yaml").waitFor();
  await untilSaved(page);
  await typeAtEnd(await visit("", page.context()), "\n# other tab");
  await eventually(() => lines(page)).toContain("# other tab");
  await page.keyboard.press("ControlOrMeta+z");
  await treeItem(page, "agents/helper.yaml").waitFor();
  expect((await lines(page)).slice(-2)).toEqual(["  - helper", "# other tab"]);
});

test("what is typed straight after a rename is undone first, and then the whole rename", async () => {
  const page = await visitOnReference();
  const before = await downloaded(page);
  // The history joins changes that follow within half a second.
  await stopClock(page);
  await page.locator(".cm-content").focus();
  await renameTo(page, "aide");
  await treeItem(page, "agents/aide.yaml").waitFor();
  // A second Enter is no typing.
  await page.keyboard.press("Enter");
  expect((await lines(page)).at(-1)).toBe("  - aide");
  await page.keyboard.type("x");
  await page.keyboard.press("ControlOrMeta+z");
  expect(await lines(page)).toContain("  - aide");
  await page.keyboard.press("ControlOrMeta+z");
  expect(await downloaded(page)).toEqual(before);
});
