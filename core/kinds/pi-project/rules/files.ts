// What Pi's configuration files have in common.

import { isAlphanumeric } from "../../../base/chars";
import { FORMER_KEY_ACTIONS, FORMER_SETTINGS, MCP_OUTLINE, SETTINGS_OUTLINE } from "../../../base/config-facts";
import { isUpperCaseName, Secrecy, secrecyOf } from "../../../base/credential-looks";
import { Edition } from "../../../base/editions";
import { snakeCase, wordsIn } from "../../../base/name-words";
import { setOf } from "../../../base/strings";
import { quote, words } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { WARNING } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { DataFile } from "../../../model/files/data-file";
import { checkSyntax } from "../../../rules/files/readability";
import { describeValue } from "../../../shapes/describe";
import { fitsKind, homeOf, intendedKey, variantFor } from "../../../shapes/match";
import { Checker, Shape, Type } from "../../../shapes/shape";
import { Node } from "../../../syntax/node";
import { Project } from "../model/project";
import { MALFORMED } from "../tables";

export const IGNORED = rule(
  "pi_project.key_ignored",
  WARNING,
  "A key in one of Pi's configuration files has no effect there, and no extension seems to read it.",
  "Pi silently ignores keys that it does not know, and some settings outside an agent directory.",
);

export const UNEXPANDED = rule(
  "pi_project.variable_unexpanded",
  WARNING,
  'A variable is named without its "$", or in a URL.',
  "Pi sends such text unchanged. It expands $NAME and ${NAME} only in keys, headers and a server's environment.",
);

/** A name with one of these in it stands for no variable. */
const DUMMY_WORDS = words("DUMMY FAKE YOUR PLACEHOLDER NO NOT UNUSED");
/** A server's setting that ends in one of these, such as TOKEN_ENV, asks for the name of a variable. */
const NAMING_WORDS = words("ENV VAR NAME");
const REMARK_KEYS = words("comment comments description note notes");
/** Invented keys have these too, beside the words of Pi's own keys. */
const INVENTED_WORDS = " allow allowed deny disable disabled exclude include instructions permissions system";
/** How many bytes of code are searched for keys, in all. */
const MAX_SEARCHED = 50_000_000;

/** The root of a file that holds an object. If it has text and none, reports why. */
export function objectIn(file: DataFile | null, findings: Findings): Node | null {
  const document = file ? file.document : null;
  if (!document || checkSyntax(findings, document, MALFORMED)) return null;
  if (document.root.isMapping) return document.root;
  const found = describeValue(document.root, file!.kind.table!, true);
  findings.add(MALFORMED, document.root, `the file must hold an object, not ${found}`).help("write { … }");
  return null;
}

export function checkNamesNoVariable(value: Node | null, findings: Findings): void {
  if (!value || !value.isText || NAMING_WORDS.includes(value.name.split("_").pop())) return;
  const parts = value.text.split(" ");
  const name = parts[parts.length - 1];
  if (parts.length > 2 || value.text.startsWith("!") || !name.includes("_") || !isUpperCaseName(name)) return;
  if (secrecyOf(name) === Secrecy.None || name.split("_").some((word: string): bool => DUMMY_WORDS.includes(word)))
    return;
  findings
    .add(UNEXPANDED, value, "Pi sends this name itself, not the value of the variable")
    .help('put "$" before the name');
}

/** Which unknown keys of a file are reported. */
export const enum ReportedKeys {
  /** Only a typo for one of Pi's keys, since a package may read the others. */
  Typos,
  /** Also any other key, unless it looks like an extension's. */
  Invented,
  All,
}

export class KeyCheck {
  private searched: i32 = 0;
  private piWords: Set<string> | null = null;

  constructor(
    private readonly project: Project,
    private readonly findings: Findings,
  ) {}

  run(node: Node, shape: Shape, reported: ReportedKeys, ignored: Node | null = null): void {
    const form = shape.type === Type.Variants ? variantFor(node, shape, Edition.All) : shape;
    if (!form || !form.item || !fitsKind(node, form)) return;
    for (let i = 0; i < node.items.length && !this.findings.isFull; i++) {
      const value = node.items[i];
      if (value === ignored) continue;
      const field = node.isMapping ? form.field(value.name, Edition.All) : null;
      if (field) this.run(value, field, reported);
      else if (form.fields.length > 0) this.checkUnknown(value, form, reported);
      else if (form.item!.checker === Checker.Walker) this.run(value, form.item!, reported);
    }
  }

  /** Whether the code of the project's own extensions has a word. Past the limit, it is taken to. */
  isInCode(word: string): bool {
    const modules = this.project.extensions.modules.all;
    for (let i = 0; i < modules.length; i++) {
      const source = modules[i].source;
      if (!source) continue;
      if (this.searched > MAX_SEARCHED || source.search(0, word) < source.length) return true;
      this.searched += source.length;
    }
    return false;
  }

  /**
   * The user may have installed an extension that keeps its settings here: as an object, or at the top under a name of
   * its own, such as "powerline". An invented key is made of Pi's own words, as "excludeTools" is.
   */
  private mayBeOfExtension(value: Node): bool {
    if (value.isMapping || value.parent!.parent) return value.isMapping;
    if (!this.piWords) this.piWords = setOf(wordsIn(snakeCase(SETTINGS_OUTLINE + MCP_OUTLINE + INVENTED_WORDS)));
    const parts = wordsIn(snakeCase(value.name));
    for (let i = 0; i < parts.length; i++) if (!this.piWords!.has(parts[i])) return true;
    return false;
  }

  private checkUnknown(value: Node, mapping: Shape, reported: ReportedKeys): void {
    const key = value.name;
    if (!isAlphanumeric(key.charCodeAt(0)) || REMARK_KEYS.includes(key)) return;
    if (!value.parent!.parent && (FORMER_SETTINGS.has(key) || FORMER_KEY_ACTIONS.has(key))) return;
    const near = intendedKey(key, mapping, Edition.All);
    const field = near !== null ? mapping.field(near, Edition.All) : null;
    const isTypo = field !== null && isOfKind(value, field);
    if (
      !isTypo &&
      (reported === ReportedKeys.Typos || (reported === ReportedKeys.Invented && this.mayBeOfExtension(value)))
    )
      return;
    // The lack of a required key is an error of its own.
    if ((isTypo && field!.requiredIn !== Edition.None && !value.parent!.has(near!)) || this.isInCode(key)) return;
    const home = homeOf(key, mapping, Edition.All);
    this.findings
      .add(IGNORED, value.key!, `Pi does not read ${quote(value.fieldPath)}`)
      .help(home ? `it belongs under ${quote(home.key)}` : "remove it, unless an extension reads it")
      .suggest(value.key!, isTypo ? near : null);
  }
}

function isOfKind(value: Node, field: Shape): bool {
  return field.type === Type.Variants ? variantFor(value, field, Edition.All) !== null : fitsKind(value, field);
}
