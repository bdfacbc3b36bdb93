// Each text is parsed once, however often a load is taken up again or a rewritten recipe is checked anew.

import { Source } from "../snapshot/source";
import { Document } from "./document";
import { FrontMatter, findFrontMatter } from "./front-matter";
import { parseJson } from "./json";
import { ModuleFacts } from "./script/facts";
import { scanModule } from "./script/module";
import { Tokens } from "./script/tokens";
import { parseYaml } from "./yaml/parser";

const enum Parser {
  None,
  Yaml,
  Json,
  FrontMatter,
  Script,
}

function keep(source: Source, parser: Parser, parsed: Object | null): void {
  source.parser = parser;
  source.parsed = parsed;
}

export function yamlOf(source: Source): Document {
  if (source.parser !== Parser.Yaml) keep(source, Parser.Yaml, parseYaml(source));
  return changetype<Document>(source.parsed);
}

export function jsonOf(source: Source): Document {
  if (source.parser !== Parser.Json) keep(source, Parser.Json, parseJson(source));
  return changetype<Document>(source.parsed);
}

export function frontMatterOf(source: Source): FrontMatter | null {
  if (source.parser !== Parser.FrontMatter) keep(source, Parser.FrontMatter, findFrontMatter(source));
  return changetype<FrontMatter | null>(source.parsed);
}

export function moduleFactsOf(source: Source, tokens: Tokens): ModuleFacts {
  if (source.parser !== Parser.Script) keep(source, Parser.Script, scanModule(source, tokens));
  return changetype<ModuleFacts>(source.parsed);
}
