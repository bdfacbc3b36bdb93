// Starts from the last commit in the four ways that build everything anew. Too slow for `npm test`.
// Usage: tsx tests/install/from-git.ts

import { deepEqual, equal } from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/build/compile.js";
import { ensureNode } from "../../scripts/setup/node.js";
import { unpack } from "../../scripts/setup/outside.js";
import { createEnvironment } from "../../scripts/setup/python.js";
import { Consumer, SOUND_RECIPE } from "./consumer.js";

const CHECKS = {
  "npm start in a fresh clone"(consumer) {
    consumer.run("git", ["clone", "--quiet", ROOT, "clone"]);
    const start = (...args) => consumer.run("npm", ["--prefix", "clone", "--silent", "start", "--", ...args]);
    equal(start().includes("research-brief"), true);
    cpSync(SOUND_RECIPE, consumer.path("mine"), { recursive: true });
    equal(JSON.parse(start("mine", "--json")).recipe_dir, "mine");
  },

  "npm install from a git URL"(consumer) {
    consumer.npmInstall("--allow-git=root", urlOfLastCommit(consumer, "#"));
    deepEqual(consumer.verdictsInNode(), [true, false]);
    equal(JSON.parse(consumer.run("node_modules/.bin/recipe-check", [SOUND_RECIPE, "--json"])).valid, true);
  },

  "npm 12 install --global from a git URL"(consumer) {
    // Without --install-links, npm links to its temporary clone and then deletes that.
    const flags = [
      "--global",
      "--install-links",
      "--allow-git=root",
      "--no-audit",
      "--prefix",
      consumer.path("global"),
    ];
    const npm12 = join(unpack("npm@12.2.3"), "bin/npm-cli.js");
    consumer.run(ensureNode(), [npm12, "install", ...flags, urlOfLastCommit(consumer, "#")]);
    equal(JSON.parse(consumer.run("global/bin/recipe-check", [SOUND_RECIPE, "--json"])).valid, true);
  },

  "pip install from a git URL"(consumer) {
    const python = createEnvironment(consumer.path("venv"));
    consumer.run(python, [
      "-m",
      "pip",
      "install",
      `${urlOfLastCommit(consumer, "@")}#subdirectory=bindings/python-shim`,
    ]);
    deepEqual(consumer.verdictsInPython(python), [true, false]);
  },
};

function urlOfLastCommit(consumer, separator) {
  const commit = consumer.run("git", ["-C", ROOT, "rev-parse", "HEAD"]).trim();
  return `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}${separator}${commit}`;
}

for (const [name, check] of Object.entries(CHECKS)) {
  const consumer = new Consumer();
  const start = Date.now();
  try {
    check(consumer);
    console.log(`ok: ${name} (${Math.round((Date.now() - start) / 1000)} s)`);
  } finally {
    consumer.remove();
  }
}
