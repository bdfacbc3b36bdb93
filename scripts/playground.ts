// Builds the playground into build/playground and serves it on this machine. With --build-only: only builds.

import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import glob from "fast-glob";
import type { Example } from "../bindings/browser/playground/recipe/examples.js";
import { ROOT } from "./build/compile.js";
import { serveFolder } from "./setup/static-server.js";

const SOURCE = join(ROOT, "bindings/browser/playground");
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

async function buildSite(site: string): Promise<void> {
  await build({
    absWorkingDir: SOURCE,
    entryPoints: { main: "main.ts", worker: "../worker.ts", style: "styles/index.css" },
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

try {
  const { values } = parseArgs({
    options: { "build-only": { type: "boolean" }, port: { type: "string", default: "4173" } },
  });
  const site = join(ROOT, "build/playground");
  rmSync(site, { recursive: true, force: true });
  await buildSite(site);
  if (values["build-only"]) console.log(`The playground is in ${site}`);
  else {
    // Always the same port, because the browser keeps edits by origin.
    const { url } = await serveFolder(site, { port: Number(values.port) });
    console.log(`The playground is at ${url} (Ctrl+C stops it)`);
  }
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  console.error(code === "EADDRINUSE" ? `${message}; choose another with --port` : message);
  process.exitCode = 1;
}
