// What a function does with the extension API that it is handed.

import { Char } from "../../base/chars";
import { ApiUse, ApiUser, Handover, Mention, ModuleFacts } from "./facts";
import { isInTry, runsIn, statementEnd } from "./flow";
import { FunctionParts, functionAt } from "./functions";
import { DEFAULT_NAME, Token } from "./kinds";
import { Names } from "./names";
import { MAX_LOOKAHEAD, NOWHERE, TOP, Tokens } from "./tokens";
import { isBound, isDeclarer } from "./usage";

/** Reads the factory, and each function at the top level that has a parameter with the look of the API. */
export class ApiReader {
  private readonly tokens: Tokens;

  constructor(
    private readonly facts: ModuleFacts,
    private readonly names: Names,
    private readonly factory: FunctionParts | null,
  ) {
    this.tokens = names.tokens;
  }

  readFactory(): void {
    const factory = this.factory;
    if (factory) this.facts.apiUsers.set(DEFAULT_NAME, this.read(factory, factory.firstParameter, 0));
  }

  /** Reads what is declared under a name, if that is such a function. */
  readHelper(name: i32): void {
    const tokens = this.tokens;
    const users = this.facts.apiUsers;
    const factory = this.factory;
    const parts = functionAt(tokens, this.names.definition(name));
    if (!parts) return;
    if (factory && factory.body === parts.body) {
      users.set(tokens.hash(name), users.get(DEFAULT_NAME));
      return;
    }
    for (let at = parts.firstParameter, index = 0; at !== NOWHERE; at = parts.nextParameter(tokens, at), index++) {
      if (!tokens.is(at, "pi") && !tokens.is(at, "api") && !tokens.is(at + 2, "ExtensionAPI")) continue;
      users.set(tokens.hash(name), this.read(parts, at, index));
      return;
    }
  }

  private read(parts: FunctionParts, api: i32, index: i32): ApiUser {
    const tokens = this.tokens;
    const user = new ApiUser(index);
    if (!tokens.isName(api)) {
      user.losesTrack = tokens.kind(api) !== Char.CloseParen;
      return user;
    }
    const hash = tokens.hash(api);
    const end = parts.end(tokens);
    const uses: i32[] = [];
    let sureEnd = parts.sureEnd(tokens);
    let isShadowed = false;
    // A caller need not wait for a helper, so what follows an `await` there may run after the extension has loaded.
    let mayPause = parts !== this.factory;
    for (let at = parts.body; at < end; at++) {
      if (mayPause && tokens.kind(at) === Token.Await) {
        sureEnd = min(sureEnd, statementEnd(tokens, at));
        mayPause = false;
      }
      if (tokens.hash(at) !== hash || !tokens.isName(at) || tokens.isMember(at)) continue;
      if (tokens.kind(at + 1) === Char.Equals) sureEnd = min(sureEnd, at);
      if (tokens.kind(at + 1) === Char.Equals || isDeclarer(tokens.kind(at - 1)) || isBound(tokens, at))
        isShadowed = true;
      uses.push(at);
    }
    for (let i = 0; i < uses.length; i++) {
      const at = uses[i];
      const isUnconditional = at < sureEnd && runsIn(tokens, at, parts.body);
      if (isShadowed && !isUnconditional) user.losesTrack = user.losesTrack || tokens.kind(at + 1) !== Char.Dot;
      else if (tokens.kind(at + 1) === Char.Dot) this.readMember(user, at + 2, isUnconditional);
      else if (tokens.is(at - 1, "in") && tokens.kind(at - 2) === Token.Text) user.probed.push(tokens.text(at - 2));
      else if (!this.readHandover(user, at, isUnconditional)) user.losesTrack = true;
    }
    return user;
  }

  private readMember(user: ApiUser, member: i32, isUnconditional: bool): void {
    const tokens = this.tokens;
    if (!tokens.isName(member)) return;
    const isCalled = tokens.callOf(member) !== NOWHERE;
    const use = new ApiUse(user, tokens.span(member), isCalled, isUnconditional);
    if (tokens.kind(member) === Token.HostMethod) this.facts.apiUses.set(member, use);
    const event = isCalled && tokens.is(member, "on") ? this.names.literal(tokens.callOf(member) + 1) : NOWHERE;
    if (event !== NOWHERE) use.event = new Mention(tokens.text(event), tokens.span(event));
    const isNeeded = (isCalled || tokens.kind(member + 1) === Char.Dot) && !tokens.isOptionalDot(member + 1);
    if (isNeeded && (isUnconditional || !isInTry(tokens, member))) user.uses.push(use);
    else if (!isNeeded) user.probed.push(tokens.text(member));
  }

  /** Whether the API is an argument of a function that is declared at the top level, or imported. */
  private readHandover(user: ApiUser, api: i32, isUnconditional: bool): bool {
    const tokens = this.tokens;
    const open = tokens.parent(api);
    if (tokens.kind(open) !== Char.OpenParen || tokens.isMember(open - 1) || !tokens.endsExpression(api + 1))
      return false;
    if (api - open > MAX_LOOKAHEAD) return false;
    const callee = this.names.meaning(open - 1);
    if (!callee || (!callee.from && tokens.parent(callee.token) !== TOP)) return false;
    let index = 0;
    for (let at = open + 1; at !== api; at = tokens.nextItem(at)) {
      if (at === NOWHERE || tokens.kind(at) === Token.Spread) return false;
      index++;
    }
    const isSure = isUnconditional && tokens.endsExpression(tokens.after(open));
    const name = callee.from ? this.names.importedName(callee) : tokens.hash(callee.token);
    user.handovers.push(new Handover(callee.from, name, index, isSure));
    return true;
  }
}
