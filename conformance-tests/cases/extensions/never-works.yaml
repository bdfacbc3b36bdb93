name: events that Pi does not have
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "kit", "pi": {"extensions": ["a.ts"]}}
  a.ts: |
    export default function (pi) {
      pi.on(«"session_switch"», a);
      pi.on("session_switch", b);
      pi.on(«"tool_cal"», a);
      pi.on("agent_before_settle", a);
      pi.events.on("mine", a);
      process.on("exit", a);
    }
expect:
  - { is: warning extension.event_unknown, says: "session_start" }
  - { is: warning extension.event_unknown, says: 'did you mean "tool_call"?', fix: unsafe }
---
name: shortcuts that Pi has a use for
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "kit", "pi": {"extensions": ["a.ts"]}}
  a.ts: |
    export default function (pi) {
      pi.registerShortcut(«"Shift+Tab"», { handler });
      pi.registerShortcut(«"ctrl+j"», { handler });
      pi.registerShortcut("ctrl+alt+j", { handler });
    }
expect:
  - { is: warning extension.shortcut_taken, says: "skips" }
  - { is: warning extension.shortcut_taken, says: "replaces" }
---
name: shortcuts that are made with Pi's Key
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "kit", "pi": {"extensions": ["a.ts", "b.ts"]}}
  a.ts: |
    import { Key } from "@earendil-works/pi-tui";
    export default function (pi) {
      pi.registerShortcut(«Key.ctrl("d")», { handler });
      pi.registerShortcut(«Key.ctrlShift(Key.up)», { handler });
      pi.registerShortcut(«Key.escape», { handler });
      pi.registerShortcut(«Key.ctrl(Key.hyphen)», { handler });
      pi.registerShortcut(Key.ctrlAlt("d"), { handler });
      pi.registerShortcut(Key.ctrl("d" + suffix), { handler });
      pi.registerShortcut(Key.ctrl("c") + suffix, { handler });
    }
  b.ts: |
    const Key = { ctrl: (key) => `ctrl+alt+${key}` };
    export default function (pi) { pi.registerShortcut(Key.ctrl("l"), { handler }); }
expect:
  - { is: warning extension.shortcut_taken, says: '"ctrl+d" is reserved' }
  - { is: warning extension.shortcut_taken, says: '"ctrl+shift+up"' }
  - { is: warning extension.shortcut_taken, says: '"escape"' }
  - { is: warning extension.shortcut_taken, says: '"ctrl+-"' }
---
name: providers with no api
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "kit", "pi": {"extensions": ["a.ts"]}}
  a.ts: |
    export default function (pi) {
      pi.registerProvider(«"a"», { streamSimple() {} });
      pi.registerProvider(«"b"», { baseUrl: url, models: [{ id: "m" }] });
    }
expect:
  - error extension.registration_incomplete
  - error extension.registration_incomplete
---
name: providers that have an api, or need none
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "kit", "pi": {"extensions": ["a.ts"]}}
  a.ts: |
    export default function (pi) {
      pi.registerProvider("a", { api: "mine", streamSimple });
      pi.registerProvider("b", { models: [{ id: "m", api: "mine" }] });
      pi.registerProvider("openai", { models: [{ id: "m" }] });
      pi.registerProvider("c", { ...other(), streamSimple });
      pi.registerProvider("d", { baseUrl: url });
    }
expect: []
---
name: the arguments of execute in their early order
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "kit", "pi": {"extensions": ["a.ts"]}}
  a.ts: |
    export default function (pi) {
      pi.registerTool({ name: "a", parameters: {}, async execute(id, params, «onUpdate», ctx, signal) { onUpdate(ctx); } });
      pi.registerTool({ name: "b", parameters: {}, execute: async (id, params, _update, «ctx») => ctx.cwd });

    }
expect:
  - warning extension.execute_misordered
  - warning extension.execute_misordered
---
name: arguments of execute that are in order, or unused
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "kit", "pi": {"extensions": ["a.ts"]}}
  a.ts: |
    export default function (pi) {
      pi.registerTool({ name: "a", parameters: {}, execute(id: string, params: Record<string, unknown>, signal, onUpdate, ctx) { use(signal, onUpdate, ctx); } });
      pi.registerTool({ name: "b", parameters: {}, execute(id, params, onUpdate, ctx) { return 1; } });

    }
expect: []
---
name: parameters that are no object
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "kit", "pi": {"extensions": ["a.ts"]}}
  a.ts: |
    import { Type } from "typebox";
    const LIST = «Type.Array»(Type.String());
    export default function (pi) {
      pi.registerTool({ name: "a", parameters: «Type.Union»([Type.Object({})]), execute });
      pi.registerTool({ name: "b", parameters: LIST, execute });
      pi.registerTool({ name: "c", parameters: { type: «"string"» }, execute });

    }
expect:
  - warning extension.parameters_not_object
  - warning extension.parameters_not_object
  - warning extension.parameters_not_object
---
name: parameters that are an object
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "kit", "pi": {"extensions": ["a.ts"]}}
  a.ts: |
    import { Type } from "typebox";
    export default function (pi) {
      pi.registerTool({ name: "a", parameters: Type.Union([Type.Object({})], { type: "object" }), execute });
      pi.registerTool({ name: "b", parameters: Type.Object({ a: Type.Union([]) }), execute });
      pi.registerTool({ name: "c", parameters: { type: "object", anyOf: [] }, execute });

    }
expect: []
