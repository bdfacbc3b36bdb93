// What a recipe asks of its platform and of its machine.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { ResolvedRecipe } from "recipe-check";
import { faultOf } from "../commands/faults.js";
import type { Capability } from "../commands/types.js";
import { RecipeUnsupportedError } from "../errors.js";
import { type Plan, refusePlatformSettings } from "../session/plan.js";

interface MachineNeeds {
  python?: { project: string; version?: string; imports?: string[] };
  system?: { packages: { id: string; version: string }[] };
}

const PYTHON = process.platform === "win32" ? "python" : "python3";
const PYTHON_MS = 30_000;
const IMPORT = "import importlib, sys; importlib.import_module(sys.argv[1])";

const need = (name: string, finding: Pick<Capability, "status"> & Partial<Capability>): Capability => ({
  kind: "runtime",
  name,
  required: true,
  path: "package.json",
  ...finding,
});

function platformNeeds(recipe: ResolvedRecipe, plan: Plan): Capability[] {
  try {
    refusePlatformSettings(recipe, plan);
    return [];
  } catch (error) {
    if (!(error instanceof RecipeUnsupportedError)) throw error;
    const finding = { status: "failed", cause: "Only a platform supplies it.", mend: faultOf(error).mend } as const;
    return error.settings.map((name) =>
      need(name, name.startsWith("pi.") ? finding : { ...finding, path: recipe.agent.path }),
    );
  }
}

/** Asks the Python that the agent's `bash` would find. */
async function pythonNeeds(python: MachineNeeds["python"], { env, cwd }: Plan): Promise<Capability[]> {
  if (!python) return [];
  const ask = (...args: string[]): Promise<{ stdout: string }> =>
    promisify(execFile)(PYTHON, args, { env, cwd, timeout: PYTHON_MS });
  const mend = `Run \`uv sync\` in ${python.project}, and activate that environment.`;
  const version = (await ask("--version").catch(() => undefined))?.stdout.trim();
  const asked = python.version ? `, and the recipe asks for ${python.version}` : "";
  const cause = `${version} is on the PATH${asked}. Its packages are not compared with the lockfile.`;
  const absent = { status: "failed", cause: `There is no ${PYTHON} on the PATH.`, mend } as const;
  const needs = [need("python", version ? { status: "declared", cause } : absent)];
  for (const module of python.imports ?? []) {
    const name = `python import ${module}`;
    const failed = ({ stderr }: { stderr?: string }): Capability =>
      need(name, { status: "failed", cause: stderr?.trim().split("\n").at(-1) || "The import did not end.", mend });
    if (!version) needs.push(need(name, { status: "unknown" }));
    else needs.push(await ask("-c", IMPORT, module).then(() => need(name, { status: "verified" }), failed));
  }
  return needs;
}

export async function examineNeeds(recipe: ResolvedRecipe, plan: Plan): Promise<Capability[]> {
  const { python, system } = (recipe.manifest.needs.runtime ?? {}) as MachineNeeds;
  const packages = (system?.packages ?? []).map(({ id, version }) =>
    need(`${id} ${version}`, {
      status: "unknown",
      cause: "The name is the platform's, and nothing here installs it.",
      mend: "See that this machine has it.",
    }),
  );
  return [...platformNeeds(recipe, plan), ...(await pythonNeeds(python, plan)), ...packages];
}
