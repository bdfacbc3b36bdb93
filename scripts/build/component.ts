import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compile, type Flavour, ROOT } from "./compile.js";
import { joinData } from "./join-data.js";

export const COMPONENT = join(ROOT, "build/recipe-check.wasm");
export const CORE_MODULE = join(ROOT, "build/glue/core.core.wasm");
const COMPILED = join(ROOT, "build/core.wasm");

/** Compiles the core, wraps it as a component, and transpiles that for JavaScript hosts into build/glue. */
export async function buildComponent(flavour: Flavour): Promise<void> {
  const binary = joinData(await compile("core/index.ts", flavour));
  if (existsSync(COMPILED) && readFileSync(COMPILED).equals(binary)) return;

  const { componentEmbed, componentNew } = await import("@bytecodealliance/jco-transpile/wasm-tools");
  const { transpileBytes } = await import("@bytecodealliance/jco-transpile");
  const witSource = readFileSync(join(ROOT, "core/wit/checker.wit"), "utf8");
  const component = await componentNew(await componentEmbed({ binary, witSource }), []);
  const { files } = await transpileBytes(component, { name: "core", instantiation: "sync" });
  for (const [name, contents] of Object.entries(files)) {
    const path = join(ROOT, "build/glue", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
  }
  writeFileSync(COMPONENT, component);
  // Last, so that an interrupted build is not taken for a finished one.
  writeFileSync(COMPILED, binary);
}
