import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./compile.js";
import { COMPONENT } from "./component.js";

/** The wheel carries the component, so that it needs no Node. */
export function stagePythonComponent(): void {
  copyFileSync(COMPONENT, join(ROOT, "bindings/python-shim/src/recipe_check/recipe-check.wasm"));
}
