// The environment variables that extension code reads by a name that is written out.

import { Char } from "../../base/chars";
import { distinct } from "../../base/strings";
import { Module, Modules } from "../../model/extensions/modules";
import { VARIABLE_NAME } from "../../shapes/formats";
import { compareText } from "../../snapshot/paths";
import { Token } from "../../syntax/script/kinds";
import { Lexer } from "../../syntax/script/lexer";
import { NOWHERE, Tokens } from "../../syntax/script/tokens";
import { Answer } from "./answer";

/** The host sets these itself. */
const OF_SESSION = ["PI_RECIPE_DIR", "PI_AGENT_NAME"];

function nameAt(tokens: Tokens, at: i32): string {
  return tokens.isName(at) || tokens.kind(at) === Token.Text ? tokens.text(at) : "";
}

/** `process.env.NAME`, `process.env["NAME"]` and `{NAME} = process.env`, where `at` is the first word. */
function readUse(tokens: Tokens, at: i32, names: string[]): void {
  const isMember = tokens.kind(at + 3) === Char.Dot && tokens.kind(at + 4) !== Char.OpenBracket;
  const bracket = tokens.kind(at + 3) === Char.Dot ? at + 4 : at + 3;
  if (isMember) {
    if (tokens.kind(at + 5) !== Char.Equals && tokens.kind(at + 5) !== Char.OpenParen)
      names.push(nameAt(tokens, at + 4));
  } else if (tokens.kind(bracket) === Char.OpenBracket) {
    const isLiteral = tokens.kind(bracket + 1) === Token.Text && tokens.partner(bracket) === bracket + 2;
    if (isLiteral && tokens.kind(bracket + 3) !== Char.Equals) names.push(tokens.text(bracket + 1));
  } else if (tokens.kind(at - 1) === Char.Equals && tokens.kind(at - 2) === Char.CloseBrace) {
    for (let item = tokens.partner(at - 2) + 1; item !== NOWHERE; item = tokens.nextItem(item))
      names.push(nameAt(tokens, item));
  }
}

function variablesOf(module: Module, tokens: Tokens): string[] {
  const source = module.source;
  const names: string[] = [];
  if (!source || !module.facts.isReadable) return names;
  tokens.reset(source);
  new Lexer(tokens, false).run();
  for (let at = 0; at + 2 < tokens.count; at++) {
    const isEnvironment = tokens.kind(at + 1) === Char.Dot && tokens.is(at, "process") && tokens.is(at + 2, "env");
    if (isEnvironment) readUse(tokens, at, names);
  }
  return distinct(names).filter((name: string): bool => VARIABLE_NAME.test(name) && !OF_SESSION.includes(name));
}

/** By the path of each file that reads any. */
export function writeReadVariables(answer: Answer, modules: Modules): void {
  const tokens = new Tokens();
  answer.json.key("extension_env").object();
  for (let i = 0; i < modules.all.length; i++) {
    const names = variablesOf(modules.all[i], tokens);
    if (names.length > 0) answer.writeNames(answer.name(modules.all[i].entry.path), names.sort(compareText));
  }
  answer.json.endObject();
}
