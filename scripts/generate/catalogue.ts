import { readFileSync } from "node:fs";
import type { Catalogue } from "../../bindings/shared/catalogue.js";
import { Core, NO_FILES } from "../../bindings/shared/core.js";
import { CORE_MODULE } from "../build/component.js";

/** The rules and fields of the core that was built last. */
export function loadCatalogue(): Catalogue {
  return new Core(new WebAssembly.Module(readFileSync(CORE_MODULE))).on(NO_FILES)({ operation: "catalogue" });
}
