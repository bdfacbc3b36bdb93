import { checkRecipe } from "../operations/check";
import { EDITIONS, PackageKind } from "../request/options";
import { Request } from "../request/request";
import { JsonWriter } from "../text/json-writer";
import { Answer } from "./answer";

/** Writes the fields of an answer about a valid recipe into an open object. */
type Describer = (answer: Answer, request: Request) => void;

/**
 * Fails closed. Answer: `{report, problem}`, which says why there is nothing to show, or `{report, result}`. Each
 * result has `edition`, and `masked`, which tells whether a credential was taken out of it.
 */
export function describeValidRecipe(request: Request, json: JsonWriter, describe: Describer): void {
  if (request.options.kind !== PackageKind.Recipe) {
    request.refusal = "only a recipe has agents to resolve";
    return;
  }
  const report = checkRecipe(request.snapshot, request.options);
  if (request.snapshot.isIncomplete) return;
  const answer = new Answer(report);
  if (!report.findings.isValid) answer.fail("the recipe is invalid");
  else if (!report.recipe.agents.isComplete) answer.fail("some agents lie in a dependency; install it first");
  else {
    answer.json.object().field("edition", EDITIONS[report.recipe.edition]);
    describe(answer, request);
    answer.json.key("masked").boolean(answer.isMasked).endObject();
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
