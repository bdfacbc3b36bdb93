import { EDITIONS, Edition } from "../base/editions";
import { Profile } from "../base/profiles";
import { ERROR, Level, NEVER, Severity } from "./level";

/** Every code that a Report can hold, in order of definition. */
export const CATALOGUE = new Map<string, Rule>();

export class Rule {
  /** In the order of `EDITIONS`. */
  private readonly levels: StaticArray<Level> = new StaticArray<Level>(EDITIONS.length);
  /** Hosts after 0.13 refuse what this rule tolerates under 0.13, so it can turn into `edition.outdated`. */
  isDated: bool = false;
  /** When a diagnostic of this rule is a warning although its level says error. */
  softenedWhen: string = "";
  /** Made for a field of a shape table, which is then its description. */
  isFromTable: bool = false;

  constructor(
    readonly code: string,
    level: Level,
    /** What is wrong. */
    readonly summary: string,
    /** The sentence of the format, or the behaviour of the host, that the rule rests on. */
    readonly basis: string,
  ) {
    this.within(Edition.All, level);
  }

  /** Another level for some editions. */
  within(editions: Edition, level: Level): Rule {
    for (let i = 0; i < EDITIONS.length; i++) if (editions & EDITIONS[i]) this.levels[i] = level;
    return this;
  }

  /** Other editions never have this fault. */
  only(editions: Edition): Rule {
    return this.within(Edition.All & ~editions, NEVER);
  }

  early(level: Level): Rule {
    return this.within(Edition.Early, level);
  }

  dated(): Rule {
    this.isDated = true;
    return this;
  }

  softened(when: string): Rule {
    this.softenedWhen = when;
    return this;
  }

  level(edition: Edition): Level {
    return this.levels[ctz<i32>(edition)];
  }

  severity(edition: Edition, profile: Profile): Severity {
    return this.level(edition).under(profile);
  }

  /** Whether any edition or profile makes a warning of it. */
  get mayWarn(): bool {
    return this.softenedWhen !== "" || this.levels.some((level: Level): bool => level.local === Severity.Warning);
  }
}

/** Defines a rule. Call it at the top level of the file that applies the rule. */
export function rule(code: string, level: Level, summary: string, basis: string): Rule {
  assert(!CATALOGUE.has(code));
  const made = new Rule(code, level, summary, basis);
  CATALOGUE.set(code, made);
  return made;
}

/** Defines the rule for input that is past one of the limits. */
export function limit(name: string, summary: string): Rule {
  return rule(`limit.${name}`, ERROR, summary, "A recipe that was not checked in full is never called valid.");
}

/** A rule that a shape table defines, for checks that go further than the table can. */
export function tableRule(code: string): Rule {
  return CATALOGUE.get(code);
}
