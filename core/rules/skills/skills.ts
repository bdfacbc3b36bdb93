// Skills as Pi loads them. Of the Agent Skills specification, only what Pi reads or complains of is checked.

import { isSpace } from "../../base/chars";
import { DEMANDS_EXACT_FENCES, RUNS_IN_CHECKOUT, SELECTS_SKILLS } from "../../base/hosts";
import { jsonString } from "../../base/json-writer";
import { lowerAscii } from "../../base/strings";
import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Recipe } from "../../model/recipe";
import { SKILL_FILE } from "../../model/resources/resources";
import { Skill, TOOL_RECIPE_PREFIX } from "../../model/resources/skills";
import { KEBAB } from "../../shapes/formats";
import { NO_SKILL_DESCRIPTION, SKILL_FRONT_MATTER, skillDropRule } from "../../shapes/tables/front-matter";
import { placeOf, Walker } from "../../shapes/walker";
import { baseName } from "../../snapshot/paths";
import { Source, Span } from "../../snapshot/source";
import { Edit } from "../../syntax/edit";
import { replaceNode } from "../../syntax/editing";
import { FrontMatter } from "../../syntax/front-matter";
import { Kind, mappingValues, Node, Style } from "../../syntax/node";
import { reportByteOrderMark } from "../files/byte-order-mark";
import { checkSyntax } from "../files/readability";
import { checkSkillLinks } from "./links";
import { checkToolRecipe } from "./tool-recipes";

const COMPLAINS = "Agent Skills forbids it; Pi loads the skill, and complains at every start.";
const MAX_NAME = 64;
const MAX_DESCRIPTION = 1024;

const NO_FRONT_MATTER = skillDropRule(
  "front_matter_missing",
  'A skill does not begin with front matter between two "---" lines.',
);
const MALFORMED = skillDropRule("yaml_malformed", "A skill's front matter is not valid YAML.");

const BYTE_ORDER_MARK = rule(
  "skill.byte_order_mark",
  ERROR,
  "A skill starts with a byte-order mark.",
  "A recipe's host then takes the folder's name for the skill's, and some releases of Pi drop the skill.",
).softened("the skill keeps its name, or no agent selects it by the lost name");

const LOOSE_FENCE = rule(
  "skill.name_unread",
  ERROR,
  'A "---" line of a skill has more on it, which hides the skill\'s name.',
  "A recipe's host reads the name only if both lines are exactly \"---\". Otherwise it uses the folder's name.",
).softened("no agent selects the skill by that name");

const BAD_NAME = rule(
  "skill.name_invalid",
  WARNING,
  `A skill's name is not up to ${MAX_NAME} lower-case letters and digits joined by hyphens.`,
  COMPLAINS,
);
const LONG_DESCRIPTION = rule(
  "skill.description_long",
  WARNING,
  `A skill's description has more than ${MAX_DESCRIPTION} characters.`,
  COMPLAINS,
);
const DUPLICATE = rule(
  "skill.name_duplicate",
  WARNING,
  "Two skills have one name.",
  "Pi loads only the first, and an agent of a recipe cannot select either of them.",
);

const INVOCATION_FLAG = rule(
  "skill.invocation_flag_ignored",
  WARNING,
  '"disable-model-invocation" is a string that only looks like true.',
  "Pi hides a skill from the model only for the boolean true.",
);

