name: a package that is no dependency, reported once
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    import pad from «"left-pad"»;
    export default function (pi) {
      pad("a");
    }
  extensions/b.ts: |
    import "left-pad/index.js";
    export default function (pi) {}
expect:
  - { is: error extension.import_undeclared, says: dependencies }
---
name: a file that is gone
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import «"./gone.js"»;
    export default function (pi) {}
expect:
  - error extension.import_missing
---
name: a misspelt file, imported by an imported module
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import "../lib/a.js";
    export default function (pi) {}
  lib/a.ts: |
    export * from «"./Words.js"»;
  lib/words.ts: |
    export const words = [];
expect:
  - { is: error extension.import_missing, says: did you mean "./words.ts"?, fix: unsafe }
---
name: a file outside the recipe
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import «"../../shared/words.ts"»;
    export default function (pi) {}
expect:
  - { is: error extension.import_missing, says: outside }
---
name: the ways in which a relative import resolves
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import "../lib/a.js";
    import "../lib/b";
    import "../lib/c";
    import "../lib/d.mjs";
    import "../lib/e";
    export default function (pi) {}
  lib/a.ts: |
    import "../extensions/count.ts";
  lib/b.tsx: |
    export {};
  lib/c/index.js: |
    export {};
  lib/d.mts: |
    export {};
  lib/e.json: |
    {}
expect: []
---
name: built-in and host-supplied modules need no dependency
append:
  agents/agent.yaml: |
    tools: [read, check_citation]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/cite.ts: |
    import { readFile } from "fs/promises";
    import { DatabaseSync } from "node:sqlite";
    import { Type } from "typebox";
    import { getModel } from "@earendil-works/pi-ai/compat";
    import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
    import { getRecipeSessionContext } from "@introspection-ai/recipes/extensions";

    export default function (pi: ExtensionAPI) {
      pi.registerTool({
        name: "check_citation",
        parameters: Type.Object({ url: Type.String() }),
        async execute(_id, { url }) {
          return { text: `${url}: ${await readFile(url)}`, details: [new DatabaseSync(), getModel(), getRecipeSessionContext(pi)] };
        },
      });
    }
expect: []
---
name: dependencies, optional ones, peers, subpath imports and the package's own name
files:
  package.json: |
    {"name": "demo", "dependencies": {"left-pad": "1.3.0"}, "optionalDependencies": {"@acme/words": "1.0.0"}, "peerDependencies": {"@opentelemetry/api": "*"}, "imports": {"#lib/*": "./lib/*.js"}, "exports": {"./a": "./lib/a.js"}, "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import "left-pad";
    import "@acme/words/en";
    import "@opentelemetry/api";
    import "#lib/a";
    import "demo/a";
    export default function (pi) {}
  lib/a.js: |
    export {};
  pnpm-lock.yaml: |
    lockfileVersion: '9.0'
expect: []
---
name: aliases that no host knows
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import «"#words"»;
    import «"@/words"»;
    export default function (pi) {}
expect:
  - { is: error extension.import_undeclared, says: imports }
  - { is: error extension.import_undeclared, says: relative path }
---
name: imports of types are never loaded
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import type { A } from "a";
    import { type B } from "./gone";
    import { C } from "c";
    import unused from "d";
    import { E } from "../lib/types";
    let x: A | B | C | E | import("f").F;
    export default function (pi) {}
  lib/types.ts: |
    import "g";
    export type E = string;
expect: []
---
name: JavaScript keeps an import that is not used
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/count.js"]}}
  extensions/count.js: |
    import unused from «"left-pad"»;
    export default function (pi) {}
expect:
  - error extension.import_undeclared
---
name: the words in comments, strings, templates and regular expressions
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    // import "a"
    /* require("b") */
    const text = 'import "c"' + `${1} import("d") pi.registerTool({ name: "read", parameters: {} })`;
    const pattern = /import "e"/;
    export default function (pi) {}
expect: []
---
name: a lazy import or a development dependency is a warning, and a caught one is a choice
files:
  package.json: |
    {"name": "demo", "devDependencies": {"chalk": "5.0.0"}, "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import «"chalk"»;
    try {
      require("fsevents");
    } catch {}
    export default function (pi) {
      pi.on("input", () => import(«"left-pad"»));
    }
expect:
  - { is: warning extension.import_undeclared, says: devDependencies }
  - warning extension.import_undeclared
---
name: an extension with a package.json of its own
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions"]}}
  extensions/count/index.ts: |
    import "left-pad";
    export default function (pi) {}
  extensions/count/package.json: |
    {"dependencies": {"left-pad": "1.3.0"}}
expect: []
---
name: pi-tui in a latest recipe
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import «"@earendil-works/pi-tui"»;
    export default function (pi) {}
expect:
  - warning extension.import_not_supplied
---
name: pi-tui as a peer
files:
  package.json: |
    {"name": "demo", "peerDependencies": {"@earendil-works/pi-tui": "*"}, "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import "@earendil-works/pi-tui";
    export default function (pi) {}
expect: []
---
name: pi-tui under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents/*.yaml"], "extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import "@earendil-works/pi-tui";
    export default function (pi) {}
expect: []
---
name: pi-tui and Pi's former scope in a plain Pi package
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import "@earendil-works/pi-tui";
    import "@mariozechner/pi-ai";
    export default function (pi) {}
expect: []
---
name: Pi's former scope in a latest recipe
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import «"@mariozechner/pi-ai"»;
    export default function (pi) {}
expect:
  - { is: error extension.import_undeclared, says: "@earendil-works/pi-ai" }
