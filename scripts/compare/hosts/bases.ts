// A sound recipe and a sound Pi package, which share their code, skill and prompt.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ensureHost, PI_RELEASES } from "../../setup/hosts.js";
import { THEMES } from "../../setup/in-host.js";
import type { Files, Kind } from "./mutation.js";

const SHARED: Files = {
  "extensions/main.ts": `import { Type } from "typebox";
import { addLookup, countTool } from "../lib/index.js";

export default async function (pi) {
  pi.registerTool(countTool);
  addLookup(pi);
  pi.registerTool({ name: "echo", label: "Echo", description: "Echoes.", parameters: Type.Object({}), execute() {} });
  // factory
}
`,
  "extensions/other.js": `export default function (pi) {
  pi.registerCommand("greet", { description: "Greets.", handler: async () => {} });
  // factory
}
`,
  "lib/index.ts": `export * from "./count.js";\nexport { addLookup } from "./lookup.js";\n`,
  "lib/count.ts": `import names from "./names.json";

export const countTool = { name: "count", label: names.label, description: "Counts.", parameters: { type: "object" }, execute() {} };
`,
  "lib/lookup.ts": `const NAME = "lookup";

export function addLookup(pi) {
  pi.registerTool({ name: NAME, label: "Lookup", description: "Looks up.", parameters: { type: "object" }, execute() {} });
  // factory
}
`,
  "lib/names.json": '{ "label": "Count" }\n',
  "skills/triage/SKILL.md": "---\nname: triage\ndescription: Sorts reports by urgency.\n---\n\nRead each report.\n",
  "prompts/summarise.md": "---\ndescription: Summarises a file.\n---\n\nSummarise $1.\n",
};

function manifest(pi: object): string {
  const resources = { extensions: ["extensions"], skills: ["skills"], prompts: ["prompts"], ...pi };
  return JSON.stringify({ name: "sound", version: "1.0.0", description: "Sound.", type: "module", pi: resources });
}

function theme(): string {
  const path = join(ensureHost(PI_RELEASES[0]), "node_modules", THEMES, "dark.json");
  return JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), name: "dusk" }, null, 2);
}

export const BASES: Record<Kind, Files> = {
  recipe: {
    ...SHARED,
    "package.json": manifest({ agents: ["agents/*.yaml"] }),
    "agents/agent.yaml":
      "name: agent\nai:\n  model: anthropic/claude-sonnet-4-6\ntools: [read, count, lookup, echo]\nskills: [triage]\n",
  },
  "pi-package": { ...SHARED, "package.json": manifest({ themes: ["themes"] }), "themes/dusk.json": theme() },
};
