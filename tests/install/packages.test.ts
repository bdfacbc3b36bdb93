// The tarball and the wheel, as they are built now. from-git.ts has the installs that build for themselves.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { publint } from "publint";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ROOT } from "../../scripts/build/compile.js";
import { ensureNode } from "../../scripts/setup/node.js";
import { createEnvironment, ensurePython, PYTHON_PACKAGE } from "../../scripts/setup/python.js";
import { Consumer, SOUND_RECIPE } from "./consumer.js";

const consumer = new Consumer();
afterAll(() => consumer.remove());

describe("the tarball", () => {
  let tarball = "";
  beforeAll(() => {
    tarball = consumer.installTarball();
  });

  test("checks a recipe from the API", () => {
    expect(consumer.verdictsInNode()).toEqual([true, false]);
  });

  test("carries what its README links to", () => {
    const installed = consumer.path("node_modules/recipe-check");
    const links = [...readFileSync(join(installed, "README.md"), "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)];
    expect(links.length).toBeGreaterThan(10);
    expect(links.map(([, path]) => path).filter((path) => !existsSync(join(installed, path)))).toEqual([]);
  });

  test("has a prepare script that does nothing, since npm 10 runs it when a project links the installed copy", () => {
    const { prepare } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).scripts;
    expect(consumer.run("sh", ["-c", `cd node_modules/recipe-check && ${prepare} 2>&1`])).toBe("");
  });

  test("checks a recipe from the command line", () => {
    const output = consumer.run(consumer.path("node_modules/.bin/recipe-check"), [SOUND_RECIPE, "--json"]);
    expect(JSON.parse(output)).toMatchObject({ valid: true, package_name: "research-brief" });
  });

  test.each([
    ["nodenext", "nodenext"],
    ["preserve", "bundler"],
  ])("has types that resolve with module %s, and need no others", (module, moduleResolution) => {
    consumer.write(
      "main.ts",
      `import { checkRecipe, type Report, resolveRecipe } from "recipe-check";
      import { createChecker } from "recipe-check/browser";
      export const reports: Report[] = [checkRecipe("."), (await createChecker()).checkRecipeFiles({ files: [] })];
      export const model: string = resolveRecipe({ recipeDir: "." }).modelSpec;
      // @ts-expect-error
      checkRecipe(".", { profile: "prod" });`,
    );
    const compilerOptions = { module, moduleResolution, target: "es2022", strict: true, noEmit: true, types: [] };
    consumer.write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["main.ts"] }));
    expect(consumer.run(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc")])).toBe("");
  });

  describe("without Pi", () => {
    const importing = (node, subpath, before = "") => {
      const script = `${before}; await import("recipe-check/${subpath}").catch((error) => console.log(error.stack));`;
      return consumer.run(node, ["--input-type=module", "--eval", script]);
    };

    test.each(["session", "run", "evals", "test-utils"])("/%s says in one line what it needs", (subpath) => {
      const asNode20 = 'Object.defineProperty(process.versions, "node", { value: "20.19.0" })';
      expect(importing(process.execPath, subpath, asNode20)).toMatch(/^.*needs Node 22.19 or newer.*\n$/);
      expect(importing(ensureNode(), subpath)).toMatch(/^.*npm install @earendil-works\/pi-coding-agent.*\n$/);
    });

    test.each(["recipe", "inspect", "extensions", "interactions"])("/%s loads", (subpath) => {
      expect(importing(process.execPath, subpath)).toBe("");
    });
  });

  test("is clean by publint", async () => {
    const { messages } = await publint({ pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer } });
    expect(messages).toEqual([]);
  });
});

describe("the wheel", () => {
  let python = "";
  let wheels = [];
  beforeAll(() => {
    consumer.run(ensurePython(), ["-m", "pip", "wheel", "--no-deps", PYTHON_PACKAGE]);
    wheels = readdirSync(consumer.folder).filter((name) => name.endsWith(".whl"));
    python = createEnvironment(consumer.path("venv"));
    consumer.run(python, ["-m", "pip", "install", ...wheels], { PATH: "" });
  });

  test("is pure Python, and checks a recipe with no Node", () => {
    expect(wheels).toEqual([expect.stringMatching(/-py3-none-any\.whl$/)]);
    expect(consumer.verdictsInPython(python)).toEqual([true, false]);
  });

  test("has types that resolve", () => {
    consumer.write(
      "main.py",
      [
        "from recipe_check import check_recipe, resolve_recipe",
        "valid: bool = check_recipe('.').valid",
        "model: str = resolve_recipe('.').model_spec",
        "check_recipe('.', 'prod')  # type: ignore[arg-type]",
      ].join("\n"),
    );
    const args = ["-m", "mypy", "--strict", "--python-executable", python, "main.py"];
    expect(consumer.run(ensurePython(), args)).toContain("Success");
  });
});
