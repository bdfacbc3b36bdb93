export const enum Profile {
  Local,
  Ci,
  Publish,
}

/** In the order of the enum. */
export const PROFILE_NAMES: string[] = ["local", "ci", "publish"];
