// That a host can find the models that agents name.

import { Char } from "../../../../base/chars";
import { PI_PROVIDERS } from "../../../../base/host-facts";
import { piNamed } from "../../../../base/release-names";
import { Releases } from "../../../../base/releases";
import { upperAscii } from "../../../../base/strings";
import { quote, words } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import { WARNING } from "../../../../diagnostics/level";
import { Repeats } from "../../../../diagnostics/repeats";
import { rule } from "../../../../diagnostics/rule";
import { providerOf } from "../../../../model/agents/model-name";
import { misspeltProvider } from "../../../../model/agents/providers";
import { Recipe } from "../../../../model/recipe";
import { MODEL_SPEC } from "../../../../shapes/formats";
import { replaceScalar } from "../../../../syntax/editing";
import { Node } from "../../../../syntax/node";

const PROVIDER_TYPO = rule(
  "agent.model.provider_misspelt",
  WARNING,
  "A model's provider looks like a typo for one that Pi knows.",
  "A launch fails for an unknown provider. Hosts may add their own, so only a likely typo is reported.",
);

const PROVIDER_UNSURE = rule(
  "agent.model.provider_release",
  WARNING,
  "A model's provider is known to only one of the releases of Pi that are in use.",
  "Pi adds and renames providers, and a launch fails for one that its release does not know.",
);

const INVISIBLE = rule(
  "agent.model.invisible_character",
  WARNING,
  "A model's name holds a character that cannot be seen.",
  "Hosts look a model up by its exact name, and a launch fails when there is none.",
);

/** A provider's old name, followed by its new one. */
const RENAMED = words("azure-openai-responses azure");
const MAX_NAME_LENGTH = 256;

/** The names of a recipe's models. A provider that many agents share is reported once. */
export class ModelNames {
  private readonly repeats: Repeats = new Repeats();

  constructor(
    private readonly recipe: Recipe,
    private readonly findings: Findings,
  ) {}

  check(model: Node | null): void {
    const provider = providerOf(model);
    if (!model || provider === "" || !MODEL_SPEC.test(model.text) || this.reportInvisible(model)) return;
    const meant = misspeltProvider(this.recipe, provider);
    if (meant === null) this.checkRelease(model, provider);
    // A name in curly quotes loses the opening one with the provider, so the closing one goes too.
    else
      this.findings
        .add(PROVIDER_TYPO, model, `Pi knows no provider ${quote(provider)}`)
        .suggest(model, meant + model.trimmed.slice(provider.length).replace("”", ""));
  }

  private reportInvisible(model: Node): bool {
    const name = model.trimmed;
    let first = 0;
    while (first < name.length && !isInvisible(name.charCodeAt(first))) first++;
    if (first === name.length || name.length > MAX_NAME_LENGTH) return false;
    let visible = "";
    for (let i = 0; i < name.length; i++) if (!isInvisible(name.charCodeAt(i))) visible += name.charAt(i);
    const point = upperAscii(name.charCodeAt(first).toString(16)).padStart(4, "0");
    this.findings
      .add(INVISIBLE, model, `the model's name holds the invisible character U+${point}`)
      .help("remove it, or type the name again")
      .fix("Remove it", false, replaceScalar(model, visible));
    return true;
  }

  private checkRelease(model: Node, provider: string): void {
    const releases = PI_PROVIDERS.releasesWith(provider);
    if (releases === Releases.None || releases === Releases.Both || this.recipe.extensions.providers.has(provider))
      return;
    if (this.repeats.absorb(provider, model)) return;
    const renamed = RENAMED.indexOf(provider);
    const advice =
      renamed < 0 ? `use it only on ${piNamed(releases)}` : `on that release, write ${quote(RENAMED[renamed ^ 1])}`;
    const message = `${piNamed(Releases.Both ^ releases)} has no provider ${quote(provider)}`;
    this.repeats.note(provider, this.findings.add(PROVIDER_UNSURE, model, message).help(advice));
  }
}

/** Controls, spaces beyond ASCII, and marks of direction and joining. */
function isInvisible(char: i32): bool {
  if (char < 0x2000) return char < Char.Space || (char >= 0x7f && char <= 0xa0) || char === 0xad;
  const isFormat = char <= 0x200f || (char >= 0x2028 && char <= 0x202f) || (char >= 0x205f && char <= 0x206f);
  return isFormat || char === 0x3000 || char === 0xfeff || (char & 0xfff0) === 0xfe00;
}
