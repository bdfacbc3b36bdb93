name: tools under any name, also from imported modules
append:
  agents/agent.yaml: |
    tools: [Read, «WebFech»]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    import { addSearch } from "../lib/search.js";
    export default function (pi) {
      pi.registerTool({ name: "WebFetch", parameters: {}, execute() {} });
      addSearch(pi);
    }
  lib/search.ts: |
    const NAME = "Read";
    export const addSearch = (pi) => pi.registerTool({ name: NAME, parameters: {}, execute() {} });
expect:
  - { is: warning agent.tool_unknown, says: did you mean "WebFetch"? }
---
name: no tool is unknown beside the registration of an imported tool
append:
  agents/agent.yaml: |
    tools: [count]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    import { tool } from "../lib/tool.js";
    export default function (pi) {
      pi.registerTool(tool);
    }
  lib/tool.ts: |
    export const tool = make();
expect: []
---
name: no tool is unknown beside registrations in a loop
append:
  agents/agent.yaml: |
    tools: [count]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      for (const name of names) pi.registerTool({ name });
    }
expect: []
---
name: no tool is unknown beside an imported file that was not supplied
append:
  agents/agent.yaml: |
    tools: [count]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    import "../lib/more.js";
    export default function (pi) {}
  lib/more.ts: { content: null }
expect:
  - warning file.not_checked in lib/more.ts
---
name: no tool is unknown when a dependency is given the extension API
append:
  agents/agent.yaml: |
    tools: [count]
files:
  package.json: |
    {"name": "demo", "dependencies": {"acme-tools": "1.0.0"}, "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    import addTools from "acme-tools";
    export default function (pi) {
      addTools(pi);
    }
  pnpm-lock.yaml: |
    lockfileVersion: '9.0'
expect: []
---
name: a dependency that never sees the extension API registers nothing
append:
  agents/agent.yaml: |
    tools: [pad, «count»]
files:
  package.json: |
    {"name": "demo", "dependencies": {"left-pad": "1.3.0"}, "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    import pad from "left-pad";
    export default function (pi) {
      pi.registerTool({ name: "pad", label: pad("a"), parameters: {}, execute() {} });
    }
  pnpm-lock.yaml: |
    lockfileVersion: '9.0'
expect:
  - warning agent.tool_unknown
