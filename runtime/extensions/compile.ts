// A module's source, as a function that can be run once for each session.

import { compileFunction } from "node:vm";
import { createJiti, type Jiti, type TransformOptions, type TransformResult } from "jiti";
import { PROVIDED_MODULES } from "./provided.js";

/** Given `process`, the module's body as a function of the names in `PARAMETERS`. */
type Body = (process: NodeJS.Process) => (...scope: unknown[]) => unknown;

/** CommonJS's names, and the two that jiti's output adds. */
const PARAMETERS = "exports, require, module, __filename, __dirname, jitiImport, jitiESMResolve";
const MOST_CACHED = 2000;
const bodies = new Map<string, { source: string; body: Body }>();
const loaders = new Map<string, Jiti>();

function keep<Value>(cache: Map<string, Value>, key: string, value: Value): Value {
  if (cache.size >= MOST_CACHED) cache.clear();
  cache.set(key, value);
  return value;
}

/** By itself, jiti compiles a file that does not parse into one that only its own loader knows to be faulty. */
function transformOrThrow(options: TransformOptions): TransformResult {
  const result = createJiti(import.meta.url).options.transform?.(options) as TransformResult;
  if (!result.error) return result;
  const { loc, message } = result.error as { loc?: { line: number; column: number }; message: string };
  const cause = message.replace(`${options.filename}: `, "").replace(/( \(\d+:\d+\))?(\n.*)?$/s, "");
  throw new SyntaxError(`${options.filename}${loc ? `:${loc.line}:${loc.column}` : ""}: ${cause}`);
}

/** Resolves what a file imports, and loads packages for it. */
export function loaderOf(filename: string): Jiti {
  const options = { virtualModules: PROVIDED_MODULES, tryNative: false, transform: transformOrThrow };
  return loaders.get(filename) ?? keep(loaders, filename, createJiti(filename, options));
}

export function compile(filename: string, source: string, async: boolean): Body {
  const key = `${async} ${filename}`;
  const known = bodies.get(key);
  if (known?.source === source) return known.body;
  const code = loaderOf(filename).transform({
    source: source.replace(/^#!.*/, ""),
    filename,
    async,
    ts: /\.[cm]?tsx?$/.test(filename),
    jsx: filename.endsWith("x"),
  });
  const text = `return ${async ? "async " : ""}function (${PARAMETERS}) {${code}\n}`;
  return keep(bodies, key, { source, body: compileFunction(text, ["process"], { filename }) as Body }).body;
}
