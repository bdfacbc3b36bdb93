import { EDITION_NAMES, editionNamed } from "../base/editions";
import { PROFILE_NAMES } from "../base/profiles";
import { quote, quotedSeries } from "../base/wording";
import { PACKAGE_KINDS } from "../features/kinds/index";
import { PackageKind } from "../features/kinds/kind";
import { Request } from "../features/operation";
import { Options } from "../model/options";
import { Snapshot } from "../snapshot/snapshot";
import { Source } from "../snapshot/source";
import { parseJson } from "../syntax/json";
import { Kind, mappingValues, Node } from "../syntax/node";

const EDITION_CHOICES = ["auto"].concat(EDITION_NAMES);
const KIND_NAMES = PACKAGE_KINDS.map<string>((kind: PackageKind): string => kind.name);

/** Reads the caller's options. */
export class OptionReader {
  readonly options: Options = new Options();
  kind: PackageKind = PACKAGE_KINDS[0];
  /** Why they cannot be used. */
  refusal: string | null = null;

  constructor(text: Source, recipeDir: string) {
    const options = this.options;
    options.recipeDir = recipeDir;
    const given = text.isUtf8 ? parseJson(text).mapping : null;
    if (!given) this.refusal = "the options must be an object";
    const values = mappingValues(given);
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      const name = value.name;
      if (name === "edition") options.edition = editionNamed(EDITION_CHOICES[this.choose(value, EDITION_CHOICES)]);
      else if (name === "profile") options.profile = this.choose(value, PROFILE_NAMES);
      else if (name === "kind") this.kind = PACKAGE_KINDS[this.choose(value, KIND_NAMES)];
      else if (name !== "recipeConfig") this.refusal = `there is no option ${quote(name)}`;
      else if (value.kind === Kind.Boolean) options.recipeConfig = value.isTrue;
      else this.refusal = 'the option "recipeConfig" must be true or false';
    }
  }

  request(input: Node, snapshot: Snapshot): Request {
    const request = new Request(input, this.kind, this.options, snapshot);
    request.refusal = this.refusal;
    return request;
  }

  private choose(value: Node, choices: string[]): i32 {
    const index = value.isString ? choices.indexOf(value.text) : -1;
    if (index < 0) {
      const given = value.isString ? `, not ${quote(value.text)}` : "";
      this.refusal = `the ${value.name} must be the string ${quotedSeries(choices, "or")}${given}`;
    }
    return max(index, 0);
  }
}
