// A virtual environment with the Python package, in editable form, and its development tools.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../build/compile.js";

const IS_WINDOWS = process.platform === "win32";
const ENVIRONMENT = join(ROOT, ".venv");
export const PYTHON_PACKAGE = join(ROOT, "bindings/python-shim");

/** Where a virtual environment keeps its interpreter. */
function pythonIn(environment: string): string {
  return join(environment, IS_WINDOWS ? "Scripts/python.exe" : "bin/python");
}

/** Makes an empty virtual environment with `PYTHON`, or the Python on PATH, and returns its interpreter. */
export function createEnvironment(folder: string): string {
  const python = process.env.PYTHON ?? (IS_WINDOWS ? "python" : "python3");
  execFileSync(python, ["-m", "venv", "--clear", folder], { stdio: "inherit" });
  return pythonIn(folder);
}

/** The interpreter of `.venv`, which is made anew when the package's requirements have changed. */
export function ensurePython(): string {
  const python = pythonIn(ENVIRONMENT);
  const stamp = join(ENVIRONMENT, "installed-from");
  const wanted = `${PYTHON_PACKAGE}\n${readFileSync(join(PYTHON_PACKAGE, "pyproject.toml"), "utf8")}`;
  if (existsSync(python) && existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return python;
  console.error("Setting up Python in .venv…");
  createEnvironment(ENVIRONMENT);
  const install = ["install", "--quiet", "--disable-pip-version-check", "--editable", ".[dev]"];
  const env = { ...process.env, RECIPE_CHECK_BUILDING: "1" };
  execFileSync(python, ["-m", "pip", ...install], { cwd: PYTHON_PACKAGE, env, stdio: "inherit" });
  writeFileSync(stamp, wanted);
  return python;
}
