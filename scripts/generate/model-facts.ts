// The core's tables of who makes which model. Pi does not say, so it is worked out from the ids of its catalogue:
// "openrouter/x-ai/grok-4" and "amazon-bedrock/us.xai.grok-4" show that "x-ai" and "xai" are one maker, of all that is "grok".

import { askHost, PI_RELEASES } from "../setup/hosts.js";
import { wrappedLiteral } from "./literal.js";
import type { ListedModel } from "./model-probe.js";

interface Entry {
  provider: string;
  /** What the id has before the model's own name; empty if that names no maker. */
  namespace: string;
  name: string;
  /** The letters that the name starts with. */
  family: string;
}

interface Maker {
  names: Set<string>;
  families: Set<string>;
  /** Those that serve only this maker's models. */
  providers: Set<string>;
}

/** Ids that stand for a model which is chosen later, or whose maker is kept secret. */
const NAMELESS = /^(openrouter|stealth)\/|(^|[/-])(auto|router)$/;

function entryOf({ provider, id }: ListedModel): Entry {
  const path = id.toLowerCase().replace(/^accounts\/\w+\/\w+\/|^~|:.*/g, "");
  const [, namespace = "", name = ""] = /^(?:.*[/.])?([a-z][\w-]*)\/(.*)$|/.exec(path) as string[];
  const [, vendor = "", rest = path] = /^(?:[a-z-]+\.)*([a-z-]+)\.([a-z].*)$|/.exec(path) as string[];
  const own = name || rest;
  return { provider, namespace: namespace || vendor, name: own, family: /^[a-z]*/.exec(own)?.[0] ?? "" };
}

function mostCommon<Item>(items: Item[]): Item | undefined {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The same for "mistralai" and "mistral", or "z-ai" and "zai-org". */
const stemOf = (name: string): string => name.replace(/(?<=...)(-.*|ai|labs)$|-/g, "");

/** Namespaces are one maker if they are spelt alike, or mostly hold the same family. */
function makersByName(entries: Entry[]): Map<string, Maker> {
  const byName = new Map<string, Maker>();
  const byTrait = new Map<string, Maker>();
  for (const name of [...new Set(entries.map(({ namespace }) => namespace))].filter(Boolean).sort()) {
    const family = mostCommon(entries.filter(({ namespace }) => namespace === name).map((entry) => entry.family));
    const traits = [`name ${stemOf(name)}`, `family ${family}`];
    const known = new Set(traits.flatMap((trait) => byTrait.get(trait) ?? []));
    const names = new Set([name, ...[...known].flatMap((other) => [...other.names])]);
    const maker: Maker = { names, families: new Set(), providers: new Set() };
    for (const [trait, other] of byTrait) if (known.has(other)) byTrait.set(trait, maker);
    for (const trait of traits) byTrait.set(trait, maker);
    for (const each of names) byName.set(each, maker);
  }
  return byName;
}

function makersOf(entries: Entry[]): Maker[] {
  const byName = makersByName(entries);
  const byFamily = new Map<string, Maker | undefined>();
  for (const family of new Set(entries.map((entry) => entry.family))) {
    const owners = entries.flatMap((entry) => (entry.family === family && byName.get(entry.namespace)) || []);
    byFamily.set(family, byName.get(family) ?? mostCommon(owners));
  }
  for (const provider of new Set(entries.map((entry) => entry.provider))) {
    const own = entries.filter((entry) => entry.provider === provider);
    const [maker, ...others] = new Set(own.flatMap(({ family }) => byFamily.get(family) ?? []));
    if (!maker || others.length > 0) continue;
    maker.providers.add(provider);
    for (const { family } of own) byFamily.set(family, maker);
  }
  // A single letter, as in Bedrock's "deepseek.v3", is a family only where it stands without its maker.
  const bare = new Set(entries.filter(({ namespace }) => !namespace).map(({ family }) => family));
  for (const [family, maker] of byFamily) if (family.length > 1 || bare.has(family)) maker?.families.add(family);
  return [...new Set(byName.values())];
}

const spaced = (names: Iterable<string>): string => [...new Set(names)].sort().join(" ");

export function modelFactsModule(): string {
  const models = PI_RELEASES.flatMap((release) => askHost<ListedModel[]>(release, "scripts/generate/model-probe.ts"));
  const entries = models.map(entryOf);
  const makers = makersOf(entries.filter((_, index) => !NAMELESS.test(models[index]?.id ?? "")));
  const substitutes = new Map<string, string[]>();
  for (const model of models.filter((each) => each.substitutes.length > 0)) {
    const name = `${model.provider}/${model.id}`;
    substitutes.set(name, [...(substitutes.get(name) ?? []), ...model.substitutes]);
  }
  const names = spaced(entries.map(({ name }) => name));
  return `// Written by "npm run generate" from Pi ${PI_RELEASES.join(" and ")}. Do not edit.
// biome-ignore-all format: generated

/** On each line, a maker's names, the words that its models start with, and the providers that serve only those. */
export const MAKERS = \`${makers
    .map(({ names, families, providers }) => [names, families, providers].map(spaced).join("|"))
    .sort()
    .join("\n")}\`;

/** Each model, and those that Pi lets its provider answer with instead. */
export const SUBSTITUTES = \`
${[...substitutes].map(([name, others]) => `${name} ${spaced(others)}\n`).join("")}\`;

/** The models of the catalogue, in lower case and without their providers and makers. */
export const MODEL_NAMES = ${wrappedLiteral(names)};
`;
}
