// What a recipe asks of its platform and of its machine.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Inspection, ResolvedRecipe } from "recipe-check";
import { RecipeUnsupportedError } from "../errors.js";
import { type Plan, unmetSettings } from "../session/plan.js";
import type { Advisor, Capability, Finding } from "./types.js";

interface MachineNeeds {
  python?: { project: string; version?: string; imports?: string[] };
  system?: { packages: { id: string; version: string }[] };
}

const PYTHON = process.platform === "win32" ? "python" : "python3";
const PYTHON_MS = 30_000;
const IMPORT = "import importlib, sys; importlib.import_module(sys.argv[1])";

const need = (name: string, finding: Finding & { path?: string }): Capability => ({
  kind: "runtime",
  name,
  required: true,
  path: "package.json",
  ...finding,
});

function platformNeeds(recipe: ResolvedRecipe, plan: Plan, advise: Advisor): Capability[] {
  return unmetSettings(recipe, plan).map(({ name, path }) => {
    const { mend } = advise(new RecipeUnsupportedError(recipe.agentName, [name]));
    return need(name, { status: "failed", cause: "Only a platform supplies it.", mend, path });
  });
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

export async function examineNeeds(recipe: ResolvedRecipe, plan: Plan, advise: Advisor): Promise<Capability[]> {
  const { python, system } = (recipe.manifest.needs.runtime ?? {}) as MachineNeeds;
  const packages = (system?.packages ?? []).map(({ id, version }) =>
    need(`${id} ${version}`, {
      status: "unknown",
      cause: "The name is the platform's, and nothing here installs it.",
      mend: "Check that this machine has it.",
    }),
  );
  return [...platformNeeds(recipe, plan, advise), ...(await pythonNeeds(python, plan)), ...packages];
}

/** Code may do without a variable that it reads, so one that is not set fails nothing. */
export function examineVariables({ extension_env }: Inspection, { env }: Plan): Capability[] {
  const readers = new Map(Object.entries(extension_env).flatMap(([path, names]) => names.map((name) => [name, path])));
  return [...readers].map(([name, path]) => ({
    kind: "variable",
    name,
    required: false,
    path,
    ...(env[name] ? { status: "declared" } : { status: "unknown", cause: `${path} reads it, and it is not set.` }),
  }));
}
