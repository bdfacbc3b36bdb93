import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const CORE = "core/api/exports.ts";

/** Each file there is named by a digest of its sources, so a test can lend the folder to another checkout. */
export const COMPILED = process.env.RECIPE_CHECK_COMPILED ?? join(ROOT, "build/compiled");

/** `checked` keeps assertions and function names, and skips the optimiser. Both keep bounds checks. */
export type Flavour = "release" | "checked";

const COMMON_FLAGS = ["--lib", "core/base/memory", "--runtime", "stub", "--use", "abort=", "--enable", "simd"];
/** They put similar code side by side, such as the instances of a generic class, which gzip then stores once. */
const SORTING_PASSES = "reorder-globals,reorder-locals,reorder-functions-by-name";
const FLAVOUR_FLAGS: Record<Flavour, string[]> = {
  release: ["-O3", "--noAssert", "--runPasses", SORTING_PASSES],
  checked: ["--debug"],
};

export function versionOf(dependency: string): string {
  return JSON.parse(readFileSync(join(ROOT, "node_modules", dependency, "package.json"), "utf8")).version;
}

/** A digest of some settings, and of every file below the given folders, which are relative to the project's root. */
export function digestOf(settings: (string | Uint8Array)[], folders: string[]): string {
  const hash = createHash("sha256");
  for (const setting of settings) hash.update(setting);
  for (const folder of folders) {
    const files = readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    for (const file of files.sort()) hash.update(relative(ROOT, file)).update(readFileSync(file));
  }
  return hash.digest("hex").slice(0, 16);
}

/** Compiles an AssemblyScript entry file, unless the same sources were compiled before. */
export async function compile(entry: string, flavour: Flavour): Promise<Uint8Array<ArrayBuffer>> {
  const flags = [...COMMON_FLAGS, ...FLAVOUR_FLAGS[flavour]];
  const cache = join(COMPILED, `${basename(dirname(entry))}-${basename(entry, ".ts")}-${flavour}`);
  const output = join(cache, `${digestOf([versionOf("assemblyscript"), ...flags], ["core", dirname(entry)])}.wasm`);
  if (!existsSync(output)) {
    const binary = await runCompiler([entry, "--baseDir", ROOT, "--outFile", "out.wasm", ...flags]);
    mkdirSync(cache, { recursive: true });
    for (const name of readdirSync(cache)) {
      if (name.endsWith(".wasm") && name !== basename(output)) rmSync(join(cache, name), { force: true });
    }
    // Test files run in parallel, and one may be reading while another writes.
    writeFileSync(`${output}.${process.pid}`, binary);
    renameSync(`${output}.${process.pid}`, output);
  }
  return readFileSync(output);
}

async function runCompiler(args: string[]): Promise<Uint8Array> {
  const { default: asc } = await import("assemblyscript/asc");
  // The arena takes the place of the stub runtime. Naming it with --runtime would add a collector's shadow stack.
  asc.libraryFiles["rt/index-stub"] = "";
  let binary: Uint8Array | undefined;
  const { error, stderr } = await asc.main(args, {
    writeFile: (_name, contents) => {
      if (typeof contents !== "string") binary = contents;
    },
  });
  const complaints = stderr.toString();
  if (error || complaints || !binary) throw new Error(`the core does not compile cleanly\n${complaints || error}`);
  return binary;
}
