// The shards of a run, as one run.

import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { RecipeError, UsageError } from "../errors.js";
import { lockFolder, MANIFEST_FILE, mismatchOf, readManifest, writeManifest } from "./folder.js";
import type { RunManifest } from "./format.js";
import { StoredRun } from "./report.js";
import { Results } from "./results.js";
import type { EvalReport } from "./types.js";

function planOf({ cases, versions, shard, min_pass_rate }: RunManifest): string {
  const graded = cases.map(({ input, graders }) => [input, graders]);
  return JSON.stringify([graded, versions.new.trials, versions.old?.trials, shard?.count, min_pass_rate]);
}

function checkShards(folders: string[]): RunManifest {
  const first = readManifest(folders[0] as string);
  const seen = new Map<number | undefined, string>();
  for (const folder of folders) {
    const manifest = readManifest(folder);
    const twin = seen.get(manifest.shard?.index);
    const problem =
      mismatchOf(first, manifest) ??
      (planOf(first) !== planOf(manifest) && "has other cases, graders, trials or shards");
    if (problem) throw new RecipeError("eval_run_mismatch", `The run in ${folder} ${problem}, beside ${folders[0]}.`);
    if (twin) throw new RecipeError("eval_run_mismatch", `${twin} and ${folder} hold the same cases.`);
    seen.set(manifest.shard?.index, folder);
  }
  return first;
}

/** The cases of a shard that is not given count as not run. `out` can be resumed like any run. */
export function mergeEvalRuns(folders: string[], out: string): EvalReport {
  if (folders.length === 0) throw new UsageError("There is no run to merge.");
  const manifest = { ...checkShards(folders), id: randomUUID(), shard: undefined, finished: false };
  if (existsSync(join(out, MANIFEST_FILE))) throw new RecipeError("eval_folder_taken", `${out} holds a run already.`);
  const unlock = lockFolder(out);
  try {
    writeManifest(out, manifest);
    const results = new Results(out, true);
    try {
      for (const folder of folders) {
        const shard = new Results(folder);
        try {
          for (const record of shard.records())
            if (!results.append(record))
              throw new RecipeError("eval_storage", `The merged run cannot be stored: ${results.writeFault}.`);
        } finally {
          shard.close();
        }
      }
      return { ...new StoredRun(manifest, results).report(), folder: out };
    } finally {
      results.close();
    }
  } finally {
    unlock();
  }
}
