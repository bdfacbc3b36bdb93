// Inlining small functions makes a check half again as fast, and the component a sixth larger. Nearly all of that speed
// comes from the code that runs for each byte, value or path, so only that code has its calls inlined.

import binaryen from "assemblyscript/binaryen";

const HOT_FUNCTIONS = [
  "~lib/",
  "core/request/",
  "core/snapshot/",
  "core/text/",
  "core/syntax/(json|node|key-index|yaml/|script/(lexer|tokens|module))",
  "core/shapes/(walker|match|survey|shape)/",
  "core/rules/secrets/",
];
const HOT = new RegExp(`^(${HOT_FUNCTIONS.join("|")})`);

/** In expressions. A function up to the first size is inlined; up to the second, if it makes no call. */
const INLINED_SIZE = 20;
const INLINED_LEAF_SIZE = 58;

// Binaryen's type declarations leave this out.
const { setBody } = (binaryen as unknown as { Function: FunctionAccess }).Function;
type FunctionAccess = { setBody(target: binaryen.FunctionRef, body: binaryen.ExpressionRef): void };

/** A transform for the AssemblyScript compiler, which then optimises the result for size. */
export class InlineHotCode {
  declare readonly program: { options: { shrinkLevelHint: number } };

  /** When asked to shrink, the standard library joins strings in quadratic time. */
  afterParse(): void {
    this.program.options.shrinkLevelHint = 0;
  }

  afterCompile(module: binaryen.Module): void {
    binaryen.setOptimizeLevel(3);
    binaryen.setShrinkLevel(1);
    module.optimize();

    const functions = Array.from({ length: module.getNumFunctions() }, (_, i) => module.getFunctionByIndex(i));
    const all = functions.map((reference) => ({ reference, ...binaryen.getFunctionInfo(reference) }));
    const cold = all.filter(({ name }) => !HOT.test(name));
    // The pass cannot be told where to inline. So cold functions get a stand-in that makes no call and is too long to
    // be inlined itself, and every function an export that keeps it alive meanwhile.
    for (const { name } of all) module.addFunctionExport(name, name);
    for (const { reference } of cold) setBody(reference, standIn(module));
    binaryen.setShrinkLevel(0);
    binaryen.setAlwaysInlineMaxSize(INLINED_SIZE);
    binaryen.setFlexibleInlineMaxSize(INLINED_LEAF_SIZE);
    module.runPasses(["inlining-optimizing"]);
    for (const { reference, body } of cold) setBody(reference, body);
    for (const { name } of all) module.removeExport(name);
  }
}

function standIn(module: binaryen.Module): binaryen.ExpressionRef {
  return module.block(null, [...Array.from({ length: INLINED_LEAF_SIZE }, () => module.nop()), module.unreachable()]);
}
