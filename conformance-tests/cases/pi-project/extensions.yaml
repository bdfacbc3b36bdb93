name: a project imports what its checkout has
base: none
options: { kind: pi-project }
files:
  package.json: |
    {"devDependencies": {"zod": "4"}}
  .pi/extensions/a.ts: |
    import "zod";
    import "../../../shared.ts";
    import «"hoisted"»;
    export default function (pi) {}
expect:
  - warning extension.import_undeclared
---
name: a helper beside the extensions of a project
base: none
options: { kind: pi-project }
files:
  .pi/extensions/util.ts: |
    «export const a = 1;»
expect:
  - { is: error extension.factory_missing, says: "subfolder" }
---
name: a shortcut in a project that rebinds keys
base: none
options: { kind: pi-project }
files:
  .pi/agent/keybindings.json: |
    {"app.thinking.cycle": "f2"}
  .pi/agent/extensions/a.ts: |
    export default function (pi) { pi.registerShortcut("shift+tab", { handler }); }
expect: []
---
name: a project imports what its build will write
base: none
options: { kind: pi-project }
files:
  .gitignore: |
    dist/
  .pi/extensions/a.ts: |
    export { default } from "../../dist/lib/index.js";
  .pi/extensions/b.ts: |
    import «"../../out/index.js"»;
    export default function (pi) {}
expect:
  - error extension.import_missing
