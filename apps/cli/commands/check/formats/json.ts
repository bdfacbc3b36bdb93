import type { Reporter } from "../../../formats/reporter.js";
import { stdout } from "../../../terminal/output.js";

export const JSON_REPORTER: Reporter = {
  add: ({ report }) => stdout.json(report, 2),
};

export const JSONL_REPORTER: Reporter = {
  add: ({ report }) => stdout.json(report),
  fail: (directory, reason) => stdout.json({ error: reason, recipe_dir: directory }),
};
