import { expect, test } from "vitest";
import { recall, refitted, remember } from "../../bindings/browser/codemirror/joint-changes.js";
import { snapshotOf } from "../../scripts/setup/files.js";

const RENAME = {
  files: [
    { path: "main", before: "uses: old\r\n", after: "uses: new\r\n" },
    { path: "old/file", before: "name: old\ntext\n", after: "name: new\ntext\n" },
  ],
  moves: [{ from: "old", to: "new" }],
};

function undone(files) {
  const recipe = {};
  remember(recipe, RENAME);
  expect(recall(recipe, "uses: new\n", "uses: other\n")).toBeUndefined();
  return refitted(recall(recipe, "uses: new\n", "uses: old\n").change, snapshotOf({ main: "uses: new\r\n", ...files }));
}

test.each([
  ["name: new\ntext\n", "name: old\ntext\n"],
  ["# above\nname: new\nbelow", "# above\nname: old\nbelow"],
  ["name: old\nedited\n", "name: old\nedited\n"],
])("a rename is taken back in %j", (now, after) => {
  expect(undone({ "new/file": now })).toMatchObject({
    files: [{ after: "uses: old\r\n" }, { path: "new/file", after }],
    moves: [{ from: "new", to: "old" }],
  });
});

test.each([
  ["its line is edited", { "new/file": "name: newer\ntext\n" }, "new/file"],
  ["its line is there twice", { "new/file": "name: new\nname: new\n" }, "new/file"],
  ["its file is gone", {}, "new/file"],
  ["the old path is taken", { "new/file": "name: new\ntext\n", "old/other": "" }, "old"],
])("a rename is not taken back when %s", (_, files, obstacle) => {
  expect(undone(files)).toEqual({ obstacle });
});
