// Every way in which an input is grown, for the benchmark and for tests/growth.test.ts.

import type { Snapshot } from "../../bindings/shared/types.js";
import { EDITING_GROWTHS } from "./growth-editing.js";
import { KIND_GROWTHS } from "./growth-kinds.js";
import { REVIEW_GROWTHS } from "./growth-review.js";
import { agents, called, type Growth, growths, type SnapshotRow, table, VALID } from "./growth-shape.js";
import { agent, generated, range, recipeOf } from "./recipes.js";

function patterns(count: number): Snapshot {
  return recipeOf(
    table(count, (i) => [`agents/a-${i}.yaml`, agent(`a-${i}`)]),
    { agents: [...range(count, (i) => `agents/a-${i}.y*ml`), "agents/agent.yaml"] },
  );
}

function unknownKeys(count: number): Snapshot {
  return recipeOf({ "agents/agent.yaml": agent("agent", range(count, (i) => `tool${i}: 1\n`).join("")) });
}

const CHECKS: SnapshotRow[] = [
  ["agents, judges and skills", 100, generated],
  ["lines of one agent", 2000, (n) => recipeOf({ "agents/agent.yaml": agent("agent", "", n) })],
  ["agents in a chain", 12, (n) => recipeOf(agents(n, (i) => `from: ${i === 0 ? "agent" : `a${i - 1}`}`))],
  ["patterns, each with its file", 300, patterns],
  ["diagnostics", 900, unknownKeys, /agent\.key_unknown/],
];

export const GROWTHS: Growth[] = [
  ...growths("check", VALID, called({ operation: "check" }, CHECKS)),
  ...REVIEW_GROWTHS,
  ...EDITING_GROWTHS,
  ...KIND_GROWTHS,
];
