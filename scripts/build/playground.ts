import { copyFileSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";
import glob from "fast-glob";
import type { Example } from "../../apps/playground/recipe/examples.js";
import { ROOT } from "./compile.js";

const SOURCE = join(ROOT, "apps/playground");
const FIRST_EXAMPLE = "research-brief";

function readExample(folder: string): Example {
  const read = (path: string) => readFileSync(join(folder, path), "utf8");
  const paths = glob.sync("**", { cwd: folder, dot: true, ignore: ["**/node_modules"] }).sort();
  return {
    name: basename(folder),
    description: JSON.parse(read("package.json")).description ?? "",
    snapshot: { files: paths.map((path) => ({ path, content: read(path) })) },
  };
}

function readExamples(): Example[] {
  const manifests = [ROOT, SOURCE].flatMap((cwd) =>
    glob.sync("examples/*/package.json", { cwd, absolute: true }).sort(),
  );
  const examples = manifests.map((manifest) => readExample(dirname(manifest)));
  return examples.sort((a, b) => Number(b.name === FIRST_EXAMPLE) - Number(a.name === FIRST_EXAMPLE));
}

/** Writes the static site. The package must be built first. */
export async function buildPlayground(site: string): Promise<void> {
  await build({
    absWorkingDir: SOURCE,
    entryPoints: {
      main: "main.ts",
      worker: "recipe/worker.ts",
      style: "styles/index.css",
    },
    outdir: site,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    define: { BUILT_IN_EXAMPLES: JSON.stringify(readExamples()) },
  });
  for (const name of ["index.html", "logo.svg"]) copyFileSync(join(SOURCE, name), join(site, name));
  copyFileSync(join(ROOT, "dist/core.wasm"), join(site, "core.wasm"));
}
