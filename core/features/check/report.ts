import { maskCredentials } from "../../base/credential-looks";
import { editionName } from "../../base/editions";
import { JsonWriter } from "../../base/json-writer";
import { PROFILE_NAMES } from "../../base/profiles";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { errorsAmong, Findings, headline } from "../../diagnostics/findings";
import { Severity } from "../../diagnostics/level";
import { writePlace } from "../../diagnostics/places";
import { SecretSpans } from "../../diagnostics/secret-spans";
import { Package } from "../../model/package";
import { Recipe } from "../../model/recipe";
import { Span } from "../../snapshot/source";
import { Fix } from "../../syntax/edit";
import { addRandomWords } from "../../syntax/secrets";

/** A package with what the rules made of it. */
export class Report {
  /** In order, and without repeats. */
  readonly diagnostics: Diagnostic[];
  /** The text that may be a credential. */
  private readonly secrets: Span[];
  /** What to hide wherever the files are shown with the diagnostics. */
  private readonly redacted: SecretSpans;

  constructor(
    readonly checked: Package,
    findings: Findings,
  ) {
    const diagnostics = findings.finish();
    const secrets = checked.credentials.secrets.concat(findings.secrets);
    this.diagnostics = diagnostics;
    this.secrets = secrets;
    this.redacted = new SecretSpans(secrets.concat(secretsInShownLines(diagnostics)));
    for (let i = 0; i < diagnostics.length; i++) {
      const fix = diagnostics[i].mend;
      if (fix && this.wouldQuoteSecret(fix)) diagnostics[i].mend = null;
    }
  }

  /** For an operation that only a kind made of recipes has. */
  get recipe(): Recipe {
    return this.checked as Recipe;
  }

  get isValid(): bool {
    return errorsAmong(this.diagnostics).length === 0;
  }

  /** What to hide wherever values are shown. It does not depend on which lines have a diagnostic. */
  secretValues(): SecretSpans {
    return new SecretSpans(this.secrets);
  }

  private wouldQuoteSecret(fix: Fix): bool {
    for (let i = 0; i < fix.edits.length; i++) {
      if (fix.edits[i].text !== "" && this.redacted.touch(fix.edits[i].span)) return true;
    }
    return false;
  }

  write(json: JsonWriter): void {
    const checked = this.checked;
    json.object().key("valid").boolean(this.isValid);
    json.field("edition", editionName(checked.edition)).field("edition_reason", checked.editionChoice.reason);
    json.field("profile", PROFILE_NAMES[checked.options.profile]).field("recipe_dir", checked.options.recipeDir);
    const name = checked.packageName();
    if (name !== null) json.field("package_name", maskCredentials(name.slice(0, 256)));
    json.key("diagnostics").array();
    for (let i = 0; i < this.diagnostics.length; i++) writeDiagnostic(json, this.diagnostics[i]);
    checked.writeCounts(json.endArray().key("resources").object());
    json.endObject();
    const redacted = this.redacted.all;
    if (redacted.length > 0) {
      json.key("redact").array();
      for (let i = 0; i < redacted.length; i++) writePlace(json.object(), redacted[i]).endObject();
      json.endArray();
    }
    json.endObject();
  }
}

function writeDiagnostic(json: JsonWriter, diagnostic: Diagnostic): void {
  json.object().field("severity", diagnostic.severity === Severity.Error ? "error" : "warning");
  writePlace(json.field("code", diagnostic.rule.code), headline(diagnostic.span));
  const advice = diagnostic.advice;
  const note = diagnostic.editionNote;
  json.field("message", diagnostic.message);
  json.field(
    "help",
    advice === null ? note : note === null ? advice : `${advice}${advice.endsWith("?") ? "" : ";"} ${note}`,
  );
  const others = diagnostic.others;
  if (others) {
    json.key("related").array();
    for (let i = 0; i < others.length; i++) {
      writePlace(json.object(), headline(others[i].span)).field("message", others[i].message).endObject();
    }
    json.endArray();
  }
  const fix = diagnostic.mend;
  if (fix) {
    json.key("fix").object().field("title", fix.title).key("safe").boolean(fix.safe).key("edits").array();
    for (let i = 0; i < fix.edits.length; i++) {
      writePlace(json.object(), fix.edits[i].span).field("text", fix.edits[i].text).endObject();
    }
    json.endArray().endObject();
  }
  json.endObject();
}

/** A line that a diagnostic shows may be a mistyped setting of any kind, so its random-looking words are hidden too. */
function secretsInShownLines(diagnostics: Diagnostic[]): Span[] {
  const secrets: Span[] = [];
  if (diagnostics.length === 0) return secrets;
  const seen = new Set<usize>();
  for (let i = 0; i < diagnostics.length; i++) {
    const others = diagnostics[i].others;
    addLineOf(diagnostics[i].span, seen, secrets);
    for (let j = 0; others && j < others.length; j++) addLineOf(others[j].span, seen, secrets);
  }
  return secrets;
}

function addLineOf(span: Span, seen: Set<usize>, secrets: Span[]): void {
  if (!span.hasPosition) return;
  const source = span.source;
  const start = source.lineStart(span.start);
  if (seen.has(source.addressOf(start))) return;
  seen.add(source.addressOf(start));
  addRandomWords(secrets, source.span(start, source.lineEnd(start)));
}
