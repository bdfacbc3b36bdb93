import { Agent, contentOf, isReplacing } from "../model/agent";
import { instructionLayers } from "../model/inheritance";
import { SYSTEM_PROMPT_PATH } from "../model/recipe";
import { writePlace } from "../report/places";
import { Span } from "../snapshot/source";
import { Answer } from "./answer";

const BLANK_LINE = "\n\n";

/** The instruction blocks that count for an agent, base first. */
export class Instructions {
  readonly texts: string[] = [];
  readonly origins: Span[] = [];
  readonly replaces: bool;

  constructor(answer: Answer, agent: Agent) {
    const layers = instructionLayers(agent, answer.report.recipe.edition);
    this.replaces = layers.length > 0 && isReplacing(layers[0]);
    for (let i = 0; i < layers.length; i++) {
      const content = contentOf(layers[i])!;
      this.texts.push(answer.text(content).trim());
      this.origins.push(content);
    }
  }

  get content(): string {
    return this.texts.join(BLANK_LINE);
  }
}

/** Writes `{followsHostPrompt, text, parts}`, where the text is the parts with a blank line between them. */
export function writeSystemPrompt(answer: Answer, agent: Agent): void {
  const recipe = answer.report.recipe;
  const instructions = new Instructions(answer, agent);
  const isBlank = instructions.texts.length === 1 && instructions.texts[0] === "";
  const texts = isBlank ? <string[]>[] : instructions.texts;
  const origins = instructions.origins;
  const file = recipe.systemPrompt;
  const shared = file && !instructions.replaces ? answer.fileText(file).trim() : "";
  if (shared !== "") {
    texts.unshift(shared);
    origins.unshift(file!.span(0, file!.length));
  }
  if (!file && !instructions.replaces && recipe.snapshot.findFile(SYSTEM_PROMPT_PATH))
    answer.fail(`the text of ${SYSTEM_PROMPT_PATH} was not supplied, or is not UTF-8`);

  const json = answer.json.key("systemPrompt").object();
  json.key("followsHostPrompt").boolean(!instructions.replaces && shared === "");
  json.field("text", texts.join(BLANK_LINE)).key("parts").array();
  for (let i = 0; i < texts.length; i++) writePlace(json.object().field("text", texts[i]), origins[i]).endObject();
  json.endArray().endObject();
}
