// The core's tables of what the hosts have, from the hosts themselves.

import { askHost, PI_RELEASES } from "../setup/hosts.js";
import { RUNTIME } from "../setup/outside.js";
import type { HostFacts } from "./host-probe.js";
import { wrappedLiteral } from "./literal.js";

type Table = Record<string, string[]>;

const LISTS: Record<string, string> = {
  API_MEMBERS: "What the extension API has.",
  API_ACTIONS: "Its methods that throw while an extension loads.",
  PI_EVENTS: "The events that an extension can handle.",
  RESERVED_SHORTCUTS: "The default keys that an extension cannot take.",
  BOUND_SHORTCUTS: "Those that it takes away from Pi.",
  MODEL_APIS: "The protocols that a chat model can have as its `api`.",
  PI_PROVIDERS: "The providers in Pi's catalogue of models.",
  PI_COMMANDS: "The slash commands that are built in.",
  THEME_COLOURS: 'The keys that a theme\'s "colors" must have.',
  OPTIONAL_THEME_COLOURS: "Those that it may have.",
};

/** The argument of `HostNames`. A name ends in "<" if only the older release has it, and in ">" if only the newer does. */
function marked(older: string[], newer: string[]): string {
  const names = [...new Set([...older, ...newer])].sort();
  const text = names.map((name) => name + (!newer.includes(name) ? "<" : older.includes(name) ? "" : ">")).join(" ");
  return wrappedLiteral(text);
}

/** A map of `HostNames`. Equal lists are written once, as constants of `shared`. */
function namesByKey(name: string, older: Table, newer: Table, shared: Map<string, string>): string {
  const entries = Object.keys({ ...newer, ...older }).map((key) => {
    const text = marked(older[key] ?? newer[key] ?? [], newer[key] ?? older[key] ?? []);
    if (!shared.has(text)) shared.set(text, `NAMES_${shared.size + 1}`);
    return `\n  .set("${key}", ${shared.get(text)})`;
  });
  return `export const ${name} = new Map<string, HostNames>()${entries.join("")};`;
}

function credentials(older: Table, newer: Table): string {
  const lines = Object.keys({ ...newer, ...older })
    .sort()
    .map((provider) => [provider, ...new Set([...(newer[provider] ?? []), ...(older[provider] ?? [])])].join(" "));
  return `\`\n${lines.join("\n")}\n\``;
}

export function hostFactsModule(): string {
  const [older, newer] = PI_RELEASES.map((release) =>
    askHost<HostFacts>(release, "scripts/generate/host-probe.ts"),
  ) as [HostFacts, HostFacts];
  const shared = new Map<string, string>();
  const maps = [
    "/** The exports of each of `PI_MODULES`. */",
    namesByKey("PI_EXPORTS", older.piModules, newer.piModules, shared),
    "/** The exports of the usual modules under the loader of a recipe's extensions. */",
    namesByKey("RECIPE_EXPORTS", older.recipeModules, newer.recipeModules, shared),
    "/** The packages that this loader supplies, each with the names that a path into it can begin with. */",
    namesByKey("RECIPE_SUBPATHS", older.recipeSubpaths, newer.recipeSubpaths, shared),
  ];
  const list = (name: string): string => marked(older.lists[name] ?? [], newer.lists[name] ?? []);
  return `// Written by "npm run generate" from Pi ${PI_RELEASES.join(" and ")}, and ${RUNTIME}. Do not edit.
// biome-ignore-all format: generated

import { HostNames } from "./releases";

/** In the order of \`Releases\`. */
export const RELEASE_NAMES: string[] = ${JSON.stringify(PI_RELEASES.map((release) => release.replace(/\.\d+$/, "")))};

/** The tools that are built in. */
export const PI_TOOLS: string[] = ${JSON.stringify(newer.lists.PI_TOOLS)};

${Object.entries(LISTS)
  .map(([name, what]) => `/** ${what} */\nexport const ${name} = new HostNames(${list(name)});`)
  .join("\n\n")}

/** Each provider, and the variables of which any one is a credential for it. Read with \`credentialsOf\`. */
export const CREDENTIALS = ${credentials(older.credentials, newer.credentials)};

/** The only specifiers that Pi itself resolves for an extension. */
export const PI_MODULES = new HostNames(${marked(Object.keys(older.piModules), Object.keys(newer.piModules))});

${[...shared].map(([text, name]) => `const ${name} = new HostNames(${text});`).join("\n")}

${maps.join("\n")}
`;
}
