// All that is settled before a run: handlers, parameters, calls, and who may do what.

import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { CORE_ACTIONS } from "./actions.js";
import { type Catalog, observersOf, type Recipe } from "./catalog.js";
import { NodeFailure, Refusal } from "./errors.js";
import { type Hashes, hashInputs } from "./inputs.js";
import { realPath } from "./paths.js";
import { fillStep, judgeStep, settleParams } from "./steps.js";
import type { ActionHandler, Origin, Plan, PlanNode, Values } from "./types.js";
import { digestOf, isSettled } from "./values.js";

/** Calls multiply: eight recipes that each call the next ten times would make ten million nodes. */
const MAX_PLANNED_NODES = 200_000;
/** The root, and seven calls. */
export const MAX_DEPTH = 8;
/** A shell changes these between two commands that are typed alike. */
const VOLATILE_VARIABLES = ["_", "SHLVL", "PWD", "OLDPWD"];

const CAPABILITIES: Record<string, RegExp> = {
  "host-exec": /^command$/,
  "host-read-export":
    /^(assert_(file|json)|state_read|watch_logs|index_artifacts|ui\.(screenshot|capture_surface|wait_for)|app\.(status|trace)|cdp\..*)$/,
  "app-mutation":
    /^(ui\.(navigate|press|key_press|set_input|scroll|scroll_to|swipe|pan|drag|long_press)|app\.(lifecycle|hud))$/,
  "external-mutation": /^(ui\.(press|key_press)|cdp\.network)$/,
};

export const isControl = (action: string): boolean => action === "call" || action === "end";

export const handlerOf = ({ binding }: Catalog, action: string): ActionHandler | undefined =>
  binding.handlers.find((handler) => handler.action === action);

export const isHandled = (catalog: Catalog, action: string): boolean =>
  isControl(action) || CORE_ACTIONS.has(action) || handlerOf(catalog, action) !== undefined;

export function capabilitiesOf(catalog: Catalog, action: string): string[] {
  const handler = handlerOf(catalog, action);
  const known = Object.keys(CAPABILITIES).filter((name) => CAPABILITIES[name]?.test(action));
  const isUntrusted = (handler?.source?.trust ?? "trusted") !== "trusted";
  const all = [
    ...known,
    ...(catalog.declarations.get(action)?.execution_capabilities ?? []),
    ...(handler?.capabilities ?? []),
    ...(observersOf(catalog, action).length > 0 ? ["host-read-export"] : []),
    ...(isUntrusted || (handler && !handler.capabilities && known.length === 0) ? ["arbitrary-code"] : []),
  ];
  return [...new Set(all)].sort();
}

function checkHandlers(catalog: Catalog): void {
  const invalid = (message: string): Refusal => new Refusal("ACTION_HANDLER_INVALID", message);
  for (const handler of catalog.binding.handlers) {
    const { action, execute } = handler;
    if (typeof execute !== "function") throw invalid(`The handler of "${action}" has no "execute".`);
    if (!catalog.declarations.has(action)) throw invalid(`"${action}" has a handler, but no manifest declares it.`);
    if (isControl(action) || CORE_ACTIONS.has(action) || handlerOf(catalog, action) !== handler)
      throw invalid(`"${action}" has two handlers.`);
  }
  for (const action of catalog.promised)
    if (!isHandled(catalog, action)) throw invalid(`"${action}" is declared, but has no handler.`);
}

export interface Prepared {
  catalog: Catalog;
  root: Recipe;
  params: Values;
  plan: Plan;
  /** Each recipe that may run, with one callee for each of its call nodes. */
  calls: Map<Recipe, Recipe[]>;
  /** The size of each watched log at the start. */
  logs: Map<string, number>;
  hashes: Hashes;
}

