import { stdout } from "../output.js";
import type { Reporter } from "./index.js";

export const JSON_REPORTER: Reporter = {
  add: ({ report }) => stdout.json(report, 2),
};

export const JSONL_REPORTER: Reporter = {
  add: ({ report }) => stdout.json(report),
  fail: (directory, reason) => stdout.json({ error: reason, recipe_dir: directory }),
};
