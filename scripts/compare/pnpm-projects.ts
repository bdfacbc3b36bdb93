// Seeded recipes with a lockfile of pnpm's format that fits, and the typos that make it stale.

import { stringify } from "yaml";
import type { Random } from "../fuzz/random.js";

// biome-ignore lint/suspicious/noExplicitAny: these are edited freely, into wrong shapes too.
type Data = Record<string, any>;

export interface Project {
  manifest: Data;
  lockfile: Data;
  workspace: Data;
  npmrc: string;
  /** Changes to the lockfile's text. */
  edits: ((text: string) => string)[];
}

const SECTIONS = ["dependencies", "optionalDependencies", "devDependencies", "peerDependencies"];
/** Made up: a frozen install of the lockfile alone fetches nothing. */
const NAMES = ["alpha", "beta", "@demo/gamma", "delta"];
const RANGES = ["^1.2.0", "~1.2.1", "1.2.3", "*", ">=1", "catalog:", "npm:other@^1.0.0"];
const PREFACE =
  "---\nlockfileVersion: '9.0'\n\nimporters:\n\n  .:\n    configDependencies: {}\n\npackages: {}\n\n---\n";

/** Sets a value below mappings that it makes on the way. */
function put(data: Data, [key = "", ...rest]: string[], value: unknown): void {
  if (rest.length > 0) data[key] ??= {};
  if (rest.length > 0) put(data[key], rest, value);
  else data[key] = value;
}

function addDependency({ manifest, lockfile, workspace }: Project, section: string, name: string, range: string): void {
  const key = range.startsWith("npm:") ? "other@1.2.3" : `${name}@1.2.3`;
  const version = range.startsWith("npm:") ? key : "1.2.3";
  put(manifest, [section, name], range);
  put(lockfile, ["importers", ".", section.replace("peerD", "d"), name], { specifier: range, version });
  put(lockfile, ["packages", key], { resolution: { integrity: `sha512-${"A".repeat(86)}==` } });
  put(lockfile, ["snapshots", key], {});
  if (range !== "catalog:") return;
  put(workspace, ["catalog", name], "^1.0.0");
  put(lockfile, ["catalogs", "default", name], { specifier: "^1.0.0", version });
}

export function soundProject(random: Random): Project {
  const settings = { autoInstallPeers: true, excludeLinksFromLockfile: false };
  const head = { lockfileVersion: "9.0", settings, catalogs: undefined, overrides: undefined, importers: { ".": {} } };
  const project: Project = { manifest: { name: "demo", pi: {} }, lockfile: head, workspace: {}, npmrc: "", edits: [] };
  for (const name of NAMES) {
    if (name === "alpha" || !random.oneIn(3))
      addDependency(project, name === "alpha" ? "dependencies" : random.pick(SECTIONS), name, random.pick(RANGES));
  }
  return project;
}

function someEntry(data: Data, random: Random): [string, string] {
  const entries = SECTIONS.flatMap((section) => Object.keys(data[section] ?? {}).map((name) => [section, name]));
  return (entries.length > 0 ? random.pick(entries) : ["dependencies", "alpha"]) as [string, string];
}

/** A setting in one of the places that have held it, in the lockfile, or in both. */
function addSetting(project: Project, random: Random, key: string, value: unknown, locked = value): void {
  const sides = random.pick(["both", "both", "setting", "lockfile"]);
  if (sides !== "lockfile") {
    if (random.oneIn(3))
      put(project.manifest, key === "overrides" && random.oneIn(2) ? ["resolutions"] : ["pnpm", key], value);
    else project.workspace[key] = value;
  }
  if (sides !== "setting")
    project.lockfile = { lockfileVersion: "9.0", [key]: null, ...project.lockfile, ...{ [key]: locked } };
}

