// The option `ask`: which calls need approval. And the forms of an answer.

import type { ResolvedRecipe } from "recipe-check";
import { UsageError } from "../errors.js";
import { asksForApproval } from "../interactions/dialogs.js";
import type { InteractionOutcome } from "../interactions/types.js";
import { mcpToolName, mcpToolPrefix } from "../mcp/names.js";
import type { Answer, UserRequest } from "./types.js";

const BUILT_IN = ["bash", "powershell", "read", "write", "edit", "grep", "find", "ls"];

/** `*` stands for any text. A search for each piece in turn takes linear time, which a regex would not. */
export function matches(pattern: string, name: string, wildcard = "*"): boolean {
  const [first = "", ...pieces] = pattern.split(wildcard);
  const last = pieces.pop();
  if (last === undefined || !name.startsWith(first)) return pattern === name;
  let from = first.length;
  for (const piece of pieces) {
    const at = name.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return name.length - last.length >= from && name.endsWith(last);
}

/** Whether a pattern could match some name that begins with `start`. */
function mayMatchUnder(pattern: string, start: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  return first.startsWith(start) || (rest.length > 0 && start.startsWith(first));
}

/** Whether a pattern could be meant for a tool of this server. */
export function mayMeanServer(pattern: string, server: string): boolean {
  return [`${server}.`, mcpToolPrefix(server)].some((start) => mayMatchUnder(pattern, start));
}

/** The names of the tools of each MCP server that has listed them. */
export type Listings = Map<string, string[]>;

function fitsAgent(pattern: string, agent: ResolvedRecipe, listings: Listings): boolean {
  const { tools, subagents, mcpTools, mcpServers } = agent;
  const named = [...tools, ...(subagents.size > 0 ? ["agent"] : [])];
  for (const { server, include } of mcpTools) {
    const pinned = mcpServers.find((declared) => declared.server === server)?.tools?.map(({ name }) => String(name));
    const offered = include.includes("*") ? (pinned ?? listings.get(server)) : include;
    if (!offered && mayMeanServer(pattern, server)) return true;
    named.push(...(offered ?? []).flatMap((tool) => [`${server}.${tool}`, mcpToolName(server, tool)]));
  }
  return named.some((name) => matches(pattern, name));
}

/** The patterns that match no tool, and so guard nothing. */
export function idlePatterns(patterns: string[], agents: ResolvedRecipe[], listings: Listings = new Map()): string[] {
  return patterns.filter((pattern) => !agents.some((agent) => fitsAgent(pattern, agent, listings)));
}

/** The name of one of Pi's own tools is no typo, so a host may give the same ones for every recipe. */
export function refuseTypos(patterns: string[], agents: ResolvedRecipe[]): void {
  const [typo] = idlePatterns(patterns, agents).filter((pattern) => !BUILT_IN.includes(pattern));
  if (typo === undefined) return;
  const names = agents.flatMap(({ tools, mcpTools }) => [
    ...tools,
    ...mcpTools.flatMap(({ server, include }) => include.map((tool) => `${server}.${tool}`)),
  ]);
  const known = [...new Set(names)].join(", ") || "none";
  throw new UsageError(`Approval is asked for "${typo}", but no agent has such a tool. The tools are: ${known}.`);
}

/** Only `approved: true` approves, and an answer of the wrong form decides nothing. */
export function outcomeOf(request: UserRequest, answer: Answer): InteractionOutcome {
  const { approved, feedback, answer: text, answers, declined } = (answer ?? {}) as Record<string, unknown>;
  const isText = (value: unknown): value is string => typeof value === "string" && value.trim() !== "";
  if (declined === true) return { type: "declined" };
  if (asksForApproval(request)) {
    if (typeof approved !== "boolean")
      throw new UsageError(`${request.id} asks for approval, so answer {approved: true} or {approved: false}.`);
    return {
      type: approved ? "approved" : "revision_requested",
      ...(isText(feedback) && { feedback: feedback.trim() }),
    };
  }
  if (isText(text)) return { type: "answered", answer: text.trim() };
  if (Array.isArray(answers) && answers.length > 0 && answers.every(isText))
    return { type: "answered", answers: [...new Set(answers.map((each) => each.trim()))] };
  throw new UsageError(`${request.id} is a question, so answer {answer}, {answers} or {declined: true}.`);
}

/** The inverse of `outcomeOf`. */
export function answerOf(outcome: InteractionOutcome): Answer {
  if (outcome.type === "answered")
    return outcome.answers ? { answers: outcome.answers } : { answer: outcome.answer ?? "" };
  if (outcome.type !== "approved" && outcome.type !== "revision_requested") return { declined: true };
  return { approved: outcome.type === "approved", feedback: outcome.feedback };
}
