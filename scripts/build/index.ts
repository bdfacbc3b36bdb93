// Builds the package into dist/. With --quick: an unoptimised core with assertions.

import { bundle, emitTypes } from "./bundle.js";
import { buildComponent } from "./component.js";
import { writeExamples } from "./examples.js";
import { stagePython } from "./python.js";
import { bundleRuntime } from "./runtime.js";
import { writeSchemas } from "./schemas.js";

const quick = process.argv.includes("--quick");

try {
  await buildComponent(quick ? "checked" : "release");
  await Promise.all([bundle(), bundleRuntime()]);
  stagePython();
  await writeSchemas();
  writeExamples();
  emitTypes("tsconfig.types.json");
  // Reading Pi's types takes seconds, and only a consumer needs the result.
  if (!quick) emitTypes("runtime/tsconfig.types.json");
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
