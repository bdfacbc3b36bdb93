// Joins the caller's options with a project: its libraries, and its provider if that is authorised.

import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { UsageError } from "recipe-check";
import { type Binding, type Library, load } from "./catalog.js";
import { messageOf, NodeFailure, Refusal, unlessStuck } from "./errors.js";
import { git } from "./inputs.js";
import { existing, isInside, realPath } from "./paths.js";
import { Secrets } from "./secrets.js";
import type { FarmOptions, Provider, RunOptions, Values } from "./types.js";
import { readJson } from "./verify.js";

type Place = string | { env?: string; projectPath?: string };

interface Project {
  name?: string;
  paths?: { artifact_dir?: unknown };
  recipe: {
    provider?: { module?: string; package?: string; export?: string; root?: Place; revision?: string };
    adapter?: string;
    app?: string;
    domain?: string;
    manifest?: string;
    libraries?: { name?: string; source?: Place; revision?: string }[];
    checks?: { recipe: string; params?: Values }[];
  };
}

interface Found {
  project: Project;
  folder: string;
  isRegistered: boolean;
}

/** The nearest folder with a project.json, up to the root of the repository. */
function findCheckout(start: string): string | undefined {
  if (existsSync(join(start, "project.json"))) return start;
  return start === dirname(start) || existsSync(join(start, ".git")) ? undefined : findCheckout(dirname(start));
}

function findProject(options: FarmOptions): Found | undefined {
  const { manifests, projectRoot, target, projectsDir, project, authorizeProvider } = options;
  if ((projectsDir === undefined) !== (project === undefined))
    throw new UsageError("a registered project needs both its name and the folder of projects");
  const isAskedFor = (target ?? project ?? authorizeProvider) !== undefined;
  if (isAskedFor && projectRoot !== undefined)
    throw new UsageError("a project has a target, and takes no project root");
  if (!isAskedFor && (manifests?.length || projectRoot !== undefined)) return undefined;
  const folder = project ? resolve(projectsDir ?? "", project) : findCheckout(existing(target ?? "."));
  const document = folder && (load({ project: existing(folder) }).project as Project | undefined);
  if (document) return { project: document, folder: realpathSync(folder), isRegistered: project !== undefined };
  if (isAskedFor) throw new UsageError(`"${folder ?? target ?? "."}" has no project.json with a "recipe" block`);
  return undefined;
}

function locate(place: Place | undefined, { folder }: Found, { projectRoot, env, inputs }: Binding): string {
  if (typeof place === "string") return resolve(folder, place);
  if (place?.projectPath) return resolve(projectRoot, place.projectPath);
  const value = place?.env && env[place.env];
  if (!value) throw new Refusal("SOURCE_NOT_FOUND", `The source ${JSON.stringify(place)} has no path on this machine.`);
  inputs.variables.push(place.env as string);
  return resolve(value);
}

function demandRevision(path: string, revision: string | undefined): void {
  if (revision && git(path, "rev-parse", "HEAD")?.trim() !== revision)
    throw new Refusal("SOURCE_REVISION_MISMATCH", `"${path}" is not at the commit ${revision}.`);
}

/** A library that the caller names replaces the project's of that name. */
function addLibraries(found: Found, binding: Binding): void {
  for (const { name = "", source, revision } of found.project.recipe.libraries ?? []) {
    if (binding.libraries.some((library) => library.name === name)) continue;
    if (!found.isRegistered)
      throw new Refusal("LIBRARY_UNAUTHORIZED", `Only the checkout's own project.json names the library "${name}".`);
    const path = existing(locate(source, found, binding));
    demandRevision(path, revision);
    binding.libraries.push({ name, path, origin: { kind: "library", trust: "trusted" } });
  }
}

async function resolvePackage(specifier: string, parent: string): Promise<string | undefined> {
  const { createJiti } = await import("jiti");
  const url = createJiti(parent).esmResolve(specifier, { try: true });
  return url && realpathSync(url.startsWith("file:") ? fileURLToPath(url) : url);
}

/** Importing a package runs it, so a checkout must not be able to pick just any that is installed. */
function isProviderPackage(folder: string): boolean {
  if (!/[\\/]node_modules[\\/]/.test(folder)) return false;
  const { dependencies, peerDependencies } = readJson(folder, "package.json");
  return Object.keys({ ...dependencies, ...peerDependencies }).some((name) =>
    /^(recipe-check$|@farmslot\/)/.test(name),
  );
}

/** The provider's file and folder. A checkout can hold any node_modules, so "installed" means beside this package. */
async function authorizedProvider(found: Found, binding: Binding): Promise<[file: string, folder: string]> {
  const { module = "", package: name, root, revision } = found.project.recipe.provider ?? {};
  const refusal = new Refusal("PROVIDER_UNAUTHORIZED", `The provider "${module}" is not authorised.`, { module });
  if (root && !found.isRegistered) throw refusal;
  const base = root ? locate(root, found, binding) : found.folder;
  const isOwn = name !== undefined && `${module}/`.startsWith(`${name}/`) && /^[@\w][^.]*(\.[^./][^.]*)*$/.test(module);
  const beside = isOwn ? await resolvePackage(module, import.meta.url) : undefined;
  const file = name
    ? ((await resolvePackage(module, join(base, "project.json"))) ?? beside)
    : realPath(resolve(base, module));
  if (!file || !existsSync(file)) throw new Refusal("PROVIDER_INVALID", `The provider "${module}" is not there.`);
  let folder = name ? dirname(file) : base;
  while (name && !existsSync(join(folder, "package.json")) && folder !== dirname(folder)) folder = dirname(folder);
  const given = binding.options.authorizeProvider;
  const isNamed = given !== undefined && (given === module || realPath(given) === file);
  if (!found.isRegistered && !isNamed && !(file === beside && isProviderPackage(folder))) throw refusal;
  demandRevision(dirname(file), revision);
  return [file, folder];
}

