// The core actions. The core has judged each node by the time that it gets here.

import { copyFileSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, extname, posix } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Assertion, assertionFrom, holds, matches } from "./assertions.js";
import type { Shell } from "./command.js";
import { NodeFailure } from "./errors.js";
import type { Script } from "./steps.js";
import type { ActionContext, ActionResult, Artifact, Values } from "./types.js";
import { isRecord, lookUp, lookUpOutput } from "./values.js";

type Texts = "cmd" | "command" | "cwd" | "path" | "contains" | "match" | "source" | "node" | "stream" | "scope";
export type CoreNode = Values &
  Partial<Record<Texts, string> & Record<"timeout_ms" | "duration_ms" | "ms" | "expected", number>>;

interface CoreContext extends ActionContext {
  shell: Shell;
  script?: Script;
  /** The keys of each JSON path in the node. */
  paths: Record<string, string[]>;
}

const POLL_MS = 100;
const ARTIFACT_TYPES = Object.entries({
  screenshot: /^\.(png|jpe?g|gif|webp)$/i,
  video: /^\.(mp4|mov|webm)$/i,
  log: /^\.log$/i,
  json: /^\.json$/i,
  report: /^\.(md|html)$/i,
});

export const typeOfArtifact = (path: string): string =>
  ARTIFACT_TYPES.find(([, suffix]) => suffix.test(extname(path)))?.[0] ?? "other";

function demand(isTrue: boolean, message: string): void {
  if (!isTrue) throw new NodeFailure("subject", message);
}

function demandThat(assertion: Assertion, read: (path: string) => unknown, subject: string): void {
  if (holds(assertion, read)) return;
  const found = "operator" in assertion ? `: found ${JSON.stringify(read(assertion.path))}` : "";
  demand(false, `${subject} does not meet ${JSON.stringify(assertion)}${found}.`);
}

/** Reading a pipe or a device might never end. */
function fileAt(path: string | undefined, context: ActionContext): string {
  const file = context.resolveProjectPath(path as string);
  if (!statSync(file).isFile()) throw new Error(`${path} is not a file.`);
  return file;
}

function sourceOf(node: CoreNode, context: ActionContext): [source: string, output: unknown] {
  const source = (node.source ?? node.node) as string;
  return [source, context.getOutput(source)];
}

async function command(node: CoreNode, context: CoreContext): Promise<ActionResult> {
  const { shell, env, signal, script = { text: (node.cmd ?? node.command) as string, variables: {} } } = context;
  const cwd = context.resolveProjectPath(node.cwd ?? ".");
  if (!statSync(cwd).isDirectory()) throw new Error(`${node.cwd} is not a folder.`);
  const output = await shell.run(script, { cwd, env, signal, timeoutMs: node.timeout_ms });
  if (output.exitCode !== 0 && node.allow_failure !== true)
    throw new Error(`The command exited with ${output.exitCode}.\n${output.stderr}`.trim());
  return { output };
}

function assertOutput(node: CoreNode, context: CoreContext): ActionResult {
  const [source, output] = sourceOf(node, context);
  const { contains, match } = node;
  const stream = node.stream ?? "stdout";
  const text = (look = lookUpOutput): string => {
    const found = look(output, [stream]);
    // Taken for empty, it would be free of every error that the node looks for.
    demand(found !== undefined, `The output of ${source} has no ${stream}.`);
    return String(found ?? "");
  };
  if (contains) {
    const isThere = text(lookUp).includes(contains) || text().includes(contains);
    demand(isThere, `${source}.${stream} does not contain ${JSON.stringify(contains)}.`);
    return { output: { source, stream, contains } };
  }
  if (match) {
    demand(matches(text(), match), `${source}.${stream} does not match ${match}.`);
    return { output: { source, stream, match } };
  }
  const assertion = assertionFrom(node.assert);
  const read = (path: string): unknown => (path === "$" ? text() : lookUpOutput(output, context.paths[path] ?? []));
  demandThat(assertion, read, `The output of ${source}`);
  const actual = "operator" in assertion ? read(assertion.path) : undefined;
  return { output: { source, stream, assertion: { ...assertion, actual } } };
}

