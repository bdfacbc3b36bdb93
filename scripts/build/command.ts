// Bundles apps/cli/ into dist/cli.cjs, and the two files of which it loads one.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { ROOT } from "./compile.js";
import { FARMSLOT_ON_DEMAND } from "./farmslot.js";
import { RUNTIME_ON_DEMAND } from "./runtime.js";

/** A CommonJS file starts faster than any module graph. */
export const NODE_SCRIPT: BuildOptions = {
  platform: "node",
  format: "cjs",
  minify: true,
  define: { "import.meta.url": "moduleUrl" },
  banner: { js: '#!/usr/bin/env node\nconst moduleUrl = require("node:url").pathToFileURL(__filename);' },
};

/** An `import()` of one of the two becomes a `require` of its bundle, which spares the start of Node's ES module loader. */
const PARTS_BY_REQUIRE: Plugin = {
  name: "parts by require",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\.\/(check|subcommands)\.js$/ }, ({ path, resolveDir }) =>
      resolveDir === join(ROOT, "apps/cli") ? { path: path.replace(/js$/, "cjs"), namespace: "part" } : undefined,
    );
    onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({ contents: `module.exports = require("${path}");` }));
    onResolve({ filter: /./, namespace: "part" }, ({ path }) => ({ path, external: true }));
  },
};

export async function bundleCommand(): Promise<void> {
  await build({
    ...NODE_SCRIPT,
    absWorkingDir: ROOT,
    bundle: true,
    packages: "external",
    target: "es2022",
    entryPoints: { cli: "apps/cli/main.ts", check: "apps/cli/check.ts", subcommands: "apps/cli/subcommands.ts" },
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
    plugins: [PARTS_BY_REQUIRE, FARMSLOT_ON_DEMAND, RUNTIME_ON_DEMAND],
    // Node 20.0 cannot require an ES module, so these are bundled.
    alias: {
      "recipe-check": "./bindings/node/index.ts",
      "get-east-asian-width": "./node_modules/get-east-asian-width/index.js",
    },
    footer: {
      js: `/*! get-east-asian-width\n${readFileSync(join(ROOT, "node_modules/get-east-asian-width/license"))}*/`,
    },
  });
}
