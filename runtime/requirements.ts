// What the runtime needs of its machine. This file imports nothing of Pi, and runs on Node 20.

import { readFileSync } from "node:fs";

const PI = "@earendil-works/pi-coding-agent";
const LEAST_NODE = "22.19";
const LEAST_PI = "1.11";
/** A project's install puts these beside Pi. A global one hides them inside it, so each has to be named. */
const PI_PARTS = ["ai", "agent-core", "tui", "mcp"].map((part) => `@earendil-works/pi-${part}`);
const PEERS = [...[PI, ...PI_PARTS].map((name) => `${name}@^${LEAST_PI}`), "typebox", "@opentelemetry/api"];

function isOlder(version: string, least: string): boolean {
  return version.localeCompare(least, "en", { numeric: true }) < 0;
}

function installedPi(): string | undefined {
  try {
    for (const part of PI_PARTS) import.meta.resolve(part);
    return JSON.parse(readFileSync(new URL("../package.json", import.meta.resolve(PI)), "utf8")).version;
  } catch {
    return undefined;
  }
}

export function isNodeNewEnough(): boolean {
  return !isOlder(process.versions.node, LEAST_NODE);
}

/** Why no recipe can run here, in one line. */
export function unmetRequirement(runningPi?: string): string | undefined {
  const install = `Run \`npm install ${PEERS.join(" ")}\`, and add --global if you installed recipe-check globally.`;
  if (!isNodeNewEnough()) {
    return `Running a recipe needs Node ${LEAST_NODE} or newer, and this is ${process.versions.node}; checking one does not.`;
  }
  const version = runningPi ?? installedPi();
  if (!version) return `Running a recipe needs Pi, which is not fully installed beside recipe-check. ${install}`;
  if (isOlder(version, LEAST_PI)) return `Running a recipe needs Pi ${LEAST_PI} or newer, not ${version}. ${install}`;
  return undefined;
}