export const CHANGES: Record<string, (project: Project, random: Random) => void> = {
  add: ({ manifest }, random) => put(manifest, [random.pick(SECTIONS), "epsilon"], "^1.0.0"),
  remove({ manifest }, random) {
    const [section, name] = someEntry(manifest, random);
    delete manifest[section]?.[name];
  },
  move({ manifest }, random) {
    const [section, name] = someEntry(manifest, random);
    const range = manifest[section]?.[name] ?? "*";
    delete manifest[section]?.[name];
    put(manifest, [random.pick(SECTIONS), name], range);
  },
  repeat({ manifest }, random) {
    const [section, name] = someEntry(manifest, random);
    put(manifest, [random.pick(SECTIONS), name], random.pick([manifest[section]?.[name] ?? "*", "^1.1.0"]));
  },
  range: ({ manifest }, random) => put(manifest, someEntry(manifest, random), random.pick(["^1.2.0", "^2.0.0"])),
  "range on both sides"({ manifest, lockfile }, random) {
    const range = random.pick(["^1.0.0", "^1.3.0", "^2.0.0", "~1.1.0", "~1.2.0", "1.2.4", "^0.1.0"]);
    if (lockfile.importers?.["."].dependencies.alpha.version !== "1.2.3") return;
    put(manifest, ["dependencies", "alpha"], range);
    lockfile.importers["."].dependencies.alpha.specifier = range;
    delete lockfile.catalogs?.default.alpha;
  },
  catalog({ workspace }) {
    for (const name of Object.keys(workspace.catalog ?? {})) workspace.catalog[name] = "^1.1.0";
  },
  override: (project, random) =>
    addSetting(project, random, "overrides", { zeta: "1.0.0" }, { zeta: random.pick(["1.0.0", "1.0.0", "2.0.0"]) }),
  ignore: (project, random) => addSetting(project, random, "ignoredOptionalDependencies", ["zeta"]),
  "no peers"(project, random) {
    if (random.oneIn(2)) project.workspace.autoInstallPeers = false;
    else if (!random.oneIn(4)) project.npmrc = "auto-install-peers = false\n";
    if (!random.oneIn(4)) project.lockfile.settings.autoInstallPeers = false;
  },
  meta({ manifest, lockfile }, random) {
    if (!random.oneIn(3)) manifest.dependenciesMeta = { alpha: { injected: true } };
    if (!random.oneIn(3)) put(lockfile, ["importers", ".", "dependenciesMeta"], { alpha: { injected: true } });
  },
  directory({ manifest, lockfile }, random) {
    if (!random.oneIn(3)) manifest.publishConfig = { directory: "out" };
    if (!random.oneIn(3)) put(lockfile, ["importers", ".", "publishDirectory"], "out");
  },
  format: ({ lockfile }, random) => put(lockfile, ["lockfileVersion"], random.pick(["6.0", "9.1", "10.0", undefined])),
  "no snapshots": ({ lockfile }) => put(lockfile, ["snapshots"], undefined),
  "two documents": ({ edits }) => edits.push((text) => (text.startsWith("---") ? text : PREFACE + text)),
  crlf: ({ edits }) => edits.push((text) => text.replace(/\r?\n/g, "\r\n")),
  conflict({ edits }, random) {
    const ours = random.pick(["", "foo: [\n"]);
    edits.push((text) => text.replace(/^settings:/m, `<<<<<<< HEAD\n${ours}=======\n>>>>>>> other\n$&`));
  },
  damage: ({ edits }) => edits.push((text) => text.replace(/^settings:/m, "settings: [")),
};

export function filesOf({ manifest, lockfile, workspace, npmrc, edits }: Project): Record<string, string> {
  const text = stringify(lockfile, { singleQuote: true, aliasDuplicateObjects: false, lineWidth: 0 });
  return {
    "package.json": JSON.stringify(manifest),
    "agents/agent.yaml": "name: agent\nai: {model: openai/gpt-5}\n",
    "pnpm-lock.yaml": edits.reduce((edited, edit) => edit(edited), text),
    ...(Object.keys(workspace).length > 0 && { "pnpm-workspace.yaml": stringify(workspace) }),
    ...(npmrc !== "" && { ".npmrc": npmrc }),
  };
}
