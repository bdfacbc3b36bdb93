// What a tool's object shows that lets it load, and keeps it from working.

import { Char } from "../../base/chars";
import { words } from "../../base/wording";
import { Span } from "../../snapshot/source";
import { functionAt } from "./functions";
import { Token } from "./kinds";
import { NOWHERE } from "./tokens";
import { Evaluator, Place } from "./values";

/** The parameters of `execute` from the third on. */
const LATER_PARAMETERS = words("signal onUpdate ctx");
/** The builders of typebox whose schema has another `type` than "object", or none. */
const OTHER_BUILDERS = words("Union Intersect Array Tuple String Number Integer Boolean Literal Enum");

/** A parameter of `execute` that is used, and has the name of one that Pi passes in another place. */
export function misplacedParameter(values: Evaluator, tool: Place): Span | null {
  const written = values.placeOf(tool, "execute");
  if (!written) return null;
  const isMethod = written.tokens.is(written.at, "execute") && written.tokens.kind(written.at + 1) === Char.OpenParen;
  const place = isMethod ? written : values.evaluate(written);
  if (!place) return null;
  const tokens = place.tokens;
  const parts = !isMethod ? functionAt(tokens, place.at) : null;
  const open = parts ? parts.firstParameter - 1 : place.at + 1;
  if ((!isMethod && !parts) || tokens.kind(open) !== Char.OpenParen) return null;
  const close = tokens.partner(open);
  const end = parts ? parts.end(tokens) : tokens.partner(tokens.parent(open));
  let index = tokens.is(open + 1, "this") ? -3 : -2;
  // A comma between the angle brackets of a type separates no parameters.
  for (let at = open + 1, depth = 0; at < close && index < LATER_PARAMETERS.length; at = tokens.after(at)) {
    depth += i32(tokens.kind(at) === Char.Less) - i32(tokens.kind(at) === Char.Greater);
    if (depth > 0 || tokens.kind(at) !== Char.Comma || ++index < 0 || !tokens.isName(at + 1)) continue;
    const meant = LATER_PARAMETERS.indexOf(tokens.text(at + 1));
    if (meant < 0 || meant === index) continue;
    for (let use = close; use < end; use++)
      if (tokens.isSameWord(use, at + 1) && !tokens.isMember(use)) return tokens.span(at + 1);
  }
  return null;
}

/** Where the schema of its `parameters` shows that they are no object. */
export function nonObjectSchema(values: Evaluator, tool: Place): Span | null {
  const written = values.placeOf(tool, "parameters");
  if (!written) return null;
  const tokens = written.tokens;
  const at = written.script.names.resolve(written.at);
  if (tokens.kind(at) === Char.OpenBrace) {
    const schema = values.evaluate(written);
    const type = values.valueAt(schema, "type");
    if (type) return type.kind === Token.Text && !type.tokens.is(type.at, "object") ? type.tokens.span(type.at) : null;
    const isUnion = values.placeOf(schema, "anyOf") !== null || values.placeOf(schema, "oneOf") !== null;
    return isUnion && values.lacks(schema, "type") ? tokens.span(at) : null;
  }
  const call = tokens.is(at, "Type") && tokens.kind(at + 1) === Char.Dot ? tokens.callOf(at + 2) : NOWHERE;
  if (call === NOWHERE || !OTHER_BUILDERS.includes(tokens.text(at + 2)) || !tokens.endsExpression(tokens.after(call)))
    return null;
  // Options may give it the type.
  const options = tokens.nextItem(call + 1);
  return options === NOWHERE || values.lacks(values.evaluate(written.to(options)), "type")
    ? tokens.span(at, at + 2)
    : null;
}
