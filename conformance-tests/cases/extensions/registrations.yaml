name: two extensions register one tool
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerTool({ name: "count", parameters: {}, execute() {} });
    }
  extensions/b.ts: |
    export default function (pi) {
      pi.registerTool({ name: «"count"», parameters: {}, execute() {} });
    }
expect:
  - { is: error extension.registration_conflict, related: [extensions/a.ts] }
---
name: other registrations clash within their kind, and shortcuts in any case
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerCommand("plan", { handler });
      pi.registerShortcut("ctrl+alt+p", {});
      pi.registerProvider("acme", {});
    }
  extensions/b.ts: |
    export default function (pi) {
      pi.registerCommand(«"plan"», { handler });
      pi.registerFlag("plan", {});
      pi.registerShortcut(«"Ctrl+Alt+P"», {});
      pi.registerProvider(«"acme"», {});
    }
expect:
  - { is: error extension.registration_conflict, says: command }
  - { is: error extension.registration_conflict, says: shortcut }
  - { is: error extension.registration_conflict, says: provider }
---
name: a clash with a conditional registration
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerTool({ name: "count", parameters: {}, execute() {} });
    }
  extensions/b.ts: |
    export default function (pi) {
      if (process.env.COUNT) pi.registerTool({ name: «"count"», parameters: {}, execute() {} });
    }
expect:
  - warning extension.registration_conflict
---
name: one tool for each agent is no clash, and one that an extension registers twice is lost
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      forAgent(pi, "agent", () => pi.registerTool({ name: "count", parameters: {}, execute() {} }));
      pi.registerTool({ name: "sum", parameters: {}, execute() {} });
      pi.registerTool({ name: «"sum"», parameters: {}, execute() {} });
    }
  extensions/b.ts: |
    export default function (pi) {
      forAgent(pi, "reviewer", () => pi.registerTool({ name: "count", parameters: {}, execute() {} }));
    }
expect:
  - { is: warning extension.registration_conflict, says: twice }
---
name: an extension that imports another does not repeat its registrations
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export const limit = 3;
    export default function (pi) {
      pi.registerTool({ name: "count", parameters: {}, execute() {} });
    }
  extensions/b.ts: |
    import { limit } from "./a.js";
    export default function (pi) {
      use(limit);
    }
expect: []
---
name: in a plain Pi package, tools clash and a command gives way
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerTool({ name: "count", parameters: {}, execute() {} });
      pi.registerCommand("plan", { handler });
    }
  extensions/b.ts: |
    export default function (pi) {
      pi.registerTool({ name: «"count"», parameters: {}, execute() {} });
      pi.registerCommand(«"plan"», { handler });
    }
expect:
  - error extension.registration_conflict
  - warning extension.registration_conflict
---
name: a clash under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents/*.yaml"], "extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerTool({ name: "count", parameters: {}, execute() {} });
    }
  extensions/b.ts: |
    export default function (pi) {
      pi.registerTool({ name: «"count"», parameters: {}, execute() {} });
    }
expect:
  - warning extension.registration_conflict
---
name: under 0.13, extensions that no agent loads together do not clash
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents/*.yaml"], "extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerTool({ name: "count", parameters: {}, execute() {} });
    }
  extensions/b.ts: |
    export default function (pi) {
      pi.registerTool({ name: "count", parameters: {}, execute() {} });
    }
  agents/agent.yaml: |
    name: agent
    description: Answers questions.
    model: { name: anthropic/claude-sonnet-4-6, thinking_level: low }
    tools: [count]
    extensions: { include: [a] }
    system_instructions: { content: Be brief. }
expect: []
---
name: the name of a built-in tool
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerTool({ name: «"read"», parameters: {}, execute() {} });
      if (sandboxed) pi.registerTool({ name: «"bash"», parameters: {}, execute() {} });
    }
expect:
  - error extension.tool_reserved
  - warning extension.tool_reserved
---
name: the name of a built-in tool in a re-exported factory
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export { default } from "../lib/a";
  lib/a.ts: |
    const tool = defineTool({ name: «"grep"», parameters: {}, execute() {} });
    export default function (pi) {
      pi.registerTool(tool);
    }
expect:
  - error extension.tool_reserved
---
name: the name of the delegation tool, and of a tool that some hosts add
append:
  agents/agent.yaml: |
    subagents: [reviewer]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerTool({ name: «"agent"», parameters: {}, execute() {} });
      pi.registerTool({ name: «"ask_user_question"», parameters: {}, execute() {} });
    }
  agents/reviewer.yaml: |
    name: reviewer
    ai: { model: openai/gpt-5 }
expect:
  - error extension.tool_reserved
  - warning extension.tool_reserved
---
name: a plain Pi package may replace a built-in tool
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerTool({ name: "read", parameters: {}, execute() {} });
    }
expect: []
---
name: a recipe of 0.13 may replace a built-in tool
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents/*.yaml"], "extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerTool({ name: "read", parameters: {}, execute() {} });
    }
expect: []
---
name: activating a tool that no agent lists
append:
  agents/agent.yaml: |
    tools: [read]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.on("session_start", () => pi.setActiveTools(["read", «"bash"», ...others]));
    }
expect:
  - warning extension.activation_undeclared
---
name: tools that load and cannot be called
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/a.ts"]}}
  extensions/a.ts: |
    export default function (pi) {
      pi.registerTool({ name: «"count"», parameters: {}, async handler() {} });
      pi.registerTool({ name: «"word count"», parameters: {}, async execute() {} });
      pi.registerTool({ name: "Word-count_2", parameters: {}, execute: count });
      pi.registerTool({ name: "wrapped", parameters: {}, ...wrap() });
    }
expect:
  - { is: warning extension.tool_unusable, says: '"execute"' }
  - { is: warning extension.tool_unusable, says: '"word count"' }