/** Goes through every node of every branch and call, and runs none. */
export function prepare(catalog: Catalog, root: Recipe, given: Values | undefined, hashes?: Hashes): Prepared {
  checkHandlers(catalog);
  const { binding, declarations } = catalog;
  const { secrets } = binding;
  const nodes: PlanNode[] = [];
  const calls: Prepared["calls"] = new Map();
  const logs: Prepared["logs"] = new Map();
  const capabilities = new Map([...declarations.keys()].map((action) => [action, capabilitiesOf(catalog, action)]));
  let place = "";

  function visit(recipe: Recipe, params: Values, prefix: string, invocationOrigin?: Origin): void {
    const callees: Recipe[] = [];
    const { origin, steps } = recipe;
    for (const id of Object.keys(steps)) {
      const nodeId = prefix + id;
      place = `Node ${nodeId}: `;
      const step = fillStep(id, { recipe, params });
      const { action, ref, path } = step.node;
      if (!isControl(action) && !(declarations.has(action) && isHandled(catalog, action))) {
        const lack = declarations.has(action) ? "has no handler" : "is declared by no action manifest";
        throw new Refusal("RECIPE_ACTION_UNAVAILABLE", `${place}"${action}" ${lack}.`);
      }
      const isKnown = isSettled(step.node);
      if (isKnown && !isControl(action)) judgeStep(step, catalog);
      const log = action === "watch_logs" && typeof path === "string" && resolve(binding.projectRoot, path);
      if (log) logs.set(log, existsSync(log) ? statSync(log).size : 0);
      const ofOverlay = isControl(action) ? [] : (capabilities.get("app.hud") ?? []);
      const node: PlanNode = {
        nodeId,
        action,
        capabilities: [...new Set([...(capabilities.get(action) ?? []), ...ofOverlay])].sort(),
        origin,
        invocationOrigin,
        adapterOrigin: handlerOf(catalog, action)?.source,
        runtimeOutputDependent: !isKnown || undefined,
      };
      if (nodes.push(node) > MAX_PLANNED_NODES)
        throw new Refusal("RECIPE_PLAN_TOO_LARGE", `With its calls, the plan has over ${MAX_PLANNED_NODES} nodes.`);
      if (action !== "call") continue;
      const callee = catalog.recipes[steps[id]?.callee ?? -1];
      if (!callee) throw new Refusal("RECIPE_REFERENCE_NOT_FOUND", `${place}no library has a recipe "${ref}".`);
      // The check only warns of these where another library or platform could change the outcome.
      if (nodeId.split("/").length >= MAX_DEPTH)
        throw new Refusal("RECIPE_CALL_DEPTH_EXCEEDED", `${place}calls nest too deep.`);
      callees.push(callee);
      const caller = origin.trust === "trusted" ? invocationOrigin : origin;
      visit(callee, settleParams(callee, step.node.params, secrets), `${nodeId}/`, caller);
    }
    calls.set(recipe, callees);
  }

  let params: Values;
  try {
    params = settleParams(root, given, secrets);
    visit(root, params, "");
  } catch (error) {
    throw error instanceof NodeFailure
      ? new Refusal("RECIPE_PARAMS_INVALID", place + secrets.text(error.message))
      : error;
  }
  const { projectRoot, adapter, env, options } = binding;
  const inputs = hashes ?? hashInputs(projectRoot, catalog.inputs, env);
  const variables = Object.entries(env).filter(([name]) => !VOLATILE_VARIABLES.includes(name));
  const artifactsDir = options.artifactsDir && realPath(options.artifactsDir);
  const context = { projectRoot, artifactsDir, adapter, params, inputs, provider: options.providerOptions };
  const executionContextDigest = digestOf({ ...context, env: Object.fromEntries(variables) });
  const body = { schemaVersion: 1 as const, executionContextDigest, source: root.origin, nodes };
  return { catalog, root, params, plan: { ...body, digest: digestOf(body) }, calls, logs, hashes: inputs };
}

/** The nodes that run only with the plan's digest approved. */
export function blockedIn({ nodes }: Plan): PlanNode[] {
  return nodes.filter(
    ({ capabilities, origin, invocationOrigin, adapterOrigin }) =>
      capabilities.length > 0 && [origin, invocationOrigin, adapterOrigin].some((it) => it && it.trust !== "trusted"),
  );
}

export function enforceTrust(plan: Plan, approved: string | undefined): void {
  const blocked = blockedIn(plan);
  const open = blocked.find((node) => node.runtimeOutputDependent);
  if (open) {
    const message = `Node ${open.nodeId} is not trusted and depends on an output, so no approval can cover it.`;
    throw new Refusal("RECIPE_TRUST_REQUIRED", message);
  }
  const details = { recipeDigest: plan.digest };
  if (approved !== undefined && approved !== plan.digest)
    throw new Refusal("RECIPE_APPROVAL_MISMATCH", "The approved digest is not that of this plan.", details);
  if (blocked[0] && approved === undefined) {
    const message = `Node ${blocked[0].nodeId} needs ${blocked[0].capabilities.join(", ")}, and its source is not trusted.`;
    throw new Refusal("RECIPE_TRUST_REQUIRED", message, details);
  }
}
