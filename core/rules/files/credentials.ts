import { Findings } from "../../diagnostics/findings";
import { ERROR } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Exposure } from "../../model/files/exposure";
import { Package } from "../../model/package";

const LITERAL = rule(
  "package.credential_literal",
  ERROR,
  "A file that gets committed or published holds what looks like a real credential.",
  "The format keeps credentials with the host: whoever can read the recipe could use this one.",
);

const IN_BINDING = 'write a variable, as in "Bearer ${MY_TOKEN}", and revoke the credential if it was ever committed';
const ELSEWHERE = "remove it, let the host supply it, and revoke it if it was ever committed; in an example, write x's";
const IF_PUBLISHED =
  'keep the file out of "files", or list it in .npmignore, and revoke the credential if it was ever published';

export function checkCredentials(checked: Package, findings: Findings): void {
  const literals = checked.credentials.literals;
  for (let i = 0; i < literals.length && !findings.isFull; i++) {
    const literal = literals[i];
    const isCommitted = literal.exposure === Exposure.Committed;
    const file = isCommitted ? "gets committed" : "git ignores but npm publishes";
    findings
      .add(LITERAL, literal.span, `this looks like a real credential, in a file that ${file}`)
      .help(!isCommitted ? IF_PUBLISHED : literal.isInEndpoints ? IN_BINDING : ELSEWHERE);
  }
}
