// Starts from the last commit in one of the four ways that build for themselves. Too slow for `npm test`.
// Usage: tsx tests/install/from-git.ts clone|npm|global|pip

import { deepEqual, equal } from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { COMPILED, ROOT } from "../../scripts/build/compile.js";
import { ensureNode } from "../../scripts/setup/node.js";
import { unpack } from "../../scripts/setup/outside.js";
import { createEnvironment } from "../../scripts/setup/python.js";
import { Consumer, SOUND_RECIPE } from "./consumer.js";

const CHECKS = {
  clone(consumer) {
    consumer.run("git", ["clone", "--quiet", ROOT, "clone"]);
    const start = (...args) => consumer.run("npm", ["--prefix", "clone", "--silent", "start", "--", ...args]);
    equal(consumer.run("sh", ["-c", "cd clone && npm --silent start"]).includes("research-brief"), true);
    cpSync(SOUND_RECIPE, consumer.path("mine"), { recursive: true });
    equal(JSON.parse(start("mine", "--json")).recipe_dir, "mine");
  },

  npm(consumer) {
    consumer.npmInstall("--allow-git=root", urlOfLastCommit(consumer, "#"));
    deepEqual(consumer.verdictsInNode(), [true, false]);
    equal(JSON.parse(consumer.run("node_modules/.bin/recipe-check", [SOUND_RECIPE, "--json"])).valid, true);
  },

  global(consumer) {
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

  pip(consumer) {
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

const [way] = process.argv.slice(2);
if (!Object.hasOwn(CHECKS, way)) throw new Error(`give one of ${Object.keys(CHECKS).join(", ")}`);
const consumer = new Consumer();
try {
  // One way shows that the compiler works there. The others get a copy of the core as it was compiled here.
  if (way !== "npm") {
    process.env.RECIPE_CHECK_COMPILED = consumer.path("compiled");
    const release = "api-exports-release";
    cpSync(join(COMPILED, release), consumer.path(`compiled/${release}`), { recursive: true });
  }
  CHECKS[way](consumer);
} finally {
  consumer.remove();
}
