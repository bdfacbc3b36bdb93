import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { CORE, compile, digestOf, type Flavour, ROOT, versionOf } from "./compile.js";

export const COMPONENT = join(ROOT, "build/recipe-check.wasm");
export const CORE_MODULE = join(ROOT, "build/glue/core.core.wasm");
const WIT = "core/api/wit";
export const PUBLIC_WIT = join(ROOT, WIT, "checker.wit");
const STAMP = join(ROOT, "build/glue/inputs");
/** Every page that checks a recipe downloads it. */
const MAX_GZIPPED_BYTES = 400_000;

/** Compiles the core, wraps it as a component, and transpiles that for JavaScript hosts into build/glue. */
export async function buildComponent(flavour: Flavour): Promise<void> {
  const binary = await compile(CORE, flavour);
  const inputs = digestOf([binary, versionOf("@bytecodealliance/jco-transpile")], [WIT, "scripts/build"]);
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === inputs) return;

  const { componentEmbed, componentNew } = await import("@bytecodealliance/jco-transpile/wasm-tools");
  const { transpileBytes } = await import("@bytecodealliance/jco-transpile");
  const witSource = [PUBLIC_WIT, join(ROOT, WIT, "bindings.wit")].map((path) => readFileSync(path, "utf8")).join("\n");
  const component = await componentNew(await componentEmbed({ binary, witSource, world: "bindings" }), []);
  if (flavour === "release") {
    const { length } = gzipSync(component, { level: 9 });
    if (length >= MAX_GZIPPED_BYTES)
      throw new Error(`the component is ${length} bytes gzipped, and must be under ${MAX_GZIPPED_BYTES}`);
  }
  const { files } = await transpileBytes(component, { name: "core", instantiation: "sync", perfSyncFastPath: true });
  for (const [name, contents] of Object.entries(files)) {
    const path = join(ROOT, "build/glue", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
  }
  writeFileSync(COMPONENT, component);
  // Last, so that an interrupted build is not taken for a finished one.
  writeFileSync(STAMP, inputs);
}
