// Changes to extension code: an author's typos, and their harmless neighbours.

import type { Random } from "../../fuzz/random.js";
import { editManifest, type Files, type Mutation, replaceIn, typo } from "./mutation.js";

const words = (text: string): string[] => text.split(" ");

const MAIN = "extensions/main.ts";
const OTHER = "extensions/other.js";
/** Each has a function that is handed the API while the extension loads. */
const WITH_API = [MAIN, OTHER, "lib/lookup.ts"];
const MODULES = [...WITH_API, "lib/index.ts", "lib/count.ts"];

const CALLS = [
  ...words(
    'setActiveTools(["read"]) getAllTools() getActiveTools() sendMessage({}) sendUserMessage("a") getCommands()',
  ),
  ...words('appendEntry("a") setSessionName("a") getThinkingLevel() setModel({}) getSettings() getMcpServers()'),
  ...words('getFlag("a") on("turn_end",()=>{}) events.emit("a") addCommand("a") log("a") registerPrompt("a")'),
];
const STATEMENTS = [
  ...["CALL;", "await CALL;", "const got = CALL;", "void CALL", "const all = new Set([CALL]);", "String({ a: CALL });"],
  ...['pi.on("turn_end", () => CALL);', "try { await CALL; } catch {}", "const later = () => { CALL; };"],
  ...["if (process.env.UNSET) CALL;", "process.env.UNSET && CALL;", "const some = process.env.UNSET ? CALL : 0;"],
  ...["const methods = { run() { CALL; } };", "function unused() { CALL; }", "if (!process.env.UNSET) return;\nCALL;"],
];
const PI_SPECIFIERS = words(
  "pi-coding-agent pi-ai pi-agent-core pi-tui pi-ai/compat pi-ai/oauth pi-ai/models pi-ai/providers/all pi-ai/types " +
    "pi-ai/package.json pi-coding-agent/config pi-coding-agent/dist/config.js pi-agent-core/node pi-tui/keys",
);
const SPECIFIERS = [
  ...PI_SPECIFIERS.flatMap((path) => [`@earendil-works/${path}`, `@mariozechner/${path}`]),
  ...words("typebox typebox/value typebox/format @sinclair/typebox @sinclair/typebox/compiler @opentelemetry/api"),
  ...["", "/extensions", "/interactions"].map((path) => `@introspection-ai/recipes${path}`),
  ...words(
    "node:fs fs node:fs/promises path/posix node:child_process lodash npm:lodash jsr:@std/path bun:sqlite @/lib",
  ),
  ...words("../lib ../lib/count ../lib/count.ts ../lib/count.js ../lib/count.mjs ../lib/names.json ./count.js #count"),
];
const IMPORTS = [
  'import "PATH";',
  'import * as all from "PATH";\nString(typeof all === "object");',
  'await import("PATH");',
  'const lazy = () => import("PATH");',
  'await import("PATH").catch(() => {});',
];
/** Functions that do no harm without arguments, and some that are gone. */
const HOST_EXPORTS: [string, string][] = [
  ...words("defineTool getAgentDir createEventBus AuthStorage createBashTools").map((name) => [
    "pi-coding-agent",
    name,
  ]),
  ...words("Type.Any getProviders fauxProvider uuidv7 createModels").map((name) => ["pi-ai", name]),
  ...words("getKeybindings getCapabilities").map((name) => ["pi-tui", name]),
].map(([from, name]) => [`@earendil-works/${from}`, name as string]);
const TYPESCRIPT = [
  ...["interface Options { loud: boolean }", "type Id = string;", "enum Level { Low }", "const size: number = 1;"],
  ...["function f(a: string) {}", "function g(a, b?: string) {}", "function h(): void {}", "const c = [1] as const;"],
  ...['import type { Api } from "typebox";', 'import { type Static } from "typebox";', "const k = (a: number) => a;"],
  ...["const type = 1, as = 2;", "const pick = (a, b) => (a ? b : a);", "for (const type of []) String(type);"],
];
const FACTORIES = [
  ...["export default FACTORY;", "export const run = FACTORY;", "module.exports = FACTORY;", "export default {};"],
  ...["exports.default = FACTORY;", "exports.__esModule = true;\nexports.default = FACTORY;", "export default 1;"],
  ...["const run = FACTORY;\nexport { run as default };", "export default class {}", "exports.run = FACTORY;", ""],
  "module.exports = { default: FACTORY };",
];
const REGISTRATIONS = [
  'pi.registerTool({ name: "NAME", label: "A", description: "A.", parameters: { type: "object" } });',
  'pi.registerTool({ name: "NAME", label: "A", description: "A." });',
  'const tool = { name: "NAME" };\ntool.parameters = { type: "object" };\npi.registerTool(tool);',
  'const base = { parameters: { type: "object" } };\npi.registerTool({ ...base, name: "NAME" });',
  'const make = (name) => ({ name, parameters: { type: "object" } });\npi.registerTool(make("NAME"));',
  'for (const tool of [{ name: "NAME", parameters: { type: "object" } }]) pi.registerTool(tool);',
  'pi.registerCommand("NAME", { async handler() {} });',
  'pi.registerCommand("NAME", { description: "A." });',
  'pi.registerCommand({ name: "NAME", handler() {} });',
  'pi.registerTool("NAME", { parameters: { type: "object" } });',
];