export function checkSkills(recipe: Recipe, findings: Findings): void {
  const skills = recipe.skills;
  for (let i = 0; i < skills.all.length && !findings.isFull; i++) {
    const skill = skills.all[i];
    const source = skill.file.source;
    if (!source || (skill.isFromDependency && !skill.selectedBy) || isOtherMarkdown(skill)) continue;
    // A plain package offers all its skills.
    const isUsed = !recipe.hostDoes(SELECTS_SKILLS) || skill.selectedBy !== null;
    const fields = loadedFields(skill, source, isUsed, findings);
    if (!fields) continue;
    checkNameIsRead(recipe, skill, skill.file.frontMatter!, findings);
    if (skill.isFromDependency) continue;
    checkFields(skill, fields, findings);
    checkSkillLinks(skill, findings);
    const first = skills.named(skill.writtenName)[0];
    // A selected name that is not unique is reported where it is selected.
    if (first === skill || first.selectedBy || isOtherMarkdown(first)) continue;
    // Installers copy a skill into the folder of each tool, and nothing is lost when Pi takes one copy.
    const other = first.file.source;
    if (recipe.hostDoes(RUNS_IN_CHECKOUT) && other && other.text === source.text) continue;
    findings
      .add(DUPLICATE, skill.place, `another skill is named ${quote(skill.writtenName)} too`)
      .related(first.place, "the other one")
      .help("rename one of them");
  }
}

/** Pi tries loose Markdown files in a plain package's skill folder, and passes over those that do not say what they are. */
function isOtherMarkdown(skill: Skill): bool {
  const frontMatter = skill.file.frontMatter;
  return baseName(skill.file.path) !== SKILL_FILE && !(frontMatter && frontMatter.document.root.has("description"));
}

function firstLine(source: Source): Span {
  return source.span(0, source.lineEnd(0));
}

/** The front matter of a skill that Pi loads; otherwise reports why it is dropped. */
function loadedFields(skill: Skill, source: Source, isUsed: bool, findings: Findings): Node | null {
  const frontMatter = skill.file.frontMatter;
  if (!frontMatter) {
    let start = source.bomLength;
    while (isSpace(source.at(start))) start++;
    const diagnostic = findings
      .add(NO_FRONT_MATTER, firstLine(source), "Pi drops this skill: it does not begin with front matter")
      .softenIf(!isUsed);
    if (!source.has(start, "---")) diagnostic.help('begin it with "name" and "description" between two "---" lines');
    else
      diagnostic
        .help('remove the white space before "---"')
        .fix("Remove the white space", true, new Edit(source.span(0, start), ""));
    return null;
  }
  if (!frontMatter.closed) {
    findings
      .add(NO_FRONT_MATTER, frontMatter.opening, "Pi drops this skill: its front matter is never closed")
      .help('end it with a "---" line')
      .softenIf(!isUsed);
    return null;
  }
  const fault = checkSyntax(findings, frontMatter.document, MALFORMED);
  if (fault) {
    fault.softenIf(!isUsed && fault.rule === MALFORMED);
    return null;
  }
  const fields = frontMatter.document.root;
  if (fields.textAt("description")) return fields;
  reportNoDescription(fields, frontMatter, isUsed, findings);
  return null;
}

function reportNoDescription(fields: Node, frontMatter: FrontMatter, isUsed: bool, findings: Findings): void {
  const written = fields.get("description");
  const values = mappingValues(fields);
  let typo: Node | null = null;
  for (let i = 0; i < values.length && !written && !typo; i++)
    if (values[i].name.endsWith("description") || nearest(values[i].name, ["description"]) !== null)
      typo = values[i].key;
  let place: Span = frontMatter.opening;
  if (written) place = placeOf(written);
  else if (typo) place = typo;
  else if (fields.isMapping) place = fields;
  const isOtherKind = written !== null && !written.isNull && !written.isString;
  const diagnostic = findings.add(
    NO_SKILL_DESCRIPTION,
    place,
    `Pi drops this skill: ${isOtherKind ? "its description is not text" : "it has no description"}`,
  );
  diagnostic
    .softenIf(!isUsed)
    .help(isOtherKind ? "put it in quotes" : 'add a "description" that says when to use the skill');
  if (typo) diagnostic.suggest(typo, "description");
  else if (isOtherKind && !written!.raw.includes("\n") && !written!.raw.startsWith("-")) {
    diagnostic.fix(
      "Quote it",
      written!.style !== Style.Block && !written!.isAlias,
      replaceNode(written!, jsonString(written!.raw)),
    );
  }
}

