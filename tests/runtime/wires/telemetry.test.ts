import { ROOT_CONTEXT, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import * as conventions from "@opentelemetry/semantic-conventions/incubating";
import { expect, test } from "vitest";
import { runRecipe } from "../../../runtime/run.js";
import { scriptedModel } from "../../../runtime/test-utils/index.js";
import { fixture } from "./support/fixtures.js";

class Reader extends MetricReader {
  async onShutdown() {}
  async onForceFlush() {}
}

function pipeline() {
  const exporter = new InMemorySpanExporter();
  const reader = new Reader();
  const tracer = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).getTracer("test");
  return { exporter, reader, tracer, meter: new MeterProvider({ readers: [reader] }).getMeter("test") };
}

async function traced(steps, otel = {}, rest = {}, { exporter, reader, tracer, meter } = pipeline()) {
  const result = await runRecipe({
    ...fixture({ subagents: ["helper"], workspaceFiles: { "PRIVATE.txt": "PRIVATE text" } }),
    modelOverride: scriptedModel(steps),
    prompt: "PRIVATE prompt",
    otel: { tracer, meter, ...otel },
    ...rest,
  });
  const spans = exporter.getFinishedSpans();
  const parentOf = (span) => spans.find((other) => other.spanContext().spanId === span.parentSpanContext?.spanId);
  const pathOf = (span) => (parentOf(span) ? `${pathOf(parentOf(span))} > ${span.name}` : span.name);
  const metrics = (await reader.collect()).resourceMetrics.scopeMetrics.flatMap(({ metrics }) => metrics);
  const named = (start) => spans.filter(({ name }) => name.startsWith(start));
  return { result, spans, named, metrics, parentOf, paths: spans.map(pathOf) };
}

const read = (path) => ({ tool: "read", args: { path } });
const CHAT = "chat claude-sonnet-4-6";

test("a turn is a run's span over those of its requests and calls", async () => {
  const { paths, spans, named } = await traced([read("PRIVATE.txt"), "Done."], { extraAttributes: { tenant: "a" } });
  const run = "invoke_agent agent";
  expect(paths).toEqual([`${run} > ${CHAT}`, `${run} > execute_tool read`, `${run} > ${CHAT}`, run]);
  const conversation = spans[0].attributes["gen_ai.conversation.id"];
  expect(conversation).toMatch(/^[0-9a-f-]{36}$/);
  for (const { name, attributes } of spans)
    expect(attributes).toMatchObject({
      "gen_ai.operation.name": name.split(" ")[0],
      "gen_ai.conversation.id": conversation,
      "gen_ai.agent.id": "fixture/agent",
      "gen_ai.agent.name": "agent",
      tenant: "a",
    });
  expect(named("chat")[0].kind).toBe(SpanKind.CLIENT);
  expect(named("chat")[0].attributes).toMatchObject({
    "gen_ai.provider.name": "anthropic",
    "gen_ai.request.reasoning.level": "low",
    "gen_ai.response.finish_reasons": ["tool_call"],
  });
});

test("a run's span has what the conventions v1.41.0 ask of an agent in the same process", async () => {
  const { named } = await traced([read("PRIVATE.txt"), "Done."]);
  const total = (name) => named("chat").reduce((sum, { attributes }) => sum + attributes[name], 0);
  expect(named("invoke_agent")[0].attributes).toMatchObject({
    "gen_ai.provider.name": "anthropic",
    "gen_ai.request.model": "claude-sonnet-4-6",
    "gen_ai.agent.version": "1.0.0",
    "gen_ai.usage.input_tokens": total("gen_ai.usage.input_tokens"),
    "gen_ai.usage.output_tokens": total("gen_ai.usage.output_tokens"),
  });
});

test("attributes have the names of the conventions, apart from those that the docs call ours", async () => {
  const { spans } = await traced([read("gone"), "Done."], { captureContent: true });
  const known = new Set(Object.values(conventions));
  const names = new Set(spans.flatMap(({ attributes }) => Object.keys(attributes)));
  expect([...names].filter((name) => !known.has(name)).sort()).toEqual([
    "gen_ai.cost.usd",
    "gen_ai.request.reasoning.level",
  ]);
});

test("content is recorded only on request", async () => {
  const steps = [read("PRIVATE.txt"), read("PRIVATE-gone"), { error: "PRIVATE fault" }];
  const { spans, metrics } = await traced(steps);
  const recorded = [spans.map(({ name, attributes, status, events }) => [name, attributes, status, events]), metrics];
  expect(JSON.stringify(recorded)).not.toMatch(/PRIVATE|conformance fixture/);

  const { named } = await traced(steps, { captureContent: true });
  const json = (name) => JSON.parse(named("chat")[1].attributes[name]);
  const call = (path) => ({ type: "tool_call", id: expect.any(String), name: "read", arguments: { path } });
  expect(json("gen_ai.input.messages")).toEqual([
    { role: "user", parts: [{ type: "text", content: "PRIVATE prompt" }] },
    { role: "assistant", parts: [call("PRIVATE.txt")] },
    { role: "tool", parts: [{ type: "tool_call_response", id: expect.any(String), response: "PRIVATE text" }] },
  ]);
  expect(json("gen_ai.output.messages")).toEqual([
    { role: "assistant", parts: [call("PRIVATE-gone")], finish_reason: "tool_call" },
  ]);
  expect(json("gen_ai.system_instructions")[0].content).toContain("conformance fixture");
  expect(named("execute_tool")[0].attributes["gen_ai.tool.call.result"]).toBe("PRIVATE text");
  expect(named("chat")[2].status.message).toBe("PRIVATE fault");
});

