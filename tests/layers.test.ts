// The order of the core's layers, and what keeps rules from reading files.

import { readFileSync } from "node:fs";
import { posix } from "node:path";
import glob from "fast-glob";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/build/compile.js";

const LAYERS = ["base", "snapshot", "syntax", "diagnostics", "shapes", "model", "rules", "features", "api"];

const files = glob.sync("**/*.ts", { cwd: `${ROOT}core` }).map((path) => {
  const text = readFileSync(`${ROOT}core/${path}`, "utf8");
  const imports = [...text.matchAll(/ from "(\.[^"]+)";/g)].map(([, to]) => posix.join(posix.dirname(path), to));
  return { path, text, imports };
});
const edges = files.flatMap(({ path, imports }) => imports.map((to) => [path, to]));
const layerOf = (path) => LAYERS.indexOf(path.split("/")[0]);

test("every file lies in a layer", () => {
  expect(files.length).toBeGreaterThan(100);
  expect(files.map(({ path }) => path).filter((path) => layerOf(path) < 0)).toEqual([]);
});

test("no layer imports a later one", () => {
  expect(edges.filter(([from, to]) => layerOf(to) > layerOf(from))).toEqual([]);
});

test("no two features import each other", () => {
  const featureOf = (path) => path.split("/")[1].replace(".ts", "");
  const uses = edges
    .filter((ends) => ends.every((path) => path.startsWith("features/")))
    .map((ends) => ends.map(featureOf))
    .filter(([from, to]) => from !== to);
  let left = uses;
  // Takes away the uses of features that use nothing, until only circles remain.
  for (let before = -1; left.length !== before; ) {
    before = left.length;
    const users = new Set(left.map(([from]) => from));
    left = left.filter(([, to]) => users.has(to));
  }
  expect(uses.length).toBeGreaterThan(0);
  expect(left).toEqual([]);
});

test("rules cannot read a file: they never get the snapshot, nor a parser of files", () => {
  const readers = /^(snapshot\/(snapshot|glob|ignore)|syntax\/(parsed|json|yaml\/parser))$/;
  expect(edges.filter(([from, to]) => from.startsWith("rules/") && readers.test(to))).toEqual([]);
});

test("the model and the rules ask for a host's behaviour, not for its edition", () => {
  const judged = files.filter(({ path }) => /^(model|rules)\//.test(path) && !path.startsWith("model/manifest/"));
  const comparing = judged.filter(({ text }) => /[=!]== Edition\.(?!None)/.test(text));
  expect(comparing.map(({ path }) => path)).toEqual([]);
});
