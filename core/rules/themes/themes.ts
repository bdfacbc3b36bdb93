// Themes as the newest Pi loads them.

import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR, WARNING } from "../../diagnostics/level";
import { Repeats } from "../../diagnostics/repeats";
import { rule } from "../../diagnostics/rule";
import { Recipe } from "../../model/recipe";
import { hasTypoFor } from "../../shapes/match";
import { THEME, THEME_INVALID } from "../../shapes/tables/theme";
import { Walker } from "../../shapes/walker";
import { isColour, isMeantAsColour } from "../../syntax/colour";
import { replaceScalar } from "../../syntax/editing";
import { KeyIndex } from "../../syntax/key-index";
import { mappingValues, Node } from "../../syntax/node";
import { checkSyntax } from "../files/readability";
import { NodeIndex } from "../node-index";

const MALFORMED = rule(
  "pi_package.theme_malformed",
  ERROR,
  "A theme is not valid JSON.",
  "Pi drops a theme that it cannot parse.",
);

const SHADOWED = rule(
  "pi_package.theme_shadowed",
  WARNING,
  'A theme has the name of another, or is named "system".',
  'If two themes have one name, the first wins, and "system" always means the colours of the terminal.',
);

const COLOUR_FORMS = 'write "#rrggbb", "oklch(…)", "okhsl(…)" or a number from 0 to 255';

export function checkThemes(recipe: Recipe, findings: Findings): void {
  const themes = recipe.themes;
  const names = new KeyIndex();
  for (let i = 0; i < themes.length && !findings.isFull; i++) {
    const document = themes[i].document;
    if (!document || checkSyntax(findings, document, MALFORMED)) continue;
    const root = document.root;
    new Walker(findings).check(root, THEME);
    if (!hasTypoFor(root, "vars", THEME, findings.edition)) new Palette(root.get("vars"), findings).check(root);
    const name = root.textAt("name");
    if (name) checkName(name, names.put(name.text, name), findings);
  }
}

function checkName(name: Node, earlier: Node | null, findings: Findings): void {
  if (!earlier && name.text !== "system") return;
  const diagnostic = findings
    .add(SHADOWED, name, `another theme is already named ${quote(name.text)}`)
    .help("rename this one");
  if (earlier) diagnostic.related(earlier, "the one that wins");
}

/** A theme's variables. Pi resolves only those that a colour leads to. */
class Palette {
  private readonly values: NodeIndex;
  /** The colour from which each variable was first reached. */
  private readonly reachedFrom: Map<string, Node> = new Map<string, Node>();

  private readonly unknown: Repeats = new Repeats();

  constructor(
    private readonly variables: Node | null,
    private readonly findings: Findings,
  ) {
    this.values = NodeIndex.of(variables);
  }

  check(theme: Node): void {
    if (this.variables && !this.variables!.isMapping) return;
    const colours = mappingValues(theme.get("colors"));
    for (let i = 0; i < colours.length && !this.findings.isFull; i++) this.resolve(colours[i]);
  }

  private resolve(colour: Node): void {
    let value = colour;
    while (value.isString && !isMeantAsColour(value.text)) {
      const name = value.text;
      if (!this.values.has(name)) this.reportUnknown(value);
      else if (!this.reachedFrom.has(name)) {
        this.reachedFrom.set(name, colour);
        value = this.values.get(name)!;
        continue;
      } else if (this.reachedFrom.get(name) === colour)
        this.findings.add(THEME_INVALID, value, `the variable ${quote(name)} leads back to itself`).help(COLOUR_FORMS);
      return;
    }
    if (value.isString && !isColour(value.text))
      this.findings.add(THEME_INVALID, value, `${quote(value.text)} is not a colour`).help(COLOUR_FORMS);
  }

  private reportUnknown(value: Node): void {
    const name = value.text;
    const meant = nearest(name, this.values.names);
    if (this.unknown.absorb(name, value, meant !== null ? replaceScalar(value, meant) : null)) return;
    this.unknown
      .note(name, this.findings.add(THEME_INVALID, value, `${quote(name)} is neither a colour nor a variable`))
      .help(`add it to "vars", or ${COLOUR_FORMS}`)
      .suggest(value, meant);
  }
}
