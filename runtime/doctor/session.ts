// Builds an agent's real session. After each refusal it is built again without what was refused, until it stands.

import { relative, sep } from "node:path";
import { fauxAssistantMessage } from "@earendil-works/pi-ai";
import type { AgentSession, Skill } from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import { RecipeExtensionError, RecipeToolError } from "../errors.js";
import { type ModelStandIn, providerOf } from "../model/stand-in.js";
import { assemble } from "../session/assemble.js";
import type { Plan } from "../session/plan.js";
import { extensionName } from "../session/resources.js";
import type { RecipeSessionHandle } from "../session/types.js";
import { listFor, plainSkillPaths } from "../tool-recipes/index.js";
import { lackOfProgram } from "./programs.js";
import type { Capability, Finding, RequestSize } from "./types.js";

/** Pi's own rule of thumb. */
const CHARACTERS_PER_TOKEN = 4;
const TOOL_RECIPE = {
  kind: "skill",
  status: "declared",
  required: true,
  cause: "The code of a tool recipe is never run.",
} as const;

const SILENT_MODEL: ModelStandIn = {
  standIn: (_agent, provider, id) => providerOf(provider, id, () => fauxAssistantMessage("")),
};

function sizeOf(recipe: ResolvedRecipe, session: AgentSession): RequestSize {
  const { agent } = session;
  // That section is added only as a turn starts.
  const systemPrompt = session.systemPrompt + listFor(recipe, session.getActiveToolNames());
  const tools = agent.state.tools.map(({ name, description, parameters }) =>
    JSON.stringify({ name, description, parameters }),
  );
  const toolCharacters = tools.join("").length;
  return {
    system_prompt_characters: systemPrompt.length,
    tools: tools.length,
    tool_characters: toolCharacters,
    estimated_tokens: Math.ceil((systemPrompt.length + toolCharacters) / CHARACTERS_PER_TOKEN),
  };
}

/** A skill that Pi has loaded is of use to the model only if the request lists it. */
function findingFor(skill: Skill, { systemPrompt }: AgentSession): Finding {
  if (skill.disableModelInvocation)
    return { status: "declared", cause: `It is hidden from the model. A prompt can call it as /skill:${skill.name}.` };
  if (systemPrompt.includes("<available_skills>")) return { status: "verified" };
  const cause = "The model is not told of it, since the agent has no tool that could read it.";
  return { status: "failed", cause, mend: 'Add "read" to "tools", or take the skill out of "skills".' };
}

function skillsOf(recipe: ResolvedRecipe, session: AgentSession): Capability[] {
  const { skills, diagnostics } = session.resourceLoader.getSkills();
  return plainSkillPaths(recipe).map((file) => {
    const isIts = (other = ""): boolean => other === file || other.startsWith(file + sep);
    const path = relative(recipe.recipeDir, file);
    const skill = skills.find(({ filePath }) => isIts(filePath));
    if (skill) return { kind: "skill", name: skill.name, required: true, path, ...findingFor(skill, session) };
    const cause = `Pi does not load it: ${diagnostics.find((each) => isIts(each.path))?.message ?? "it is not a skill"}.`;
    return { kind: "skill", name: path, status: "failed", required: true, path, cause, mend: "Fix its front matter." };
  });
}

/** Adds to `found` as it goes, so that what is known is kept if a later step throws or never ends. */
export async function examineSession(
  whole: ResolvedRecipe,
  plan: Plan,
  depth: number,
  found: Capability[],
): Promise<RequestSize> {
  const nameOf = (path: string): string => relative(whole.recipeDir, path);
  const extension = (name: string): Capability => ({
    kind: "extension",
    name,
    status: "verified",
    required: true,
    path: name,
  });
  const tool = (name: string): Capability => {
    const path = whole.provenance[`tools.${name}`]?.path ?? whole.agent.path;
    return { kind: "tool", name, status: "verified", required: true, path };
  };
  // An extension may start a turn as soon as it is loaded, and that must reach no provider.
  const options = { ...plan.options, modelOverride: SILENT_MODEL };
  let recipe = whole;
  let handle: RecipeSessionHandle | undefined;
  while (!handle) {
    const alone = { ...plan, options, root: recipe, agents: new Map([[recipe.agentName, recipe]]) };
    try {
      handle = await assemble(alone, recipe, options, { depth, runId: "doctor" });
    } catch (error) {
      if (error instanceof RecipeToolError) {
        const finding: Finding =
          recipe.extensionPaths.length < whole.extensionPaths.length
            ? { status: "unknown", cause: "An extension that failed may be meant to register it." }
            : {
                status: "failed",
                cause: "Nobody provides it.",
                mend: 'Register it in an extension, or remove it from "tools".',
              };
        found.push(...error.tools.map((name) => ({ ...tool(name), ...finding })));
        recipe = { ...recipe, tools: recipe.tools.filter((name) => !error.tools.includes(name)) };
        continue;
      }
      const failures = error instanceof RecipeExtensionError ? error.failures : [];
      const extensionPaths = recipe.extensionPaths.filter((path) => !failures.some((it) => it.path === nameOf(path)));
      if (extensionPaths.length === recipe.extensionPaths.length) throw error;
      for (const { path, message: cause } of failures) {
        const mend = /Cannot find (module|package) '[^./]/.test(cause)
          ? "Install the recipe's dependencies."
          : "Fix the extension, or give it what it asks for.";
        found.push({ ...extension(path), status: "failed", cause, mend });
      }
      recipe = { ...recipe, extensionPaths };
    }
  }
  try {
    const { session } = handle;
    const delegation = session.getActiveToolNames().filter((name) => name === "agent");
    const extensionPaths = recipe.extensionPaths.map(nameOf);
    const isBuiltIn = (name: string): boolean =>
      !session
        .getAllTools()
        .some((each) => each.name === name && extensionPaths.includes(extensionName(each.sourceInfo.path)));
    const listed = recipe.tools.filter((name) => name !== "agent");
    found.push(
      ...extensionPaths.map(extension),
      ...[...listed, ...delegation].map((name) => ({
        ...tool(name),
        ...(isBuiltIn(name) && lackOfProgram(name, plan)),
      })),
      ...skillsOf(recipe, session),
      ...recipe.toolRecipes.map(({ name, path }): Capability => ({ ...TOOL_RECIPE, name, path })),
    );
    return sizeOf(recipe, session);
  } finally {
    await handle.dispose();
  }
}
