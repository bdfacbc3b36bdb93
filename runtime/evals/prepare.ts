// All that is settled before a run's first request: the versions, their cases and graders, and the manifest.

import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import type { Diagnostic } from "recipe-check";
import { RecipeError, UsageError } from "../errors.js";
import type { JudgeOptions } from "../judges/models.js";
import { checkWholeNumber } from "../session/options.js";
import { type CaseSet, casesOf, refuseTypos, select, unite } from "./cases.js";
import type { Side } from "./decision.js";
import { readManifest } from "./folder.js";
import type { RunManifest, StoredCase, StoredVersion } from "./format.js";
import { Graders } from "./graders.js";
import { hashOf, identityOf } from "./identity.js";
import { Player } from "./player.js";
import { MOST_TRIALS } from "./soundness.js";
import { type EvalOptions, type EvalSessionOptions, TRIAL_OPTIONS } from "./types.js";

export interface Preparation {
  manifest: RunManifest;
  /** A stored version has none. */
  players: Partial<Record<Side, Player>>;
  graders: Graders;
  judgeOptions: JudgeOptions;
  warnings: Diagnostic[];
}

type Version = CaseSet & { version: StoredVersion; player?: Player };

const OWN_OPTIONS: Record<Exclude<keyof EvalOptions, keyof EvalSessionOptions> | "signal", true> = {
  trials: true,
  against: true,
  out: true,
  runsDir: true,
  revision: true,
  only: true,
  graders: true,
  judge: true,
  minPassRate: true,
  concurrency: true,
  shard: true,
  maxCostUsd: true,
  maxRequests: true,
  timeoutMs: true,
  allowRemoteMcp: true,
  signal: true,
  onStart: true,
  onProgress: true,
};

function checkOptions(options: EvalOptions): void {
  const { trials = 1, shard, maxCostUsd = 1, minPassRate = 1, against, graders = {} } = options;
  const refuse = (problem: string): never => {
    throw new UsageError(problem);
  };
  const taken = TRIAL_OPTIONS.find((name) => Reflect.get(options, name) !== undefined);
  if (taken) refuse(`An eval has no option "${taken}", since each trial gets its own.`);
  for (const name of ["trials", "concurrency", "maxRequests", "timeoutMs"] as const)
    checkWholeNumber(name, options[name], 1);
  if (trials > MOST_TRIALS) refuse(`A case can have at most ${MOST_TRIALS} trials.`);
  if (shard && !([shard.index, shard.count].every(Number.isInteger) && shard.index >= 1 && shard.index <= shard.count))
    refuse('"shard" must be {index, count}, with an index from 1 to the count.');
  if (!(maxCostUsd > 0)) refuse('"maxCostUsd" must be a number above 0.');
  if (!(minPassRate > 0 && minPassRate <= 1)) refuse('"minPassRate" must be above 0, and at most 1.');
  if (against && !(typeof against === "object" && "recipeDir" in against !== "run" in against))
    refuse('"against" must be {recipeDir} or {run}.');
  if (Object.values(graders).some((each) => typeof each !== "function"))
    refuse('Each of "graders" must be a function.');
}

function liveVersion(options: EvalOptions, side: Side, label: string): Version {
  const session = Object.entries(options).filter(([name]) => !Object.hasOwn(OWN_OPTIONS, name));
  const player = new Player(Object.fromEntries(session) as EvalSessionOptions, options);
  const { plan, evals } = player;
  const files = player.files.hashes;
  const version = {
    label,
    agent: plan.root.agentName,
    model: options.model ?? plan.root.modelSpec,
    identity: identityOf(plan, files),
    files,
    trials: options.trials ?? (options.against ? 3 : 1),
  };
  return { ...casesOf(evals, side), version, player };
}

function storedVersion(folder: string, label: string): Version {
  const { id, versions, cases, judges, shard } = readManifest(folder);
  if (shard && shard.count > 1)
    throw new RecipeError("eval_run_mismatch", `${folder} is one shard of ${shard.count}. Merge them first.`);
  const own = cases.filter((each) => each.in.includes("new")).map((each): StoredCase => ({ ...each, in: ["old"] }));
  const identity = hashOf([id, versions.new.trials]);
  return { version: { ...versions.new, label, identity, stored: true }, cases: own, judges, notRun: [], warnings: [] };
}

function oldVersion(options: EvalOptions): Version | undefined {
  const { against } = options;
  if (!against) return undefined;
  if ("run" in against) return storedVersion(against.run, against.label ?? against.run);
  const { recipeDir, label = recipeDir } = against;
  try {
    return liveVersion({ ...options, recipeDir }, "old", label);
  } catch (error) {
    if (!(error instanceof RecipeError)) throw error;
    throw new RecipeError("eval_baseline_invalid", `The version ${label} cannot run. ${error.message}`);
  }
}

function bindingsPathOf({ mcpBindingsPath, env = process.env }: EvalOptions): string | undefined {
  const path = mcpBindingsPath || env.PI_RECIPES_MCP_LOCAL_CONFIG;
  return path ? resolve(path) : undefined;
}

export function prepare(given: EvalOptions): Preparation {
  checkOptions(given);
  const options = {
    ...given,
    // A session would look for it in the trial's workspace.
    mcpBindingsPath: bindingsPathOf(given),
    // Each trial that runs listens to it.
    signal: given.signal && AbortSignal.any([given.signal]),
  };
  if (options.signal) setMaxListeners(0, options.signal);
  const now = liveVersion(options, "new", "this version");
  const { plan } = now.player as Player;
  refuseTypos(
    now,
    plan.root.mcpServers.map(({ server }) => server),
  );
  const before = oldVersion(options);
  const { env, credentials, model, modelOverride } = options;
  const judgeOptions = { env, credentials, model, modelOverride, ...options.judge };
  const judges = new Map([...(before?.judges ?? []), ...now.judges].map((judge) => [judge.definitionHash, judge]));
  const graders = new Graders([...judges.values()], judgeOptions, options.graders);
  const graded = (each: StoredCase): StoredCase => ({
    ...each,
    graders: graders.of([each]).map(({ grader }) => grader),
  });
  const cases = select(unite(now.cases.map(graded), before?.cases.map(graded) ?? []), options.only);
  if (cases.length === 0)
    throw new RecipeError("eval_no_cases", "The recipe has no row to run, as in evals/vitest/NAME.eval.jsonl.");
  const used = new Set(cases.flatMap((each) => each.judges));
  return {
    manifest: {
      schema_version: 1,
      id: randomUUID(),
      recipe: plan.root.manifest.name,
      versions: { new: { ...now.version, revision: options.revision }, old: before?.version },
      shard: options.shard,
      min_pass_rate: options.minPassRate ?? 1,
      cases,
      judges: [...judges.values()].filter(({ definitionHash }) => used.has(definitionHash)),
      not_run: now.notRun,
      diff: options.against?.diff,
      finished: false,
    },
    players: { new: now.player, old: before?.player },
    graders,
    judgeOptions,
    warnings: now.warnings,
  };
}
