// Asks the Pi and the recipe runtime of the current folder what they have. Run through `askHost`.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { installed, load, PI, RECIPES, THEMES, themeValidator } from "../setup/in-host.js";

export interface HostFacts {
  /** Lists of names, by the name of their table. */
  lists: Record<string, string[]>;
  /** The exports of each module that Pi supplies. */
  piModules: Record<string, string[]>;
  /** The same under the recipe loader. */
  recipeModules: Record<string, string[]>;
  /** How a subpath of each package that the recipe loader supplies can begin. */
  recipeSubpaths: Record<string, string[]>;
  credentials: Record<string, string[]>;
}

const AI = "@earendil-works/pi-ai/dist";
const RECIPES_PACKAGE = dirname(RECIPES);
/** The recipe loader maps each of these packages to the folder of its entry point. */
const RECIPE_ROOTS: Record<string, string> = {
  [RECIPES_PACKAGE]: RECIPES,
  "@earendil-works/pi-coding-agent": PI,
  "@earendil-works/pi-agent-core": "@earendil-works/pi-agent-core/dist",
  "@earendil-works/pi-ai": AI,
  typebox: "typebox/build",
};

function mapValues<From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}

async function failureOf(action: () => unknown): Promise<string> {
  try {
    await action();
    return "";
  } catch (error) {
    return String(error);
  }
}

async function extensionApi(): Promise<{ members: string[]; actions: string[] }> {
  const loader = await load(`${PI}/core/extensions/loader.js`);
  const members: string[] = [];
  const actions: string[] = [];
  const factory = async (api: Record<string, () => unknown>): Promise<void> => {
    members.push(...Object.keys(api));
    for (const name of members.filter((member) => !/^(exec|(un)?register.*)$/.test(member)))
      if ((await failureOf(() => api[name]?.())).includes("not initialized")) actions.push(name);
  };
  await loader.loadExtensionFromFactory(factory, tmpdir(), {}, loader.createExtensionRuntime());
  return { members, actions };
}

/** The colours of Pi's own theme, by whether it refuses a theme without them. */
async function themeColours(): Promise<{ required: string[]; optional: string[] }> {
  const validate = await themeValidator();
  const theme = JSON.parse(readFileSync(installed(`${THEMES}/dark.json`), "utf8"));
  validate("dark", theme);
  const required: string[] = [];
  const optional: string[] = [];
  for (const name of Object.keys(theme.colors)) {
    const { [name]: _, ...colors } = theme.colors;
    ((await failureOf(() => validate("dark", { ...theme, colors }))) ? required : optional).push(name);
  }
  return { required, optional };
}

/** The commands that Pi lists, and those that its editor handles without listing them. */
async function builtInCommands(): Promise<string[]> {
  const listed: { name: string }[] = (await load(`${PI}/core/slash-commands.js`)).BUILTIN_SLASH_COMMANDS;
  const editor = readFileSync(installed(`${PI}/modes/interactive/interactive-mode.js`), "utf8");
  const handled = [...editor.matchAll(/\btext === "\/([\w-]+)"/g)].map(([, name]) => name as string);
  return [...listed.map(({ name }) => name), ...handled];
}

/** Pi takes a handler for any name, so only its types tell which events there are. */
function events(): string[] {
  const types = readFileSync(installed(`${PI}/core/extensions/types.d.ts`), "utf8");
  return [...types.matchAll(/^ +on\(event: "(\w+)"/gm)].map(([, name]) => name as string);
}

/** Pi's default keys, by what it does when an extension registers one. */
async function shortcuts(): Promise<{ reserved: string[]; bound: string[] }> {
  const { KeybindingsManager } = await load(`${PI}/core/keybindings.js`);
  const { ExtensionRunner } = await load(`${PI}/core/extensions/runner.js`);
  const bindings: Record<string, string | string[]> = new KeybindingsManager().getEffectiveConfig();
  const keys = [...new Set(Object.values(bindings).flat())].map((key) => key.toLowerCase());
  const runner = new ExtensionRunner([{ shortcuts: new Map(keys.map((key) => [key, {}])) }], {});
  const taken: Map<string, unknown> = runner.getShortcuts(bindings);
  return { reserved: keys.filter((key) => !taken.has(key)), bound: keys.filter((key) => taken.has(key)) };
}

/** The variables that Pi looks at for a provider, and of which any one is enough. */
function credentialsOf(provider: string, getEnvApiKey: (provider: string, env: object) => unknown): string[] {
  const asked = new Set<string>();
  getEnvApiKey(provider, new Proxy({}, { get: (_, name) => void asked.add(String(name)) }));
  return [...asked].filter((name) => getEnvApiKey(provider, { [name]: "set" }));
}

async function recipeModules(): Promise<Record<string, string[]>> {
  const { loadRecipeModule } = await load(`${RECIPES}/recipe/extensions.js`);
  const specifiers = [
    ...Object.keys(RECIPE_ROOTS).filter((name) => name !== RECIPES_PACKAGE),
    ...[`${RECIPES_PACKAGE}/extensions`, `${RECIPES_PACKAGE}/interactions`, "typebox/compile", "typebox/value"],
  ];
  const modules: Record<string, string[]> = {};
  for (const [index, specifier] of specifiers.entries()) {
    const file = join(tmpdir(), `exports-${index}.ts`);
    writeFileSync(file, `import * as all from "${specifier}"; export default { names: Object.keys(all) };`);
    modules[specifier] = (await loadRecipeModule(dirname(file), file)).names;
  }
  return modules;
}

function subpathsOf(root: string): string[] {
  const names = readdirSync(installed(root)).filter((name) => /^[^.]+$|\.m?js$/.test(name));
  return [...new Set(names.map((name) => name.replace(/\..*/, "")))];
}

const api = await extensionApi();
const keys = await shortcuts();
const { getApiProviders, getEnvApiKey } = await load(`${AI}/compat.js`);
const providers: string[] = (await load(`${AI}/providers/all.js`)).getBuiltinProviders();
const colours = await themeColours();
const facts: HostFacts = {
  lists: {
    API_MEMBERS: api.members,
    API_ACTIONS: api.actions,
    PI_EVENTS: events(),
    RESERVED_SHORTCUTS: keys.reserved,
    BOUND_SHORTCUTS: keys.bound,
    MODEL_APIS: getApiProviders().map((provider: { api: string }) => provider.api),
    PI_PROVIDERS: providers,
    PI_TOOLS: [...(await load(`${PI}/core/tools/index.js`)).allToolNames],
    PI_COMMANDS: await builtInCommands(),
    THEME_COLOURS: colours.required,
    OPTIONAL_THEME_COLOURS: colours.optional,
  },
  piModules: mapValues<object, string[]>(
    (await load(`${PI}/core/extensions/virtual-modules.js`)).VIRTUAL_MODULES,
    Object.keys,
  ),
  recipeModules: await recipeModules(),
  recipeSubpaths: mapValues(RECIPE_ROOTS, subpathsOf),
  credentials: Object.fromEntries(providers.map((provider) => [provider, credentialsOf(provider, getEnvApiKey)])),
};
writeFileSync(3, JSON.stringify(facts));
