import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sampleSize } from "../../scripts/setup/sample.js";
import { loadProbe } from "../probe.js";
import { folderWith } from "../support.js";

const probe = await loadProbe("ignore");
const FILES = ["x.md", ".env", "#c", "s ", "a/x.md", "a/y", "a/b/x.md", "a/b/a", "b/a/y", "b/X.md"];

/** Each tree gets a folder of one repository, so that git runs once. */
function expectAgreementWithGit(ignoreFiles) {
  const tree = {};
  for (const [index, files] of ignoreFiles.entries()) {
    for (const path of FILES) tree[`${index}/${path}`] = "";
    for (const [path, text] of Object.entries(files)) tree[`${index}/${path}`] = String(text);
  }
  const root = folderWith(tree);
  execFileSync("git", ["init", "--quiet", "--template="], { cwd: root });
  const settings = ["-c", "core.excludesFile=", "-c", "core.ignoreCase=false"];
  const input = Object.keys(tree).join("\0");
  const output = execFileSync("git", [...settings, "check-ignore", "-z", "--stdin"], { cwd: root, input });
  expect(probe(JSON.stringify(tree))).toEqual(output.toString().split("\0").slice(0, -1));
}

test("comments, escapes, line ends and trailing spaces are read as git reads them", () => {
  const texts = ["#c", "\\#c", "\ufeff.env", ".env\r\na/\r\n", ".env  ", " .env", ".env\t", "s\\ ", "s ", "!\n/\n*.md"];
  expectAgreementWithGit(texts.map((text) => ({ ".gitignore": text })));
});

test("generated rules in nested files agree with git", () => {
  const segment = fc.constantFrom("a", "b", "x.md", "y", "*", "**", "*.md", "?", "[a-b]", "[!a]*", ".*", "?**");
  const rule = fc
    .tuple(
      fc.constantFrom("", "", "!", "/", "!/"),
      fc.array(segment, { minLength: 1, maxLength: 3 }).map((segments) => segments.join("/")),
      fc.constantFrom("", "", "/"),
    )
    .map((parts) => parts.join(""));
  const text = fc.array(rule, { maxLength: 4 }).map((rules) => rules.join("\n"));
  const trees = fc.sample(fc.record({ ".gitignore": text, "a/.gitignore": text }), {
    seed: 1,
    numRuns: sampleSize(60, 300),
  });
  // One snapshot has an allowance of work, which a probe that reads the rules anew for each path would use up.
  for (let at = 0; at < trees.length; at += 100) expectAgreementWithGit(trees.slice(at, at + 100));
});
