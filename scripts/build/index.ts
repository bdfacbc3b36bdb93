// Builds the package into dist/. With --quick: an unoptimised core with assertions.

import { bundle, emitTypes } from "./bundle.js";
import { buildComponent } from "./component.js";
import { writeExamples } from "./examples.js";
import { stagePythonComponent } from "./python.js";
import { writeSchemas } from "./schemas.js";

const quick = process.argv.includes("--quick");

try {
  await buildComponent(quick ? "checked" : "release");
  await bundle();
  stagePythonComponent();
  await writeSchemas();
  writeExamples();
  emitTypes();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
