import { Edition } from "../../base/editions";
import {
  anyString,
  anything,
  choice,
  decimal,
  field,
  harmless,
  integer,
  listOf,
  mapping,
  mappingOf,
  oneOf,
  text,
  texts,
} from "../build";
import { table } from "../codes";
import {
  EFFORT_SLUG,
  ENDPOINT,
  JUDGE_MODEL,
  KEBAB,
  MISSION_QUESTION_NAME,
  NOT_EMPTY,
  PROVIDER_SLUG,
  QUESTION_NAME,
  VARIABLE_NAME,
} from "../formats";
import { Role, Shape, Widens } from "../shape";
import { aiBlock } from "./model";

const NAME = "the judge's name, unique in the recipe";
const DESCRIPTION = "what the judge measures";
const QUESTIONS = "one to eight yes-or-no questions, by name";
const TYPE = "whether the judge grades conversations, or is asked during a mission";

function name(): Shape {
  return text().within(1, 255).like(KEBAB, "", Edition.Later).invalid("judge.name_invalid");
}

function description(): Shape {
  return anyString().within(0, 2000).nullable().means(Role.Prose).harmless();
}

function block(key: string, about: string, fields: Shape[]): Shape {
  return field(key, about, mapping(fields)).unknownKeys(`judge.llm.${key}.unknown_field`);
}

function llm(): Shape {
  return mapping([
    field("provider", "who serves the model", anyString().within(1, 64).like(PROVIDER_SLUG)).defaultsTo('"openai"'),
    field("model", "the provider's name for the model", text().like(JUDGE_MODEL))
      .required("judge.llm.model_missing")
      .mistakenAs("name"),
    block("request", "settings of each grading request", [
      field("temperature", "how freely the model samples", decimal(0, 2)).defaultsTo("0"),
      field("max_tokens", "the most tokens in a verdict", integer(1, 131072).strict().nullable()),
      field("reasoning_effort", "how much the model reasons", anyString().within(1, 64).like(EFFORT_SLUG).nullable()),
    ]),
    block(
      "transport",
      "time-outs and retries",
      harmless([
        field("timeout_ms", "how long to wait for one request", integer(1, 600000).strict()).defaultsTo("60000"),
        field("max_retries", "how often to repeat a failed request", integer(0, 10).strict()).defaultsTo("0"),
        field("max_retry_delay_ms", "the longest wait before a repeat", integer(0, 60000).strict()).defaultsTo("5000"),
      ]),
    ),
    block("local", "an OpenAI-compatible endpoint for local runs", [
      field("base_url", "the endpoint's address", anyString().like(ENDPOINT)).required(),
      field(
        "api_key_env",
        "the environment variable that holds the key",
        anyString().like(VARIABLE_NAME).means(Role.Secret),
      )
        .required()
        .mistakenAs("api_key"),
    ]).nullable(),
  ])
    .unknownKeys("judge.llm.unknown_field")
    .shorthandFor("model");
}

export function matchFields(): Shape {
  return mappingOf(anything()).keysLike(NOT_EMPTY, "judge.on.match_field_invalid");
}

export function matcher(): Shape {
  return mapping([
    field("event", "the kind of event to look for", choice("message tool feedback")).required(),
    field("match", "field paths, each with the value, part of a text or /regex/ that it must have", matchFields()),
  ]);
}

function applicability(): Shape {
  return oneOf([
    listOf(matcher().invalid("judge.on.matcher_invalid").unknownKeys("judge.on.matcher_unknown_field")),
    mappingOf(anything()).within(0, 0),
  ]).nullable();
}

function criteria(): Shape {
  return mapping([
    field("true", "when the answer is yes", text().means(Role.Prose)).required(),
    field("false", "when the answer is no", text().means(Role.Prose)).required(),
  ]);
}

function questions(): Shape {
  const question = mapping([
    field("instructions", "the question", text().means(Role.Prose)).required(),
    field("criteria", "what makes the answer yes or no", criteria())
      .required("judge.question.criteria_missing")
      .code("judge.question.criteria_invalid"),
    field("threshold", "the confidence from which the answer counts as yes", decimal(0).above(0, 1)).defaultsTo("0.5"),
  ]);
  question.stem("judge.question").invalid("judge.question.invalid").unknownKeys("judge.question.unknown_field");
  return mappingOf(question).within(1, 8).keysLike(QUESTION_NAME, "judge.question.name_invalid");
}

function online(): Shape {
  return mapping([
    field("name", NAME, name())
      .only(Edition.Later)
      .required("judge.name_missing")
      .unless("judge")
      .excludes("judge", "judge.name_conflict"),
    field("judge", NAME, name()).dated().required("judge.name_missing", Edition.Early).unless("name"),
    field("type", TYPE, choice("online")).only(Edition.Latest),
    field("description", DESCRIPTION, description()),
    field("on", "the events that make the judge apply; always, when left out", applicability()).defaultsTo("{}"),
    field("llm", "the model that grades", llm()).required("judge.llm_missing").unless("ai").mistakenAs("model"),
    field("ai", "the model that grades, as an agent would name it", aiBlock("judge"))
      .only(Edition.Latest)
      .excludes("llm", "judge.kind_invalid"),
    field("instructions", "what the grading model is asked", text().means(Role.Prose))
      .required("judge.instructions_missing")
      .unless("questions")
      .mistakenAs("prompt"),
    field("questions", QUESTIONS, questions()).only(Edition.Latest).excludes("instructions", "judge.kind_invalid"),
    field("sample", "the share of conversations to grade", decimal(0).above(0, 1))
      .widens(Widens.WhenLowered)
      .only(Edition.Latest),
  ])
    .taggedBy("type")
    .unknownKeys("judge.unknown_field");
}

function mission(): Shape {
  const question = mapping([
    field("instructions", "the question", text().means(Role.Prose)).required(),
    field("criteria", "what makes the answer yes or no", criteria()),
  ]);
  return mapping([
    field("name", NAME, text().within(1, 255).like(KEBAB)).required(),
    field("type", TYPE, choice("mission")).required(),
    field("description", DESCRIPTION, description()),
    field("attributes", "the mission's attributes that the judge is shown", texts().unique()).mistakenAs("attrs"),
    field("questions", QUESTIONS, mappingOf(question).within(1, 8).keysLike(MISSION_QUESTION_NAME)).required(),
  ])
    .only(Edition.Latest)
    .taggedBy("type")
    .code("judge.mission_invalid");
}

export const JUDGE = table("judge", oneOf([online(), mission()]).invalid("judge.invalid"));
