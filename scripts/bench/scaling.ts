import { readFileSync } from "node:fs";
import { Core } from "../../bindings/shared/core.js";
import { CORE_MODULE } from "../build/component.js";
import { BareCore } from "../fuzz/bare-core.js";
import { markdownTable } from "../generate/markdown.js";
import { GROWTHS } from "./growth.js";
import { duration, sideBySide, times } from "./timing.js";

/** Times whole calls as the bindings make them, with the writing of the request and the parsing of the reply. */
export function benchScaling(): string {
  const module = new WebAssembly.Module(readFileSync(CORE_MODULE));
  const core = new Core(module);
  const rows = GROWTHS.map(({ operation, what, count, make }) => {
    const [small, large] = [make(count), make(10 * count)];
    const [before, after] = sideBySide([
      () => core.on(small.snapshot)(small.call),
      () => core.on(large.snapshot)(large.call),
    ]);
    const bare = new BareCore(module);
    return [
      operation,
      `${count} → ${10 * count} ${what}`,
      `${duration(before)} → ${duration(after)}`,
      times(after / before),
      times(bare.run(large.snapshot, large.call).used / bare.run(small.snapshot, small.call).used),
    ];
  });
  return markdownTable(["Operation", "Ten times the input", "One call", "Time", "Memory"], rows);
}
