import { quote } from "../base/wording";
import { Span } from "../snapshot/source";
import { Edit, Fix } from "../syntax/edit";
import { replaceScalar } from "../syntax/editing";
import { listHas, Node } from "../syntax/node";
import { Severity } from "./level";
import { Rule } from "./rule";

export class Related {
  constructor(
    readonly span: Span,
    readonly message: string,
  ) {}
}

export class Diagnostic {
  advice: string | null = null;
  /** A remark on the edition, which follows the advice. */
  editionNote: string | null = null;
  others: Related[] | null = null;
  mainFix: Fix | null = null;
  /** Fixes that differ in meaning. Only a person picks one. */
  choices: Fix[] | null = null;

  constructor(
    readonly rule: Rule,
    public severity: Severity,
    readonly span: Span,
    readonly message: string,
  ) {}

  help(advice: string | null): Diagnostic {
    this.advice = advice;
    return this;
  }

  related(span: Span, message: string): Diagnostic {
    const known = this.others;
    const others: Related[] = known ? known : [];
    others.push(new Related(span, message));
    this.others = others;
    return this;
  }

  /** A fix of one edit; none if there is no edit. */
  fix(title: string, safe: bool, edit: Edit | null): Diagnostic {
    if (edit) this.mainFix = new Fix(title, safe, [edit]);
    return this;
  }

  choice(title: string, edit: Edit | null): Diagnostic {
    if (!this.choices) this.choices = [];
    if (edit) this.choices!.push(new Fix(title, false, [edit]));
    return this;
  }

  /** "Did you mean", with the fix that goes with it, if there is a name to suggest. */
  suggest(written: Node, meant: string | null): Diagnostic {
    if (meant === null) return this;
    const quoted = quote(meant);
    const edit = !isTaken(meant, written) ? replaceScalar(written, meant) : null;
    return this.help(`did you mean ${quoted}?`).fix(`Change to ${quoted}`, false, edit);
  }

  /** Makes an error a warning. Its rule should say when, with `softened`. */
  softenIf(condition: bool): Diagnostic {
    if (condition && this.severity === Severity.Error) this.severity = Severity.Warning;
    return this;
  }
}

/** Whether an item or key would be a repeat under another name. A long collection is not searched for each item. */
function isTaken(name: string, written: Node): bool {
  const parent = written.parent;
  if (!parent || written.key) return false;
  return parent.items.length > 200 || parent.has(name) || listHas(parent, name);
}