test("a failure sets the status and its type", async () => {
  const { spans } = await traced([read("gone"), { error: "400 Bad request" }]);
  const failed = spans.filter(({ status }) => status.code === SpanStatusCode.ERROR);
  expect(failed.map(({ name, attributes }) => [name, attributes["error.type"]])).toEqual([
    ["execute_tool read", "tool_error"],
    [CHAT, "400"],
    ["invoke_agent agent", "400"],
  ]);
});

test("an abort ends every span, and is no failure", async () => {
  const aborter = new AbortController();
  const hang = () => {
    setImmediate(() => aborter.abort());
    return { hang: true };
  };
  const { spans } = await traced(hang, { abortTerminationReason: () => "user_left" }, { signal: aborter.signal });
  expect(spans.map(({ status, attributes }) => [status.code, attributes["introspection.termination_reason"]])).toEqual([
    [SpanStatusCode.UNSET, "user_left"],
    [SpanStatusCode.UNSET, "user_left"],
  ]);
});

test("a turn that pauses is not recorded as cancelled", async () => {
  const { named } = await traced([read("PRIVATE.txt")], {}, { ask: ["read"], pause: true });
  expect(named("invoke_agent")[0].attributes["introspection.termination_reason"]).toBe("paused");
});

test("children join the trace under their own call, and the conversation under their own name", async () => {
  const host = pipeline();
  const turn = host.tracer.startSpan("turn");
  const start = (prompt) => ({ tool: "agent", args: { name: "helper", prompt } });
  const steps = {
    agent: ({ messages }) => (messages.length === 1 ? { tools: [start("One."), start("Two.")] } : "Done."),
    helper: () => "Counted.",
  };
  const otel = {
    meta: { conversationId: "c1", agentId: "mine", agentName: "Mine" },
    runSpans: false,
    getParentContext: () => trace.setSpan(ROOT_CONTEXT, turn),
    captureContent: true,
  };
  const { spans, named, parentOf } = await traced(steps, otel, {}, host);
  expect(new Set(spans.map((span) => span.spanContext().traceId))).toEqual(new Set([turn.spanContext().traceId]));
  expect(new Set(spans.map(({ attributes }) => attributes["gen_ai.conversation.id"]))).toEqual(new Set(["c1"]));
  expect(named("execute_tool")[0].parentSpanContext.spanId).toBe(turn.spanContext().spanId);
  expect(named("invoke_agent").map(({ name }) => name)).toEqual(["invoke_agent helper", "invoke_agent helper"]);
  const chats = named("chat").filter(({ attributes }) => attributes["gen_ai.agent.id"] === "fixture/helper");
  const word = (span, name) => /One|Two/.exec(span.attributes[name])[0];
  const pairs = chats.map((chat) => [
    word(chat, "gen_ai.input.messages"),
    word(parentOf(parentOf(chat)), "gen_ai.tool.call.arguments"),
  ]);
  expect(pairs.sort()).toEqual([
    ["One", "One"],
    ["Two", "Two"],
  ]);
});

test("metrics add up to the spans, and have no dimension that grows", async () => {
  const { metrics, named } = await traced([{ tool: "made_up" }, "A reply that comes in several chunks, one by one."]);
  const points = Object.fromEntries(metrics.map(({ descriptor, dataPoints }) => [descriptor.name, dataPoints]));
  expect(Object.keys(points).sort()).toEqual([
    "gen_ai.client.operation.duration",
    "gen_ai.client.operation.time_per_output_chunk",
    "gen_ai.client.operation.time_to_first_chunk",
    "gen_ai.client.token.usage",
    "gen_ai.execute_tool.duration",
    "gen_ai.invoke_agent.duration",
  ]);
  const total = (type) => named("chat").reduce((sum, span) => sum + span.attributes[`gen_ai.usage.${type}_tokens`], 0);
  const usage = points["gen_ai.client.token.usage"];
  expect(usage.map(({ attributes, value }) => [attributes["gen_ai.token.type"], value.sum])).toEqual([
    ["input", total("input")],
    ["output", total("output")],
  ]);
  expect(JSON.stringify(points)).not.toMatch(/made_up|conversation|call\.id/);
});

test("a tracer or meter that throws does not fail the turn", async () => {
  const fail = () => {
    throw new Error("Out of order.");
  };
  for (const otel of [{ tracer: { startSpan: fail } }, { meter: { createHistogram: fail } }])
    expect((await traced([read("PRIVATE.txt"), "Done."], otel)).result).toMatchObject({ text: "Done." });
});
