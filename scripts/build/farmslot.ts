// Bundles farmslot/ into dist/farmslot.js.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { ROOT } from "./compile.js";

/** For the command: its `import()` of the engine stays one, so that no other command loads it. */
export const FARMSLOT_ON_DEMAND: Plugin = {
  name: "farmslot on demand",
  setup({ onResolve }) {
    onResolve({ filter: /\.\.\/farmslot\/index\.js$/ }, () => ({ path: "./farmslot.js", external: true }));
  },
};

export async function bundleFarmslot(): Promise<void> {
  await build({
    absWorkingDir: ROOT,
    entryPoints: ["farmslot/index.ts"],
    outfile: "dist/farmslot.js",
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "es2022",
    // Bundled, so that those who only check recipes do not have to install it.
    alias: { fflate: "./node_modules/fflate/esm/browser.js" },
    footer: { js: `/*! fflate\n${readFileSync(join(ROOT, "node_modules/fflate/LICENSE"))}*/` },
  });
}
