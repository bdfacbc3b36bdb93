import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { ROOT } from "./compile.js";
import { COMPONENT, CORE_MODULE, PUBLIC_WIT } from "./component.js";
import { bundleFarmslot, FARMSLOT_ON_DEMAND } from "./farmslot.js";
import { RUNTIME_ON_DEMAND } from "./runtime.js";

const COMMON: BuildOptions = { absWorkingDir: ROOT, bundle: true, packages: "external", target: "es2022" };

/** One CommonJS file starts faster than any module graph. */
export const NODE_SCRIPT: BuildOptions = {
  platform: "node",
  format: "cjs",
  minify: true,
  define: { "import.meta.url": "moduleUrl" },
  banner: { js: '#!/usr/bin/env node\nconst moduleUrl = require("node:url").pathToFileURL(__filename);' },
};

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
    build({
      ...COMMON,
      ...NODE_SCRIPT,
      entryPoints: ["apps/cli/main.ts"],
      outfile: "dist/cli.cjs",
      plugins: [FARMSLOT_ON_DEMAND, RUNTIME_ON_DEMAND],
      // Node 20.0 cannot require an ES module, so these are bundled.
      alias: {
        "recipe-check": "./bindings/node/index.ts",
        "get-east-asian-width": "./node_modules/get-east-asian-width/index.js",
      },
      footer: {
        js: `/*! get-east-asian-width\n${readFileSync(join(ROOT, "node_modules/get-east-asian-width/license"))}*/`,
      },
    }),
  ]);
  copyFileSync(CORE_MODULE, join(ROOT, "dist/core.wasm"));
  copyFileSync(COMPONENT, join(ROOT, "dist/recipe-check.wasm"));
  copyFileSync(PUBLIC_WIT, join(ROOT, "dist/checker.wit"));
}

export function emitTypes(project: string): void {
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [compiler, "--project", project], { cwd: ROOT, stdio: "inherit" });
}