async function startProvider(found: Found, binding: Binding, command: string): Promise<void> {
  const [file, folder] = await authorizedProvider(found, binding);
  const { name, recipe } = found.project;
  const { projectRoot: target, adapter, libraries } = binding;
  binding.inputs.files.push(file);
  // Git may ignore the folder that it was built into.
  for (const path of new Set([folder, dirname(file)])) binding.inputs.trees.push({ path, kind: "code" });
  try {
    const create = (await import(pathToFileURL(file).href))[recipe.provider?.export ?? "createProvider"];
    if (typeof create !== "function") throw new Error("it does not export the function that creates it");
    const options = binding.options.providerOptions ?? {};
    const context = { project: name, app: recipe.app, domain: recipe.domain, target, adapter, command, options };
    const provider: Provider = await create({ ...context, libraries: structuredClone(libraries) });
    binding.provider = provider;
    const { id, sdkVersion, targets = [], actions } = provider.runtime;
    if (sdkVersion !== 1) throw new Error('its runtime does not have "sdkVersion": 1');
    if (adapter && ![id, ...targets].includes(adapter)) throw new Error(`it is for "${id}", not for "${adapter}"`);
    binding.adapter ??= id;
    const manifests = actions.manifestPaths?.() ?? (actions.manifestPath ? [actions.manifestPath()] : []);
    binding.manifests.push(...manifests.map((path) => resolve(dirname(file), path)));
    binding.handlers.push(...((await actions.adapters?.()) ?? []));
  } catch (error) {
    const reason = binding.secrets.text(messageOf(error));
    throw new Refusal("PROVIDER_INVALID", `The provider "${file}" cannot be used: ${reason}`);
  }
}

/** `name=path`, or a path that is named after its folder. */
export function parseLibrary(text: string): { name: string; path: string } {
  const [, name, path = text] = /^([^=/\\]+)=(.+)$/s.exec(text) ?? [];
  return { name: name ?? basename(resolve(path)), path };
}

function givenLibraries({ libraries = [] }: FarmOptions, env: NodeJS.ProcessEnv): Library[] {
  const listed = (env.RECIPE_LIBRARY_PATH ?? "").split(delimiter).filter(Boolean).map(parseLibrary);
  const given = [...libraries, ...listed.filter(({ name }) => !libraries.some((library) => library.name === name))];
  if (new Set(given.map(({ name }) => name)).size < given.length) throw new UsageError("two libraries have one name");
  const origin = { kind: "library", trust: "unknown" } as const;
  return given.map(({ name, path }) => ({ name, path: existing(path), origin }));
}

/** Calls `use` with the binding for these options. Its provider is finalised once, whatever happens. */
export async function withBinding<Result>(
  options: RunOptions,
  command: string,
  use: (binding: Binding) => Result | Promise<Result>,
): Promise<Result> {
  const { env = process.env, signal = new AbortController().signal, secrets = new Secrets() } = options;
  secrets.learn([options.providerOptions, options.params]);
  const found = findProject(options);
  const { name, paths, recipe } = found?.project ?? {};
  const checkout = found && !found.isRegistered ? found.folder : undefined;
  const projectRoot = existing(checkout ?? options.projectRoot ?? options.target ?? ".");
  const outputDir = resolve(projectRoot, typeof paths?.artifact_dir === "string" ? paths.artifact_dir : "temp/recipe");
  if (checkout && !options.artifactsDir && !isInside(projectRoot, realPath(outputDir)))
    throw new Refusal("PROJECT_INVALID", 'Only a registered project may have its "artifact_dir" outside the checkout.');
  const skipped = [outputDir, resolve(projectRoot, "temp/recipe")];
  let closed: Promise<void> | undefined;
  const binding: Binding = {
    options,
    env,
    projectRoot,
    outputDir,
    identity: { project: name, app: recipe?.app, domain: recipe?.domain },
    adapter: options.adapter ?? recipe?.adapter,
    checks: recipe?.checks ?? [],
    libraries: givenLibraries(options, env),
    manifests: [...(options.manifests ?? [])],
    handlers: [...(options.handlers ?? [])],
    inputs: { files: [], trees: [], skipped, variables: ["RECIPE_LIBRARY_PATH"] },
    secrets,
    close: () => (closed ??= Promise.resolve().then(() => binding.provider?.finalize?.())),
  };
  try {
    if (found) {
      binding.inputs.files.push(join(found.folder, "project.json"));
      if (recipe?.manifest) binding.manifests.push(resolve(found.folder, recipe.manifest));
      addLibraries(found, binding);
      if (recipe?.provider) await unlessStuck(startProvider(found, binding, command), signal);
    }
    return await use(binding);
  } catch (error) {
    throw error instanceof NodeFailure ? new Refusal(error.code ?? "RECIPE_ABORTED", error.message) : error;
  } finally {
    const warn = (error: unknown): void => options.logger?.warn(secrets.text(`finalize: ${messageOf(error)}`));
    if (!closed) await unlessStuck(binding.close(), signal).catch(warn);
  }
}
