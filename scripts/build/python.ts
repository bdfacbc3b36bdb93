import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./compile.js";
import { COMPONENT } from "./component.js";
import { pythonResultClasses } from "./python-types.js";

const PACKAGE = join(ROOT, "bindings/python-shim/src/recipe_check");

/** The wheel carries the component and the result classes, so that it needs no Node. */
export function stagePython(): void {
  copyFileSync(COMPONENT, join(PACKAGE, "recipe-check.wasm"));
  writeFileSync(join(PACKAGE, "_resolved.py"), pythonResultClasses());
}
