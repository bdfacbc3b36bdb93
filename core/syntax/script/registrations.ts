import { Char } from "../../base/chars";
import { FunctionParts } from "./exports";
import { ModuleFacts, Registration, RegistrationKind } from "./facts";
import { HOST_METHODS, Token } from "./kinds";
import { Names } from "./names";
import { NOWHERE, Tokens } from "./tokens";

/** The first `return` of a function's own, or the end of its body. */
function firstExit(tokens: Tokens, body: i32): i32 {
  const end = tokens.after(body);
  let at = body + 1;
  while (at < end && tokens.kind(at) !== Token.Return) {
    const before = tokens.kind(at - 1);
    const isBlock = before === Token.ConditionEnd || before === Token.Branch || before === Token.Condition;
    const isBare = before === Char.Colon || before === Char.Semicolon || before === Char.CloseBrace;
    at = tokens.kind(at) === Char.OpenBrace && (isBlock || isBare) ? at + 1 : tokens.after(at);
  }
  return at;
}

/** Reads the calls of Pi's extension API. */
export class RegistrationReader {
  private readonly tokens: Tokens;
  private readonly exit: i32;

  constructor(
    private readonly facts: ModuleFacts,
    private readonly names: Names,
    private readonly factory: FunctionParts | null,
  ) {
    this.tokens = names.tokens;
    this.exit = factory ? firstExit(names.tokens, factory.body) : NOWHERE;
  }

  read(method: i32): void {
    const tokens = this.tokens;
    const names = this.names;
    let kind = RegistrationKind.Tool;
    while (!tokens.is(method, HOST_METHODS[kind])) kind++;
    const call = tokens.isMember(method) ? tokens.callOf(method) : NOWHERE;
    if (kind === RegistrationKind.Tool) {
      const tool = call === NOWHERE ? NOWHERE : names.object(call + 1);
      const name = tool === NOWHERE ? NOWHERE : names.nameIn(tool);
      if (name === NOWHERE) this.facts.hasUnreadTool = true;
      this.add(kind, name, method);
    } else if (call === NOWHERE) return;
    else if (kind !== RegistrationKind.Activation) this.add(kind, names.literal(call + 1), method);
    else if (tokens.kind(call + 1) === Char.OpenBracket && tokens.endsExpression(tokens.after(call + 1))) {
      for (let at = call + 2; at < tokens.partner(call + 1); at = tokens.after(at)) {
        const isItem = at === call + 2 || tokens.kind(at - 1) === Char.Comma;
        if (isItem && tokens.kind(at) === Token.Text) this.add(kind, names.literal(at), method);
      }
    }
  }

  private add(kind: RegistrationKind, name: i32, method: i32): void {
    if (name === NOWHERE) return;
    const tokens = this.tokens;
    this.facts.registrations.push(
      new Registration(kind, tokens.text(name), tokens.span(name), this.isUnconditional(method - 2)),
    );
  }

  private isUnconditional(receiver: i32): bool {
    const tokens = this.tokens;
    const factory = this.factory;
    if (!factory || !tokens.isSameWord(receiver, factory.firstParameter)) return false;
    if (receiver === factory.body + 1) return true;
    return tokens.parent(receiver) === factory.body && receiver < this.exit && tokens.startsStatement(receiver);
  }
}
