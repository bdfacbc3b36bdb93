name: files and schemes that the loader refuses
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import «"../prompt.md"»;
    import «"npm:lodash"»;
    const lazy = () => import(«"../view.jsx"»);
    const bun = () => import("bun:sqlite");
    export default () => {};
  prompt.md: |
    Hello.
  view.jsx: |
    export {};
expect:
  - error extension.import_unloadable
  - error extension.import_unloadable
  - warning extension.import_unloadable
---
name: an import whose only use follows an operator word is still loaded
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["a.ts"]}}
  a.ts: |
    import { Text } from «"jsr:@std/text"»;
    import { Key } from "jsr:@std/keys";
    type Flags = { [K in Key]: boolean };
    export default () => void Text;
expect:
  - error extension.import_unloadable
---
name: imported JSON that does not parse
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import "../names.json";
    export default () => {};
  names.json: |
    {"a": 1«,»}
expect:
  - error extension.import_unloadable
---
name: an extension in a .jsx file
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.jsx"]}}
  extensions/a.jsx: |
    «export default () => {};»
expect:
  - error extension.factory_missing
---
name: a target of "imports" must name its file exactly
files:
  package.json: |
    {"name": "demo", "imports": {"#lib/*": "./lib/*.ts", "#c": {"default": "./lib/c.js"}}, "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import "#lib/b";
    import «"#c"»;
    export default () => {};
  lib/b.ts: |
    export {};
  lib/c.ts: |
    export {};
expect:
  - { is: error extension.import_missing, says: ./lib/c.js }
---
name: paths into the packages of a recipe's host
options: { edition: "0.27" }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import "typebox/format";
    import «"@sinclair/typebox/compiler"»;
    import «"@introspection-ai/recipes/interaction"»;
    import «"node:fs/promise"»;
    export default () => {};
expect:
  - error extension.host_module_missing
  - { is: error extension.host_module_missing, says: recipes/interactions, fix: unsafe }
  - { is: error extension.host_module_missing, says: "node:fs/promises" }
---
name: a later host may have more paths
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import «"@introspection-ai/recipes/scheduling"»;
    export default () => {};
expect:
  - warning extension.import_host_only
---
name: Pi by itself supplies an exact list
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import "typebox/value";
    import "@earendil-works/pi-ai/models";
    import «"typebox/format"»;
    export default () => {};
expect:
  - error extension.host_module_missing
---
name: release 0.27.2 does not supply pi-tui
options: { edition: "0.27" }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import «"@earendil-works/pi-tui"»;
    export default () => {};
expect:
  - { is: error extension.import_not_supplied, says: add it to "dependencies" }
---
name: nor does it supply it to a peer
options: { edition: "0.27" }
files:
  package.json: |
    {"name": "demo", "peerDependencies": {"@earendil-works/pi-tui": "*"}, "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import «"@earendil-works/pi-tui"»;
    export default () => {};
expect:
  - warning extension.import_not_supplied
---
name: exports that the host lacks
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import { «Type» } from "@earendil-works/pi-ai";
    import { «defineTol», ExtensionAPI, gone } from "@earendil-works/pi-coding-agent";
    const tool = defineTol({ parameters: Type.Object({}) });
    const kept = (api: ExtensionAPI) => gone?.();
    export default () => {};
expect:
  - { is: warning extension.export_missing, says: [Pi 1.11, import it from "typebox"] }
  - { is: error extension.export_missing, says: did you mean "defineTool"? }
---
name: exports that a file lacks
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import «main», { «findOrder», «later», getOrder, second, Level } from "../lib";
    export default function (pi) {
      findOrder();
      pi.on("turn_end", () => later(main(), getOrder, second, Level));
    }
  lib/index.ts: |
    export * from "./orders.js";
  lib/orders.ts: |
    export function getOrder() {}
    export const first = 1, second = 2;
    export const enum Level { Low }
expect:
  - { is: warning extension.export_missing, says: no default export }
  - error extension.export_missing
  - warning extension.export_missing
---
name: files whose exports cannot all be seen
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import { a } from "../a.cjs";
    import { b } from "../b.ts";
    import { c } from "../c.ts";
    import { d } from "../d.ts";
    a(b(), c(), d());
    export default () => {};
  a.cjs: |
    Object.assign(exports, more);
  b.ts: |
    export default { b() {} };
  c.ts: |
    export const { c } = more;
  d.ts: |
    export * from "node:fs";
expect: []
---
name: TypeScript in JavaScript files
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.js", "extensions/b.mjs", "extensions/c.js"]}}
  extensions/a.js: |
    «interface» Options { loud: boolean }
    export default () => {};
  extensions/b.mjs: |
    export default function (pi«:» unknown) {}
  extensions/c.js: |
    import «type» { A } from "typebox";
    export default () => {};
expect:
  - error extension.syntax_invalid
  - error extension.syntax_invalid
  - error extension.syntax_invalid
---
name: JavaScript with the words of TypeScript
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.js"]}}
  extensions/a.js: |
    import { type as kind } from "node:os";
    const type = kind(), as = type ? kind(type) : { type: 1 };
    for (const type of []) use(type ? type : as);
    export { as as other };
    export default () => {};
expect: []
---
name: a CommonJS "default" in a plain Pi package
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.js", "extensions/b.js"]}}
  extensions/a.js: |
    «exports.default» = function (pi) {};
  extensions/b.js: |
    exports.__esModule = true;
    exports.default = function (pi) {};
expect:
  - error extension.factory_missing
---
name: a CommonJS "default" in a recipe
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.js"]}}
  extensions/a.js: |
    exports.default = function (pi) {};
expect: []
---
name: a published package cannot import a development dependency
base: none
options: { kind: pi-package, profile: publish }
files:
  package.json: |
    {"name": "demo", "version": "1.0.0", "description": "A demo.", "devDependencies": {"yaml": "2"}, "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import «"yaml"»;
    export default () => {};
expect:
  - error extension.import_undeclared
---
name: a name that is imported twice, and JSON with a byte-order mark
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["a.ts", "b.ts"]}}
  a.ts: |
    import { join } from "node:path";
    import { «join» } from "node:path/posix";
    export default () => join("a");
  b.ts: |
    import "./names.json";
    export default () => {};
  names.json: "\uFEFF{}"
expect:
  - { is: error extension.syntax_invalid, says: imported twice }
---
name: the loader forgives one step up too many
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["lib/a.ts"]}}
  lib/a.ts: |
    import "../names.json";
    export default () => {};
  lib/names.json: "{}"
expect: []