function checkNameIsRead(recipe: Recipe, skill: Skill, frontMatter: FrontMatter, findings: Findings): void {
  const selection = skill.selectedBy;
  const isLost = recipe.hostDoes(SELECTS_SKILLS) && skill.name !== skill.writtenName;
  if (!isLost && !frontMatter.hasBom) return;
  const isMissed = selection ? isLost && selection.trimmed !== skill.name : false;
  const consequence = `the host knows this skill only as ${quote(skill.name)}`;
  if (frontMatter.hasBom) {
    reportByteOrderMark(
      findings,
      BYTE_ORDER_MARK,
      frontMatter.opening.source,
      isLost ? consequence : "some releases of Pi drop the skill",
    ).softenIf(!isMissed);
  } else if (frontMatter.hasLoneReturn) {
    findings
      .add(LOOSE_FENCE, frontMatter.opening, `lines end in a lone carriage return, so ${consequence}`)
      .help("save the file with LF")
      .softenIf(!isMissed);
  } else if (recipe.hostDoes(DEMANDS_EXACT_FENCES)) {
    const fence = frontMatter.opening.raw === "---" ? frontMatter.closing! : frontMatter.opening;
    const isPadding = fence.raw.replaceAll("-", "").trim() === "";
    const diagnostic = findings
      .add(LOOSE_FENCE, fence, `this line is not exactly "---", so ${consequence}`)
      .help('leave only "---" on it');
    diagnostic.softenIf(!isMissed).fix('Write "---"', isPadding, new Edit(fence, "---"));
  }
}

function checkFields(skill: Skill, fields: Node, findings: Findings): void {
  const description = fields.get("description")!;
  const recipe = fields.mapping("recipe");
  // Any other kind of "recipe" is a key of the author's own.
  new Walker(findings, recipe ? null : fields.get("recipe")).check(fields, SKILL_FRONT_MATTER);
  if (description.textEnd - description.textStart > MAX_DESCRIPTION && description.text.length > MAX_DESCRIPTION) {
    findings
      .add(
        LONG_DESCRIPTION,
        description,
        `the description has ${description.text.length} characters, and may have ${MAX_DESCRIPTION}`,
      )
      .help("move the detail into the body");
  }
  const hidden = fields.get("disable-model-invocation");
  if (hidden && hidden.isString && ["true", "yes", "on"].includes(lowerAscii(hidden.text))) {
    findings
      .add(INVOCATION_FLAG, hidden, "this is a string, so the model still sees the skill")
      .help("write true, without quotes")
      .fix("Write true", true, replaceNode(hidden, "true"));
  }
  if (recipe) checkToolRecipe(skill, recipe, findings);
  checkName(skill, fields.get("name"), recipe !== null, findings);
}

function checkName(skill: Skill, written: Node | null, isToolRecipe: bool, findings: Findings): void {
  if (written && (written.kind === Kind.Number || written.kind === Kind.Boolean)) {
    const diagnostic = findings
      .add(BAD_NAME, written, "this name is not a string, so Pi takes the folder's name or drops the skill")
      .help("put it in quotes");
    diagnostic.fix("Quote it", false, replaceNode(written, jsonString(written.text)));
    return;
  }
  const name = skill.writtenName;
  const own = isToolRecipe && name.startsWith(TOOL_RECIPE_PREFIX) ? name.slice(TOOL_RECIPE_PREFIX.length) : name;
  if (name.length <= MAX_NAME && KEBAB.test(own)) return;
  const problem =
    name.length > MAX_NAME
      ? `has more than ${MAX_NAME} characters`
      : "should be lower-case letters and digits joined by hyphens";
  const fixed = KEBAB.corrected(own.slice(0, MAX_NAME));
  const help = skill.nameNode
    ? "rename it, here and wherever it is selected"
    : 'rename its folder, or give it a "name"';
  findings
    .add(BAD_NAME, skill.place, `the skill's name ${quote(name)} ${problem}`)
    .help(fixed === "" ? help : `${help}, for example ${quote(fixed)}`);
}
