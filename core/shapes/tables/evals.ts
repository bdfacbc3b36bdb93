// One line of a suite's `.eval.jsonl`, and one of a judge's labelled rows. Both pass other keys through.

import { isDigit } from "../../base/chars";
import { Edition } from "../../base/editions";
import { RUNS_LOCAL_SUITES } from "../../base/hosts";
import { ERROR, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import {
  anyString,
  anything,
  choice,
  field,
  flag,
  integer,
  listOf,
  mapping,
  mappingOf,
  oneOf,
  openMapping,
  text,
  texts,
} from "../build";
import { table } from "../codes";
import { Format } from "../formats";
import { Checker, Shape } from "../shape";
import { matcher, matchFields } from "./judge";

export const BAD_ROW = rule(
  "pi.evals_row_invalid",
  ERROR,
  "A line of a suite's .eval.jsonl is not a row that can be run, or the file has none.",
  "The eval runner then refuses the whole suite.",
).only(RUNS_LOCAL_SUITES);

export const ROW_KEY_MISSPELT = rule(
  "pi.evals_row_key_misspelt",
  WARNING,
  "A key of a row looks like a typo, or is at the wrong level.",
  "Unknown keys are ignored, so the row would run without this setting.",
).only(RUNS_LOCAL_SUITES);

export const BAD_CALIBRATION = rule(
  "judge.calibration_invalid",
  WARNING,
  "A file of labelled rows in judges/ has an invalid line, uses the older format, or is not named after a judge.",
  "The recipe loads, but its judge cannot be compared with these labels.",
);

const TIMESTAMP = new Format(
  "a time with seconds and a zone, such as 2026-01-31T12:00:00Z",
  "^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)$",
  (text: string): bool => {
    let form = "";
    for (let i = 0; i < min(text.length, 64); i++) {
      const char = isDigit(text.charCodeAt(i)) ? "0" : text.charAt(i);
      if (char !== "0" || !form.endsWith(".0")) form += char;
    }
    const zone = form.slice(19).replace(".0", "");
    return form.startsWith("0000-00-00T00:00:00") && (zone === "Z" || zone === "+00:00" || zone === "-00:00");
  },
);

const WORKSPACE_PATH = new Format(
  'a relative path with "/" between its parts, and no "." or ".." among them',
  "^(?!\\.\\.?(/|$))[^/\\\\:]+(/(?!\\.\\.?(/|$))[^/\\\\:]+)*$",
  (text: string): bool =>
    text !== "" &&
    !text.includes("\\") &&
    !text.includes(":") &&
    text.split("/").every((part: string): bool => part !== "" && part !== "." && part !== ".."),
);

function event(type: string, fields: Shape[]): Shape {
  fields.unshift(field("type", "the kind of event", choice(type)).required());
  fields.push(field("timestamp", "when it happened", anyString().like(TIMESTAMP)));
  return openMapping(fields).taggedBy("type");
}

function events(): Shape {
  const error = openMapping([
    field("type", "the kind of failure", anyString()).required(),
    field("message", "what the tool said", anyString()).required(),
  ]);
  return listOf(
    oneOf([
      event("message", [
        field("role", "who wrote it", choice("user assistant")).required(),
        field("content", "its text", anyString()).required(),
      ]),
      event("tool_call", [
        field("id", "the call's id, unique in the conversation", text()).required(),
        field("name", "the tool", text()).required(),
        field("arguments", "the call's arguments", mappingOf(anything())),
      ]),
      event("tool_result", [
        field("tool_call_id", "the id of the call", text()).required(),
        field("name", "the tool", anyString()),
        field("content", "what the tool gave", anything()),
        field("error", "how the call failed", error),
      ]),
    ]),
  );
}

function version(): Shape {
  return field("schema_version", "the version of the row's form, which is 2", integer(2, 2)).required();
}

function approval(): Shape {
  return mapping([
    field("match", 'which requests it is for, by "name", "args.*" and "message"; any, when left out', matchFields()),
    field("approve", "whether the user approves", flag()).required().unless("answer").excludes("answer", BAD_ROW.code),
    field("answer", "the user's answer to a question", text()),
    field("feedback", "what the user adds", text()),
  ]);
}

function mcpResult(): Shape {
  return mapping([
    field("server", "the MCP server's id", text()).required(),
    field("tool", "the server's name for the tool", text()).required(),
    field("match", 'which calls it is for, by "args.*"; any, when left out', matchFields()),
    field("result", "what the tool gives", anything()).required().unless("error").excludes("error", BAD_ROW.code),
    field("error", "how the tool fails", text()),
    field("description", "what the model is told of the tool", text()),
    field("input_schema", "the JSON Schema of its arguments", mappingOf(anything())),
  ]);
}

function input(): Shape {
  return openMapping([
    field("prompt", "the user's message", text()).required(),
    field("history", "what was said before it", events()),
    field("files", "the workspace's files, each with its text", mappingOf(anyString()).keysLike(WORKSPACE_PATH)),
    field("turns", "further messages, each after the answer to the last", texts()),
    field("approvals", "the user's replies to requests for approval, and to questions", listOf(approval())),
    field("mcp", "what MCP tools give, in place of their servers", listOf(mcpResult())),
  ]).typosAre(ROW_KEY_MISSPELT);
}

export const EVAL_ROW = table(
  "eval row",
  openMapping([
    version(),
    field("name", "what reports call the row", text()).required(),
    field("case", "the id of the case that it implements", text()).checkedBy(Checker.Rule),
    field("input", "what the agent is given", input()).required(),
    field("must", "matchers, of which each has to hold", listOf(matcher())),
    field("must_not", "matchers, of which none may hold", listOf(matcher())),
    field("expected", "for the suite's own script; nothing else reads it", anything()).checkedBy(Checker.Nobody),
  ])
    .typosAre(ROW_KEY_MISSPELT)
    .only(Edition.Latest)
    .code(BAD_ROW.code),
);

export const CALIBRATION_ROW = table(
  "calibration row",
  openMapping([
    version(),
    field("trajectory", "the conversation's events", events().within(1)).required(),
    field("system_instructions", "what the agent was told", anyString().nullable()),
    field("expected", "the right verdict", choice("pass fail not_applicable")).required(),
  ]).code(BAD_CALIBRATION.code),
);
