// Whether a project's recipes could run, and what is proved of each action. No action is executed.

import { join, relative, resolve } from "node:path";
import { type Binding, type Catalog, findRecipe, loadCatalog, winnersOf } from "./catalog.js";
import { messageOf, Refusal } from "./errors.js";
import { changesBetween, hashInputs, type Inputs } from "./inputs.js";
import { shadowsOf, sourceOf, writeJson } from "./package.js";
import { realPath } from "./paths.js";
import { enforceTrust, isControl, isHandled, prepare } from "./plan.js";
import { withBinding } from "./project.js";
import type { RunOptions, TraceEntry, Values } from "./types.js";
import { digestOf } from "./values.js";
import { readJson, readSeal, type Seal, sealOf, verifyEvidence, withDigest } from "./verify.js";

export interface ConformanceOptions extends RunOptions {
  /** References or files. Default: the project's `checks`, or else every recipe of its libraries. */
  recipes?: string[];
  /** Packages of earlier runs. Only they can verify an action. */
  evidence?: string[];
}

export interface ConformanceCheck {
  id: string;
  status: "pass" | "fail" | "missing";
  required: true;
  message: string;
  evidence?: Values;
}

export interface Capability {
  name: string;
  status: "declared" | "verified" | "failed" | "unknown";
}

export interface ConformanceReport {
  schemaVersion: 1;
  checkedAt: string;
  mode: "static";
  status: "pass" | "fail";
  identity: Values & { seal: Seal };
  resolution: { recipes: Values[]; shadowed: Values[]; actions: string[] };
  checks: ConformanceCheck[];
  capabilities: Capability[];
  /** Of all the rest. */
  digest: string;
}

interface Evidence {
  check: ConformanceCheck;
  /** Absent unless the package is whole, and of this project as it is now. */
  trace?: TraceEntry[];
}

function readEvidence(folder: string, { projectRoot, adapter, env }: Binding): Evidence {
  const id = `evidence.${relative(projectRoot, folder)}`;
  try {
    const { seal } = readSeal(folder, true);
    if (resolve(folder, seal.projectRoot) !== projectRoot || seal.adapter !== adapter)
      throw new Error("it is of another project or adapter");
    const { verified, reason, changes } = verifyEvidence(folder, { env });
    if (changes[0]) throw new Error(`it is stale, since ${changes[0].path} was ${changes[0].change}`);
    const message = verified ? "The run passed, and its inputs are unchanged." : `It proves nothing: ${reason}.`;
    const evidence = { package: relative(projectRoot, folder) };
    const check: ConformanceCheck = { id, status: verified ? "pass" : "fail", required: true, message, evidence };
    return { check, trace: readJson(folder, "trace.json") };
  } catch (error) {
    return { check: { id, status: "missing", required: true, message: `It is no evidence: ${messageOf(error)}.` } };
  }
}

function stateOf(action: string, catalog: Catalog, evidence: Evidence[]): Capability["status"] {
  const uses = ({ trace = [] }: Evidence): TraceEntry[] => trace.filter((entry) => entry.action === action);
  const hasFailed = ({ ok, error_code }: TraceEntry): boolean => !ok && error_code !== "RECIPE_ABORTED";
  if (!isHandled(catalog, action) || evidence.flatMap(uses).some(hasFailed)) return "failed";
  if (evidence.some((each) => each.check.status === "pass" && uses(each).length > 0)) return "verified";
  return evidence.some((each) => !each.trace || uses(each).length > 0) ? "unknown" : "declared";
}

function examine(binding: Binding, options: ConformanceOptions, folder: string): ConformanceReport {
  const { projectRoot, env, adapter, identity, checks: own } = binding;
  const named = options.recipes?.length ? options.recipes : undefined;
  const packages = (options.evidence ?? []).map(realPath);
  const catalog = loadCatalog(binding, named);
  const listed = (names: Iterable<string>): Binding["checks"] => [...names].map((recipe) => ({ recipe }));
  const selected = named ? listed(named) : own.length > 0 ? own : listed(catalog.references.keys());
  const whole = [{ path: projectRoot }, ...catalog.libraries].map(({ path }) => ({ path, kind: "all" as const }));
  const { trees, skipped } = catalog.inputs;
  const inputs: Inputs = { ...catalog.inputs, trees: [...trees, ...whole], skipped: [...skipped, ...packages] };
  const ofPlans = hashInputs(projectRoot, catalog.inputs, env);
  const hashes = hashInputs(projectRoot, inputs, env);
  const selection: Values[] = [];
  const checks = selected.map(({ recipe, params }): ConformanceCheck => {
    const check = { id: `recipe.${recipe}`, required: true } as const;
    try {
      // Each file has a library of its own beside it.
      const [seen, known] = named ? [loadCatalog(binding, [recipe]), undefined] : [catalog, ofPlans];
      const given = { ...params, ...options.params };
      const { plan, params: settled } = prepare(seen, findRecipe(seen, recipe), given, known);
      selection.push({ recipe, paramsDigest: digestOf(binding.secrets.learn(settled)) });
      enforceTrust(plan, options.approvePlan === plan.digest ? plan.digest : undefined);
      return { ...check, status: "pass", message: "Its plan is whole and authorised.", evidence: { plan } };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { ...check, status: "fail", message: `${error.code}: ${error.message}` };
    }
  });
  const preflight =
    checks.length === 0 ? "unknown" : checks.every(({ status }) => status === "pass") ? "verified" : "failed";
  if (checks.length === 0)
    checks.push({ id: "recipe.selection", status: "missing", required: true, message: "There is no recipe to check." });
  const evidence = packages.map((path) => readEvidence(path, binding));
  checks.push(...evidence.map(({ check }) => check));
  const [change] = changesBetween(hashes, hashInputs(projectRoot, inputs, env));
  if (change)
    checks.push({ id: "inputs.stable", status: "fail", required: true, message: `${change.path} changed meanwhile.` });
  const actions = [...catalog.declarations.keys()].filter((action) => !isControl(action)).sort();
  const restsOn = packages.map((path) => relative(projectRoot, path));
  const seal = { ...sealOf(folder, binding, inputs, hashes), evidence: restsOn };
  return withDigest<Omit<ConformanceReport, "digest">>({
    schemaVersion: 1,
    checkedAt: new Date().toISOString(),
    mode: "static",
    status: checks.every(({ status }) => status === "pass") ? "pass" : "fail",
    identity: { ...identity, adapter, target: projectRoot, selection, seal },
    resolution: { recipes: winnersOf(catalog).map(sourceOf), shadowed: shadowsOf(catalog), actions },
    checks,
    capabilities: [
      { name: "recipe.preflight", status: preflight },
      ...actions.map((name) => ({ name, status: stateOf(name, catalog, evidence) })),
    ],
  });
}

/** Imports the provider, if that is authorised, and writes the report. */
export function checkConformance(
  options: ConformanceOptions = {},
): Promise<{ report: ConformanceReport; path: string }> {
  return withBinding(options, "doctor", (binding) => {
    const folder = realPath(join(options.artifactsDir ?? binding.outputDir, "conformance"));
    binding.inputs.skipped.push(folder);
    const report = examine(binding, options, folder);
    const path = join(folder, "conformance-report.json");
    writeJson(path, report);
    return { report, path };
  });
}
