import { Profile } from "../base/profiles";

export const enum Severity {
  Off,
  Warning,
  Error,
}

/** A rule's severity under each profile. */
export class Level {
  constructor(
    readonly local: Severity,
    readonly ci: Severity,
    readonly publish: Severity,
  ) {}

  under(profile: Profile): Severity {
    return profile === Profile.Local ? this.local : profile === Profile.Ci ? this.ci : this.publish;
  }
}

export const ERROR = new Level(Severity.Error, Severity.Error, Severity.Error);
export const WARNING = new Level(Severity.Warning, Severity.Warning, Severity.Warning);
export const NEVER = new Level(Severity.Off, Severity.Off, Severity.Off);
/** For faults that stop an install, not a launch. */
export const ERROR_BEYOND_LOCAL = new Level(Severity.Warning, Severity.Error, Severity.Error);
export const ONLY_BEYOND_LOCAL = new Level(Severity.Off, Severity.Error, Severity.Error);
export const ERROR_AT_PUBLISH = new Level(Severity.Warning, Severity.Warning, Severity.Error);
export const ONLY_AT_PUBLISH = new Level(Severity.Off, Severity.Off, Severity.Error);
