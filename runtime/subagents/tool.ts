// The `agent` tool, over any run controller.

import type { AgentToolResult } from "@earendil-works/pi-agent-core";
import type { AgentDefinition } from "recipe-check";
import { type Static, type TOptional, type TUnsafe, Type } from "typebox";
import { BATCH_ACTIONS, BATCH_DESCRIPTION, BATCH_PARAMETERS, runBatchAction } from "../batches/tool.js";
import { messageOf } from "../errors.js";
import type { AnyTool } from "../session/types.js";
import type { AgentRunController, AgentRunSummary } from "./types.js";

const ACTIONS = ["start", "status", "wait", "message", "interrupt", "close"] as const;

function actionOf(actions: readonly string[]): TOptional<TUnsafe<(typeof ACTIONS)[number]>> {
  return Type.Optional(
    Type.Unsafe<(typeof ACTIONS)[number]>({ type: "string", enum: actions, description: "Default: start." }),
  );
}

const PARAMETERS = Type.Object({
  action: actionOf(ACTIONS),
  name: Type.Optional(Type.String({ description: "The agent to start." })),
  prompt: Type.Optional(Type.String({ description: "Its whole task. It sees nothing of this conversation." })),
  label: Type.Optional(Type.String({ description: "A few words that tell this run from others." })),
  wait: Type.Optional(Type.Boolean({ description: "With start or message: return the result, not at once." })),
  id: Type.Optional(Type.String({ description: "The run to act on." })),
  message: Type.Optional(Type.String()),
});

const WITH_BATCHES = Type.Object({
  ...PARAMETERS.properties,
  action: actionOf([...ACTIONS, ...BATCH_ACTIONS]),
  ...BATCH_PARAMETERS,
});

/** Some published recipes tell the model to write `task` for `prompt`. */
type Call = Static<typeof PARAMETERS> & { task?: string };
type Result = AgentToolResult<unknown>;

export interface RunObserver {
  /** The model has set this run to work. */
  started(run: AgentRunSummary): void;
  /** The model is shown how this run ended. */
  read(run: AgentRunSummary): void;
}

function hasEnded({ status }: AgentRunSummary): boolean {
  return status !== "running" && status !== "paused";
}

function lineOf({ invocation_name, agent_run_id, label, status }: AgentRunSummary): string {
  return `${invocation_name} (${agent_run_id}) — ${label} [${status}]`;
}

/** The run's line and, once it has settled, how it ended. */
export function describeRun(run: AgentRunSummary): string {
  if (!hasEnded(run)) return lineOf(run);
  const ending = [run.error && `Error: ${run.error}`, run.output?.trim()].filter(Boolean).join("\n");
  return `${lineOf(run)}\n${ending || "It gave no answer."}`;
}

/** The form that hosts display. */
function subtaskOf(run: AgentRunSummary): object {
  return {
    agentName: run.invocation_name,
    label: run.label,
    task: run.prompt,
    nestedTools: run.nested_tools ?? [],
    transcript: run.output_preview ? [{ type: "assistant", text: run.output_preview }] : [],
    status: hasEnded(run) ? "completed" : "running",
    finishReason: run.status === "completed" ? "stop" : (run.error ?? run.status),
    startedAt: run.started_at,
    completedAt: run.completed_at,
  };
}

function resultOf(text: string, details: object): Result {
  return { content: [{ type: "text", text }], details };
}

function describeTool(agents: Map<string, AgentDefinition>, batches: boolean): string {
  const roles = [...agents].map(([name, { description }]) =>
    description ? `- ${name}: ${description.trim()}` : `- ${name}`,
  );
  return [
    "Delegates a task to another agent, which works in the background. Starting one returns the id of its run.",
    "With that id: status shows a run (all runs without an id), wait returns its result, message steers it or " +
      "continues it after it has finished, interrupt stops it, and close discards it.",
    ...(batches ? [BATCH_DESCRIPTION] : []),
    "The agents:",
    ...roles,
  ].join("\n");
}

export function agentTool(
  runsFor: (call: string) => AgentRunController,
  agents: Map<string, AgentDefinition>,
  observer: RunObserver,
  batches = false,
): AnyTool {
  const about = (run: AgentRunSummary, text: string): Result =>
    resultOf(text, { agent: run, subtasks: [subtaskOf(run)] });
  const show = (run: AgentRunSummary): Result => {
    if (hasEnded(run)) observer.read(run);
    return about(run, describeRun(run));
  };

  async function perform(
    runs: AgentRunController,
    call: Call,
    signal: AbortSignal | undefined,
    onUpdate?: (update: Result) => void,
  ): Promise<Result> {
    const { action = "start", name, prompt = call.task, label, id, message } = call;
    const follow = async (run: AgentRunSummary, verb: string): Promise<Result> => {
      observer.started(run);
      return call.wait ? show(await runs.wait(run.agent_run_id, signal)) : about(run, `${verb} ${lineOf(run)}`);
    };
    if (BATCH_ACTIONS.includes(action)) {
      const { text, batch } = await runBatchAction(runs, call, { signal, agents: [...agents.keys()] });
      const ended = batch.tasks.flatMap(({ runId }) => (runId && runs.get(runId)) || []);
      for (const run of ended.filter(hasEnded)) observer.read(run);
      return resultOf(text, { batch, agents: ended, subtasks: ended.map(subtaskOf) });
    }
    if (action === "start") {
      if (!name || !prompt?.trim()) throw new Error('To start an agent, give "name" and "prompt".');
      if (!agents.has(name))
        throw new Error(`There is no agent "${name}". There are: ${[...agents.keys()].join(", ")}.`);
      const report = (run: AgentRunSummary): void => onUpdate?.(resultOf("", { subtasks: [subtaskOf(run)] }));
      return follow(await runs.start({ name, prompt, label, onUpdate: report }), "Started");
    }
    if (action === "status" && !id) {
      const all = runs.list().filter(({ status }) => status !== "closed");
      all.forEach(show);
      return resultOf(all.map(describeRun).join("\n\n") || "There are no runs.", {
        agents: all,
        subtasks: all.map(subtaskOf),
      });
    }
    if (!id) throw new Error(`The action "${action}" needs the "id" of a run.`);
    const known = runs.get(id);
    if (!known) throw new Error(`There is no run "${id}". The action "status" lists them.`);
    if (action === "status") return show(known);
    if (action === "wait") return show(await runs.wait(id, signal));
    if (action === "message") {
      if (!message?.trim()) throw new Error('The action "message" needs a "message".');
      return follow(await runs.message(id, message), "Sent message to");
    }
    if (action === "interrupt" && hasEnded(known)) return show(known);
    const ended = await runs[action](id);
    observer.read(ended);
    return about(ended, `${action === "close" ? "Closed" : "Interrupted"} ${lineOf(ended)}`);
  }

  return {
    name: "agent",
    label: "Agent",
    description: describeTool(agents, batches),
    parameters: batches ? WITH_BATCHES : PARAMETERS,
    async execute(id, call, signal, onUpdate) {
      const runs = runsFor(id);
      let report = onUpdate;
      try {
        return await perform(runs, call as Call, signal, (update) => report?.(update));
      } catch (error) {
        return { ...resultOf(messageOf(error), { agents: runs.list() }), isError: true };
      } finally {
        // The run goes on after the call has ended.
        report = undefined;
      }
    },
  };
}
