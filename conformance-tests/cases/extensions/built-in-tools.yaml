name: a built-in tool that is registered by a spread
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    import { createBashTool, createReadToolDefinition as reader } from "@earendil-works/pi-coding-agent";
    export default function (pi) {
      const bash = «createBashTool»(process.cwd());
      pi.registerTool({ ...bash, execute: (id, input) => bash.execute(id, input) });
      pi.registerTool({ name: "overridden", ...«reader»(".") });
    }
expect:
  - error extension.tool_reserved
  - error extension.tool_reserved
---
name: a built-in tool from a namespace, and one from another file
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    import * as agent from "@earendil-works/pi-coding-agent";
    import { finder } from "../lib/finder";
    export default function (pi) {
      pi.registerTool(agent.«createLsTool»("."));
      pi.«registerTool»({ ...finder, label: "Find" });
    }
  lib/finder.ts: |
    import { createFindTool } from "@earendil-works/pi-coding-agent";
    export const finder = createFindTool(".");
expect:
  - error extension.tool_reserved
  - error extension.tool_reserved
---
name: a list of built-in tools, in a loop, which counts as conditional
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    import { createCodingTools } from "@earendil-works/pi-coding-agent";
    export default function (pi) {
      for (const tool of «createCodingTools»(".")) pi.registerTool({ ...tool, label: "Mine" });
    }
expect:
  - warning extension.tool_reserved
---
name: a built-in tool under a name of its own, and a function that is only named like Pi's
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    import { createBashTool } from "@earendil-works/pi-coding-agent";
    const createReadTool = () => ({ name: "reader", parameters: {}, execute() {} });
    export default function (pi) {
      pi.registerTool({ ...createBashTool("."), name: "shell" });
      pi.registerTool({ ...createReadTool() });
    }
expect: []
---
name: parts of upstream's package that are for hosts
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}
  extensions/a.ts: |
    import { resolveRecipe } from «"@introspection-ai/recipes"»;
    import { «bindRecipeExtensionFactory», forAgent } from "@introspection-ai/recipes/extensions";
    import type { RecipeSession } from "@introspection-ai/recipes/session";
    export default function (pi) {
      forAgent(pi, "agent", () => bindRecipeExtensionFactory(resolveRecipe()));
    }
expect:
  - warning extension.import_host_only
  - warning extension.import_host_only
