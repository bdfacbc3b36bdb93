// A provider of browser actions, on Playwright. It starts Chromium at the first action, or joins one at --cdp-port.

import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { chromium } from "playwright-core";

const CONTROLS = "a, button, summary, label, input, [role=button], [role=link], [role=tab], [role=menuitem]";

function selectorOf({ selector, test_id: id }) {
  const names = ["data-testid", "data-test-id", "data-test"];
  return selector ?? (id && names.map((name) => `[${name}=${JSON.stringify(id)}]`).join(", "));
}

function textOf(node, name) {
  if (typeof node[name] !== "string" || !node[name].trim()) throw new Error(`${node.action} needs "${name}".`);
  return node[name];
}

/** Matches part of a text, in its own case. */
const containing = (text) => new RegExp(text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));

async function present(locator, name) {
  if ((await locator.count()) === 0) throw new Error(`The page has no ${name}.`);
  return locator.first();
}

const ACTIONS = {
  async "ui.navigate"(page, node) {
    await page.goto(new URL(textOf(node, "url"), page.url()).href, { timeout: node.timeout_ms ?? 10_000 });
    return { url: page.url() };
  },
  async "ui.press"(page, node) {
    const selector = selectorOf(node);
    const text = selector ? undefined : (node.label ?? textOf(node, "text"));
    const matches = selector ? page.locator(selector) : page.locator(CONTROLS, { hasText: containing(text) });
    const control = await present(matches, selector ?? `control with the text "${text}"`);
    const tagName = await control.evaluate((element) => element.tagName);
    await control.click();
    await page.waitForLoadState();
    return { clicked: true, selector, text, tagName };
  },
  async "ui.set_input"(page, node) {
    const [value, selector] = [textOf(node, "value"), selectorOf(node) ?? textOf(node, "selector")];
    const field = await present(page.locator(selector), selector);
    const [tagName, previousValue] = await field.evaluate((element) => [element.tagName, element.value]);
    await field.fill(value);
    if ((await field.inputValue()) !== value) throw new Error(`${selector} did not keep the value.`);
    return { set: true, selector, tagName, previousValue };
  },
  async "ui.key_press"(page, node) {
    await page.keyboard.press(textOf(node, "key"));
    return { key: node.key };
  },
  async "ui.scroll"(page, node) {
    const selector = selectorOf(node) ?? "html";
    const target = await present(page.locator(selector), selector);
    if (node.scroll_into_view) await target.scrollIntoViewIfNeeded();
    else await target.evaluate((element, [x, y]) => element.scrollBy(x, y), [node.delta_x ?? 0, node.delta_y ?? 600]);
    return { scrolled: true };
  },
  async "ui.wait_for"(page, node) {
    const selector = selectorOf(node);
    const text = node.text === undefined && selector ? undefined : containing(textOf(node, "text"));
    // The text counts only inside the target.
    const matches = selector ? page.locator(selector, { hasText: text }) : page.getByText(text);
    const { expected = "present", timeout_ms: timeout = 5000 } = node;
    const counted = expected === "visible" || expected === "hidden" ? matches.filter({ visible: true }) : matches;
    const state = expected === "present" || expected === "visible" ? "attached" : "detached";
    await counted.first().waitFor({ state, timeout: Math.max(timeout, 1) });
    return { matched: true };
  },
  async "ui.screenshot"(page, node, context) {
    const { nodeId } = context;
    const { path = `${nodeId}.png`, label = "UI screenshot", category = "evidence" } = node;
    const file = context.resolveArtifactPath(path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, await page.screenshot({ timeout: 30_000 }));
    const artifact = { path, type: "screenshot", nodeId, label, category, mimeType: "image/png" };
    context.registerArtifact(artifact);
    return { captured: true, path, artifact };
  },
  "app.status": async (page) => ({ url: page.url(), title: await page.title() }),
  async "app.hud"(page, { text = "" }) {
    // A style draws the caption, so that no search for text can find it.
    await page.evaluate((caption) => {
      document.documentElement.dataset.hud = caption;
      const style = document.querySelector("style[data-hud]") ?? document.head.appendChild(document.createElement("style"));
      style.dataset.hud = "";
      style.textContent =
        "html::after { content: attr(data-hud); position: fixed; inset: auto 0 0; padding: 8px;" +
        "color: #fff; background: #000c; font: 16px sans-serif; pointer-events: none }";
    }, text);
    return { shown: true };
  },
};

export function createProvider({ options: { cdpPort, url = new URL("index.html", import.meta.url).href } }) {
  let browser;
  let page;

  async function open() {
    // The engine handles the signals, since the teardowns still need the browser.
    const settings = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
    browser = cdpPort
      ? chromium.connectOverCDP(`http://127.0.0.1:${Number(cdpPort)}`)
      : chromium.launch({ ...settings, executablePath: process.env.CHROME_PATH });
    const pages = cdpPort ? (await browser).contexts()[0].pages() : [await (await browser).newPage()];
    if (pages.length !== 1) throw new Error(`The browser must have one page, and has ${pages.length}.`);
    if (!cdpPort) await pages[0].goto(url);
    pages[0].setDefaultTimeout(10_000);
    return pages[0];
  }

  const handlers = Object.entries(ACTIONS).map(([action, act]) => ({
    action,
    async execute(node, context) {
      page ??= open();
      return { output: await act(await page, node, context) };
    },
  }));
  return {
    runtime: { id: "web", sdkVersion: 1, actions: { adapters: async () => handlers } },
    finalize: async () => (await browser?.catch(() => {}))?.close(),
  };
}
