import { Char } from "../../base/chars";
import { PI_PROVIDERS } from "../../base/host-facts";
import { Span } from "../../snapshot/source";
import { Registration, RegistrationKind } from "./facts";
import { HOST_METHODS, Token } from "./kinds";
import { MAX_LITERAL_BYTES } from "./names";
import { lastTokenOf, shortcutAt } from "./shortcut-keys";
import { NOWHERE, Tokens } from "./tokens";
import { misplacedParameter, nonObjectSchema } from "./tool-flaws";
import { Evaluator, Local, Place, Script } from "./values";

function isName(value: Place | null): bool {
  if (!value || value.kind !== Token.Text) return value !== null && value.isToolName;
  return value.tokens.end(value.at) - value.tokens.start(value.at) <= MAX_LITERAL_BYTES;
}

/** Reads the calls of Pi's extension API that register or activate something. */
export class RegistrationReader {
  readonly found: Registration[] = [];
  private readonly tokens: Tokens;
  private method: i32 = NOWHERE;
  /** Of the call that was read last. */
  kind: RegistrationKind = RegistrationKind.Tool;

  constructor(
    private readonly script: Script,
    private readonly values: Evaluator,
  ) {
    this.tokens = script.names.tokens;
  }

  /** False for a use of `registerTool` whose tool's name cannot be read. */
  read(method: i32): bool {
    const tokens = this.tokens;
    let kind = RegistrationKind.Tool;
    while (!tokens.is(method, HOST_METHODS[kind])) kind++;
    this.values.metAdditions = false;
    this.method = method;
    this.kind = kind;
    const call = tokens.isMember(method) ? tokens.callOf(method) : NOWHERE;
    const isRead = call !== NOWHERE && this.readEachTurn(call + 1);
    return isRead || kind !== RegistrationKind.Tool;
  }

  /** Reads the call, or if it lies in `for (const a of list)` or `list.forEach((a) => …)`, each of its turns. */
  private readEachTurn(argument: i32): bool {
    const tokens = this.tokens;
    const receiver = tokens.firstMember(this.method);
    const block = tokens.parent(receiver);
    const isInBlock = tokens.kind(block) === Char.OpenBrace && tokens.startsStatement(receiver);
    const head = (isInBlock ? block : receiver) - 1;
    const isLoop = tokens.kind(head) === Token.ConditionEnd;
    const open = isLoop ? tokens.partner(head) : tokens.parent(head);
    const script = this.script;
    let variable = open + 2;
    let list: Place | null = null;
    if (isLoop && tokens.is(open + 3, "of")) list = this.values.evaluate(new Place(script, open + 4), head);
    else if (tokens.kind(head) === Token.Arrow && tokens.is(open - 1, "forEach")) {
      const start =
        tokens.kind(open - 3) === Char.CloseBracket ? tokens.partner(open - 3) : tokens.firstMember(open - 1);
      if (tokens.kind(open + 1) !== Char.OpenParen) variable = open + 1;
      if (tokens.startsStatement(start)) list = this.values.evaluate(new Place(script, start), open - 2);
    }
    if (!list || !tokens.isName(variable)) return this.readCall(new Place(script, argument));
    const items: Place[] = [];
    let isRead = this.values.addItems(list, items);
    for (let i = 0; i < items.length; i++) {
      if (!this.readCall(new Place(script, argument, new Local(variable, items[i], null)))) isRead = false;
    }
    return isRead;
  }

  /** Whether the name that it registers can be read. */
  private readCall(argument: Place): bool {
    const values = this.values;
    const first = values.evaluate(argument);
    const kind = this.kind;
    if (kind === RegistrationKind.Activation) {
      const items: Place[] = [];
      values.addItems(first, items);
      for (let i = 0; i < items.length; i++) this.add(values.evaluate(items[i]), "", false);
      return true;
    }
    if (!first) return kind === RegistrationKind.Shortcut && this.addKey(argument);
    const isByName = first.kind === Token.Text;
    if (kind === RegistrationKind.Tool) {
      // Other objects, such as MCP servers, have a method of this name that takes the tool's name first.
      if (isByName) return this.script.facts.apiUses.has(this.method) && this.add(first, "parameters", false);
      const lacks = values.lacks(first, "parameters") ? "parameters" : values.lacks(first, "execute") ? "execute" : "";
      if (!this.add(values.valueAt(first, "name"), lacks, first.script !== this.script)) return false;
      const tool = this.found[this.found.length - 1];
      tool.misplacedParameter = misplacedParameter(values, first);
      tool.nonObjectSchema = nonObjectSchema(values, first);
      return true;
    }
    if (kind === RegistrationKind.Provider && isByName) {
      const config = this.optionsAfter(argument);
      return this.add(
        first,
        this.lacksApi(first, config) ? "api" : "",
        config !== null && config.script !== this.script,
      );
    }
    if (kind !== RegistrationKind.Command) return this.add(isByName ? first : values.valueAt(first, "id"), "", false);
    if (!isByName) return this.add(values.valueAt(first, "name"), "handler", false);
    const options = this.optionsAfter(argument);
    const lacks = values.lacks(options, "handler") ? "handler" : "";
    return this.add(first, lacks, options !== null && options.script !== this.script);
  }

  private optionsAfter(name: Place): Place | null {
    return this.tokens.kind(name.at + 1) === Char.Comma ? this.values.evaluate(name.to(name.at + 2)) : null;
  }

  /** A provider needs an `api` for its own `streamSimple`, and for a first model that no built-in one lends it to. */
  private lacksApi(name: Place, config: Place | null): bool {
    const values = this.values;
    if (!values.lacks(config, "api")) return false;
    if (values.placeOf(config, "streamSimple")) return true;
    const models: Place[] = [];
    const isWhole = values.addItems(values.valueAt(config, "models"), models) && models.length > 0;
    return isWhole && !PI_PROVIDERS.has(name.tokens.text(name.at)) && values.lacks(values.evaluate(models[0]), "api");
  }

  private add(name: Place | null, lacks: string, isImported: bool): bool {
    if (!name || !isName(name)) return false;
    const span = name.tokens.span(name.at);
    const site = name.script === this.script ? span : this.tokens.span(this.method);
    this.push(name.isToolName ? name.tool : name.tokens.text(name.at), span, site, lacks, isImported);
    return true;
  }

  private addKey(argument: Place): bool {
    const shortcut = shortcutAt(argument);
    if (shortcut === null) return false;
    const start = this.tokens.span(argument.at);
    const span = start.source.span(start.start, this.tokens.end(lastTokenOf(argument)));
    this.push(shortcut, span, span, "", false);
    return true;
  }

  private push(name: string, span: Span, site: Span, lacks: string, isImported: bool): void {
    const uses = this.script.facts.apiUses;
    const use = uses.has(this.method) ? uses.get(this.method) : null;
    this.found.push(new Registration(this.kind, name, span, site, use, lacks, isImported));
  }
}
