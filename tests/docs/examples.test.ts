// Runs the examples of the surfaces' pages. Each is followed by a `text` block with what it prints.

import { execFileSync } from "node:child_process";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../scripts/build/compile.js";
import { launchBrowser } from "../../scripts/setup/browser.js";
import { ensurePython } from "../../scripts/setup/python.js";
import { serveFolder } from "../../scripts/setup/static-server.js";
import { Consumer } from "../install/consumer.js";
import { examplesOf } from "./examples.js";

const run = (program, args) => execFileSync(program, args, { cwd: ROOT, encoding: "utf8" });

describe("node.md", () => {
  test.each(examplesOf("node.md"))("example %#", ({ code, prints }) => {
    expect(run(process.execPath, ["--input-type=module", "--eval", code])).toBe(prints);
  });
});

describe("python.md", () => {
  test.each(examplesOf("python.md"))("example %#", ({ code, prints }) => {
    expect(run(ensurePython(), ["-c", code])).toBe(prints);
  });
});

describe("browser.md", () => {
  const consumer = new Consumer();
  beforeAll(() => void consumer.installTarball());
  afterAll(() => consumer.remove());

  test.each(examplesOf("browser.md"))("example %#", async ({ language, code, prints }) => {
    const isBundled = language === "js";
    consumer.write("index.html", isBundled ? `<script type="module">${code}</script>` : code);
    if (isBundled) await build({ root: consumer.folder, logLevel: "error" });
    const server = await serveFolder(isBundled ? consumer.path("dist") : consumer.folder);
    const browser = await launchBrowser();
    onTestFinished(() => browser.close().then(server.close));

    let printed = "";
    const page = await browser.newPage();
    page.on("pageerror", (error) => {
      printed += error.message;
    });
    page.on("console", (message) => {
      if (message.type() === "log") printed += `${message.text()}\n`;
    });
    await page.goto(server.url);
    await expect.poll(() => printed, { timeout: 30_000 }).toBe(prints);
  });
});
