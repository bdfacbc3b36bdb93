// What a trial needs for a policy and for a diff.

import { stringify } from "yaml";
import type { Options } from "../../bindings/shared/types.js";
import type { File, Mutator } from "./mutate.js";

/** The policy of some case: as it is, as text, or as text that is changed at random. */
export function randomPolicy(seeds: readonly { options: Options }[], random: Mutator): Options["policy"] {
  const policy = random.pick(seeds.flatMap(({ options }) => options.policy ?? []));
  if (random.oneIn(2)) return policy;
  const text = typeof policy === "string" ? policy : stringify(policy);
  return random.oneIn(3) ? text : random.bytes(Buffer.from(text), false).toString();
}

/** The old version for a diff. */
export function snapshotFrom(files: readonly File[]): object {
  const keys: Record<string, string> = { T: "content", L: "symlink", U: "unreadable", N: "unused" };
  return { files: files.map(({ path, kind, body }) => ({ path, [keys[kind] ?? "content"]: body.toString() })) };
}
