// Evaluates a recipe's own modules anew for each session. Left to itself, jiti hands JavaScript files to Node, which
// keeps their state for all sessions.

import { readFileSync, realpathSync } from "node:fs";
import nodeModule, { createRequire, isBuiltin } from "node:module";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Jiti } from "jiti";
import { asHost } from "../environment.js";
import { compile, loaderOf } from "./compile.js";
import { PROVIDED_MODULES, packageFor } from "./provided.js";
import { loadPackage, processWith, threadsWith } from "./variables.js";

interface Module {
  exports: unknown;
  evaluation?: unknown;
  /** The modules whose import it is waiting for. */
  awaited: string[];
}

const EVALUATED = /\.([cm]?[jt]sx?|json)$/;

/** To `import`, all that a CommonJS module or a JSON file exports is also its default export. */
function asNamespace(exports: unknown): unknown {
  if ((exports as { __esModule?: boolean } | undefined)?.__esModule) return exports;
  return Object.defineProperty({ ...(exports as object), default: exports }, "__esModule", { value: true });
}

/** One session's modules. Packages that they import are loaded once for the whole process. */
export class SessionModules {
  readonly #modules = new Map<string, Module>();
  readonly #root: string;
  readonly #process: NodeJS.Process;
  /** The modules of Node through which state would cross. */
  readonly #builtIn: Record<string, object>;

  constructor(recipeDir: string, env: NodeJS.ProcessEnv) {
    this.#root = realpathSync(recipeDir);
    this.#process = processWith(env);
    const ownRequire = (from: string | URL): unknown =>
      this.#requireFrom(String(from).startsWith("file:") ? fileURLToPath(from) : String(from));
    this.#builtIn = {
      process: this.#process,
      module: { ...nodeModule, createRequire: ownRequire },
      worker_threads: threadsWith(this.#process),
    };
  }

  async defaultExport(path: string): Promise<unknown> {
    return ((await this.#importFile(realpathSync(path))) as { default?: unknown }).default;
  }

  /** The file that a specifier comes to, if it is the recipe's own and no package's. */
  #ownFile(specifier: string, importer: string): string | undefined {
    if (isBuiltin(specifier) || Object.hasOwn(PROVIDED_MODULES, specifier)) return undefined;
    const url = loaderOf(importer).esmResolve(specifier, { try: true });
    if (!url?.startsWith("file:")) return undefined;
    const file = realpathSync(fileURLToPath(url));
    const isPath = /^(\.|file:)/.test(specifier) || isAbsolute(specifier);
    const way = relative(isPath ? dirname(importer) : this.#root, file);
    const isInside = isPath || !(way.startsWith(`..${sep}`) || isAbsolute(way));
    return isInside && !way.split(sep).includes("node_modules") && EVALUATED.test(file) ? file : undefined;
  }

  #package(specifier: string, jiti: Jiti, load: (name: string) => unknown): unknown {
    if (isBuiltin(specifier)) return asHost(() => load(specifier));
    const name = packageFor(specifier, jiti);
    return loadPackage(jiti.esmResolve(name, { try: true }) ?? name, this.#process, () => load(name));
  }

  #requireFrom(importer: string): (specifier: string) => unknown {
    const jiti = loaderOf(importer);
    const require = (specifier: string): unknown => {
      const file = this.#ownFile(specifier, importer);
      if (file) return this.#load(file, false).exports;
      const supplied = this.#builtIn[specifier.replace(/^node:/, "")] ?? PROVIDED_MODULES[specifier];
      return supplied ?? this.#package(specifier, jiti, jiti);
    };
    return Object.assign(require, createRequire(importer), { resolve: jiti.resolve });
  }

  async #import(specifier: string, importer: string, { awaited }: Module): Promise<unknown> {
    const file = this.#ownFile(specifier, importer);
    if (!file) {
      const jiti = loaderOf(importer);
      const builtIn = this.#builtIn[specifier.replace(/^node:/, "")];
      if (builtIn) return asNamespace(builtIn);
      return PROVIDED_MODULES[specifier] ?? this.#package(specifier, jiti, jiti.import);
    }
    // In a cycle, one module gets the other as far as it has come.
    if (this.#waitsFor(file, importer)) return asNamespace(this.#modules.get(file)?.exports);
    awaited.push(file);
    try {
      return await this.#importFile(file);
    } finally {
      awaited.splice(awaited.indexOf(file), 1);
    }
  }

  #waitsFor(path: string, other: string): boolean {
    const reached = new Set([path]);
    for (const each of reached) for (const next of this.#modules.get(each)?.awaited ?? []) reached.add(next);
    return reached.has(other);
  }

  async #importFile(path: string): Promise<unknown> {
    const module = this.#load(path, true);
    await module.evaluation;
    return asNamespace(module.exports);
  }

  #load(path: string, async: boolean): Module {
    const known = this.#modules.get(path);
    if (known) return known;
    const source = new TextDecoder().decode(readFileSync(path));
    const module: Module = { exports: {}, awaited: [] };
    this.#modules.set(path, module);
    try {
      if (path.endsWith(".json")) module.exports = JSON.parse(source);
      else {
        const body = asHost(() => compile(path, source, async))(this.#process);
        const dynamicImport = (specifier: string): Promise<unknown> => this.#import(String(specifier), path, module);
        const scope = [this.#requireFrom(path), module, path, dirname(path), dynamicImport, loaderOf(path).esmResolve];
        module.evaluation = body.call(module.exports, module.exports, ...scope);
      }
    } catch (error) {
      this.#modules.delete(path);
      throw error;
    }
    return module;
  }
}
