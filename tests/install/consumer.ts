// What a user's own project would be: an empty folder outside the checkout.

import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/build/compile.js";
import { temporaryFolder } from "../../scripts/setup/files.js";

export const SOUND_RECIPE = join(ROOT, "examples/research-brief");
export const BROKEN_RECIPE = join(ROOT, "examples/broken");

export class Consumer {
  readonly folder = temporaryFolder();

  constructor() {
    this.write("package.json", '{"name": "consumer", "private": true, "type": "module"}');
  }

  path(name) {
    return join(this.folder, name);
  }

  write(name, text) {
    writeFileSync(this.path(name), text);
  }

  /** Returns what the program prints, and throws with its output if it fails. */
  run(program, args, env = {}) {
    // What npm leaves for its own scripts would point another npm back at the checkout.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^npm_(package|lifecycle|config_local)/.test(name),
    );
    const options = { cwd: this.folder, env: { ...Object.fromEntries(inherited), ...env }, encoding: "utf8" };
    const { status, stdout, stderr, error } = spawnSync(program, args, options);
    if (status !== 0) throw new Error(`${program} ${args.join(" ")}\n${error ?? stdout + stderr}`);
    return stdout;
  }

  npmInstall(...args) {
    this.run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", ...args]);
  }

  /** Packs the checkout as it is built, and installs that. Returns the tarball's path. */
  installTarball() {
    // From a copy with no scripts: npm 10 runs `prepare` even when told not to, and other tests are reading dist/.
    const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
    for (const name of [...manifest.files, "README.md", "LICENSE"])
      cpSync(join(ROOT, name), this.path(`source/${name}`), { recursive: true });
    this.write("source/package.json", JSON.stringify({ ...manifest, scripts: {} }));
    const tarball = this.path(this.run("npm", ["pack", "--silent", "./source"]).trim());
    this.npmInstall(tarball);
    return tarball;
  }

  /** The verdicts of the installed API on a sound and a broken recipe. */
  verdictsInNode() {
    const script = `import { checkRecipe } from "recipe-check";
      console.log(JSON.stringify(process.argv.slice(1).map((folder) => checkRecipe(folder).valid)));`;
    return JSON.parse(this.run(process.execPath, ["--input-type=module", "-e", script, SOUND_RECIPE, BROKEN_RECIPE]));
  }

  /** The same in Python, with nothing on PATH, and so no Node. */
  verdictsInPython(python) {
    const script =
      "import json, sys, recipe_check as r; print(json.dumps([r.check_recipe(f).valid for f in sys.argv[1:]]))";
    return JSON.parse(this.run(python, ["-c", script, SOUND_RECIPE, BROKEN_RECIPE], { PATH: "" }));
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }
}
