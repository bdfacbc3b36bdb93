// The value of each variable: the supplied one, or else its default, or else an empty one if its `when` is false.

import { code, isDigit } from "../../../base/chars";
import { quote, quotedSeries, words } from "../../../base/wording";
import { ERROR } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { everyChar } from "../../../shapes/formats";
import { Span } from "../../../snapshot/source";
import { Node } from "../../../syntax/node";
import { TemplateManifest, Variable } from "./manifest";
import { Expander, Filling } from "./placeholders";

const BAD_VALUE = rule(
  "template.value_invalid",
  ERROR,
  "A variable's value or default does not fit its type.",
  "A boolean is true, True, yes, 1, false, False, no, 0 or empty. An integer has 64 bits. A choice must match exactly.",
);

const TRUE = words("true True yes 1");
const FALSE = words("false False no 0");
const LARGEST = "9223372036854775807";
const SMALLEST = "9223372036854775808";

/** A signed 64-bit integer in its plainest form, or null. */
export function integerOf(text: string): string | null {
  const isNegative = text.startsWith("-");
  let start = isNegative || text.startsWith("+") ? 1 : 0;
  while (start < text.length - 1 && text.charCodeAt(start) === code("0")) start++;
  const digits = text.slice(start);
  const bound = isNegative ? SMALLEST : LARGEST;
  const fits = digits.length < bound.length || (digits.length === bound.length && digits <= bound);
  if (digits === "" || !fits || !everyChar(digits, isDigit)) return null;
  return isNegative && digits !== "0" ? `-${digits}` : digits;
}

function typed(variable: Variable, text: string, isSample: bool): Filling | null {
  if (variable.type === "integer") {
    const integer = integerOf(text);
    return integer !== null ? new Filling(integer, false, isSample) : null;
  }
  if (variable.type === "boolean") {
    const isTrue = TRUE.includes(text);
    return isTrue || text === "" || FALSE.includes(text) ? new Filling(isTrue ? "true" : "false", false) : null;
  }
  return variable.type === "string" || variable.choices.includes(text) ? new Filling(text, true, isSample) : null;
}

function describeAccepted(variable: Variable): string {
  if (variable.type === "choice") return quotedSeries(variable.choices, "or");
  return variable.type === "boolean" ? "true or false" : "a whole number";
}

/** A stand-in for a value that the user must give. It fits wherever a name does. */
function sampleOf(variable: Variable): Filling {
  const text = variable.type === "choice" ? variable.choices[0] : variable.type === "string" ? "example" : "1";
  return typed(variable, text, variable.type !== "choice")!;
}

/** Gives the expander its values. A variable that has none gets a sample if `samples` is set, and is otherwise returned. */
export function assignValues(
  manifest: TemplateManifest,
  supplied: Map<string, string>,
  expander: Expander,
  samples: bool,
): Variable | null {
  const variables = manifest.variables.values();
  for (let i = 0; i < variables.length; i++) {
    const variable = variables[i];
    const fallback = variable.fallback;
    const when = variable.when;
    let value: Filling | null = null;
    if (supplied.has(variable.name)) value = fitted(variable, supplied.get(variable.name), variable.nameNode, expander);
    else if (fallback) value = defaultOf(variable, fallback, expander);
    else if (when && expander.values.get(when.text).text === "false")
      value =
        variable.type === "choice"
          ? new Filling("", true)
          : typed(variable, variable.type === "string" ? "" : "0", false);
    else if (!samples) return variable;
    expander.define(variable.name, value ? value : sampleOf(variable));
  }
  return null;
}

function defaultOf(variable: Variable, fallback: Node, expander: Expander): Filling | null {
  const expansion = expander.expandText(fallback.text, fallback);
  const text = expansion.out.toString();
  // What does not fit may be the sample, or the gap that a fault has left.
  const isUnsure = expansion.hasSample || (expansion.insertions.length > 0 && !expander.isSound);
  return isUnsure ? typed(variable, text, true) : fitted(variable, text, fallback, expander);
}

function fitted(variable: Variable, text: string, place: Span, expander: Expander): Filling | null {
  const value = typed(variable, text, false);
  if (!value)
    expander.refuse(
      BAD_VALUE,
      place,
      `${quote(variable.name)} cannot be ${quote(text)}`,
      `it takes ${describeAccepted(variable)}`,
    );
  return value;
}
