// Puts values into the templates that the core found, and has the core judge the result.

import { type FarmslotTemplateValue, type FarmslotVerdict, judgeFarmslotValues } from "recipe-check";
import { matches } from "./assertions.js";
import type { Catalog, Recipe } from "./catalog.js";
import { NodeFailure } from "./errors.js";
import type { Secrets } from "./secrets.js";
import type { GraphNode, Schema, Values } from "./types.js";
import { copyOf, isRecord, isSettled, lookUp, lookUpOutput, mapValues, NOT_YET_KNOWN } from "./values.js";

/** A command whose values are in variables, so that the shell never reads them as code. */
export interface Script {
  text: string;
  variables: Record<string, string>;
}

export interface Step {
  node: GraphNode;
  script?: Script;
}

export interface Scope {
  recipe: Recipe;
  params: Values;
  /** Absent while planning. */
  outputs?: Map<string, unknown>;
}

const invalid = (message: string): NodeFailure => new NodeFailure("harness", message);

function valueOfTemplate({ from, keys }: FarmslotTemplateValue, { params, outputs }: Scope): unknown {
  const [id = "", ...fields] = keys;
  const value =
    from === "params" ? lookUp(params, keys) : outputs ? lookUpOutput(outputs.get(id), fields) : NOT_YET_KNOWN;
  if (value === undefined) throw invalid(`{{${from}.${keys.join(".")}}} has no value.`);
  return value;
}

function scriptOf(parts: (string | FarmslotTemplateValue)[], values: unknown[]): Script {
  const variables: Script["variables"] = {};
  const pieces = parts.map((part, index) => {
    if (typeof part === "string") return part;
    const text = String(values[index]);
    if (part.quoting === "numeric") {
      if (/^-?\d+(\.\d+)?$/.test(text)) return text;
      throw invalid(
        `{{${part.from}.${part.keys.join(".")}}} can only be a number there: the shell takes no text in arithmetic, ` +
          "after a dollar sign or a backslash, or in a here-document whose delimiter has quotes.",
      );
    }
    const name = `RECIPE_VALUE_${index}`;
    variables[name] = text;
    // Unlike "$name", this is one piece of text both inside double quotes and outside them.
    const expansion = `\${${name}+"$${name}"}`;
    return part.quoting === "single" ? `'${expansion}'` : expansion;
  });
  return { text: pieces.join(""), variables };
}

/** A value is put in once, and is never searched for templates itself. */
export function fillStep(id: string, scope: Scope): Step {
  const written = scope.recipe.document.workflow.nodes[id] as GraphNode;
  const templates = scope.recipe.steps[id]?.templates ?? [];
  const step: Step = { node: templates.length > 0 ? copyOf(written) : written };
  for (const { at, parts } of templates) {
    const values = parts.map((part) => (typeof part === "string" ? part : valueOfTemplate(part, scope)));
    const isKnown = values.every(isSettled);
    const owner = lookUp(step.node, at.slice(0, -1)) as Values;
    const isCommand = parts.some((part) => typeof part !== "string" && part.quoting);
    const isWhole = parts.length === 1 && !isCommand;
    owner[at.at(-1) as string] = isWhole ? values[0] : isKnown ? values.map(String).join("") : NOT_YET_KNOWN;
    if (isCommand && isKnown) step.script = scriptOf(parts, values);
  }
  return step;
}

/** A node with no template is judged once, however often it is planned and run. */
const verdicts = new WeakMap<GraphNode, FarmslotVerdict>();

export function judgeStep({ node }: Step, { declarations, binding }: Catalog): FarmslotVerdict {
  const declaration = { ...declarations.get(node.action), description: undefined, examples: undefined };
  const verdict = verdicts.get(node) ?? judgeFarmslotValues({ node, declaration, platform: binding.adapter }, matches);
  verdicts.set(node, verdict);
  if (verdict.misfits.length > 0) throw invalid(`${verdict.misfits.join("; ")}.`);
  return verdict;
}

function withDefaults(value: unknown, schema: Schema | undefined): unknown {
  const given = value === undefined ? schema?.default : value;
  if (Array.isArray(given)) return given.map((item) => withDefaults(item, schema?.items));
  if (!isRecord(given)) return given;
  const declared = mapValues(schema?.properties ?? {}, (inner, name) => withDefaults(lookUp(given, [name]), inner));
  return Object.fromEntries(Object.entries({ ...given, ...declared }).filter(([, each]) => each !== undefined));
}

/** A recipe's parameters, with their defaults. */
export function settleParams({ document, ref }: Recipe, given: unknown, secrets: Secrets): Values {
  const schema = document.paramsSchema;
  const params = withDefaults(given ?? {}, schema) as Values;
  secrets.learn(params);
  const misfits = isSettled(params) ? judgeFarmslotValues({ params, schema }, matches).misfits : [];
  if (misfits.length > 0) throw invalid(`${ref ? `For the recipe ${ref}, ` : ""}${misfits.join("; ")}.`);
  return params;
}
