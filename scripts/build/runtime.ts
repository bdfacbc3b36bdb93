// Bundles runtime/ into dist/runtime/, with one module for each subpath.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { ROOT } from "./compile.js";

const OUT = "dist/runtime";
const WITHOUT_PI = ["recipe", "inspect", "extensions", "interactions", "guard"];
const WITH_PI = {
  session: "runtime/session.ts",
  run: "runtime/run.ts",
  "pi-bundle": "runtime/pi-bundle.ts",
  evals: "runtime/evals.ts",
  doctor: "runtime/doctor/index.ts",
  "test-utils": "runtime/test-utils/index.ts",
  "pi-extension": "apps/pi/index.ts",
};
const SHARED: BuildOptions = {
  absWorkingDir: ROOT,
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "es2022",
};

/** For the command: its `import()` of one of the modules that need Pi stays one, of that module in dist/. */
export const RUNTIME_ON_DEMAND: Plugin = {
  name: "runtime on demand",
  setup({ onResolve }) {
    onResolve({ filter: /\/runtime\// }, ({ kind, path, resolveDir }) => {
      const file = join(resolveDir, path.replace(/js$/, "ts"));
      const [name] = Object.entries(WITH_PI).find(([, source]) => join(ROOT, source) === file) ?? [];
      return name && kind === "dynamic-import" ? { path: `./runtime/${name}.js`, external: true } : undefined;
    });
  },
};

/** Node links every static import before it runs a line, so Pi is imported only once it is known to be usable. */
function guarded(name: string, exports: string[]): string {
  const module = `await loadRuntime(() => import("./${name}.pi.js"))`;
  return [
    'import { loadRuntime } from "./guard.js";',
    exports.includes("default")
      ? `export default (${module}).default;\n`
      : `export const { ${exports.join(", ")} } = ${module};\n`,
  ].join("\n");
}

/**
 * The extension again, for the `pi` command. Pi lends its own modules only to files that it compiles, hence the
 * suffix. Node would load a second Pi for a `.js` file, or find none after `pi install`.
 */
async function bundleForPi(): Promise<void> {
  await build({
    ...SHARED,
    entryPoints: { "recipe-check": WITH_PI["pi-extension"] },
    outdir: `${OUT}/pi`,
    outExtension: { ".js": ".ts" },
    alias: { "@earendil-works/pi-mcp": "./apps/pi/pi-mcp.ts" },
  });
}

export async function bundleRuntime(): Promise<void> {
  rmSync(join(ROOT, OUT), { recursive: true, force: true });
  const { metafile } = await build({
    ...SHARED,
    entryPoints: [
      ...WITHOUT_PI.map((name) => ({ in: `runtime/${name}.ts`, out: name })),
      ...Object.entries(WITH_PI).map(([name, source]) => ({ in: source, out: `${name}.pi` })),
    ],
    outdir: OUT,
    metafile: true,
  });
  for (const name of Object.keys(WITH_PI)) {
    const exports = metafile.outputs[`${OUT}/${name}.pi.js`]?.exports ?? [];
    writeFileSync(join(ROOT, OUT, `${name}.js`), guarded(name, exports));
  }
  await bundleForPi();
}
