import { Edition } from "../base/editions";
import { Hosts } from "../base/hosts";
import { isSameText } from "../base/strings";
import { words } from "../base/wording";
import { Rule } from "../diagnostics/rule";
import { Format } from "./formats";

export const enum Type {
  Any,
  /** May be blank. */
  String,
  /** A string with more than white space in it. */
  Text,
  Boolean,
  Integer,
  Number,
  Choice,
  List,
  Mapping,
  /** One of several shapes, told apart by the kind of value and then by a tag key. */
  Variants,
  /** A key that is known, and refused whatever its value. */
  Refused,
}

/** What a value stands for, where rules or editors need to know. */
export const enum Role {
  None,
  Prose,
  /** May hold a credential. */
  Secret,
  AgentReference,
  SkillReference,
  ToolReference,
  /** On the shape of a mapping's free keys: each key is a server's id. */
  ServerReference,
  ServerToolReference,
}

/** How an agent's value joins the one that it inherits. */
export const enum Merge {
  /** It takes the place of the base's. */
  Replace,
  /** It is the agent's own, and is not inherited. */
  Own,
  /** Each key merges by the rule of its own field. */
  ByKey,
  /** The texts follow each other, with a blank line between them. */
  Append,
  /** The base's value stands. */
  First,
}

/**
 * Which changes of a value let an agent do more, or leave less watch over it. It is said of each field by itself, and
 * not of those below it, so a new field widens until its entry says otherwise.
 */
export const enum Widens {
  Always,
  Never,
  /** A list that grants nothing when it is left out. Entries with a `uniqueKey` go by their own fields too. */
  WhenGaining,
  /** A list of guards. */
  WhenLosing,
  /** A list or mapping that allows everything when it is left out. */
  WhenGainingOrLeftOut,
  /** A number that is at its highest when it is left out. */
  WhenLowered,
  /** A request option. `isTuning` knows those that grant nothing, for a policy too. */
  UnlessTuning,
  /** It counts only by the tools, files and names that it resolves to, which are compared in its place. */
  AsResolved,
}

/** Who checks a value against its field. */
export const enum Checker {
  Walker,
  /** A rule of its own, since hosts put up with more than the type says. */
  Rule,
  /** No host reads it: the field is there for editors and the reference. */
  Nobody,
}

/** The largest integer that JavaScript holds exactly. */
export const MAX_SAFE: f64 = 9007199254740991;

// Most shapes have no lists of their own. Sharing these keeps the start quick; nothing is ever added to them.
const NO_WORDS: string[] = [];
const NO_FIELDS: Shape[] = [];

/**
 * What a value may be. Tables are built from these at start-up; checking, suggestions, inheritance, editor answers,
 * JSON Schema and the reference all read the same tables. Codes are derived from the keys (see codes.ts) unless set here.
 */
export class Shape {
  key: string = "";
  description: string = "";
  editions: Edition = Edition.All;
  /** Accepted by every edition, but typical of 0.13. */
  isDated: bool = false;
  role: Role = Role.None;
  checker: Checker = Checker.Walker;
  widening: Widens = Widens.Always;
  /** Other names that authors try for this key. */
  misnomers: string[] = NO_WORDS;
  /** In a mapping: keys that authors try here, and the help that they get. */
  hintedKeys: string[] = NO_WORDS;
  hint: string = "";

  requiredIn: Edition = Edition.None;
  /** A sibling key that may stand in for this one. */
  alternative: string = "";
  /** A sibling key that cannot be used together with this one. */
  rival: string = "";
  /** Null counts as leaving the key out. */
  isNullable: bool = false;
  /** What a host assumes when the key is left out, as JSON. */
  fallback: string = "";

  /** For a number its value, for a string its length in code points, for a collection its size. */
  min: f64 = -Infinity;
  max: f64 = Infinity;
  isMinExclusive: bool = false;
  /** `5.0` is not an integer here. */
  isStrict: bool = false;
  choices: string[] = NO_WORDS;
  /** Choices that only some editions have. */
  laterChoices: string[] = NO_WORDS;
  laterChoicesIn: Edition = Edition.None;
  format: Format | null = null;
  formatIn: Edition = Edition.All;

  /** A list's items, or the values under a mapping's free keys. Without it a mapping is closed. */
  item: Shape | null = null;
  keyFormat: Format | null = null;
  uniqueIn: Edition = Edition.None;
  /** In a list of mappings, the key whose values must differ. */
  uniqueKey: string = "";
  /** A mapping's fields, or the alternatives of `Variants`. Add to them with `having`. */
  fields: Shape[] = NO_FIELDS;
  /** The mapping requires so many keys that all the missing ones share a diagnostic. */
  joinsMissing: bool = false;
  /** The field that a scalar in place of this mapping was probably meant for. */
  shorthand: string = "";
  /** As a variant: chosen when the mapping's field of this key has one of that field's choices. */
  tag: string = "";

  merge: Merge = Merge.Replace;
  /** To other hosts, an agent's value takes the place of its base's. */
  mergesFor: Hosts = Edition.All;
  /** A mapping with this key, or with this value under it, inherits nothing. */
  restartKey: string = "";
  restartValue: string = "";
  restartsFor: Hosts = Edition.None;
  /**
   * Where it goes in the resolved mapping, if not under its key in camelCase: another key, `group.key`, or `group.*`
   * for its own key in that group. Empty for a mapping whose keys go there themselves.
   */
  resolvedPath: string | null = null;
  /** The keys of this mapping reach a provider as they are written. */
  keepsKeys: bool = false;

