import { Span } from "../snapshot/source";
import { Edit } from "../syntax/edit";
import { Diagnostic } from "./diagnostic";

/** The places beyond the first that one diagnostic shows. */
const MAX_PLACES = 5;

/** One diagnostic for each cause, however often it shows. */
export class Repeats {
  private readonly first: Map<string, Diagnostic> = new Map<string, Diagnostic>();

  /** Whether the cause was reported before. If so, that diagnostic gets this place too, and its fix this edit. */
  absorb(cause: string, span: Span, edit: Edit | null = null): bool {
    if (!this.first.has(cause)) return false;
    const diagnostic = this.first.get(cause);
    if (!diagnostic.others || diagnostic.others!.length < MAX_PLACES) diagnostic.related(span, "also here");
    if (edit && diagnostic.mainFix) diagnostic.mainFix!.edits.push(edit);
    return true;
  }

  note(cause: string, diagnostic: Diagnostic): Diagnostic {
    this.first.set(cause, diagnostic);
    return diagnostic;
  }
}
