import { expect, test } from "vitest";
import { eventually, lines } from "../codemirror/editor.js";
import { MODEL, SOUND, treeItem, visitWith } from "./site.js";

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
  await page.keyboard.press("Escape");
  expect(await lines(page)).toContain("  - helper");
  await page.keyboard.press("F12");
  await eventually(() => lines(page)).toContain("name: helper");
  await renameTo(page, "aide");
  await treeItem(page, "agents/aide.yaml").waitFor();
  await eventually(() => lines(page)).toContain("name: aide");
  expect(await treeItem(page, "agents/helper.yaml").count()).toBe(0);
});

test("a missing agent is created, listed and opened", async () => {
  const page = await visitWith({ ...SOUND, "agents/agent.yaml": `name: agent\n${MODEL}subagents: [critic]\n` });
  await page.locator(".cm-lintRange").hover();
  await page.locator(".cm-recipe-offer").click();
  await treeItem(page, "agents/critic.yaml").waitFor();
  await eventually(() => lines(page)).toContain("name: critic");
});
