// OpenTelemetry's GenAI spans and metrics for one session, on the host's tracer and meter. They follow the semantic
// conventions v1.41.0.

import { randomUUID } from "node:crypto";
import type { AgentEvent, StreamFn } from "@earendil-works/pi-agent-core";
import { contentText } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { type Attributes, type Context, context, diag, SpanKind } from "@opentelemetry/api";
import { modelDimensions, modelNames, observeStream, outcomeOf, requestAttributes, usageAttributes } from "./chat.js";
import { finishReason, requestContent } from "./content.js";
import { Operation, type OtelOptions } from "./operation.js";

export type { OtelOptions };

interface AgentIdentity {
  packageName: string;
  version: string | undefined;
  agentName: string;
  description: string | undefined;
}

const OPERATIONS = {
  invoke_agent: { spanKind: SpanKind.INTERNAL, durationMetric: "gen_ai.invoke_agent.duration" },
  execute_tool: { spanKind: SpanKind.INTERNAL, durationMetric: "gen_ai.execute_tool.duration" },
  chat: { spanKind: SpanKind.CLIENT, durationMetric: "gen_ai.client.operation.duration" },
};

/** A host's tracer or callback that throws must not fail the turn. */
function guarded<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    diag.error("recipe-check could not record a span", error);
    return undefined;
  }
}

/** Create it before any other wrapper of the session's `streamFunction`, so that a span shows what was really sent. */
export class SessionInstrumentation {
  private readonly conversationId: string;
  private readonly agentId: string;
  private readonly agentName: string;
  private readonly unsubscribe: () => void;
  private readonly calls = new Map<string, { operation: Operation; tool: string; prompt: unknown }>();
  private readonly chats = new Set<Operation>();
  private run: Operation | undefined;

  constructor(
    private readonly session: AgentSession,
    private readonly otel: OtelOptions,
    private readonly identity: AgentIdentity,
  ) {
    const { packageName, agentName } = identity;
    this.conversationId = otel.meta?.conversationId ?? randomUUID();
    this.agentId = otel.meta?.agentId ?? `${packageName}/${agentName}`;
    this.agentName = otel.meta?.agentName ?? agentName;
    this.unsubscribe = session.agent.subscribe((event, signal) => guarded(() => this.observe(event, signal)));
    session.agent.streamFunction = this.traced(session.agent.streamFunction);
  }

  private get parent(): Context {
    return this.run?.context ?? guarded(() => this.otel.getParentContext?.()) ?? context.active();
  }

  private start(type: keyof typeof OPERATIONS, subject: string, dimensions: Attributes, rest: Attributes): Operation {
    return new Operation(
      this.otel,
      { name: `${type} ${subject}`, ...OPERATIONS[type] },
      this.parent,
      { "gen_ai.operation.name": type, "gen_ai.agent.name": this.agentName, ...dimensions },
      { "gen_ai.conversation.id": this.conversationId, "gen_ai.agent.id": this.agentId, ...rest },
    );
  }

  private traced(stream: StreamFn): StreamFn {
    return async (model, request, options) => {
      const chat = guarded(() => this.start("chat", model.id, modelDimensions(model), requestAttributes(options)));
      if (!chat) return stream(model, request, options);
      guarded(() => chat.addContent(() => requestContent(request.messages)));
      this.chats.add(chat);
      try {
        const observed = observeStream(chat, await context.with(chat.context, () => stream(model, request, options)));
        void observed.result().then(() => this.chats.delete(chat));
        return observed;
      } catch (error) {
        this.chats.delete(chat);
        chat.end({ errorType: "model_error", message: String(error) });
        throw error;
      }
    };
  }

  private observe(event: AgentEvent, signal: AbortSignal): void {
    if (event.type === "agent_start" && this.otel.runSpans !== false) {
      this.run = this.start("invoke_agent", this.agentName, modelNames(this.session.agent.state.model), {
        "gen_ai.agent.version": this.identity.version,
        "gen_ai.agent.description": this.identity.description,
      });
    } else if (event.type === "agent_end") {
      const { run } = this;
      this.run = undefined;
      const replies = event.messages.filter((message) => message.role === "assistant");
      const last = replies.at(-1);
      run?.span.setAttributes(usageAttributes(replies));
      if (last) run?.span.setAttribute("gen_ai.response.finish_reasons", [finishReason(last)]);
      run?.end(signal.aborted ? "aborted" : last ? outcomeOf(last) : "ok");
    } else if (event.type === "tool_execution_start") {
      this.startCall(event.toolCallId, event.toolName, event.args);
    } else if (event.type === "tool_execution_end") {
      const call = this.calls.get(event.toolCallId)?.operation;
      this.calls.delete(event.toolCallId);
      const text = contentText(event.result?.content ?? []);
      call?.addContent(() => ({ "gen_ai.tool.call.result": text }));
      call?.end(!event.isError ? "ok" : signal.aborted ? "aborted" : { errorType: "tool_error", message: text });
    }
  }

  private startCall(id: string, tool: string, args: { prompt?: unknown } | undefined): void {
    const definition = this.session.getToolDefinition(tool);
    // A name that the model made up must not become a dimension of the metrics.
    const dimensions = { "gen_ai.tool.name": definition ? tool : "_OTHER", "gen_ai.tool.type": "function" };
    const operation = this.start("execute_tool", tool, dimensions, {
      "gen_ai.tool.name": tool,
      "gen_ai.tool.description": definition?.description,
      "gen_ai.tool.call.id": id,
    });
    this.calls.set(id, { operation, tool, prompt: args?.prompt });
    operation.addContent(() => ({ "gen_ai.tool.call.arguments": JSON.stringify(args) }));
  }

  /** The `otel` of a child that starts now. Its `prompt` tells apart the calls that delegate at the same time. */
  forChild(prompt?: string): OtelOptions {
    const calls = [...this.calls.values()].filter(({ tool }) => tool === "agent");
    const parent = (calls.find((call) => call.prompt === prompt) ?? calls.at(-1))?.operation.context ?? this.parent;
    return {
      ...this.otel,
      meta: { conversationId: this.conversationId },
      // A host that makes its own run spans does not see a child's runs.
      runSpans: true,
      getParentContext: () => parent,
    };
  }

  /** Ends the spans that are still open, as aborted. */
  dispose(): void {
    this.unsubscribe();
    const calls = [...this.calls.values()].map(({ operation }) => operation);
    for (const operation of [...this.chats, ...calls, this.run]) guarded(() => operation?.end("aborted"));
  }
}
