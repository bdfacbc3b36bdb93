name: names through constants, re-exports, functions and loops
append:
  agents/agent.yaml: |
    tools: [count, made, find_order, first, second, one, two, «browse»]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import * as tools from "../lib/tools.js";
    import { all, count, NAMES } from "../lib/index.js";
    export default function (pi) {
      pi.registerTool(count);
      pi.registerTool(tools.make("made"));
      pi.registerTool({ name: NAMES.find, parameters: {}, execute() {} });
      for (const tool of all) pi.registerTool(tool);
      ["one", "two"].forEach((name) => pi.registerTool(tools.make(name)));
    }
  lib/index.ts: |
    export * from "./tools.js";
    export { default as count } from "./count.js";
  lib/count.ts: |
    export default defineTool({ name: "count", parameters: {}, execute() {} });
  lib/tools.ts: |
    export const NAMES = { find: "find_order" } as const;
    export const all = [make("first"), ...[make("second")]];
    export function make(name: string) {
      return { name, parameters: {}, execute() {} };
    }
expect:
  - { is: warning agent.tool_unknown, says: nothing provides }
---
name: a list that grows may hold any tool
append:
  agents/agent.yaml: |
    tools: [count, browse]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      const all = [{ name: "count", parameters: {}, execute() {} }];
      all.push(make());
      for (const tool of all) pi.registerTool(tool);
    }
expect: []
---
name: near misses beside a name that cannot be read
append:
  agents/agent.yaml: |
    tools: [«bsah», «cuont», Read, browse]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerTool(make(process.env.NAME ?? "Read"));
      pi.registerTool({ name: "count", parameters: {}, execute() {} });
    }
expect:
  - { is: warning agent.tool_unknown, says: did you mean "bash"? }
  - { is: warning agent.tool_unknown, says: did you mean "count"? }
---
name: a helper that keeps the API to itself hides no tool
append:
  agents/agent.yaml: |
    tools: [pad, «browse»]
files:
  package.json: |
    {"name": "demo", "peerDependencies": {"@opentelemetry/api": "*"}, "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    import { add } from "../add.js";
    export default function (pi) {
      add(pi);
    }
  add.ts: |
    import { trace } from "@opentelemetry/api";
    export const add = (pi) => pi.registerTool({ name: "pad", label: trace.name, parameters: {}, execute() {} });
expect:
  - warning agent.tool_unknown
---
name: two extensions call one helper
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts", "extensions/b.ts"]}}
  extensions/a.ts: |
    import { add } from "../lib/add.js";
    export default function (pi) {
      add(pi);
    }
  extensions/b.ts: |
    import { add } from "../lib/add.js";
    export default function (pi) {
      add(pi);
    }
  lib/add.ts: |
    export function add(pi) {
      pi.registerTool({ name: «"count"», parameters: {}, execute() {} });
    }
expect:
  - { is: error extension.registration_conflict, says: extensions/b.ts }
---
name: two extensions register one imported tool
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts", "extensions/b.ts"]}}
  extensions/a.ts: |
    import { tool } from "../tool.js";
    export default function (pi) {
      pi.registerTool(tool);
    }
  extensions/b.ts: |
    import { tool } from "../tool.js";
    export default function (pi) {
      pi.«registerTool»(tool);
    }
  tool.ts: |
    export const tool = { name: "count", parameters: {}, execute() {} };
expect:
  - { is: error extension.registration_conflict, related: [extensions/a.ts] }
