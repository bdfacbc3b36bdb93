// "Did you mean", where `Diagnostic.suggest` does not serve, since the name is not a whole scalar.

import { jsonString } from "../base/json-writer";
import { quote } from "../base/wording";
import { Diagnostic } from "../diagnostics/diagnostic";
import { Edit } from "../syntax/edit";

/** Advice with no fix. */
export function didYouMean(meant: string | null, otherwise: string): string {
  return meant === null ? otherwise : `did you mean ${quote(meant)}?`;
}

/** For a diagnostic that marks a bare name. */
export function suggestName(diagnostic: Diagnostic, meant: string | null): Diagnostic {
  return meant === null ? diagnostic : suggestText(diagnostic, meant, meant);
}

/** For one that marks a string in code. */
export function suggestSpecifier(diagnostic: Diagnostic, meant: string | null): Diagnostic {
  return meant === null ? diagnostic : suggestText(diagnostic, meant, jsonString(meant));
}

function suggestText(diagnostic: Diagnostic, meant: string, text: string): Diagnostic {
  return diagnostic
    .help(didYouMean(meant, ""))
    .fix(`Change to ${quote(meant)}`, false, new Edit(diagnostic.span, text));
}
