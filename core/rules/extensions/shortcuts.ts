import { BOUND_SHORTCUTS, RESERVED_SHORTCUTS } from "../../base/host-facts";
import { lowerAscii } from "../../base/strings";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Registration } from "../../syntax/script/facts";

const TAKEN = rule(
  "extension.shortcut_taken",
  WARNING,
  "An extension registers a shortcut that is one of Pi's default keys.",
  "Pi skips the shortcut if the key is reserved. Otherwise the shortcut replaces Pi's own use of the key. Pi warns at every start, unless the user has rebound the key.",
);

export function checkShortcut(shortcut: Registration, findings: Findings): void {
  const key = lowerAscii(shortcut.name);
  const isReserved = RESERVED_SHORTCUTS.has(key);
  if (!isReserved && !BOUND_SHORTCUTS.has(key)) return;
  const outcome = isReserved
    ? "is reserved, so Pi skips this shortcut"
    : "is one of Pi's own keys, which this replaces";
  findings
    .add(TAKEN, shortcut.site, `${quote(shortcut.name)} ${outcome}`)
    .help('choose a free key, such as "ctrl+alt" with a letter');
}
