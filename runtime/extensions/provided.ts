// The modules that an extension may import without declaring them: Pi's own list, the checker, and this runtime's helpers.

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as agentCore from "@earendil-works/pi-agent-core";
import * as aiCompat from "@earendil-works/pi-ai/compat";
import * as aiModels from "@earendil-works/pi-ai/models";
import * as aiOauth from "@earendil-works/pi-ai/oauth";
import * as aiProviders from "@earendil-works/pi-ai/providers/all";
import * as codingAgent from "@earendil-works/pi-coding-agent";
import * as tui from "@earendil-works/pi-tui";
import { createJiti, type Jiti } from "jiti";
import * as checker from "recipe-check";
import * as typebox from "typebox";
import * as typeboxCompile from "typebox/compile";
import * as typeboxValue from "typebox/value";
import * as extensions from "../extensions.js";
import * as interactions from "../interactions.js";

type Modules = Record<string, object>;

/** Pi's loader adds these two for extensions, which its library no longer has. */
const ai = {
  ...aiCompat,
  Type: typebox.Type,
  StringEnum: (values: string[], { description, default: preset }: { description?: string; default?: string } = {}) =>
    typebox.Type.Unsafe({
      type: "string",
      enum: values,
      ...(description && { description }),
      ...(preset && { default: preset }),
    }),
};

const UPSTREAM = "@introspection-ai/recipes";

function notSupplied(what: string): Error {
  return new Error(
    `recipe-check does not supply ${what}: of ${UPSTREAM} it has only the helpers in /extensions and /interactions`,
  );
}

/** Upstream's own host loads extensions with these functions, which we do not supply. */
const forHosts = Object.fromEntries(
  ["bindRecipeExtensionFactory", "createRecipeExtensionRegistrationRegistry", "recipeExtensionToolAllowlist"].map(
    (name) => [
      name,
      () => {
        throw notSupplied(name);
      },
    ],
  ),
);

function under(prefixes: string[], modules: Modules): Modules {
  const entries = Object.entries(modules).map(([name, module]) => [name, { ...module, __esModule: true }] as const);
  return Object.fromEntries(prefixes.flatMap((prefix) => entries.map(([name, module]) => [prefix + name, module])));
}

export const PROVIDED_MODULES: Modules = {
  ...under(["@earendil-works/", "@mariozechner/"], {
    "pi-coding-agent": codingAgent,
    "pi-agent-core": agentCore,
    "pi-tui": tui,
    "pi-ai": ai,
    "pi-ai/compat": ai,
    "pi-ai/models": aiModels,
    "pi-ai/oauth": aiOauth,
    "pi-ai/providers/all": aiProviders,
  }),
  ...under(["", "@sinclair/"], { typebox, "typebox/compile": typeboxCompile, "typebox/value": typeboxValue }),
  ...under([""], { "recipe-check": checker }),
  ...under(["recipe-check/"], { extensions, interactions }),
  ...under([`${UPSTREAM}/`], { extensions: { ...extensions, ...forHosts }, interactions }),
};

const HOST_PATH = /^(?:@sinclair\/)?(typebox|@earendil-works\/pi-(?:ai|agent-core|coding-agent|tui))\/(.+)/;

/**
 * What jiti is to load for a specifier that is not in `PROVIDED_MODULES`. Upstream lets an extension import any file of Pi's
 * packages and of typebox, so those are looked for beside Pi, unless the recipe has a copy of its own.
 */
export function packageFor(specifier: string, importer: Jiti): string {
  const [, name, path] = HOST_PATH.exec(specifier) ?? [];
  const isUpstream = `${specifier}/`.startsWith(`${UPSTREAM}/`);
  if ((!name && !isUpstream) || importer.esmResolve(specifier, { try: true })) return specifier;
  if (!name) throw notSupplied(`"${specifier}"`);
  // Pi may have another typebox than the one that is provided, and its files would not share their state with that.
  const here = createJiti(import.meta.url);
  const isHere = name === "typebox" && here.esmResolve(name, { try: true });
  const { esmResolve } = isHere ? here : createJiti(join(codingAgent.getPackageDir(), "package.json"));
  const inFolder = (): string | undefined => esmResolve(`./${path}`, { parentURL: esmResolve(name), try: true });
  const url = esmResolve(`${name}/${path}`, { try: true }) ?? inFolder();
  return url ? fileURLToPath(url) : specifier;
}
