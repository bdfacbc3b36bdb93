// That extensions use only what the extension API has, and only when it works.

import { API_ACTIONS, API_MEMBERS, PI_EVENTS } from "../../base/host-facts";
import { piNamed } from "../../base/release-names";
import { Releases } from "../../base/releases";
import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR, WARNING } from "../../diagnostics/level";
import { Repeats } from "../../diagnostics/repeats";
import { rule } from "../../diagnostics/rule";
import { Recipe } from "../../model/recipe";
import { Mention } from "../../syntax/script/facts";
import { suggestName, suggestSpecifier } from "../near-miss";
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

const NO_EVENT = rule(
  "extension.event_unknown",
  WARNING,
  "An extension handles an event that Pi does not have.",
  "Pi accepts a handler for any name, but never calls this one.",
);

/** Events of early releases, which "session_start" has taken over. */
const SESSION_EVENTS = ["session_switch", "session_fork", "session_branch"];

function checkEvent(recipe: Recipe, event: Mention, repeats: Repeats, findings: Findings): void {
  const failing = failingReleases(recipe, PI_EVENTS.releasesWith(event.text));
  if (failing === Releases.None || repeats.absorb(event.text, event.span)) return;
  const message = `${piNamed(failing)} has no event ${quote(event.text)}, and never calls this handler`;
  const diagnostic = repeats.note(event.text, findings.add(NO_EVENT, event.span, message));
  if (failing !== Releases.Both) diagnostic.help("check that the extension works without it");
  else if (SESSION_EVENTS.includes(event.text))
    diagnostic.help('handle "session_start", whose "reason" tells why it came');
  else
    suggestSpecifier(
      diagnostic.help('remove it; for an event of your own, use "pi.events"'),
      nearest(event.text, PI_EVENTS.list()),
    );
}

export function checkApiUses(recipe: Recipe, findings: Findings): void {
  const flow = recipe.extensions.registry.flow;
  const repeats = new Repeats();
  const events = new Repeats();
  for (let i = 0; i < flow.receivers.length; i++) {
    const receiver = flow.receivers[i];
    const uses = receiver.user.uses;
    for (let j = 0; j < uses.length && !findings.isFull; j++) {
      if (uses[j].event) checkEvent(recipe, uses[j].event!, events, findings);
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
