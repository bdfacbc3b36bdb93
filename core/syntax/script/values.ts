// Follows an expression to the literal that it comes to: through constants, properties, imports and plain functions.

import { Char } from "../../base/chars";
import { toolsMadeBy } from "./built-in-tools";
import { Import, ModuleFacts } from "./facts";
import { firstExit, opensObject, runsIn } from "./flow";
import { functionAt } from "./functions";
import { Token } from "./kinds";
import { Binding, Names } from "./names";
import { NOWHERE, TOP, Tokens } from "./tokens";

const MAX_DEPTH = 32;

/** A module with its tokens at hand. */
export class Script {
  constructor(
    readonly facts: ModuleFacts,
    readonly names: Names,
  ) {}
}

/** A parameter or a loop's variable, with what it stands for this time. */
export class Local {
  constructor(
    readonly name: i32,
    readonly value: Place | null,
    readonly outer: Local | null,
  ) {}
}

/** Where an expression begins. */
export class Place {
  /** If it is a call that makes a built-in tool of Pi: the tool's name, or for a list their names with spaces between. */
  tool: string = "";
  /** It stands for the `name` of that tool. */
  isToolName: bool = false;

  constructor(
    readonly script: Script,
    readonly at: i32,
    readonly locals: Local | null = null,
  ) {}

  get tokens(): Tokens {
    return this.script.names.tokens;
  }

  get kind(): i32 {
    return this.tokens.kind(this.at);
  }

  to(at: i32): Place {
    return new Place(this.script, at, this.locals);
  }

  asTool(tool: string, isToolName: bool = false): Place {
    const place = this.to(this.at);
    place.tool = tool;
    place.isToolName = isToolName;
    return place;
  }
}

/** Null is "cannot tell" throughout. By itself it stays within one module. */
export class Evaluator {
  /** It has come to an import that it cannot follow. */
  metImport: bool = false;
  /** It has passed a name whose value is given more properties elsewhere. */
  metAdditions: bool = false;
  private depth: i32 = 0;

  /** `steps` is all the work that it may ever do. */
  constructor(private steps: i32) {}

  /** The value of an export, by the hash of its name. */
  protected imported(_script: Script, _from: Import, _name: i32): Place | null {
    this.metImport = true;
    return null;
  }

  private get mayGoOn(): bool {
    return this.steps > 0 && --this.steps > 0 && this.depth < MAX_DEPTH;
  }

  /** The string, object, list or function that an expression comes to. It ends at `stop`, if not sooner. */
  evaluate(place: Place | null, stop: i32 = NOWHERE): Place | null {
    if (!place || !this.mayGoOn) return null;
    if (place.tool !== "") return place;
    this.depth++;
    const value = this.chain(place.kind === Token.Await ? place.to(place.at + 1) : place, stop);
    this.depth--;
    return value;
  }

  private chain(place: Place, stop: i32): Place | null {
    const tokens = place.tokens;
    const start = place.at;
    if (functionAt(tokens, start)) return place;
    const kind = place.kind;
    const last = tokens.is(start, "Object") && tokens.is(start + 2, "freeze") ? start + 2 : start;
    const binding = place.script.names.meaning(start);
    const isNamespace = binding !== null && tokens.kind(binding.exportedAs) === Char.Star;
    const callee = isNamespace && tokens.kind(start + 1) === Char.Dot ? start + 2 : start;
    const tool = binding ? toolsMadeBy(tokens, binding, callee) : "";
    let at = tokens.after(start);
    let value: Place | null = null;
    if (kind === Token.Text || kind === Char.OpenBrace || kind === Char.OpenBracket) value = place;
    else if (kind === Char.OpenParen) value = this.evaluate(place.to(start + 1));
    else if ((last > start || tokens.is(start, "defineTool")) && tokens.callOf(last) !== NOWHERE) {
      value = this.evaluate(place.to(tokens.callOf(last) + 1));
      at = tokens.after(tokens.callOf(last));
    } else if (tool !== "") {
      value = place.to(callee).asTool(tool);
      at = tokens.after(tokens.callOf(callee));
    } else if (binding && isNamespace) {
      if (tokens.kind(at) === Char.Dot) value = this.imported(place.script, binding.from!, tokens.hash(at + 1));
      at += 2;
    } else if (tokens.isName(start)) value = this.named(place, binding);

    while (value && at !== stop && !tokens.endsExpression(at)) {
      const call = tokens.callOf(at - 1);
      if (call !== NOWHERE) value = this.returned(value, place.to(call));
      else if (tokens.kind(at) !== Char.Dot) return null;
      else value = this.valueAt(value, tokens.text(at + 1));
      at = call !== NOWHERE ? tokens.after(call) : at + 2;
    }
    return value;
  }

  private named(use: Place, binding: Binding | null): Place | null {
    const tokens = use.tokens;
    let local: Local | null = use.locals;
    while (local) {
      if (tokens.isSameWord(local.name, use.at)) return this.evaluate(local.value);
      local = local.outer;
    }
    if (!binding) return this.declared(use.to(this.declarationBefore(use)));
    if (!binding.from) return this.declared(use.to(binding.token));
    return !binding.isChanged ? this.imported(use.script, binding.from!, use.script.names.importedName(binding)) : null;
  }

