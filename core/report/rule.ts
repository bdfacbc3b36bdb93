import { Edition, Profile } from "../request/options";

export const enum Severity {
  Off,
  Warning,
  Error,
}

// A level is a rule's severity under the profiles local, ci and publish, in that order.
export const ERROR = "EEE";
export const WARNING = "WWW";
export const NEVER = "---";
/** For faults that stop an install, not a launch. */
export const ERROR_BEYOND_LOCAL = "WEE";
export const ONLY_BEYOND_LOCAL = "-EE";
export const ERROR_AT_PUBLISH = "WWE";
export const ONLY_AT_PUBLISH = "--E";

/** Every code that a Report can hold, in order of definition. */
export const CATALOGUE = new Map<string, Rule>();

export class Rule {
  earlyLevel: string;
  /** Later hosts refuse what this rule tolerates under 0.13, so it can turn into `edition.outdated`. */
  isDated: bool = false;
  /** When a diagnostic of this rule is a warning although its level says error. */
  softenedWhen: string = "";
  /** Made for a field of a shape table, which is then its description. */
  isFromTable: bool = false;

  constructor(
    readonly code: string,
    public latestLevel: string,
    /** What is wrong. */
    readonly summary: string,
    /** The sentence of the format, or the behaviour of the host, that the rule rests on. */
    readonly basis: string,
  ) {
    this.earlyLevel = latestLevel;
  }

  /** Another level for edition 0.13. */
  early(level: string): Rule {
    this.earlyLevel = level;
    return this;
  }

  dated(): Rule {
    this.isDated = true;
    return this;
  }

  softened(when: string): Rule {
    this.softenedWhen = when;
    return this;
  }

  severity(edition: Edition, profile: Profile): Severity {
    const letter = (edition === Edition.Early ? this.earlyLevel : this.latestLevel).charCodeAt(profile);
    return letter === 0x45 ? Severity.Error : letter === 0x57 ? Severity.Warning : Severity.Off;
  }
}

/** Defines a rule. Call it at the top level of the file that applies the rule. */
export function rule(code: string, level: string, summary: string, basis: string): Rule {
  assert(!CATALOGUE.has(code));
  const made = new Rule(code, level, summary, basis);
  CATALOGUE.set(code, made);
  return made;
}

/** A rule that a shape table defines, for checks that go further than the table can. */
export function tableRule(code: string): Rule {
  return CATALOGUE.get(code);
}
