import {
  type Attributes,
  type Context,
  type Meter,
  type Span,
  type SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from "@opentelemetry/api";

export interface OtelOptions {
  tracer: Tracer;
  meter?: Meter;
  /** Defaults: a new UUID, which children share; `PACKAGE/AGENT`; the agent's name. */
  meta?: { conversationId?: string; agentId?: string; agentName?: string };
  /** Whether each run gets an `invoke_agent` span. Default: true. */
  runSpans?: boolean;
  /** Where the session's outermost spans hang. Default: the active context. */
  getParentContext?: () => Context | null | undefined;
  /** Added to every span. */
  extraAttributes?: Attributes | (() => Attributes | undefined);
  /** Why an abort happened, for `introspection.termination_reason`. Default: `cancelled`. */
  abortTerminationReason?: () => string | null | undefined;
  /** Records prompts, messages, tool arguments and results, and the text of errors. Default: false. */
  captureContent?: boolean;
}

export type Outcome = "ok" | "aborted" | { errorType: string; message: string | undefined };

// The bucket boundaries that the conventions advise.
const SECONDS = Array.from({ length: 14 }, (_, power) => 0.01 * 2 ** power);
const TOKENS = Array.from({ length: 14 }, (_, power) => 4 ** power);

/** One span, and the measurements that go with it. */
export class Operation {
  readonly span: Span;
  readonly context: Context;
  private readonly startedAt = performance.now();
  private hasEnded = false;

  constructor(
    private readonly otel: OtelOptions,
    private readonly kind: { name: string; spanKind: SpanKind; durationMetric: string },
    parent: Context,
    /** Attributes with few distinct values, which the metrics get too. */
    private dimensions: Attributes,
    attributes: Attributes,
  ) {
    const extra = typeof otel.extraAttributes === "function" ? otel.extraAttributes() : otel.extraAttributes;
    const options = { kind: kind.spanKind, attributes: { ...extra, ...dimensions, ...attributes } };
    this.span = otel.tracer.startSpan(kind.name, options, parent);
    this.context = trace.setSpan(parent, this.span);
  }

  get seconds(): number {
    return (performance.now() - this.startedAt) / 1000;
  }

  addDimensions(dimensions: Attributes): void {
    this.dimensions = { ...this.dimensions, ...dimensions };
    this.span.setAttributes(dimensions);
  }

  /** `content` is called only if it is wanted, since it may be large. */
  addContent(content: () => Attributes): void {
    if (this.otel.captureContent && this.span.isRecording()) this.span.setAttributes(content());
  }

  recordSeconds(metric: string, seconds: number, attributes?: Attributes): void {
    this.otel.meter
      ?.createHistogram(metric, { unit: "s", advice: { explicitBucketBoundaries: SECONDS } })
      .record(seconds, { ...this.dimensions, ...attributes }, this.context);
  }

  recordTokens(type: "input" | "output", count: number): void {
    this.otel.meter
      ?.createHistogram("gen_ai.client.token.usage", { unit: "{token}", advice: { explicitBucketBoundaries: TOKENS } })
      .record(count, { ...this.dimensions, "gen_ai.token.type": type }, this.context);
  }

  end(outcome: Outcome): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    const failure = typeof outcome === "object" ? { "error.type": outcome.errorType } : {};
    if (outcome === "aborted")
      this.span.setAttribute("introspection.termination_reason", this.otel.abortTerminationReason?.() ?? "cancelled");
    // The text of an error may quote the request, a file or a key.
    if (typeof outcome === "object")
      this.span.setStatus({ code: SpanStatusCode.ERROR, message: this.otel.captureContent ? outcome.message : "" });
    this.recordSeconds(this.kind.durationMetric, this.seconds, failure);
    this.span.setAttributes(failure).end();
  }
}
