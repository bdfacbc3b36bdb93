name: action methods in the factory, and in a helper that it calls
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import { setUp } from "../lib";
    export default function (pi) {
      const all = new Set(pi.«getAllTools»());
      setUp("a", pi);
    }
  lib/index.ts: |
    export * from "./set-up.js";
  lib/set-up.ts: |
    export function setUp(name: string, host: ExtensionAPI) {
      host.«setSessionName»(name);
    }
expect:
  - { is: error extension.action_at_load, says: session_start }
  - error extension.action_at_load
---
name: action methods that may run later, or not at all
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    const list = (pi) => pi.getAllTools();
    async function wait(pi) {
      await started;
      pi.getAllTools();
    }
    export default function (pi) {
      pi.on("session_start", () => pi.getAllTools());
      const methods = { run() { pi.getAllTools(); } };
      try { pi.getAllTools(); } catch {}
      const some = ready ? pi.getAllTools() : [];
      if (ready) list(pi);
      wait(pi);
    }
expect: []
---
name: members that the API lacks
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.«registerComand»("a", { handler });
      pi.on("turn_end", () => pi.«ui».notify("a"));
    }
expect:
  - { is: error extension.api_unknown, says: did you mean "registerCommand"?, fix: unsafe }
  - warning extension.api_unknown
---
name: members that the code can do without, and another object of the same name
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.setBanner?.("a");
      if (pi.setTitle) pi.setTitle("a");
      digits.map((pi) => pi.toFixed());
    }
expect: []
---
name: a member of the newer Pi only, in a recipe
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.«getMcpServers»();
    }
expect:
  - { is: warning extension.api_unknown, says: Pi 0.86 }
---
name: a member of the newer Pi only, in a plain package
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.getMcpServers();
    }
expect: []
---
name: a tool with no parameters and a command with no handler
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerTool({ name: «"count"» });
      pi.registerCommand(«"plan"», { description: "Plans." });
    }
expect:
  - error extension.registration_incomplete
  - { is: warning extension.registration_incomplete, says: Pi 1.11 }
---
name: parameters that may come from elsewhere, and a tool for something else than Pi
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      const late = { name: "late" };
      late.parameters = {};
      pi.registerTool(late);
      pi.registerTool({ ...make(), name: "made" });
      server.registerTool({ name: "served" });
    }
expect: []
