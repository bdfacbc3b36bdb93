import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./compile.js";
import { CORE_MODULE } from "./component.js";

/** Ships each schema of a kind of file as dist/schemas/EDITION/NAME.json, beside those of the component's contract. */
export async function writeSchemas(): Promise<void> {
  cpSync(join(ROOT, "core/api/schemas"), join(ROOT, "dist/schemas"), { recursive: true });
  // These import the core's glue, which the build has only just written.
  const { Core } = await import("../../bindings/shared/core.js");
  const { resolutionCalls } = await import("../../bindings/shared/resolution.js");
  const core = new Core(new WebAssembly.Module(readFileSync(CORE_MODULE)));
  const { recipeSchema } = resolutionCalls(() => core);
  const policy = core.on({ files: [] })({ operation: "schema", input: { name: "policy" } });
  writeFileSync(join(ROOT, "dist/schemas/policy.json"), `${JSON.stringify(policy, null, 2)}\n`);
  for (const edition of ["0.13", "0.27", "latest"] as const) {
    const folder = join(ROOT, "dist/schemas", edition);
    mkdirSync(folder, { recursive: true });
    for (const name of ["agent", "judge", "manifest"] as const) {
      writeFileSync(join(folder, `${name}.json`), `${JSON.stringify(recipeSchema(name, edition), null, 2)}\n`);
    }
  }
}
