import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { bundleCommand } from "./command.js";
import { ROOT } from "./compile.js";
import { COMPONENT, CORE_MODULE, PUBLIC_WIT } from "./component.js";
import { bundleFarmslot } from "./farmslot.js";

const COMMON: BuildOptions = { absWorkingDir: ROOT, bundle: true, packages: "external", target: "es2022" };

export async function bundle(): Promise<void> {
  await Promise.all([
    bundleFarmslot(),
    build({
      ...COMMON,
      entryPoints: ["bindings/node/index.ts"],
      outfile: "dist/index.js",
      platform: "node",
      format: "esm",
    }),
    build({
      ...COMMON,
      entryPoints: {
        browser: "bindings/browser/index.ts",
        worker: "bindings/browser/worker.ts",
        codemirror: "bindings/browser/codemirror/index.ts",
      },
      outdir: "dist",
      format: "esm",
    }),
    bundleCommand(),
  ]);
  copyFileSync(CORE_MODULE, join(ROOT, "dist/core.wasm"));
  copyFileSync(COMPONENT, join(ROOT, "dist/recipe-check.wasm"));
  copyFileSync(PUBLIC_WIT, join(ROOT, "dist/checker.wit"));
}

export function emitTypes(project: string): void {
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [compiler, "--project", project], { cwd: ROOT, stdio: "inherit" });
}