function addToFactory(files: Files, random: Random, statement: string): void {
  const path = random.pick(WITH_API);
  replaceIn(files, path, "// factory", statement);
  if (path === OTHER) replaceIn(files, path, "default function", "default async function");
  else if (path !== MAIN && statement.includes("await")) {
    replaceIn(files, path, "export function", "export async function");
    replaceIn(files, MAIN, "addLookup(pi)", "await addLookup(pi)");
  }
}

function prepend(files: Files, path: string, text: string): void {
  files[path] = `${text}\n${files[path]}`;
}

function addImport(files: Files, random: Random, specifier: string): void {
  prepend(files, random.pick([MAIN, OTHER]), random.pick(IMPORTS).replace("PATH", specifier));
}

/** Misspells one of the places that a pattern matches. */
function misspell(files: Files, random: Random, pattern: RegExp): void {
  const places = MODULES.flatMap((path) => [...String(files[path]).matchAll(pattern)].map((at) => ({ path, at })));
  const { path, at } = random.pick(places);
  files[path] = at.input.slice(0, at.index) + typo(at[0], random) + at.input.slice(at.index + at[0].length);
}

export const CODE_MUTATIONS: Mutation[] = [
  {
    name: "code: a call of the API",
    apply: (files, random) =>
      addToFactory(files, random, random.pick(STATEMENTS).replace("CALL", `pi.${random.pick(CALLS)}`)),
  },
  { name: "code: a misspelt method", apply: (files, random) => misspell(files, random, /(?<=pi\.)\w+/g) },
  { name: "code: an import", apply: (files, random) => addImport(files, random, random.pick(SPECIFIERS)) },
  {
    name: "code: a misspelt import",
    apply: (files, random) => addImport(files, random, typo(random.pick(SPECIFIERS), random)),
  },
  { name: "code: a misspelt path", apply: (files, random) => misspell(files, random, /(?<=from ")[^"]+/g) },
  {
    name: "code: a misspelt export",
    apply: (files, random) => misspell(files, random, /(?<=export (const|function) )\w+/g),
  },
  {
    name: "code: an export of the host",
    apply(files, random) {
      const [from, written] = random.pick(HOST_EXPORTS);
      const callee = random.oneIn(2) && !written.includes(".") ? typo(written, random) : written;
      const use = random.pick([`${callee}();`, `const later = () => ${callee}();`]);
      prepend(files, random.pick(MODULES), `import { ${callee.split(".")[0]} } from "${from}";\n${use}`);
    },
  },
  {
    name: "code: a file that is no module",
    apply(files, random) {
      const path = `lib/extra.${random.pick(words("md txt css yaml html json json jsx tsx mts cjs"))}`;
      files[path] = path.endsWith("json") ? random.pick(["{}", "\uFEFF[]", "{,}", "", "{a: 1}", "// a\n{}"]) : "";
      addImport(files, random, `../${path}`);
    },
  },
  {
    name: "code: a target in the manifest's imports",
    apply(files, random) {
      const target = random.pick(
        words("./lib/count.ts ./lib/count.js ./lib/count ./lib/gone.ts ./lib/*.ts ./src/*.ts"),
      );
      const value = random.pick([target, { types: "./a.d.ts", default: target }]);
      editManifest(files, (manifest) =>
        Object.assign(manifest, { imports: { [target.includes("*") ? "#*" : "#count"]: value } }),
      );
      addImport(files, random, "#count");
    },
  },
  {
    name: "code: TypeScript",
    apply: (files, random) => prepend(files, random.pick([OTHER, OTHER, MAIN]), random.pick(TYPESCRIPT)),
  },
  {
    name: "code: a factory",
    apply(files, random) {
      const path = `more/extra.${random.pick(words("ts js js mjs cjs jsx tsx"))}`;
      files[path] = random.pick(FACTORIES).replace("FACTORY", random.pick(["function (pi) {}", "async (pi) => {}"]));
      const type = random.pick(["module", "commonjs", undefined]);
      editManifest(
        files,
        (manifest) => (Object.assign(manifest, { type }).pi.extensions = ["extensions", `./${path}`]),
      );
    },
  },
  {
    name: "code: a registration",
    apply(files, random) {
      const name = random.pick(words("fresh count lookup echo greet read bash"));
      addToFactory(files, random, random.pick(REGISTRATIONS).replace("NAME", name));
    },
  },
  {
    name: "code: a tool under another name",
    kind: "recipe",
    apply: (files, random) => misspell(files, random, /(?<=(name:|NAME =) ")\w+/g),
  },
  {
    name: "code: a lost bracket or quote",
    apply(files, random) {
      const path = random.pick(MODULES);
      const { index, input } = random.pick([...String(files[path]).matchAll(/[(){}"]/g)]);
      files[path] = input.slice(0, index) + input.slice(index + 1);
    },
  },
  {
    name: "code: a lost file",
    apply: (files, random) => delete files[random.pick([...MODULES.slice(2), "lib/names.json"])],
  },
  {
    name: "code: a statement that throws or breaks the grammar",
    excuse: "only running decides",
    apply: (files, random) =>
      addToFactory(files, random, random.pick(["undeclared();", "null.a;", 'JSON.parse("");', "const = 1;", "1 +;"])),
  },
];
