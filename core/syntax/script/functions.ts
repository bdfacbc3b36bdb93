import { Char } from "../../base/chars";
import { firstExit, statementEnd } from "./flow";
import { Token } from "./kinds";
import { MAX_LOOKAHEAD, NOWHERE, Tokens } from "./tokens";

/** Where the parts of a function are. */
export class FunctionParts {
  constructor(
    readonly firstParameter: i32,
    /** Its `{`, or the `=>` before an expression. */
    readonly body: i32,
  ) {}

  /** The token after it. */
  end(tokens: Tokens): i32 {
    return tokens.kind(this.body) === Token.Arrow ? statementEnd(tokens, this.body) : tokens.after(this.body);
  }

  /** The token before which its statements are sure to be reached. */
  sureEnd(tokens: Tokens): i32 {
    if (tokens.kind(this.body) === Token.Arrow) return this.end(tokens);
    const exit = firstExit(tokens, this.body);
    return exit < tokens.after(this.body) ? statementEnd(tokens, exit) : exit;
  }

  /** The parameter after this one, or `NOWHERE`. */
  nextParameter(tokens: Tokens, parameter: i32): i32 {
    return tokens.kind(this.firstParameter + 1) === Token.Arrow ? NOWHERE : tokens.nextItem(parameter);
  }
}

/** The function that is written at `start`, if one is. */
export function functionAt(tokens: Tokens, start: i32): FunctionParts | null {
  let at = tokens.kind(start) === Token.Async ? start + 1 : start;
  const isArrow = tokens.kind(at) !== Token.Function;
  let parameter = at;
  if (!isArrow) at = tokens.callOf(tokens.isName(at + 1) ? at + 1 : at);
  if (tokens.kind(at) === Char.OpenParen) parameter = at + 1;
  else if (!tokens.isName(at)) return null;
  at = tokens.after(at);
  const opener = isArrow ? Token.Arrow : Char.OpenBrace;
  if (tokens.kind(at) === Char.Colon) {
    at = tokens.after(at + 1);
    for (let steps = 0; steps < MAX_LOOKAHEAD && tokens.kind(at) !== opener; steps++) {
      if (tokens.kind(at) === Char.Semicolon) return null;
      at = tokens.after(at);
    }
  }
  if (tokens.kind(at) !== opener) return null;
  return new FunctionParts(parameter, isArrow && tokens.kind(at + 1) === Char.OpenBrace ? at + 1 : at);
}
