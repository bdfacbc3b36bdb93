import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { runGraph } from "recipe-check/farmslot";
import { folderWith } from "../support.js";

const SCHEMAS = "https://farmslot.io/schemas/";
const ANY = { type: ["string", "number", "boolean", "object"] };
const CORE = {
  command: "cmd cwd timeout_ms allow_failure",
  wait: "ms",
  switch: "value equals",
  assert_output: "source stream contains match assert",
  assert_json: "path assert",
  assert_file: "path contains",
  watch_logs: "path contains scope timeout_ms",
  index_artifacts: "",
};

export function manifest(actions = CORE, more = {}) {
  const entries = Object.entries(actions).map(([action, names]) => {
    const properties = Object.fromEntries(
      names
        .split(" ")
        .filter(Boolean)
        .map((name) => [name, ANY]),
    );
    if (action === "index_artifacts") properties.artifacts = { type: "array", items: ANY };
    const schema = { type: "object", additionalProperties: false, properties };
    const examples = [{ action, intent: "Show its use", next: "done" }];
    return [action, { description: "An action.", schema, examples, execution_capabilities: [], ...more[action] }];
  });
  return JSON.stringify({ $schema: `${SCHEMAS}action-manifest-v1.schema.json`, actions: Object.fromEntries(entries) });
}

function chain(prefix, steps) {
  const edge = (step, index) => (step.cases ? {} : { next: `${prefix}${index + 1}` });
  const nodes = steps.map((step, index) => ({ intent: "Do the next thing", ...edge(step, index), ...step }));
  return [...nodes, { action: "end", status: "pass" }].map((node, index) => [prefix + index, node]);
}

/** The nodes are n0, n1 and so on, and those of the teardown t0, t1. A parameter is required unless it has a default. */
export function graph(steps, { teardown, params = {} } = {}) {
  const nodes = Object.fromEntries([...chain("n", steps), ...(teardown ? chain("t", teardown) : [])]);
  return JSON.stringify({
    $schema: `${SCHEMAS}recipe-v1.schema.json`,
    paramsSchema: { type: "object", additionalProperties: false, properties: params, required: Object.keys(params) },
    workflow: { entry: "n0", teardown: teardown && "t0", nodes },
  });
}

export const sh = (cmd, more = {}) => ({ action: "command", cmd, ...more });
export const TEXT = { type: "string" };

/** A folder with the core manifest and these files, and the options that run in it. */
export function workspace(files) {
  const root = folderWith({ "core.action-manifest.json": manifest(), ...files });
  const options = { projectRoot: root, manifests: [join(root, "core.action-manifest.json")] };
  return { root, options, main: join(root, "main.recipe.json") };
}

export function runOf(text, given = {}, files = {}) {
  const { main, options } = workspace({ "main.recipe.json": text, ...files });
  return runGraph(main, { ...options, ...given });
}

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Every name and every byte below a folder. */
export function everythingIn(folder) {
  const read = (path) => (statSync(path).isFile() ? readFileSync(path, "latin1") : "");
  return readdirSync(folder, { recursive: true })
    .map((name) => `${name}\n${read(join(folder, name))}`)
    .join("\n");
}

/** A project whose provider has the action shop.buy, and notes each thing that it does in calls.log. */
export function project(execute = "({ output: { bought: node.item } })", recipe = {}) {
  return {
    "project.json": JSON.stringify({ name: "shop", recipe: { provider: { module: "provider.mjs" }, ...recipe } }),
    "shop.action-manifest.json": manifest({ "shop.buy": "item", command: "cmd" }),
    "main.recipe.json": graph([{ action: "shop.buy", item: "tea" }], { teardown: [sh("echo tidy")] }),
    "provider.mjs": `
      import { appendFileSync, mkdirSync } from "node:fs";
      mkdirSync(new URL("temp/recipe", import.meta.url), { recursive: true });
      const note = (word) => appendFileSync(new URL("temp/recipe/calls.log", import.meta.url), word + " ");
      note("import");
      const execute = (node, context) => (note("execute"), ${execute});
      export const createProvider = () => ({
        runtime: {
          id: "web",
          sdkVersion: 1,
          actions: { manifestPath: () => "shop.action-manifest.json", adapters: async () => [{ action: "shop.buy", execute }] },
        },
        cancel: () => note("cancel"),
        finalize: () => note("finalize"),
      });`,
  };
}
