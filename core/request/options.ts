import { Kind, Node } from "../syntax/node";
import { quote, quotedSeries } from "../text/wording";

/** Bits, so that a table can name both. */
export const enum Edition {
  None = 0,
  /** Release 0.13. */
  Early = 1,
  Latest = 2,
  Both = 3,
}

export const enum Profile {
  Local,
  Ci,
  Publish,
}

export const enum PackageKind {
  Recipe,
  PiPackage,
}

/** Each list is in the order of its enum. */
export const EDITIONS: string[] = ["auto", "0.13", "latest"];
export const PROFILES: string[] = ["local", "ci", "publish"];
const KINDS: string[] = ["recipe", "pi-package"];

export class Options {
  /** `None` leaves the choice to the recipe. */
  edition: Edition = Edition.None;
  profile: Profile = Profile.Local;
  kind: PackageKind = PackageKind.Recipe;
  /** Whether `package.json#recipeCheck` counts. */
  recipeConfig: bool = true;
  recipeDir: string = ".";
  /** Why the caller's options cannot be used. */
  refusal: string | null = null;

  read(given: Node): void {
    if (!given.isMapping) this.refusal = "the options must be an object";
    for (let i = 0; i < given.items.length; i++) {
      const value = given.items[i];
      const name = value.name;
      if (name === "edition") this.edition = this.choose(value, EDITIONS);
      else if (name === "profile") this.profile = this.choose(value, PROFILES);
      else if (name === "kind") this.kind = this.choose(value, KINDS);
      else if (name !== "recipeConfig") this.refusal = `there is no option ${quote(name)}`;
      else if (value.kind === Kind.Boolean) this.recipeConfig = value.isTrue;
      else this.refusal = 'the option "recipeConfig" must be true or false';
    }
  }

  private choose(value: Node, choices: string[]): i32 {
    const index = value.isString ? choices.indexOf(value.text) : -1;
    if (index < 0) {
      const given = value.isString ? `, not ${quote(value.text)}` : "";
      this.refusal = `the ${value.name} must be the string ${quotedSeries(choices, "or")}${given}`;
    }
    return max(index, 0);
  }

  /** The same options for another edition. */
  inEdition(edition: Edition): Options {
    const copy = new Options();
    copy.edition = edition;
    copy.profile = this.profile;
    copy.kind = this.kind;
    copy.recipeConfig = this.recipeConfig;
    copy.recipeDir = this.recipeDir;
    return copy;
  }
}
