// Bundles runtime/ into dist/runtime/, with one module for each subpath.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./compile.js";

const OUT = "dist/runtime";
const WITHOUT_PI = ["recipe", "inspect", "extensions", "interactions", "requirements"];
const WITH_PI = { session: "session.ts", run: "run.ts", "test-utils": "test-utils/index.ts" };

/** Node links every static import before it runs a line, so Pi is imported only once it is known to be usable. */
function guarded(name: string, exports: string[]): string {
  return [
    'import { requireRuntime } from "./requirements.js";',
    "requireRuntime();",
    `export const { ${exports.join(", ")} } = await import("./${name}.pi.js");\n`,
  ].join("\n");
}

export async function bundleRuntime(): Promise<void> {
  rmSync(join(ROOT, OUT), { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [
      ...WITHOUT_PI.map((name) => ({ in: `runtime/${name}.ts`, out: name })),
      ...Object.entries(WITH_PI).map(([name, source]) => ({ in: `runtime/${source}`, out: `${name}.pi` })),
    ],
    outdir: OUT,
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "es2022",
    metafile: true,
  });
  for (const name of Object.keys(WITH_PI)) {
    const exports = metafile.outputs[`${OUT}/${name}.pi.js`]?.exports ?? [];
    writeFileSync(join(ROOT, OUT, `${name}.js`), guarded(name, exports));
  }
}
