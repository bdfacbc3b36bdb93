import { editionName } from "../../base/editions";
import { JsonWriter } from "../../base/json-writer";
import { Report } from "../../kinds/checking/report";
import { RECIPE_KIND } from "../../kinds/recipe/kind";
import { Recipe } from "../../model/recipe";
import { Kind } from "../../syntax/node";
import { Request } from "../operation";
import { Mask } from "./mask";
import { ValueWriter } from "./value-writer";

const FIRST_SURROGATE = 0xd800;

/** What is said of a valid recipe. */
export class Answer extends ValueWriter {
  /** Each origin also says under which keys its value is written. */
  namesKeys: bool = false;

  constructor(
    readonly recipe: Recipe,
    readonly report: Report,
    mask: Mask | null,
  ) {
    super(new JsonWriter(), mask);
    // Prompts are long, and one dash or curly quote would make the host decode all of them on its slow path.
    this.json.escapesBelow = FIRST_SURROGATE;
  }
}

/** Writes the fields of an answer about a valid recipe into an open object. */
type Describer = (answer: Answer, request: Request) => void;

/**
 * Fails closed. Input: `{mask}`. Answer: `{report, problem}`, which says why there is nothing to show, or
 * `{report, result}`. Each result has `edition`, and `masked`, which tells whether a credential was taken out of it.
 */
export function describeValidRecipe(request: Request, report: Report, json: JsonWriter, describe: Describer): void {
  const mask = request.input.get("mask");
  if (request.kind !== RECIPE_KIND) request.refusal = "only a recipe has agents to resolve";
  else if (mask && mask.kind !== Kind.Boolean) request.refusal = 'the option "mask" must be true or false';
  if (request.refusal !== null) return;
  const recipe = report.recipe;
  const answer = new Answer(recipe, report, request.flag("mask") ? new Mask(report.secretValues()) : null);
  if (!report.isValid) answer.fail("the recipe is invalid");
  else if (!recipe.agents.isComplete) answer.fail("some agents lie in a dependency; install it first");
  else {
    answer.json.object().field("edition", editionName(recipe.edition));
    describe(answer, request);
    answer.json
      .key("masked")
      .boolean(answer.mask !== null && answer.mask!.wasUsed)
      .endObject();
  }
  report.write(json.object().key("report"));
  const result = answer.json.out;
  if (answer.isOpen)
    json
      .key("result")
      .raw("")
      .out.bytes(result.start, result.start + result.length);
  json.field("problem", answer.problem).endObject();
}
