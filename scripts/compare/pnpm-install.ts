// Holds our verdict on a lockfile against `pnpm install --frozen-lockfile --lockfile-only` of pnpm 10 and 12, offline.
// Usage: tsx scripts/compare/pnpm-install.ts [COUNT] [SEED]

import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { checkRecipeFiles } from "recipe-check";
import { ROOT } from "../build/compile.js";
import { Random } from "../fuzz/random.js";
import { inTemporaryFolder, snapshotOf, writeFiles } from "../setup/files.js";
import { ensureNode } from "../setup/node.js";
import { unpack } from "../setup/outside.js";
import { CHANGES, filesOf, soundProject } from "./pnpm-projects.js";

const native = join(unpack(`@pnpm/exe.${process.platform}-${process.arch}@12.31.0`), "pnpm");
chmodSync(native, 0o755);
const RELEASES = [[ensureNode(), join(unpack("pnpm@10.34.11"), "bin/pnpm.cjs")], [native]];
const INSTALL = "install --frozen-lockfile --lockfile-only --offline --ignore-scripts".split(" ");

/** Why pnpm refuses the install, or nothing. */
function refusalOf([program = "", ...args]: string[], files: Record<string, string>): string {
  return inTemporaryFolder((root) => {
    writeFiles(join(root, "recipe"), files);
    // pnpm 12 would ask the registry how old each locked version is.
    const offline = { pnpm_config_minimum_release_age: "0", pnpm_config_trust_lockfile: "true" };
    const env = { ...offline, HOME: root, CI: "1", NODE_COMPILE_CACHE: join(ROOT, "build/outside/compiled") };
    const options = { cwd: join(root, "recipe"), env, encoding: "utf8" } as const;
    const { status, stdout, stderr, error } = spawnSync(program, [...args, ...INSTALL], options);
    if (error) throw error;
    return status === 0 ? "" : `${stdout}${stderr}`.replace(/\s+/g, " ").slice(0, 300) || "failed";
  });
}

const [count = 40, seed = 1] = process.argv.slice(2).map(Number);
const random = new Random(seed);
const totals = { clean: 0, warning: 0, error: 0, conflicts: 0, wrong: 0 };
for (let index = 0; index < count; index++) {
  const project = soundProject(random);
  const changes = Array.from({ length: random.pick([0, 1, 1, 1, 1, 2, 2]) }, () => random.pick(Object.keys(CHANGES)));
  for (const name of changes) CHANGES[name]?.(project, random);
  const files = filesOf(project);
  const refusals = RELEASES.map((pnpm) => refusalOf(pnpm, files));
  const right = (["clean", "warning", "error"] as const)[refusals.filter(Boolean).length] ?? "error";
  const { diagnostics } = checkRecipeFiles(snapshotOf(files), { profile: "ci", edition: "latest" });
  const found = diagnostics.filter(({ code }) => code === "package.lockfile_stale");
  const ours = found.map(({ severity }) => severity).sort()[0] ?? "clean";
  totals[right]++;
  if (ours === right) continue;
  // What pnpm makes of a conflict that it can merge is not worked out: that is a warning either way.
  if (ours === "warning" && changes.includes("conflict")) totals.conflicts++;
  else {
    totals.wrong++;
    console.log(`${index} (${changes.join(", ")}): ${ours}, not ${right}\n  ${files["package.json"]}`);
    for (const line of [...found.map(({ message }) => message), ...refusals]) console.log(`  - ${line}`);
  }
}
console.log(
  `${count} recipes: both install ${totals.clean}, one ${totals.warning}, neither ${totals.error}; ` +
    `${totals.conflicts} with a conflict get only a warning, ${totals.wrong} get a wrong verdict`,
);
process.exitCode = totals.wrong > 0 ? 1 : 0;
