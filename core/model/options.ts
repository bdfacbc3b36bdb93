import { Edition } from "../base/editions";
import { Profile } from "../base/profiles";
import { Policy } from "./policy/policy";

/** What the caller asks of a check. */
export class Options {
  /** `None` leaves the choice to the recipe. */
  edition: Edition = Edition.None;
  profile: Profile = Profile.Local;
  /** Whether `package.json#recipeCheck` counts. */
  recipeConfig: bool = true;
  recipeDir: string = ".";
  policy: Policy | null = null;
  /** The recipe's folder, as the paths of the policy name it. */
  recipePath: string = "";
  /** The files of a Pi project that git ignores by rules outside its folder. */
  gitIgnored: string[] = [];

  /** For work that has no recipe to go by. */
  get editionOrLatest(): Edition {
    return this.edition === Edition.None ? Edition.Latest : this.edition;
  }
}
