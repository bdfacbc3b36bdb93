// That extensions use only what the extension API has, and only when it works.

import { API_ACTIONS, API_MEMBERS } from "../../base/host-facts";
import { piNamed } from "../../base/release-names";
import { Releases } from "../../base/releases";
import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR } from "../../diagnostics/level";
import { Repeats } from "../../diagnostics/repeats";
import { rule } from "../../diagnostics/rule";
import { Recipe } from "../../model/recipe";
import { suggestName } from "../near-miss";
import { failingReleases, isFatal } from "./verdicts";

const UNKNOWN = rule(
  "extension.api_unknown",
  ERROR,
  "Extension code uses a member that Pi's extension API does not have.",
  "The call throws, and an extension whose factory throws fails to load.",
).softened("the use is conditional, or one release of Pi has the member");

const TOO_EARLY = rule(
  "extension.action_at_load",
  ERROR,
  'An extension\'s factory calls an action method, such as "setActiveTools" or "sendMessage".',
  "There is no session while extensions load, and these methods throw until there is one.",
);

export function checkApiUses(recipe: Recipe, findings: Findings): void {
  const flow = recipe.extensions.registry.flow;
  const repeats = new Repeats();
  for (let i = 0; i < flow.receivers.length; i++) {
    const receiver = flow.receivers[i];
    const uses = receiver.user.uses;
    for (let j = 0; j < uses.length && !findings.isFull; j++) {
      const span = uses[j].member;
      const name = span.raw;
      const isSure = uses[j].isUnconditional && receiver.sureCallers.length > 0;
      if (isSure && uses[j].isCall && API_ACTIONS.has(name)) {
        findings
          .add(TOO_EARLY, span, `${quote(name)} throws while the extension loads`)
          .help('call it in a handler, as in pi.on("session_start", () => { … })');
        continue;
      }
      const failing = failingReleases(recipe, API_MEMBERS.releasesWith(name));
      if (failing === Releases.None || flow.probed.has(name) || (!isSure && repeats.absorb(name, span))) continue;
      const diagnostic = findings.add(UNKNOWN, span, `the extension API of ${piNamed(failing)} has no ${quote(name)}`);
      repeats.note(name, diagnostic.softenIf(!isSure || !isFatal(recipe, failing)));
      if (failing !== Releases.Both) diagnostic.help("test that it is there before you use it");
      else
        suggestName(diagnostic.help("remove it, or use one of the API's members"), nearest(name, API_MEMBERS.list()));
    }
  }
}
