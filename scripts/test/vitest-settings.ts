// What both suites share.

import type { ViteUserConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Files that take many seconds, the slowest first. One that started last would leave the other cores idle. */
const SLOW = [
  "tests/runtime/pi-command",
  "tests/runtime/commands/",
  "tests/runtime/isolation",
  "tests/runtime/wires/faults",
  "conformance-tests/",
  "tests/playground/",
  "tests/install/",
  "tests/hostile",
  "tests/cli/",
];

class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification) => [...SLOW, ""].findIndex((part) => moduleId.includes(part));
    return files.toSorted((a, b) => rank(a) - rank(b) || a.moduleId.localeCompare(b.moduleId));
  }
}

export const SETTINGS: ViteUserConfig["test"] = {
  testTimeout: 120_000,
  hookTimeout: 300_000,
  maxWorkers: "100%",
  // A worker loads Pi, TypeScript and the cases once for all its files, so a test must put back what it changes.
  isolate: false,
  setupFiles: ["scripts/test/fresh-modules.ts"],
  sequence: { sequencer: SlowestFirst },
  // The built package runs as users run it, without Vite's transform.
  server: { deps: { external: [/\/dist\//] } },
};
