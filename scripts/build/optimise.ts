// Runs Binaryen's standard passes. The compiler has the same optimiser, but inlines so much that the component would
// be a sixth larger; and when asked to shrink, its standard library joins strings in quadratic time.

import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import binaryen from "binaryen";

const FEATURES = ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int", "mutable-globals"];
const PASSES = [
  "--partial-inlining-ifs=4",
  // V8 compiles a function when it is first called, so a large one that is rarely needed must stay apart.
  "--one-caller-inline-max-function-size=60",
  // Just below the size of an array's checked access, which is made in well over a thousand places.
  "--flexible-inline-max-function-size=18",
  "--generate-global-effects",
  // Each round inlines what the one before has made small.
  ...["-O3", "-O3", "-O3"],
];
const NO_MAXIMUM = -1;

/** Documented calls that Binaryen's type declarations lack. */
interface Segments {
  getNumDataSegments(): number;
  getDataSegmentInfo(segment: binaryen.DataSegmentRef): { offset: number; data: ArrayBuffer };
}

export function optimise(binary: Uint8Array): Uint8Array {
  const optimiser = createRequire(import.meta.url).resolve("binaryen/bin/wasm-opt");
  const args = [optimiser, ...FEATURES.map((name) => `--enable-${name}`), ...PASSES, "-", "-o", "-"];
  return withJoinedData(execFileSync(process.execPath, args, { input: binary, maxBuffer: 1 << 26 }));
}

/** Each string is a segment of its own, and their thousands of offsets take more room than the zeros between them. */
function withJoinedData(binary: Uint8Array): Uint8Array {
  const module = binaryen.readBinary(binary) as binaryen.Module & Segments;
  const segments = Array.from({ length: module.getNumDataSegments() }, (_, index) =>
    module.getDataSegmentInfo(module.getDataSegmentByIndex(index)),
  );
  const data = new Uint8Array(Math.max(...segments.map(({ offset, data }) => offset + data.byteLength)));
  for (const segment of segments) data.set(new Uint8Array(segment.data), segment.offset);
  module.setMemory(module.getMemoryInfo().initial, NO_MAXIMUM, null, [{ offset: module.i32.const(0), data }]);
  return module.emitBinary();
}
