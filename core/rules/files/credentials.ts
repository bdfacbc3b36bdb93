import { Findings } from "../../diagnostics/findings";
import { ERROR } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Site } from "../../model/files/credentials";
import { Package } from "../../model/package";

const LITERAL = rule(
  "package.credential_literal",
  ERROR,
  "A file that gets committed holds what looks like a real credential.",
  "The format keeps credentials with the host: whoever can read the recipe could use this one.",
).softened("it stands in Markdown or in code, where it may be an example");

const IN_BINDING = 'write a variable, as in "Bearer ${MY_TOKEN}", and revoke the credential if it was ever committed';
const ELSEWHERE = "remove it, let the host supply it, and revoke it if it was ever committed";

export function checkCredentials(checked: Package, findings: Findings): void {
  const literals = checked.credentials.literals;
  for (let i = 0; i < literals.length && !findings.isFull; i++) {
    const literal = literals[i];
    findings
      .add(LITERAL, literal.span, "this looks like a real credential, in a file that gets committed")
      .help(literal.site === Site.Endpoints ? IN_BINDING : ELSEWHERE)
      .softenIf(literal.site === Site.Text);
  }
}
