// Evaluates a recipe's own modules anew for each session. Left to itself, jiti hands JavaScript files to Node, which
// keeps their state for all sessions, and every module would see the process's environment.

import { readFileSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { compileFunction } from "node:vm";
import { createJiti, type Jiti } from "jiti";
import { PROVIDED_MODULES } from "./provided.js";

interface Module {
  exports: unknown;
}

interface Compiled {
  source: string;
  jiti: Jiti;
  /** Given `process`, the module's body as a function of the names in `PARAMETERS`. */
  bind: (process: NodeJS.Process) => (...scope: unknown[]) => unknown;
}

/** CommonJS's names, and the two that jiti's output adds. */
const PARAMETERS = "exports, require, module, __filename, __dirname, jitiImport, jitiESMResolve";
const MOST_COMPILED = 2000;
const compiled = new Map<string, Compiled>();

function compile(filename: string, async: boolean): Compiled {
  const source = readFileSync(filename, "utf8").replace(/^\ufeff?(#!.*)?/, "");
  const key = `${async} ${filename}`;
  const known = compiled.get(key);
  if (known?.source === source) return known;
  const jiti = createJiti(filename, { virtualModules: PROVIDED_MODULES, tryNative: false });
  const code = jiti.transform({
    source,
    filename,
    async,
    ts: /\.[cm]?tsx?$/.test(filename),
    jsx: filename.endsWith("x"),
  });
  const body = `return ${async ? "async " : ""}function (${PARAMETERS}) {${code}\n}`;
  const fresh = { source, jiti, bind: compileFunction(body, ["process"], { filename }) as Compiled["bind"] };
  if (compiled.size >= MOST_COMPILED) compiled.clear();
  compiled.set(key, fresh);
  return fresh;
}

/** jiti compiles a file that does not parse into one that exports the fault. */
function exportsOf({ exports }: Module): unknown {
  const fault = (exports as { __JITI_ERROR__?: Record<string, string> } | undefined)?.__JITI_ERROR__;
  if (fault) throw new SyntaxError(`${fault.filename}:${fault.line}:${fault.column}: ${fault.message?.trim()}`);
  return exports;
}

/** To `import`, all that a CommonJS module exports is also its default export. */
function asNamespace(exports: unknown): unknown {
  return (exports as { __esModule?: boolean } | undefined)?.__esModule
    ? exports
    : { ...(exports as object), default: exports };
}

/** One session's modules. Packages that they import are loaded once for the whole process. */
export class SessionModules {
  readonly #modules = new Map<string, Module>();
  readonly #process: NodeJS.Process;

  constructor(env: NodeJS.ProcessEnv) {
    this.#process = new Proxy(process, { get: (real, key) => (key === "env" ? env : Reflect.get(real, key)) });
  }

  async defaultExport(path: string): Promise<unknown> {
    return ((await this.#import(realpathSync(path))) as { default?: unknown }).default;
  }

  async #import(path: string): Promise<unknown> {
    const { module, evaluation } = this.#load(path, true);
    await evaluation;
    return asNamespace(exportsOf(module));
  }

  /** A module that is still being evaluated is given as it is, which lets imports form a cycle. */
  #load(path: string, async: boolean): { module: Module; evaluation?: unknown } {
    const known = this.#modules.get(path);
    if (known) return { module: known };
    const { jiti, bind } = compile(path, async);
    const module = { exports: {} };
    this.#modules.set(path, module);

    const ownFile = (specifier: string): string | undefined => {
      const file = /^(\.|\/|file:)/.test(specifier) ? fileURLToPath(jiti.esmResolve(specifier)) : "";
      return /\.[cm]?[jt]sx?$/.test(file) ? file : undefined;
    };
    const isProcess = (specifier: string): boolean => /^(node:)?process$/.test(specifier);
    const require = (specifier: string): unknown => {
      const file = ownFile(specifier);
      if (file) return exportsOf(this.#load(file, false).module);
      return isProcess(specifier) ? this.#process : (PROVIDED_MODULES[specifier] ?? jiti(specifier));
    };
    const dynamicImport = async (specifier: string): Promise<unknown> => {
      const file = ownFile(specifier);
      if (file) return this.#import(file);
      if (isProcess(specifier)) return asNamespace(this.#process);
      return PROVIDED_MODULES[specifier] ?? jiti.import(specifier);
    };
    require.resolve = jiti.resolve;
    const scope = [module.exports, require, module, path, dirname(path), dynamicImport, jiti.esmResolve];
    return { module, evaluation: bind(this.#process).apply(module.exports, scope) };
  }
}
