// The package of evidence that a run leaves.

import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Binding, Catalog, Recipe } from "./catalog.js";
import { CAUSE_CLASSES, messageOf, Refusal } from "./errors.js";
import { filesBelow, hashFiles } from "./inputs.js";
import type { Prepared } from "./plan.js";
import type { Secrets } from "./secrets.js";
import type { Artifact, RunResult, TraceEntry, Values } from "./types.js";
import { digestOf } from "./values.js";
import { SEAL_FILE, sealOf, withDigest } from "./verify.js";

const MANIFEST_SCHEMA = "https://farmslot.io/schemas/action-manifest-v1.schema.json";

export function isSystemFile(path: string): boolean {
  const own =
    /^((recipe|recipe-invocation|recipe-resolution|summary|trace|artifact-manifest)\.json|resolved-recipes)($|\/)/i;
  return own.test(path) || path.toLowerCase().split("/")[0] === SEAL_FILE;
}

export function writeJson(path: string, value: unknown): void {
  mkdirSync(dirname(path), { recursive: true });
  // Whatever a command left there, a link among it, is not written through.
  rmSync(path, { force: true, recursive: true });
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** Makes the folder. All that is in it afterwards is this run's, so an old file cannot stand as its evidence. */
export function openPackage({ options, outputDir }: Binding): string {
  const name = `${new Date().toISOString().replace(/\W/g, "")}-${randomBytes(3).toString("hex")}`;
  const folder = options.artifactsDir ?? join(outputDir, "runs", name);
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new Refusal("ARTIFACT_DESTINATION_NOT_EMPTY", `The folder "${folder}" is not empty.`);
  mkdirSync(folder, { recursive: true });
  return realpathSync(folder);
}

export function sourceOf({ ref, digest, library, path, platform }: Recipe): Values {
  return { ref, digest, source: library?.name, file: library && relative(library.path, path), adapter: platform };
}

export function shadowsOf({ references }: Catalog): Values[] {
  const rivals = [...references.values()].filter((recipes) => recipes.length > 1);
  return rivals.map(([winner, ...others]) => {
    const { ref, source, file } = sourceOf(winner as Recipe);
    return { ref, source, file, shadows: others.map(({ library }) => library?.name) };
  });
}

function librariesOf(catalog: Catalog): Values | undefined {
  const sources = catalog.libraries.map(({ name, path, origin }) => {
    return { name, root: path, recipeCount: catalog.recipeCounts[name], provenance: origin };
  });
  return sources.length > 0 ? { sources, shadowed: shadowsOf(catalog) } : undefined;
}

/** Takes the secrets out of what the nodes wrote, and out of its paths. Drops what it cannot search, and says why. */
function redactFiles(folder: string, secrets: Secrets, below = ""): string[] {
  const faults: string[] = [];
  for (const entry of readdirSync(join(folder, below), { withFileTypes: true })) {
    const name = join(below, entry.name);
    const [path, renamed] = [join(folder, name), join(folder, secrets.text(name))];
    if (entry.isDirectory()) {
      faults.push(...redactFiles(folder, secrets, name));
      if (readdirSync(path).length === 0) rmSync(path, { recursive: true });
      continue;
    }
    let bytes: Buffer | undefined;
    try {
      if (entry.isFile()) bytes = secrets.bytes(readFileSync(path));
    } catch (error) {
      faults.push(`The file ${name} was dropped, since it cannot be searched for secrets: ${messageOf(error)}.`);
    }
    // It is replaced, not written to: it may be a link to a file of the project.
    rmSync(path);
    if (!bytes) continue;
    mkdirSync(dirname(renamed), { recursive: true });
    writeFileSync(renamed, bytes);
  }
  return faults;
}

/** What the graph or the engine gave an entry stays, so that the trace can still be read. */
export function redactEntry(entry: TraceEntry, secrets: Secrets): TraceEntry {
  const { intent, output, error, error_details, observations, phases } = entry;
  const artifacts = entry.artifacts?.map(({ type, nodeId, ...rest }) => ({ ...secrets.value(rest), type, nodeId }));
  return { ...entry, ...secrets.value({ intent, output, error, error_details, observations, phases }), artifacts };
}

const byText = (a: unknown, b: unknown): number => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1);

