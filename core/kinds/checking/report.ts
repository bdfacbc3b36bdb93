import { findCredentials, maskCredentials } from "../../base/credential-search";
import { editionName } from "../../base/editions";
import { JsonWriter } from "../../base/json-writer";
import { PROFILE_NAMES } from "../../base/profiles";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { errorsAmong, Findings, headline } from "../../diagnostics/findings";
import { Severity } from "../../diagnostics/level";
import { writePlace } from "../../diagnostics/places";
import { SecretSpans } from "../../diagnostics/secret-spans";
import { secretsAround, withoutQuoted } from "../../diagnostics/shown-secrets";
import { Package } from "../../model/package";
import { Recipe } from "../../model/recipe";
import { Entry } from "../../snapshot/entry";
import { Source, Span } from "../../snapshot/source";
import { Fix } from "../../syntax/edit";
import { addCredentialsIn } from "../../syntax/secrets";

const MAX_QUOTED_SECRETS = 4;
const NOT_REWRITTEN = "no fix is offered until the file is saved as UTF-8, with no U+FFFD in it";

/** A package with what the rules made of it. */
export class Report {
  /** In order, and without repeats. */
  readonly diagnostics: Diagnostic[];
  /** The text that may be a credential. */
  private readonly secrets: Span[];
  private knownRedacted: SecretSpans | null = null;
  /** The texts as they were checked, which a rewrite may since have replaced. */
  private readonly sources: (Source | null)[];

  constructor(
    readonly checked: Package,
    findings: Findings,
  ) {
    const diagnostics = findings.finish();
    this.diagnostics = diagnostics;
    this.secrets = checked.credentials.secrets.concat(findings.secrets);
    this.sources = checked.files.map<Source | null>((file: Entry): Source | null => file.source);
    for (let i = 0; i < diagnostics.length; i++) this.withholdFix(diagnostics[i]);
  }

  /** What to hide wherever the files are shown with the diagnostics. A Report that is never shown need not search. */
  get redacted(): SecretSpans {
    if (!this.knownRedacted) this.knownRedacted = new SecretSpans(this.secrets.concat(secretsAround(this.diagnostics)));
    return this.knownRedacted!;
  }

  /** For an operation that only a kind made of recipes has. */
  get recipe(): Recipe {
    return this.checked.asRecipe()!;
  }

  get isValid(): bool {
    return errorsAmong(this.diagnostics).length === 0;
  }

  /** What to hide wherever values are shown. It does not depend on which lines have a diagnostic. */
  secretValues(): SecretSpans {
    return new SecretSpans(this.secrets);
  }

  /** No fix repeats a credential, or rewrites a file whose bytes its text has lost. */
  private withholdFix(diagnostic: Diagnostic): void {
    const fix = diagnostic.mainFix;
    if (!fix) return;
    const redacted = this.redacted;
    for (let i = 0; i < fix.edits.length && diagnostic.mainFix; i++) {
      const edit = fix.edits[i];
      if (edit.span.source.isDamaged) {
        diagnostic.help(joinAdvice(diagnostic.advice, NOT_REWRITTEN));
        diagnostic.mainFix = null;
      } else if (edit.text !== "" && (redacted.touch(edit.span) || findCredentials(edit.text, false).length > 0))
        diagnostic.mainFix = null;
    }
    if (!fix.isWritable) diagnostic.mainFix = null;
  }

  /** A patch shows lines that have no diagnostic, in files that may have none. */
  private allRedacted(): Span[] {
    const found: Span[] = [];
    for (let i = 0; i < this.sources.length; i++) {
      const source = this.sources[i];
      if (source && source.isRewritten) addCredentialsIn(found, source.span(0, source.length), false);
    }
    return found.length === 0 ? this.redacted.all : new SecretSpans(found.concat(this.redacted.all)).all;
  }

  write(json: JsonWriter): void {
    const checked = this.checked;
    json.object().key("valid").boolean(this.isValid);
    json.field("edition", editionName(checked.edition)).field("edition_reason", checked.editionChoice.reason);
    json.field("profile", PROFILE_NAMES[checked.options.profile]).field("recipe_dir", checked.options.recipeDir);
    const name = checked.packageName();
    if (name !== null) json.field("package_name", maskCredentials(name.slice(0, 256)));
    json.key("diagnostics").array();
    for (let i = 0; i < this.diagnostics.length; i++) writeDiagnostic(json, this.diagnostics[i], this.redacted);
    checked.writeCounts(json.endArray().key("resources").object());
    json.endObject();
    const redacted = this.allRedacted();
    if (redacted.length > 0) {
      json.key("redact").array();
      for (let i = 0; i < redacted.length; i++) writePlace(json.object(), redacted[i]).endObject();
      json.endArray();
    }
    json.endObject();
  }
}

function writeDiagnostic(json: JsonWriter, diagnostic: Diagnostic, redacted: SecretSpans): void {
  json.object().field("severity", diagnostic.severity === Severity.Error ? "error" : "warning");
  writePlace(json.field("code", diagnostic.rule.code), headline(diagnostic.span));
  const secrets = redacted.within(diagnostic.span, MAX_QUOTED_SECRETS);
  const help = joinAdvice(diagnostic.advice, diagnostic.editionNote);
  json.field("message", withoutQuoted(secrets, diagnostic.message));
  if (help !== null) json.field("help", withoutQuoted(secrets, help));
  const others = diagnostic.others;
  if (others) {
    json.key("related").array();
    for (let i = 0; i < others.length; i++) {
      writePlace(json.object(), headline(others[i].span)).field("message", others[i].message).endObject();
    }
    json.endArray();
  }
  if (diagnostic.mainFix) writeFix(json.key("fix"), diagnostic.mainFix!);
  const choices = diagnostic.choices;
  if (choices) {
    json.key("choices").array();
    for (let i = 0; i < choices.length; i++) writeFix(json, choices[i]);
    json.endArray();
  }
  json.endObject();
}

function writeFix(json: JsonWriter, fix: Fix): void {
  json.object().field("title", fix.title).key("safe").boolean(fix.safe).key("edits").array();
  for (let i = 0; i < fix.edits.length; i++) {
    writePlace(json.object(), fix.edits[i].span).field("text", fix.edits[i].text).endObject();
  }
  json.endArray().endObject();
}

function joinAdvice(advice: string | null, note: string | null): string | null {
  return advice === null ? note : note === null ? advice : `${advice}${advice.endsWith("?") ? "" : ";"} ${note}`;
}
