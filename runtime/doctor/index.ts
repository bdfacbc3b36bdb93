// Whether this machine is ready for a recipe: each agent's capabilities, with no call of a model.

import { type Inspection, inspectRecipe, type ResolvedRecipe } from "recipe-check";
import { type Plan, planSession } from "../session/plan.js";
import type { RecipeSessionOptions } from "../session/types.js";
import { examineJudges } from "./judges.js";
import { examineMcp } from "./mcp.js";
import { examineModels } from "./models.js";
import { examineNeeds, examineVariables } from "./needs.js";
import { examineSession } from "./session.js";
import type { Advisor, AgentHealth, Capability, Finding } from "./types.js";
import { watchingCode } from "./watch.js";

export interface Examination {
  /** For each agent. */
  timeoutMs: number;
  advise: Advisor;
  /** What the caller has found out about the model, which is then not looked up. */
  modelFinding?: Finding & { name: string };
}

interface PlacedAgent {
  plan: Plan;
  recipe: ResolvedRecipe;
  depth: number;
}

/** The named agent or else all, each in the place where it would run: a child below its parent, the others as roots. */
function placeAgents(options: RecipeSessionOptions, { default_agent, agents, graph }: Inspection): PlacedAgent[] {
  const { agentName } = options;
  const children = new Set(graph.flatMap(({ subagents }) => subagents));
  const roots = [...(default_agent ? [default_agent] : []), ...agents.filter((name) => !children.has(name)), ...agents];
  const placed = new Map<string, PlacedAgent>();
  for (const root of agentName ? [agentName] : roots) {
    if (placed.has(root)) continue;
    const plan = planSession({ ...options, agentName: root });
    for (const [name, recipe] of plan.agents) {
      const depth = name === root ? 0 : plan.root.subagents.has(name) ? 1 : 2;
      // Alone in its plan, so that no agent fails for another's fault.
      const alone = { ...plan, root: recipe, agents: new Map([[name, recipe]]) };
      if (!placed.has(name)) placed.set(name, { plan: alone, recipe, depth });
    }
  }
  return [...placed.values()];
}

async function examineAgent(
  { plan, recipe, depth }: PlacedAgent,
  { timeoutMs, advise, modelFinding }: Examination,
  ofRecipe: Capability[],
): Promise<AgentHealth> {
  const needs = await examineNeeds(recipe, plan, advise);
  const mcp = await examineMcp(recipe, plan);
  const found: Capability[] = [];
  let request: AgentHealth["request"];
  const crashes = await watchingCode(recipe, timeoutMs, advise, async (signal) => {
    const model = { kind: "model", required: true } as const;
    found.push(...(modelFinding ? [{ ...model, ...modelFinding }] : await examineModels(recipe, plan, advise)));
    const options = { ...plan.options, hostProvides: needs.map(({ name }) => name), signal };
    request = await examineSession(mcp.usable, { ...plan, options }, depth, found);
  });
  const isCrashed = ({ kind, path }: Capability): boolean =>
    kind === "extension" && crashes.some((crash) => crash.path === path);
  const capabilities = [
    ...found.filter((each) => !isCrashed(each)),
    ...crashes,
    ...mcp.capabilities,
    ...needs,
    ...ofRecipe,
  ];
  return {
    name: recipe.agentName,
    role: depth === 0 ? "root" : "subagent",
    ready: !capabilities.some(({ status, required }) => required && status === "failed"),
    capabilities,
    request,
  };
}

/** This runs the recipe's code. It throws only for a recipe that is invalid, or for a wrong option. */
export async function examineRecipe(options: RecipeSessionOptions, examination: Examination): Promise<AgentHealth[]> {
  const agents: AgentHealth[] = [];
  const inspection = inspectRecipe(options.recipeDir, { edition: options.edition });
  for (const agent of placeAgents(options, inspection)) {
    const { plan } = agent;
    // What belongs to no one agent is listed with the first.
    const ofRecipe =
      agents.length > 0
        ? []
        : [...examineVariables(inspection, plan), ...(await examineJudges(plan, examination.advise))];
    agents.push(await examineAgent(agent, examination, ofRecipe));
  }
  return agents;
}