  codeStem: string = "";
  subtreeCode: string = "";
  invalidCode: string = "";
  missingCode: string = "";
  unknownCode: string = "";
  repeatCode: string = "";
  formatCode: string = "";
  rivalCode: string = "";
  /** In an open mapping: for a free key that is nearly one of the fields. */
  typoRule: Rule | null = null;

  constructor(readonly type: Type) {}

  /** The field with this key in one of the given editions. */
  field(key: string, editions: Edition): Shape | null {
    const fields = this.fields;
    for (let i = 0; i < fields.length; i++) {
      const field = unchecked(fields[i]);
      if (field.key.length === key.length && isSameText(field.key, key) && field.editions & editions) return field;
    }
    return null;
  }

  /** Adds fields, or alternatives. */
  having(more: Shape[]): Shape {
    this.fields = this.fields.length === 0 ? more : this.fields.concat(more);
    return this;
  }

  choicesIn(edition: Edition): string[] {
    return edition & this.laterChoicesIn ? this.choices.concat(this.laterChoices) : this.choices;
  }

  only(editions: Edition): Shape {
    this.editions = editions;
    return this;
  }

  dated(): Shape {
    this.isDated = true;
    return this;
  }

  means(role: Role): Shape {
    this.role = role;
    return this;
  }

  widens(when: Widens): Shape {
    this.widening = when;
    return this;
  }

  /** No value of it chooses a model, a tool or an address, or weakens a guard. */
  harmless(): Shape {
    return this.widens(Widens.Never);
  }

  checkedBy(checker: Checker): Shape {
    this.checker = checker;
    return this;
  }

  namesMissingAtOnce(): Shape {
    this.joinsMissing = true;
    return this;
  }

  mistakenAs(keys: string): Shape {
    this.misnomers = words(keys);
    return this;
  }

  hints(keys: string, help: string): Shape {
    this.hintedKeys = words(keys);
    this.hint = help;
    return this;
  }

  required(code: string = "", editions: Edition = Edition.All): Shape {
    this.requiredIn = editions;
    this.missingCode = code;
    return this;
  }

  unless(key: string): Shape {
    this.alternative = key;
    return this;
  }

  excludes(key: string, code: string): Shape {
    this.rival = key;
    this.rivalCode = code;
    return this;
  }

  nullable(): Shape {
    this.isNullable = true;
    return this;
  }

  defaultsTo(json: string): Shape {
    this.fallback = json;
    return this;
  }

  within(min: f64, max: f64 = Infinity): Shape {
    this.min = min;
    this.max = max;
    return this;
  }

  above(min: f64, max: f64): Shape {
    this.isMinExclusive = true;
    return this.within(min, max);
  }

  strict(): Shape {
    this.isStrict = true;
    return this;
  }

  orIn(editions: Edition, choices: string): Shape {
    this.laterChoicesIn = editions;
    this.laterChoices = words(choices);
    return this;
  }

  like(format: Format, code: string = "", editions: Edition = Edition.All): Shape {
    this.format = format;
    this.formatCode = code;
    this.formatIn = editions;
    return this;
  }

  /** Opens a mapping to other keys than its fields. */
  others(values: Shape): Shape {
    this.item = values;
    return this;
  }

  keysLike(format: Format, code: string = ""): Shape {
    this.keyFormat = format;
    this.formatCode = code;
    return this;
  }

  typosAre(rule: Rule): Shape {
    this.typoRule = rule;
    return this;
  }

  unique(code: string = "", editions: Edition = Edition.All): Shape {
    this.uniqueIn = editions;
    this.repeatCode = code;
    return this;
  }

  uniqueBy(key: string): Shape {
    this.uniqueKey = key;
    return this.unique();
  }

  shorthandFor(key: string): Shape {
    this.shorthand = key;
    return this;
  }

  taggedBy(key: string): Shape {
    this.tag = key;
    return this;
  }

  merges(merge: Merge, hosts: Hosts = Edition.All): Shape {
    this.merge = merge;
    this.mergesFor = hosts;
    return this;
  }

  /** This mapping merges by key, and so does each one below it. */
  mergesDeeply(): Shape {
    for (let i = 0; i < this.fields.length; i++) this.fields[i].mergesDeeply();
    if (this.item) this.item!.mergesDeeply();
    return this.type === Type.Mapping ? this.merges(Merge.ByKey) : this;
  }

  restartedBy(hosts: Hosts, key: string, value: string = ""): Shape {
    this.restartsFor = hosts;
    this.restartKey = key;
    this.restartValue = value;
    return this;
  }

  resolvesTo(path: string): Shape {
    this.resolvedPath = path;
    return this;
  }

  withKeysAsWritten(): Shape {
    this.keepsKeys = true;
    return this;
  }

  /** The stem from which the codes of this shape and those below are derived. */
  stem(stem: string): Shape {
    this.codeStem = stem;
    return this;
  }

  /** One code for every fault here and below. */
  code(code: string): Shape {
    this.subtreeCode = code;
    return this;
  }

  /** The code for a wrong value, here only. */
  invalid(code: string): Shape {
    this.invalidCode = code;
    return this;
  }

  unknownKeys(code: string): Shape {
    this.unknownCode = code;
    return this;
  }
}
