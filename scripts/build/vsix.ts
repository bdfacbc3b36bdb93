import { execSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build, type Metafile } from "esbuild";
import glob from "fast-glob";
import { temporaryFolder, writeFiles } from "../setup/files.js";
import { NODE_SCRIPT } from "./command.js";
import { ROOT } from "./compile.js";

const SOURCE = join(ROOT, "apps/vscode");

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

/** Packs the VS Code extension into a file. The package must be built first. */
export async function packExtension(vsix: string): Promise<void> {
  const folder = temporaryFolder();
  try {
    await stage(folder);
    await installPacker().createVSIX({
      cwd: folder,
      packagePath: vsix,
      dependencies: false,
      allowMissingRepository: true,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function stage(folder: string): Promise<void> {
  const { metafile } = await build({
    ...NODE_SCRIPT,
    absWorkingDir: ROOT,
    entryPoints: ["apps/vscode/extension.ts", "apps/vscode/server.ts"],
    outdir: join(folder, "dist"),
    bundle: true,
    external: ["vscode"],
    target: "es2022",
    metafile: true,
  });
  copyFileSync(join(ROOT, "dist/core.wasm"), join(folder, "dist/core.wasm"));
  writeFiles(folder, {
    "package.json": JSON.stringify(packedManifest(), null, 2),
    "README.md": read(SOURCE, "README.md"),
    "LICENSE.txt": read(ROOT, "LICENSE"),
    "NOTICES.txt": licencesOfBundled(metafile),
  });
}

/** The version is the package's, and a setting's values are those of its option. */
function packedManifest(): object {
  const { devDependencies: _, ...manifest } = JSON.parse(read(SOURCE, "package.json"));
  const { version } = JSON.parse(read(ROOT, "package.json"));
  const options = JSON.parse(read(ROOT, "dist/schemas/options.json")).properties;
  const settings = manifest.contributes.configuration.properties;
  for (const name of ["profile", "edition", "kind"]) {
    settings[`recipeCheck.${name}`] = { ...options[name], ...settings[`recipeCheck.${name}`] };
  }
  return { ...manifest, version, type: "commonjs" };
}

function licencesOfBundled({ inputs }: Metafile): string {
  const packages = new Set(
    Object.keys(inputs).flatMap((path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
  );
  const notices = [...packages].sort().map((path) => {
    const cwd = join(ROOT, path);
    const { name, version } = JSON.parse(read(cwd, "package.json"));
    const [licence] = glob.sync("licen[cs]e*", { cwd, caseSensitiveMatch: false });
    if (!licence) throw new Error(`${name} has no licence file to pack`);
    return `${name} ${version}\n\n${read(cwd, licence)}`;
  });
  return notices.join("\n\n");
}

/** vsce brings nearly 300 packages, so it has its own lockfile and only those who pack install it. */
export function installPacker(): { createVSIX(options: object): Promise<void> } {
  const install = "npm install --no-save --include=dev --ignore-scripts --prefer-offline --no-audit --loglevel=error";
  execSync(install, { cwd: SOURCE, stdio: ["ignore", "ignore", "inherit"] });
  return createRequire(join(SOURCE, "package.json"))("@vscode/vsce");
}