/** Gives the result as the package has it: redacted, and no pass if an artifact was lost. */
export function writePackage(prepared: Prepared, result: RunResult, startedAt: Date): RunResult {
  const { catalog, root, calls } = prepared;
  const { secrets } = catalog.binding;
  const folder = result.artifactsDir;
  // A command may have removed it.
  mkdirSync(folder, { recursive: true });
  const [dropped] = secrets.isEmpty ? [] : redactFiles(folder, secrets);
  const trace = result.trace.map((entry) => redactEntry(entry, secrets));
  const kept = trace.flatMap((entry) => entry.artifacts ?? []);
  const lost = kept.find(({ path }) => !existsSync(join(folder, path)));
  const error = secrets.value(result.error ?? dropped) ?? (lost && `The artifact ${lost.path} is not in the package.`);
  const status = error === undefined ? result.status : "fail";
  const artifacts: Artifact[] = [];
  const add = (path: string, type: string, label: string, value: unknown): void => {
    writeJson(join(folder, path), value);
    artifacts.push({ path, type, label, category: "system" });
  };

  const redactedPaths: string[] = [];
  const params = secrets.value(secrets.learn(prepared.params, redactedPaths));
  const invocation = { version: 1, recipeDigest: root.digest, startedAt, params, redactedPaths };
  add("recipe.json", "recipe", "Executed recipe", root.document);
  add("recipe-invocation.json", "json", "Executed recipe parameters", invocation);

  const refOf = ({ ref, digest }: Recipe): string => ref ?? `$root:${digest}`;
  const callees = [...calls.keys()].filter((recipe) => recipe !== root).sort((a, b) => byText(a.ref, b.ref));
  const pathOfCopy = ({ digest }: Recipe): string => `resolved-recipes/${digest.replace("sha256:", "")}.recipe.json`;
  for (const [path, { document }] of new Map(callees.map((callee) => [pathOfCopy(callee), callee])))
    add(path, "recipe", "Resolved recipe dependency", document);
  add("recipe-resolution.json", "json", "Resolved recipe dependency graph", {
    schema_version: 1,
    root: { ref: refOf(root), digest: root.digest },
    dependencies: callees.map((callee) => ({ ...sourceOf(callee), artifact: pathOfCopy(callee) })),
    edges: [...calls].flatMap(([from, all]) => all.map((to) => ({ from: refOf(from), to: refOf(to) }))).sort(byText),
  });

  for (const artifact of kept) artifacts.push(artifact);
  const failures = trace.filter(({ ok }) => !ok);
  const countOf = (name: string): number => failures.filter(({ cause_class }) => cause_class === name).length;
  const endedAt = new Date();
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  add("summary.json", "summary", "Run summary", {
    ...{ status, error, total: trace.length, passed: trace.length - failures.length, failed: failures.length },
    cause_counts: Object.fromEntries(CAUSE_CLASSES.map((name) => [name, countOf(name)])),
    ...{ startedAt, endedAt, durationMs: endedAt.getTime() - startedAt.getTime() },
    invocationDigest: digestOf(invocation),
    harness: { name: "recipe-check", version, action_manifest_schema: MANIFEST_SCHEMA },
    recipeLibraries: librariesOf(catalog),
  });
  add("trace.json", "trace", "Execution trace", trace);
  writeJson(join(folder, "artifact-manifest.json"), { version: 1, runStatus: status, artifacts });
  // It is last, so a package that was cut short has none.
  const seal = sealOf(folder, catalog.binding, catalog.inputs, prepared.hashes);
  writeJson(join(folder, SEAL_FILE), withDigest({ ...seal, files: hashFiles(folder, filesBelow(folder)) }));
  return { status, artifactsDir: folder, trace, error };
}
