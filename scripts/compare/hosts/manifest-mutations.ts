// Changes to package.json, and to the agent's model and tools.

import { editManifest, type Mutation, replaceIn, typo } from "./mutation.js";

const words = (text: string): string[] => text.split(" ");

const AGENT = "agents/agent.yaml";
const KEYS = words("extensions skills prompts");
const PATTERNS = words("KEY ./KEY KEY/ KEY/* KEY/** ./KEY/*.* src/KEY dist/index.js");
const PROVIDERS = words("openai/gpt-5.4 google/gemini-2.5-pro anthropic/claude-sonnet-4-6");

export const MANIFEST_MUTATIONS: Mutation[] = [
  {
    name: "manifest: a misspelt key",
    apply(files, random) {
      const key = random.pick(KEYS);
      replaceIn(files, "package.json", `"${key}":`, `"${typo(key, random)}":`);
    },
  },
  {
    name: "manifest: a misspelt path",
    apply(files, random) {
      const key = random.pick(KEYS);
      replaceIn(files, "package.json", `["${key}"]`, `["${typo(key, random)}"]`);
    },
  },
  {
    name: "manifest: another pattern",
    apply(files, random) {
      const key = random.pick(KEYS);
      replaceIn(files, "package.json", `["${key}"]`, `["${random.pick(PATTERNS).replace("KEY", key)}"]`);
    },
  },
  {
    name: "manifest: a value of the wrong type",
    excuse: "a MUST of the format",
    apply(files, random) {
      const key = random.pick(KEYS);
      editManifest(files, ({ pi }) =>
        Object.assign(pi, { [key]: random.pick([key, null, 1, true, {}, [1], [[key]]]) }),
      );
    },
  },
  {
    name: "manifest: lost punctuation",
    apply(files, random) {
      const { index, input } = random.pick([...String(files["package.json"]).matchAll(/[[\]{}",:]/g)]);
      files["package.json"] = input.slice(0, index) + input.slice(index + 1);
    },
  },
  {
    name: "manifest: a host package as a peer",
    apply(files, random) {
      const name = random.pick(words("@earendil-works/pi-tui @earendil-works/pi-ai typebox @opentelemetry/api"));
      editManifest(files, (manifest) => Object.assign(manifest, { peerDependencies: { [name]: "*" } }));
      files["lib/count.ts"] = `import "${name}";\n${files["lib/count.ts"]}`;
    },
  },
  {
    name: "agent: a misspelt tool",
    kind: "recipe",
    apply(files, random) {
      const tool = random.pick(words("read count lookup echo"));
      replaceIn(files, AGENT, tool, typo(tool, random));
    },
  },
  {
    name: "agent: a misspelt or renamed provider",
    kind: "recipe",
    apply(files, random) {
      const [provider = "", id] = random.pick(PROVIDERS).split("/");
      const models = [`${typo(provider, random)}/${id}`, `${provider}/${id}\u200B`, "azure-openai-responses/gpt-5.4"];
      replaceIn(files, AGENT, /anthropic\/.*/, random.pick([...models, "azure/gpt-5.4", `${provider}/${id}`]));
    },
  },
  {
    name: "agent: a model that Pi's catalogue lacks",
    kind: "recipe",
    excuse: "only running decides",
    apply: (files, random) => replaceIn(files, AGENT, "sonnet", typo("sonnet", random)),
  },
];
