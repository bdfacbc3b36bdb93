import { Recipe } from "../model/recipe";
import { EDITIONS, PROFILES } from "../request/options";
import { Span } from "../snapshot/source";
import { Fix } from "../syntax/edit";
import { JsonWriter } from "../text/json-writer";
import { maskCredentials } from "../text/tokens";
import { Diagnostic } from "./diagnostic";
import { compareSpans, Findings, headline } from "./findings";
import { writePlace } from "./places";
import { Severity } from "./rule";

/** A recipe with what the rules made of it. */
export class Report {
  /** The findings' secrets, in order and with overlapping ones joined. */
  readonly secrets: Span[] = [];

  constructor(
    readonly recipe: Recipe,
    readonly findings: Findings,
  ) {
    findings.finish();
    for (let i = 0; i < findings.secrets.length; i++) this.addSecret(findings.secrets[i]);
    for (let i = 0; i < findings.diagnostics.length; i++) {
      const fix = findings.diagnostics[i].mend;
      if (fix && this.wouldQuoteSecret(fix)) findings.diagnostics[i].mend = null;
    }
  }

  private addSecret(span: Span): void {
    const last = this.secrets.length > 0 ? this.secrets[this.secrets.length - 1] : null;
    if (last && last.overlaps(span)) last.end = max(last.end, span.end);
    else this.secrets.push(span.source.span(span.start, span.end));
  }

  /** The index of the first secret that ends after a span's start. */
  firstSecretFrom(span: Span): i32 {
    let low = 0;
    let high = this.secrets.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      const secret = this.secrets[middle];
      if (secret.source === span.source ? secret.end <= span.start : compareSpans(secret, span) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  holdsSecret(span: Span): bool {
    const index = this.firstSecretFrom(span);
    return index < this.secrets.length && this.secrets[index].overlaps(span);
  }

  private wouldQuoteSecret(fix: Fix): bool {
    for (let i = 0; i < fix.edits.length; i++) {
      if (fix.edits[i].text !== "" && this.holdsSecret(fix.edits[i].span)) return true;
    }
    return false;
  }

  write(json: JsonWriter): void {
    const recipe = this.recipe;
    json.object().key("valid").boolean(this.findings.isValid);
    json.field("edition", EDITIONS[recipe.edition]).field("edition_reason", recipe.editionChoice.reason);
    json.field("profile", PROFILES[recipe.options.profile]).field("recipe_dir", recipe.options.recipeDir);
    const name = recipe.manifest.name;
    if (name !== null) json.field("package_name", maskCredentials(name.slice(0, 256)));
    json.key("diagnostics").array();
    for (let i = 0; i < this.findings.diagnostics.length; i++) writeDiagnostic(json, this.findings.diagnostics[i]);
    writeResourceCounts(json.endArray().key("resources"), recipe);
    if (this.secrets.length > 0) {
      json.key("redact").array();
      for (let i = 0; i < this.secrets.length; i++) writePlace(json.object(), this.secrets[i]).endObject();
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

function writeResourceCounts(json: JsonWriter, recipe: Recipe): void {
  const resources = recipe.resources;
  const hasPi = recipe.manifest.pi !== null || (recipe.isPiPackage && recipe.manifest.root !== null);
  json.object();
  if (hasPi || recipe.manifest.root) json.key("agents").integer(resources.agents.files.length);
  if (hasPi) json.key("extensions").integer(resources.extensions.files.length);
  if (recipe.judges.length > 0) json.key("judges").integer(recipe.judges.length);
  if (hasPi) json.key("prompts").integer(resources.prompts.matches.length);
  if (hasPi) json.key("skills").integer(resources.skills.matches.length);
  json.endObject();
}
