// What callers and providers see. The shapes of handlers, plans and traces are farmslot's own.

import type { Secrets } from "./secrets.js";
import type { Values } from "./values.js";

export type { Values };
export type Status = "pass" | "fail" | "unknown";
export type Trust = "trusted" | "untrusted" | "unknown";
export type CauseClass = "subject" | "harness" | "environment" | "unknown";

export interface Origin {
  kind: string;
  trust: Trust;
  name?: string;
  digest?: string;
}

export interface GraphNode extends Values {
  action: string;
  intent?: string;
  proves?: string[];
  next?: string;
  cases?: Record<string, string>;
  default?: string;
}

export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
}

export interface RecipeDocument {
  title?: string;
  description?: string;
  paramsSchema?: Schema;
  workflow: { entry: string; teardown?: string; nodes: Record<string, GraphNode> };
}

export interface Declaration {
  description: string;
  schema?: Schema;
  result_cases?: string[];
  adapters?: string[];
  execution_capabilities?: string[];
}

export interface Artifact extends Values {
  /** From the package's folder. */
  path: string;
  type: string;
  nodeId?: string;
}

export type Logger = Record<"info" | "warn" | "error", (message: string) => void>;

export interface ActionContext {
  nodeId: string;
  recipe: RecipeDocument;
  projectRoot: string;
  artifactsDir: string;
  env: NodeJS.ProcessEnv;
  outputs: Map<string, unknown>;
  signal: AbortSignal;
  logger: Logger;
  getOutput(nodeId: string): unknown;
  resolveProjectPath(path: string): string;
  resolveArtifactPath(path: string): string;
  /** The size that a watched log had when the run began. */
  getRunFileOffset(path: string): number | undefined;
  registerArtifact(artifact: Artifact): void;
}

export interface ActionResult {
  output?: unknown;
  case?: string;
  artifacts?: Artifact[];
  phases?: unknown;
  observations?: Values;
}

type Awaitable<Value> = Value | Promise<Value>;

export interface ActionHandler {
  action: string;
  capabilities?: string[];
  source?: Origin;
  execute(node: GraphNode, context: ActionContext): Awaitable<ActionResult | undefined>;
  observe?(refs: string[], node: GraphNode, context: ActionContext): Awaitable<Pick<ActionResult, "observations">>;
}

export interface Provider {
  runtime: {
    id: string;
    sdkVersion: 1;
    targets?: string[];
    actions: { manifestPath?(): string; manifestPaths?(): string[]; adapters?(): Awaitable<ActionHandler[]> };
  };
  cancel?(): Awaitable<void>;
  finalize?(): Awaitable<void>;
}

/** Where recipes and handlers come from, and what they may do. */
export interface FarmOptions {
  /** Action manifests. With one of these, or a `projectRoot`, and no `target`, there is no project and no provider. */
  manifests?: string[];
  projectRoot?: string;
  /** The checkout that has a project.json, or that a registered project is run on. */
  target?: string;
  /** Registered projects, each a folder with a project.json. They are authorised. */
  projectsDir?: string;
  project?: string;
  /** The module of a provider that may be imported, as project.json names it. */
  authorizeProvider?: string;
  /** The `options` of the provider's context. */
  providerOptions?: Values;
  /** Handlers of the calling program, which are trusted. */
  handlers?: ActionHandler[];
  libraries?: { name: string; path: string }[];
  adapter?: string;
  /** The trust of every recipe, in place of what its source has. */
  sourceTrust?: Trust;
  sourceKind?: string;
  artifactsDir?: string;
  env?: NodeJS.ProcessEnv;
  logger?: Logger;
  /** Learns the secrets of the run, so that its `text` can take them out of what the program prints itself. */
  secrets?: Secrets;
}

export interface RunOptions extends FarmOptions {
  params?: Values;
  /** The digest of a plan that may run though it is not trusted. */
  approvePlan?: string;
  /** Stops the run. A reason such as "SIGINT" is passed on to a running command. */
  signal?: AbortSignal;
  /** How long the teardowns may take after that, in all. Default: 30 seconds. */
  teardownMs?: number;
  onEntry?(entry: TraceEntry): void;
}

export interface PlanNode {
  nodeId: string;
  action: string;
  capabilities: string[];
  origin: Origin;
  /** The nearest caller that is not trusted. */
  invocationOrigin?: Origin;
  adapterOrigin?: Origin;
  runtimeOutputDependent?: true;
}

export interface Plan {
  schemaVersion: 1;
  executionContextDigest: string;
  source: Origin;
  nodes: PlanNode[];
  digest: string;
}

export interface TraceEntry extends Omit<ActionResult, "case"> {
  nodeId: string;
  action: string;
  startedAt: string;
  endedAt: string;
  durationMs: number;
  ok: boolean;
  intent?: string;
  proves?: string[];
  next?: string;
  case?: string;
  recipe?: Values;
  status?: Status;
  cause_class?: CauseClass;
  error?: string;
  error_code?: string;
  error_details?: unknown;
}

export interface RunResult {
  status: Status;
  artifactsDir: string;
  /** Redacted, as in the package. */
  trace: TraceEntry[];
  /** What failed outside any node. */
  error?: string;
}
