import { EDITION_NAMES, editionNamed } from "../base/editions";
import { PROFILE_NAMES } from "../base/profiles";
import { quote, quotedSeries } from "../base/wording";
import { Request } from "../features/operation";
import { PACKAGE_KINDS } from "../kinds/all";
import { PackageKind } from "../kinds/kind";
import { Options } from "../model/options";
import { policyFault } from "../model/policy/faults";
import { Makers } from "../model/policy/makers";
import { Policy } from "../model/policy/policy";
import { Snapshot } from "../snapshot/snapshot";
import { Source } from "../snapshot/source";
import { Document } from "../syntax/document";
import { parseJson } from "../syntax/json";
import { Kind, mappingValues, Node, trimmedTexts } from "../syntax/node";
import { parseYaml } from "../syntax/yaml/parser";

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
    const document = text.isUtf8 ? parseJson(text) : null;
    const given = document ? document.mapping : null;
    if (!given) this.refusal = "the options must be an object";
    const values = mappingValues(given);
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      const name = value.name;
      if (name === "edition") options.edition = editionNamed(EDITION_CHOICES[this.choose(value, EDITION_CHOICES)]);
      else if (name === "profile") options.profile = this.choose(value, PROFILE_NAMES);
      else if (name === "kind") this.kind = PACKAGE_KINDS[this.choose(value, KIND_NAMES)];
      else if (name === "policy") this.readPolicy(value, document!);
      else if (name === "recipePath") this.readRecipePath(value);
      else if (name === "gitIgnored") options.gitIgnored = trimmedTexts(value);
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

  /** As an object, or as the text of a file. JSON is YAML too, and a key that it repeats is then refused. */
  private readPolicy(value: Node, options: Document): void {
    if (!value.isString && !value.isMapping) {
      this.refusal = "the policy must be an object, or its text as YAML or JSON";
      return;
    }
    const document = value.isString ? parseYaml(Source.of("", value.text)) : options;
    const root = value.isString ? document.root : value;
    const makers = new Makers();
    const fault = policyFault(document, root, makers);
    if (!fault) {
      this.options.policy = new Policy(root, makers);
      return;
    }
    const start = fault.span.start;
    const place = value.isString
      ? ` at line ${document.source.lineOf(start)}, column ${document.source.columnOf(start)}`
      : "";
    this.refusal = `the policy is faulty${place}: ${fault.message}${fault.help === "" ? "" : `; ${fault.help}`}`;
  }

  private readRecipePath(value: Node): void {
    if (!value.isString) this.refusal = 'the option "recipePath" must be a string';
    const segments = value.text.split("/").filter((segment: string): bool => segment !== "" && segment !== ".");
    this.options.recipePath = segments.join("/");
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
