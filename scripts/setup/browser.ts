// Finds or installs Chromium, and starts it without a window.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

function findOnPath(command: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, command)).find((path) => existsSync(path));
}

function findBrowser(): string | undefined {
  if (process.env.CHROME_PATH) return process.env.CHROME_PATH;
  return [...COMMANDS.map(findOnPath), chromium.executablePath()].find((path) => path && existsSync(path));
}

function installBrowser(): void {
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    execFileSync("apt-get", ["update", "-qq"], { env, stdio: "inherit" });
    execFileSync("apt-get", ["install", "-qq", "--no-install-recommends", "chromium"], { env, stdio: "inherit" });
  } else {
    const playwright = dirname(createRequire(import.meta.url).resolve("playwright-core/package.json"));
    execFileSync(process.execPath, [join(playwright, "cli.js"), "install", "chromium"], { stdio: "inherit" });
  }
}

/** The path of a Chromium: `CHROME_PATH`, or one on PATH; else Debian's when root; else Playwright's own. */
export function ensureBrowser(): string {
  if (!findBrowser()) installBrowser();
  const path = findBrowser();
  if (!path) throw new Error("no Chromium was found; install one, or set CHROME_PATH to its executable");
  return path;
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: ensureBrowser(), args: FLAGS });
}
