// Compares the core's YAML parser with the npm package `yaml`, and times it.
// Usage: tsx scripts/compare/yaml.ts SUITE.json [RUNS] [SEED], where SUITE.json lists the YAML test suite as {yaml}.

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { loadProbe, PROBES } from "../../tests/probe.js";
import { compile } from "../build/compile.js";
import { AGENT, mutated, recipeFiles, scrambled, written } from "./yaml-documents.js";
import { difference, knownKind, type Reading } from "./yaml-oracle.js";

const [suitePath, runs = "10000", seed = "1"] = process.argv.slice(2);
if (!suitePath) {
  console.error("usage: tsx scripts/compare/yaml.ts SUITE.json [RUNS] [SEED]");
  process.exit(2);
}
const suite = (JSON.parse(readFileSync(suitePath, "utf8")) as { yaml: string }[]).map((entry) => entry.yaml);
const probe = await loadProbe<{ document: Reading }>("yaml");
const byKind = new Map<string, string[]>();

function compare(name: string, texts: string[], allowsKnownKinds: boolean): void {
  let differences = 0;
  for (const text of texts) {
    const found = difference(text, probe(text).document);
    if (!found) continue;
    differences++;
    const kind = allowsKnownKinds ? knownKind(text, found) : undefined;
    if (kind) byKind.set(kind, [...(byKind.get(kind) ?? []), text]);
    else {
      console.log(`UNEXPLAINED ${JSON.stringify(text)}: ${found}`);
      process.exitCode = 1;
    }
  }
  console.log(`${name}: ${texts.length - differences} of ${texts.length} agree`);
}

function sample(texts: fc.Arbitrary<string>): string[] {
  return fc.sample(texts, { seed: Number(seed), numRuns: Number(runs) });
}

interface TimedExports {
  memory: WebAssembly.Memory;
  allocate(size: number): number;
  release(): void;
  parseOnly(address: number, length: number): number;
}

/** The best of several rounds, in MB/s. */
function speed(core: TimedExports, text: string): number {
  const bytes = Buffer.from(text);
  const repeats = Math.ceil(2e6 / bytes.length);
  let best = Infinity;
  for (let round = 0; round < 30; round++) {
    const start = performance.now();
    for (let i = 0; i < repeats; i++) {
      const address = core.allocate(bytes.length);
      // An emptied arena hands out the same address again, with the text still there.
      if (i === 0) new Uint8Array(core.memory.buffer).set(bytes, address);
      if (!core.parseOnly(address, bytes.length)) throw new Error("the timed text does not parse");
      core.release();
    }
    best = Math.min(best, performance.now() - start);
  }
  return Math.round((bytes.length * repeats) / best / 1000);
}

compare("test suite", suite, false);
compare("generated", sample(written), true);
compare("mutated recipe files", sample(mutated(recipeFiles)), true);
compare("mutated generated", sample(mutated(written)), true);
compare("mutated test suite", sample(mutated(fc.constantFrom(...suite))), true);
compare("scrambled marks", sample(scrambled), true);
for (const [kind, texts] of byKind) {
  const shortest = texts.reduce((a, b) => (b.length < a.length ? b : a));
  console.log(`  ${texts.length} × ${kind}, such as ${JSON.stringify(shortest.slice(0, 60))}`);
}

// Timing takes an optimised build, which is longer than a small sample.
if (Number(runs) >= 10_000) {
  const { instance } = await WebAssembly.instantiate(await compile(PROBES, "release"));
  const core = instance.exports as unknown as TimedExports;
  const prose = "    Read each changed file, and say in plain words what should be mended first.\n".repeat(200);
  console.log(`small agent file: ${speed(core, AGENT)} MB/s; block scalar prose: ${speed(core, AGENT + prose)} MB/s`);
}