async function watchLogs(node: CoreNode, context: CoreContext): Promise<ActionResult> {
  const { path = "", contains } = node;
  const scope = node.scope ?? "run";
  const deadline = performance.now() + (node.timeout_ms ?? 0);
  for (; ; await sleep(POLL_MS, undefined, { signal: context.signal })) {
    const isLast = performance.now() >= deadline;
    if (!isLast && !statSync(context.resolveProjectPath(path), { throwIfNoEntry: false })) continue;
    const bytes = readFileSync(fileAt(path, context));
    const before = scope === "file" ? 0 : context.getRunFileOffset(path);
    if (before === undefined) throw new Error(`What ${path} held before the run is not known. Use the scope "file".`);
    const offset = before > bytes.length ? 0 : before;
    if (!contains || bytes.includes(contains, offset))
      return { output: { path, matched: contains ?? null, scope, offset, bytesScanned: bytes.length - offset } };
    demand(!isLast, `${path} does not contain ${JSON.stringify(contains)} in the scope "${scope}".`);
  }
}

function indexArtifacts(node: CoreNode, context: CoreContext): ActionResult {
  const artifacts = (node.artifacts as unknown[]).map((item) => {
    const given = (isRecord(item) ? item : { path: item }) as Artifact;
    const path = posix.normalize(given.path);
    const [from, to] = [fileAt(path, context), context.resolveArtifactPath(path)];
    mkdirSync(dirname(to), { recursive: true });
    copyFileSync(from, to);
    return { ...given, path };
  });
  return { artifacts, output: { artifacts: artifacts.map(({ path }) => path) } };
}

type CoreAction = (node: CoreNode, context: CoreContext) => ActionResult | Promise<ActionResult>;

const ACTIONS: Record<string, CoreAction> = {
  command,
  assert_output: assertOutput,
  watch_logs: watchLogs,
  index_artifacts: indexArtifacts,
  async wait(node, { signal }) {
    const durationMs = node.duration_ms ?? node.ms;
    await sleep(durationMs, undefined, { signal });
    return { output: { durationMs } };
  },
  assert_exit_code(node, context) {
    const [source, output] = sourceOf(node, context);
    const [expected, actual] = [node.expected ?? 0, lookUp(output, ["exitCode"])];
    demand(actual === expected, `${source} exited with ${actual}, not with ${expected}.`);
    return { output: { source, expected, actual } };
  },
  assert_file({ path = "", contains }, context) {
    const { size } = statSync(context.resolveProjectPath(path));
    const isThere = !contains || readFileSync(fileAt(path, context)).includes(contains);
    demand(isThere, `${path} does not contain ${JSON.stringify(contains)}.`);
    return { output: { path, sizeBytes: size } };
  },
  assert_json({ path = "", assert }, context) {
    const document: unknown = JSON.parse(new TextDecoder().decode(readFileSync(fileAt(path, context))));
    const assertion = assertionFrom(assert);
    demandThat(assertion, (at) => lookUp(document, context.paths[at] ?? []), path);
    return { output: { path, assertion } };
  },
  state_read(node, context) {
    const [source, output] = sourceOf(node, context);
    const path = node.path ?? "$";
    return { output: { source, path, value: lookUpOutput(output, context.paths[path] ?? []) } };
  },
  switch({ value, equals }) {
    const matched = value === equals;
    return { case: matched ? "match" : undefined, output: { matched, value, expected: equals } };
  },
  manual: ({ instruction }) => ({ output: { manual: true, instruction } }),
};

export const CORE_ACTIONS: ReadonlyMap<string, CoreAction> = new Map(Object.entries(ACTIONS));
