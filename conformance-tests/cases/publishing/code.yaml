name: a module that an extension imports
files:
  package.json: |
    {"name": "demo", "files": «["agents", "index.ts"]», "pi": {"extensions": ["index.ts"]}}
  index.ts: |
    import { start } from "./start.js";
    import type { Options } from "./types.js";
    export default function () { start(); }
  start.ts: export function start() {}
  types.ts: export type Options = {};
expect:
  - { is: warning package.files_unpublished, says: 'without "start.ts", which', related: [index.ts], fix: safe }
---
name: a file and a folder that an extension reaches by their paths
files:
  package.json: |
    {"name": "demo", "files": «["agents", "src"]», "pi": {"extensions": ["src/index.ts"]}}
  src/index.ts: |
    import { join } from "node:path";
    const guide = new URL("../GUIDE.md", import.meta.url);
    const forms = join(__dirname, "..", "forms");
    export default function () {}
  GUIDE.md: A guide.
  forms/one.txt: One.
expect:
  - { is: warning package.files_unpublished, says: '"GUIDE.md" and "forms"', fix: unsafe }
---
name: local settings that an extension reaches stay behind
files:
  package.json: |
    {"name": "demo", "files": ["agents", "index.ts"], "pi": {"extensions": ["index.ts"]}}
  index.ts: |
    const environment = new URL(".env", import.meta.url);
    const settings = new URL("settings.json", import.meta.url);
    export default function () {}
  .env: MODE=test
  .gitignore: settings.json
  settings.json: "{}"
expect: []