  /** For a name with several meanings in its module: its constant in the very block of this use, or `NOWHERE`. */
  private declarationBefore(use: Place): i32 {
    const tokens = use.tokens;
    let block = tokens.parent(use.at);
    while (block !== TOP && (tokens.kind(block) !== Char.OpenBrace || opensObject(tokens, block)) && this.mayGoOn)
      block = tokens.parent(block);
    if (!runsIn(tokens, use.at, block)) return NOWHERE;
    for (let at = block + 1; at < use.at && this.mayGoOn; at = tokens.after(at)) {
      if (tokens.kind(at - 1) === Token.Const && tokens.isSameWord(at, use.at)) return at;
    }
    return NOWHERE;
  }

  /** The value of the constant or function that is declared at a name. */
  protected declared(name: Place): Place | null {
    const names = name.script.names;
    const binding = names.find(name.at);
    if (!binding || binding.isChanged) return null;
    if (binding.gainsProperties) this.metAdditions = true;
    const locals = name.tokens.parent(name.at) !== TOP ? name.locals : null;
    return this.evaluate(new Place(name.script, names.definition(name.at), locals));
  }

  /** What a function returns for the arguments in the brackets at `call`. */
  private returned(callee: Place, call: Place): Place | null {
    const tokens = callee.tokens;
    const parts = functionAt(tokens, callee.at);
    if (!parts) return null;
    const exit = tokens.kind(parts.body) === Token.Arrow ? parts.body : firstExit(tokens, parts.body);
    this.steps -= exit - parts.firstParameter;
    if (exit !== parts.body && (tokens.kind(exit) !== Token.Return || !runsIn(tokens, exit, parts.body))) return null;
    let locals = callee.locals;
    let argument = call.at + 1;
    for (let at = parts.firstParameter; at !== NOWHERE; at = parts.nextParameter(tokens, at)) {
      if (call.tokens.kind(argument) === Token.Spread) argument = NOWHERE;
      locals = new Local(at, call.to(argument), locals);
      this.steps -= call.tokens.partner(call.at) - call.at;
      if (!this.mayGoOn) return null;
      if (argument !== NOWHERE) argument = call.tokens.nextItem(argument);
    }
    return this.evaluate(new Place(callee.script, exit + 1, locals));
  }

  /** Where an object's property is written, or the object itself if it is sure to have none. */
  private property(object: Place | null, key: string): Place | null {
    if (object && object.tool !== "" && !object.tool.includes(" ") && key === "name")
      return object.asTool(object.tool, true);
    if (!object || object.kind !== Char.OpenBrace || !this.mayGoOn) return null;
    const tokens = object.tokens;
    let found: Place | null = object;
    this.steps -= tokens.partner(object.at) - object.at;
    for (let at = object.at + 1; at !== NOWHERE; at = tokens.nextItem(at)) {
      if (!this.mayGoOn) return null;
      const kind = tokens.kind(at);
      const name = tokens.isName(at + 1) && tokens.kind(at + 2) !== Char.Colon && kind !== Token.Spread ? at + 1 : at;
      if (kind === Char.OpenBracket) found = null;
      else if (tokens.is(name, key)) found = object.to(tokens.kind(name + 1) === Char.Colon ? name + 2 : name);
      else if (kind === Token.Spread) {
        this.depth++;
        const base = this.evaluate(object.to(at + 1));
        const inherited = this.property(base, key);
        this.depth--;
        if (!base || inherited !== base) found = inherited;
      }
    }
    return found;
  }

  /** Where a property's value is written, or the name of a method. */
  placeOf(object: Place | null, key: string): Place | null {
    const found = this.property(object, key);
    return found !== object ? found : null;
  }

  valueAt(object: Place | null, key: string): Place | null {
    const found = this.property(object, key);
    return found !== object ? this.evaluate(found) : null;
  }

  lacks(object: Place | null, key: string): bool {
    return object !== null && this.property(object, key) === object && !this.metAdditions;
  }

  /** Adds where each item of a list is written, and says whether those are all. An empty one is there to be filled. */
  addItems(list: Place | null, items: Place[]): bool {
    if (list && list.tool.includes(" ")) {
      const names = list.tool.split(" ");
      for (let i = 0; i < names.length; i++) items.push(list.asTool(names[i]));
      return true;
    }
    if (!list || list.kind !== Char.OpenBracket || !this.mayGoOn) return false;
    const tokens = list.tokens;
    this.steps -= tokens.partner(list.at) - list.at;
    let isWhole = tokens.partner(list.at) > list.at + 1;
    this.depth++;
    for (let at = list.at + 1; at !== NOWHERE; at = tokens.nextItem(at)) {
      if (tokens.kind(at) !== Token.Spread) items.push(list.to(at));
      else if (!this.addItems(this.evaluate(list.to(at + 1)), items)) isWhole = false;
    }
    this.depth--;
    return isWhole;
  }
}
