name: a factory that is only exported by name
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    export function «register»(pi) {}
expect:
  - { is: error extension.factory_missing, says: default export, fix: unsafe }
fixed:
  extensions/count.ts: |
    export function register(pi) {}

    export default register;
---
name: re-exports and CommonJS give factories
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions"]}}
  extensions/a.ts: |
    export { default } from "../lib/a.js";
  lib/a.ts: |
    export default function (pi) {}
  extensions/b.cjs: |
    module.exports = function (pi) {};
  extensions/c.js: |
    exports.default = (pi) => {};
  extensions/d.ts: |
    const setUp = async (pi: Api): Promise<void> => {};
    export { setUp as default };
  extensions/e.ts: |
    export default wrap({});
expect: []
---
name: a helper, a test and declarations under a glob
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import { split } from "./util.js";
    export default function (pi) {
      split();
    }
  extensions/count.d.ts: |
    «export default function (pi: unknown): void;»
  extensions/count.test.ts: |
    «import { test } from "vitest";»
    test("counts", () => {});
  extensions/util.ts: |
    «export const split = (text) => text.split();»
expect:
  - { is: error extension.factory_missing, says: move it }
  - { is: error extension.factory_missing, says: move it }
  - { is: error extension.factory_missing, says: move it }
---
name: an object as the default export
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    «export default» { name: "count" };
expect:
  - { is: error extension.factory_missing, says: function }
---
name: a re-export of a default that is not there
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    export { «default» } from "../lib/count";
  lib/count.ts: |
    export function register(pi) {}
expect:
  - error extension.factory_missing
---
name: a factory is needed under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents/*.yaml"], "extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    «// export default function (pi) {}»
expect:
  - error extension.factory_missing
---
name: a factory is needed in a plain Pi package
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    export function «register»(pi) {}
expect:
  - error extension.factory_missing
---
name: a string that is not closed hides nothing else and causes nothing else
append:
  agents/agent.yaml: |
    tools: [count]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerTool({ name: «"»count });
    }
  extensions/b.ts: |
    «export {};»
expect:
  - error extension.syntax_invalid
  - error extension.factory_missing
---
name: a bracket that is not closed, in an imported and in a lazily imported module
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/count.ts: |
    import "../lib/a";
    export default function (pi) {
      pi.on("input", () => import("../lib/b"));
    }
  lib/a.ts: |
    function a() «{»
  lib/b.ts: |
    b([1«)»;
expect:
  - error extension.syntax_invalid
  - { is: warning extension.syntax_invalid, related: [lib/b.ts] }
---
name: code that cannot be read is not taken for faulty
append:
  agents/agent.yaml: |
    tools: [count]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions"]}}
  extensions/a.tsx: |
    const view = <p>don't</p>;
  extensions/b.ts: { content: null }
expect:
  - warning file.not_checked in extensions/b.ts
