// Whose conversation it is.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ResolvedRecipe } from "recipe-check";
import { ConversationError } from "../errors.js";
import type { Plan } from "../session/plan.js";
import type { Identity } from "./records.js";

function codeIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
    const path = join(folder, entry.name);
    return entry.isDirectory() ? codeIn(path) : /\.[cm]?[jt]s$/.test(path) ? [path] : [];
  });
}

function filesOf({ recipeDir, skillPaths, promptPaths, extensionPaths }: ResolvedRecipe): string[] {
  const skills = skillPaths.map((path) => (path.endsWith(".md") ? path : join(path, "SKILL.md")));
  // An extension may import any of the recipe's code.
  return [...skills, ...promptPaths, ...extensionPaths, ...(extensionPaths.length > 0 ? codeIn(recipeDir).sort() : [])];
}

/** Of what the agents are given, and not of where the recipe lies or how its lines end. */
function digestOf(agents: ResolvedRecipe[]): string {
  const hash = createHash("sha256");
  for (const { agentName, systemPrompt, modelSpec, modelConfig, sessionConfig, tools, mcp, mcpTools } of agents) {
    const given = [agentName, systemPrompt.text, modelSpec, modelConfig, sessionConfig, tools, mcp, mcpTools];
    hash.update(JSON.stringify(given).replaceAll("\\r\\n", "\\n"));
  }
  for (const path of new Set(agents.flatMap(filesOf)))
    if (statSync(path, { throwIfNoEntry: false })?.isFile())
      hash.update(`\0${new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n")}`);
  return hash.digest("hex");
}

/** The identity of this session. Throws if the conversation is another agent's or folder's, and warns of a changed recipe. */
export function identityFor(plan: Plan, stored: Identity | undefined, warn: (message: string) => void): Identity {
  const { manifest, agentName: agent, recipeDir: dir } = plan.root;
  const recipe = manifest.name;
  if (stored && (stored.recipe !== recipe || stored.agent !== agent))
    throw new ConversationError(
      "conversation_foreign",
      `The conversation belongs to the agent "${stored.agent}" of ${stored.recipe}, so "${agent}" of ${recipe} cannot continue it.`,
    );
  const cwd = realpathSync(plan.cwd);
  // A call that was approved for one folder must not run in another because an option was forgotten.
  if (plan.options.sessionFile && plan.options.cwd === undefined && (stored?.cwd ?? cwd) !== cwd)
    throw new ConversationError(
      "conversation_workspace",
      `The conversation's workspace was ${stored?.cwd}, but with no "cwd" this session would work in ${cwd}.`,
    );
  const digest = digestOf([...plan.agents.values()]);
  if (stored && stored.digest !== digest)
    warn("The recipe has changed since the conversation's last turn. The conversation goes on under the new one.");
  // A later start that forgets a pattern must not let the next such call through.
  const given = plan.options.ask;
  const ask = given?.length === 0 ? [] : [...new Set([...(stored?.ask ?? []), ...(given ?? [])])];
  return { kind: "identity", recipe, agent, digest, dir, cwd, ask, pause: false };
}

export function isSameIdentity(one: Identity | undefined, other: Identity): boolean {
  const keyOf = ({ digest, dir, cwd, ask, pause }: Identity): string => JSON.stringify([digest, dir, cwd, ask, pause]);
  return one !== undefined && keyOf(one) === keyOf(other);
}
