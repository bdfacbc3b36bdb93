// Random edits, dialogs and reloads in two tabs. Each edit types a word of its own. What is stored must always open,
// and a word may go only with a dialog or a button that said so.

import fc from "fast-check";
import { test } from "vitest";
import { deserialize } from "../../apps/playground/recipe/format.js";
import { sampleSize } from "../../scripts/setup/sample.js";
import { eventually } from "../codemirror/editor.js";
import {
  downloaded,
  linkTo,
  SOUND,
  STORAGE,
  shownPath,
  treeItem,
  typeAtEnd,
  untilSaved,
  visit,
  visitWith,
} from "./site.js";

const SEEDS = Array.from({ length: sampleSize(1, 4) }, (_, n) => n + 1);
const STEPS = sampleSize(12, 120);
/** Few, so that the tabs often want the same. */
const NAMES = ["a.md", "b.md", "c/a.md"];
const KINDS = ["type", "type", "type", "add", "add", "rename", "rename", "delete", "visit", "reload", "link"];
const step = fc.record({
  tab: fc.nat(1),
  kind: fc.constantFrom(...KINDS),
  name: fc.constantFrom(...NAMES),
  coin: fc.boolean(),
});

const wordsIn = (text) => text.match(/word\d+;/g) ?? [];
const textsOf = (files) => files.map(({ content }) => content).join();
const inConflict = (page) => page.locator("#conflict").isVisible();

async function storedFiles(page) {
  const text = await page.evaluate(async (name) => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await result(indexedDB.open(name));
    const head = await result(database.transaction("draft").objectStore("draft").get("current"));
    database.close();
    return head.text;
  }, STORAGE);
  return deserialize(text).snapshot.files;
}

test.each(SEEDS)("two tabs lose no text without a word, with seed %i", { timeout: 600_000 }, async (seed) => {
  const first = await visitWith({ ...SOUND, "start.md": "" });
  await untilSaved(first);
  const tabs = [first, await visit("", first.context())];
  await untilSaved(tabs[1]);
  const owed = new Set();
  const forgive = (text) => wordsIn(text).map((word) => owed.delete(word));
  const heldBy = async (page) => {
    const files = await downloaded(page, () => page.evaluate(() => document.getElementById("download").click()));
    return Object.values(files).join();
  };
  /** For each tab with a dialog open, what agreeing gives up. */
  const asked = [];

  async function open(tab, opening, loses = async () => "") {
    await opening();
    await tabs[tab].locator("dialog").waitFor();
    asked[tab] = loses;
  }

  async function agree(page, tab) {
    const [lost, dialog] = [await asked[tab](), await page.locator("dialog").elementHandle()];
    await page.evaluate(
      (dialog) =>
        new Promise((resolve) => {
          dialog.addEventListener("close", () => setTimeout(resolve));
          dialog.querySelector('[value="yes"]').click();
          if (dialog.open) resolve();
        }),
      dialog,
    );
    // It was refused, or asks again.
    if ((await page.locator("dialog").count()) > 0) await page.locator("dialog footer button").first().click();
    else forgive(lost);
    await page.locator("dialog").waitFor({ state: "detached" });
    await page.evaluate(() => history.replaceState(null, "", location.pathname));
    asked[tab] = undefined;
  }

  async function act({ tab, kind, name, coin }, count) {
    const page = tabs[tab];
    const path = await shownPath(page);
    if (asked[tab]) return agree(page, tab);
    if ((await inConflict(page)) && kind !== "type") {
      // To keep this tab's gives up nothing that the other tab shows.
      if (!coin) forgive(await heldBy(page));
      await page.locator(coin ? "#keep-own" : "#load-other").click();
      return untilSaved(page);
    }
    if (kind === "type" && path !== "Editor") {
      owed.add(`word${count};`);
      await typeAtEnd(page, `word${count};`);
    } else if (kind === "add" || (kind === "rename" && path !== "Editor")) {
      await open(tab, () => page.locator(`#${kind}-file`).click());
      await page.locator("dialog input").fill(name);
    } else if (kind === "delete" && path !== "Editor") {
      // Only the text that the file had when the question was put.
      const text = await page.locator(".cm-content").textContent();
      await open(
        tab,
        () => page.locator("#delete-file").click(),
        async () => text,
      );
    } else if (kind === "visit" && (await treeItem(page, name).count()) > 0) await treeItem(page, name).click();
    else if (kind === "reload") await page.reload();
    else if (kind === "link") {
      const link = linkTo({ ...SOUND, [name]: `recipe ${count}` });
      // The other tab must keep what it shows, so only what this tab alone has may go.
      const loses = async () => {
        const others = await heldBy(tabs[1 - tab]);
        return wordsIn(await heldBy(page))
          .filter((word) => !others.includes(word))
          .join();
      };
      await open(tab, () => page.evaluate((hash) => location.assign(hash), link), loses);
    }
  }

  /** Each tab has either what is stored or the bar that says that it has not. */
  async function settle() {
    for (const page of tabs) await page.locator("#saved:not([hidden]), #conflict:not([hidden])").waitFor();
    const stored = textsOf(await storedFiles(first));
    await eventually(async () => {
      const missing = [...owed].filter((word) => !stored.includes(word));
      let kept = "";
      for (const page of tabs) if (missing.length > 0 && (await inConflict(page))) kept += await heldBy(page);
      return missing.filter((word) => !kept.includes(word));
    }).toEqual([]);
  }

  for (const [count, one] of fc.sample(fc.noBias(step), { seed, numRuns: STEPS }).entries()) {
    await act(one, count);
    await settle();
  }
});
