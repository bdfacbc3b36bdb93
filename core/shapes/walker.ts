import { EDITIONS, Edition, editionName } from "../base/editions";
import { nearest } from "../base/suggest";
import { quote, quotedSeries } from "../base/wording";
import { Diagnostic } from "../diagnostics/diagnostic";
import { errorsAmong, Findings } from "../diagnostics/findings";
import { Rule, tableRule } from "../diagnostics/rule";
import { Span } from "../snapshot/source";
import { isJsonFile, removeItem } from "../syntax/editing";
import { KeyIndex } from "../syntax/key-index";
import { Node } from "../syntax/node";
import { addContent } from "../syntax/secrets";
import { describeShape, describeValue, nameOf } from "./describe";
import { Format } from "./formats";
import {
  fieldFor,
  findTypoFor,
  fitsKind,
  homeOf,
  intendedKey,
  isLeftOut,
  isSyntaxOf,
  keysOf,
  otherEditions,
  variantFor,
} from "./match";
import { checkProse } from "./prose";
import { Checker, Role, Shape, Type } from "./shape";
import { adviseOnShorthand, adviseOnValue } from "./value-advice";

const MERGE_KEY = "<<";
const NO_MERGE = "YAML 1.2 has no merge key, so write the keys out";
/** A scan of a larger mapping for each of its keys would be quadratic. */
const MAX_SCANNED_KEYS = 200;

/** Where a diagnostic about a value points: a value that was left out has only its key to show. */
export function placeOf(node: Node): Span {
  const key = node.key;
  if (node.start < node.end) return node;
  return key ? key : node.source.span(max(0, node.start - 1), node.start);
}

/** Checks trees against shape tables. */
export class Walker {
  private readonly edition: Edition;
  /** The shape of the mapping whose value is being checked. */
  private outer: Shape | null = null;

  constructor(
    private readonly findings: Findings,
    /** A value to pass over. */
    private readonly ignored: Node | null = null,
    /** Stands in for the table's codes, in a file that is held to less than others of its shape. */
    private readonly lenient: Rule | null = null,
  ) {
    this.edition = findings.edition;
  }

  check(node: Node, shape: Shape): void {
    if (shape.role === Role.Secret) addContent(this.findings.secrets, node);
    if (node === this.ignored || this.findings.isFull || (node.isNull && shape.isNullable)) return;
    if (shape.type === Type.Any) this.checkPayload(node);
    else if (shape.type === Type.Variants) this.checkVariants(node, shape);
    else if (fitsKind(node, shape)) this.checkContent(node, shape);
    else this.reportValue(node, shape);
  }

  private checkContent(node: Node, shape: Shape): void {
    const isInRange = this.isInRange(node, shape);
    if (!isInRange) this.reportValue(node, shape);
    if (shape.type === Type.Mapping) this.checkMapping(node, shape);
    else if (shape.type === Type.List) this.checkList(node, shape);
    else if (!isInRange) return;
    else if (this.isNewer(shape.laterChoicesIn) && shape.laterChoices.includes(node.text))
      this.findings.newer(node, quote(node.text));
    else if (shape.role === Role.Prose) checkProse(this.findings, node);
    else if (shape.format && this.findings.heeds(shape.formatIn)) this.checkFormat(node, shape.format!, shape);
  }

  /** Hosts pass such a value on unread, so a merge key in it reaches a provider as it stands. */
  private checkPayload(node: Node): void {
    if (node.items.length === 0 || node.isAlias || isJsonFile(node)) return;
    for (let i = 0; i < node.items.length; i++) {
      this.checkMergeKey(node.items[i]);
      this.checkPayload(node.items[i]);
    }
  }

  private checkMergeKey(value: Node): void {
    if (value.name !== MERGE_KEY) return;
    this.report("yaml.read_differently", value.key!, '"<<" is an ordinary key here').help(NO_MERGE);
  }

  /** Whether a value would be sound under a field, so that a fix which puts it there leaves nothing to fix. */
  private suits(value: Node, field: Shape, edition: Edition = this.edition): bool {
    const trial = new Findings(edition, this.findings.profile, false);
    new Walker(trial).check(value, field);
    return errorsAmong(trial.finish()).length === 0;
  }

  /** Whether syntax of these editions is newer than release 0.27.2, which the recipe may be meant for. */
  private isNewer(editions: Edition): bool {
    return editions === Edition.Latest && this.findings.admitsBaseline;
  }

  private report(code: string, span: Span, message: string): Diagnostic {
    const lenient = this.lenient;
    return this.findings.add(lenient ? lenient : tableRule(code), span, message);
  }

  private isInRange(node: Node, shape: Shape): bool {
    if (shape.type === Type.Choice) return shape.choicesIn(this.edition).includes(node.text);
    if (shape.type === Type.Text && !node.isText) return false;
    if (shape.type === Type.Integer && (shape.isStrict ? !node.isInteger : node.number !== floor(node.number)))
      return false;
    if (shape.min === -Infinity) return true;
    let size = node.number;
    if (node.isList || node.isMapping) size = node.items.length;
    // Text is never longer than its bytes.
    else if (node.isString) size = node.textEnd - node.textStart <= shape.max ? 1 : codePointCount(node.text);
    return isFinite(size) && size <= shape.max && (shape.isMinExclusive ? size > shape.min : size >= shape.min);
  }

  private reportValue(node: Node, shape: Shape): void {
    if (shape.type === Type.Choice && node.isString && shape.laterChoices.includes(node.text)) {
      this.reportForeign(shape.invalidCode, node, quote(node.text), shape.laterChoicesIn, "");
      return;
    }
    const inJson = isJsonFile(node);
    const hasWrongSize =
      fitsKind(node, shape) && (node.isList || node.isMapping || (node.isText && shape.type !== Type.Choice));
    const found = hasWrongSize && shape.type !== Type.Variants ? "" : `, not ${describeValue(node, shape, inJson)}`;
    const message = `${nameOf(node)} must be ${describeShape(shape, this.edition, inJson)}${found}`;
    const isMissing = node.isNull && shape.requiredIn & this.edition && shape.type !== Type.Mapping;
    adviseOnValue(
      this.report(isMissing ? shape.missingCode : shape.invalidCode, placeOf(node), message),
      node,
      shape,
      this.edition,
    );
  }

  private reportForeign(code: string, span: Span, what: string, editions: Edition, description: string): void {
    const other = editionName(editions);
    const message = `${what} is syntax of edition ${other}, and this recipe is checked as ${editionName(this.edition)}`;
    const isDated = editions === Edition.Early;
    const advice = isDated ? 'run "recipe-check migrate"' : `use only the syntax of ${editionName(this.edition)}`;
    const pin = `${advice}, or check as edition ${other} and use only its syntax`;
    this.report(code, span, message).help(isDated && description !== "" ? `${description}; ${pin}` : pin);
  }

  private checkVariants(node: Node, shape: Shape): void {
    const variant = variantFor(node, shape, this.edition);
    const tagKey = node.isMapping ? shape.fields[0].tag : "";
    const tag = tagKey !== "" ? node.get(tagKey) : null;
    const place = tag ? tag : node;
    const foreign = !variant || tag ? variantFor(node, shape, otherEditions(this.edition)) : null;
    if (foreign && !(foreign.editions & this.edition)) {
      this.reportForeign(
        shape.invalidCode,
        place,
        `this form of ${nameOf(node)}`,
        foreign.editions,
        foreign.description,
      );
    } else if (!variant) {
      if (tagKey === "") this.reportValue(node, shape);
      else this.reportTag(node, tag, shape);
    } else if (variant.max === 0 && node.items.length > 0) {
      // This variant is only another way to write the first one empty.
      this.reportValue(node, shape.fields[0]);
    } else {
      if (variant.editions === Edition.Early)
        this.findings.outdated(place, `hosts after 0.13 refuse this form of ${nameOf(node)}`).help(variant.description);
      if (this.isNewer(variant.editions)) this.findings.newer(place, `this form of ${nameOf(node)}`);
      this.check(node, variant);
    }
  }

  /** Without a usable tag nothing else can be said of a mapping. */
  private reportTag(node: Node, tag: Node | null, shape: Shape): void {
    let choices: string[] = [];
    let code = "";
    for (let i = 0; i < shape.fields.length; i++) {
      const variant = shape.fields[i];
      const field = variant.editions & this.edition ? variant.field(variant.tag, this.edition) : null;
      if (field && code === "") code = field.invalidCode;
      if (field) choices = choices.concat(field.choices);
    }
    const allowed = quotedSeries(choices, "or");
    if (!tag)
      this.report(code, node, `${nameOf(node)} has no ${quote(shape.fields[0].tag)}`).help(`it must be ${allowed}`);
    else this.report(code, placeOf(tag), `${nameOf(tag)} must be ${allowed}`).suggest(tag, nearest(tag.text, choices));
  }

  private checkFormat(node: Node, format: Format, shape: Shape): void {
    const isKey = format === shape.keyFormat;
    const text = isKey ? node.asKey : node.text;
    if (format.test(text)) return;
    const message = `${isKey ? `the key ${quote(text)}` : nameOf(node)} must be ${format.description}`;
    const diagnostic = this.findings.addIn(shape.formatIn, tableRule(shape.formatCode), node, message);
    const fixed = shape.role === Role.Secret || text.length > 256 ? text : format.corrected(text);
    const known = isKey ? shape.field(fixed, this.edition) : null;
    if (text === MERGE_KEY) diagnostic.help(NO_MERGE);
    else if (known && known.type === Type.Refused) diagnostic.help(known.description);
    else if (fixed === "" || !format.test(fixed)) diagnostic.help(format.advice);
    // Other files refer to a name, so changing it here alone is no fix.
    else if (shape.key === "name" && !node.parent!.parent)
      diagnostic.help(`rename it to ${quote(fixed)}, here and wherever it is used`);
    else diagnostic.suggest(node, fixed);
  }

  private checkList(node: Node, shape: Shape): void {
    const items = node.items;
    const seen = items.length > 1 && this.findings.heeds(shape.uniqueIn) ? new KeyIndex() : null;
    for (let i = 0; i < items.length && !this.findings.isFull; i++) {
      const identity = shape.uniqueKey.length === 0 ? items[i] : items[i].get(shape.uniqueKey);
      const earlier = seen && identity && identity.isText ? seen.put(identity.trimmed, identity) : null;
      if (!earlier || shape.uniqueKey.length > 0) this.check(items[i], shape.item!);
      if (!earlier) continue;
      const message = `${nameOf(node)} must not list ${quote(identity!.trimmed)} twice`;
      const diagnostic = this.findings.addIn(shape.uniqueIn, tableRule(shape.repeatCode), identity!, message);
      diagnostic.related(earlier, "also listed here").help("keep one of them");
      if (shape.uniqueKey === "") diagnostic.fix("Remove the repeat", true, removeItem(node, i));
    }
  }

  private checkMapping(node: Node, shape: Shape): void {
    // With free keys of one edition, the whole mapping is in that edition's form: one fault, however many keys.
    let hasForeignKey = false;
    let hasDatedKey = false;
    const outer = node.key ? this.outer : null;
    for (let i = 0; i < node.items.length && !this.findings.isFull; i++) {
      const value = node.items[i];
      const field = fieldFor(value, shape, this.edition);
      const strays = field && value.isNull ? this.unindentedAfter(node, i, field) : 0;
      i += strays;
      if (strays > 0) this.reportUnindented(value, node.items[i - strays + 1], field!);
      else if (field) {
        if (field.editions === Edition.Early && !hasDatedKey) this.checkDatedKey(value, field, shape);
        hasDatedKey = hasDatedKey || field === shape.item;
        this.checkEntry(value, field, shape);
      } else if (isSyntaxOf(otherEditions(this.edition), value, shape)) {
        const foreign = this.foreignField(value, shape);
        if (hasForeignKey && !foreign) continue;
        const form = foreign ? foreign : shape.item!;
        this.reportForeign(shape.unknownCode, value.key!, nameOf(value), form.editions, form.description);
        hasForeignKey = hasForeignKey || !foreign;
      } else this.reportUnknownKey(value, shape, outer);
    }
    // A mapping in the other edition's form lacks this one's keys for that reason alone.
    if (!hasForeignKey) this.checkRequired(node, shape, outer);
  }

  private checkRequired(node: Node, shape: Shape, outer: Shape | null): void {
    let joined: string[] | null = null;
    const fields = shape.fields;
    for (let i = 0; i < fields.length; i++) {
      const field = unchecked(fields[i]);
      if (!(field.requiredIn & field.editions & this.edition) || node.has(field.key) || this.findings.isFull) continue;
      const above = outer ? node.parent!.get(field.key) : null;
      // One level too far up, it is reported as an unknown key.
      if ((above && !fieldFor(above, outer!, this.edition)) || !isLeftOut(node, field, shape, this.edition)) continue;
      if (!shape.joinsMissing) {
        this.findings
          .addIn(field.requiredIn, tableRule(field.missingCode), node, `${nameOf(node)} has no ${quote(field.key)}`)
          .help(field.description !== "" ? `add it: ${field.description}` : "add it");
      } else if (joined) joined.push(field.key);
      else joined = [field.key];
    }
    if (!joined) return;
    const count = `${joined.length} of the keys that it needs`;
    this.report(shape.invalidCode, node, `${nameOf(node)} lacks ${count}`).help(`add ${quotedSeries(joined, "and")}`);
  }

  /** Editions may share a key and not its form. Of those that have it, this is the first that takes the value. */
  private foreignField(value: Node, mapping: Shape): Shape | null {
    let found: Shape | null = null;
    for (let i = 0; i < EDITIONS.length; i++) {
      const field = mapping.field(value.name, EDITIONS[i]);
      if (field && (!found || !this.suits(value, found, EDITIONS[ctz<i32>(found.editions)]))) found = field;
    }
    return found;
  }

  /** How many keys after one with no value were meant to stand under it. */
  private unindentedAfter(mapping: Node, index: i32, field: Shape): i32 {
    const items = mapping.items;
    let end = index + 1;
    while (end < items.length && items[index].start === items[index].end && field.field(items[end].name, this.edition))
      end++;
    return end - index - 1;
  }

  private reportUnindented(empty: Node, first: Node, field: Shape): void {
    this.report(field.invalidCode, placeOf(empty), `${nameOf(empty)} is empty, since the line below is not indented`)
      .related(first.key!, "not indented")
      .help(`indent what belongs under ${quote(empty.name)}`);
  }

  private checkDatedKey(value: Node, field: Shape, mapping: Shape): void {
    if (!this.findings.looksDated || mapping.field(field.key, Edition.Later)) return;
    this.findings.outdated(value.key!, `hosts after 0.13 refuse ${nameOf(value)}`).help(field.description);
  }

  private checkEntry(value: Node, field: Shape, mapping: Shape): void {
    if (field.checker !== Checker.Walker) return;
    const key = value.key!;
    if (field.type === Type.Refused) {
      if (field.role === Role.Secret) addContent(this.findings.secrets, value);
      this.report(field.invalidCode, key, `${nameOf(value)} cannot be set`).help(field.description);
      return;
    }
    if (field === mapping.item) this.checkFreeKey(value, mapping);
    const rival = field.rival.length > 0 ? value.parent!.get(field.rival) : null;
    if (rival) {
      const message = `${quote(field.key)} and ${quote(field.rival)} cannot both be set`;
      const isLater = key.start > rival.start;
      this.report(field.rivalCode, isLater ? key : rival.key!, message)
        .related(isLater ? rival.key! : key, "the other one")
        .help("keep one of them");
    }
    this.outer = mapping;
    if (this.isNewer(field.editions)) this.findings.newer(key, nameOf(value));
    this.check(value, field);
  }

  private checkFreeKey(value: Node, mapping: Shape): void {
    const format = mapping.keyFormat;
    const typoRule = mapping.typoRule;
    if (format && !format.test(value.name)) this.checkFormat(value.key!, format, mapping);
    else if (!typoRule) this.checkMergeKey(value);
    else {
      const meant = intendedKey(value.name, mapping, this.edition);
      if (meant === null || value.parent!.has(meant)) return;
      const field = mapping.field(meant, this.edition)!;
      if (field.checker === Checker.Nobody) return;
      const diagnostic = this.findings.add(typoRule, value.key!, `${nameOf(value)} is not a known key`);
      diagnostic.suggest(value.key!, meant);
      if (field.checker === Checker.Walker && !this.suits(value, field)) diagnostic.mainFix = null;
    }
  }

  private reportUnknownKey(value: Node, shape: Shape, outer: Shape | null): void {
    const mapping = value.parent!;
    const where = mapping.parent ? ` in ${nameOf(mapping)}` : "";
    const diagnostic = this.report(shape.unknownCode, placeOf(value.key!), `unknown key ${quote(value.name)}${where}`);
    const meant = intendedKey(value.name, shape, this.edition);
    const home = homeOf(value.name, shape, this.edition);
    if (shape.hintedKeys.includes(value.name)) diagnostic.help(shape.hint);
    else if (meant !== null && mapping.items.length <= MAX_SCANNED_KEYS && !mapping.has(meant)) {
      const field = shape.field(meant, this.edition)!;
      const isFirst = findTypoFor(mapping, meant, shape, this.edition) === value;
      if (field.shorthand !== "" && value.isText) adviseOnShorthand(diagnostic, value, field, this.edition);
      else diagnostic.suggest(value.key!, meant);
      if (!isFirst || ((!value.isText || field.shorthand === "") && !this.suits(value, field)))
        diagnostic.mainFix = null;
    } else if (value.name === MERGE_KEY) diagnostic.help(NO_MERGE);
    else if (home) diagnostic.help(`it belongs under ${quote(home.key)}`);
    else if (outer && outer.field(value.name, this.edition))
      diagnostic.help(`it belongs beside ${quote(mapping.name)}, not under it`);
    else if (shape.fields.length === 0) diagnostic.help("remove it");
    else diagnostic.help(`the keys here are ${quotedSeries(keysOf(shape, this.edition), "and")}`);
  }
}

function codePointCount(text: string): i32 {
  let count = text.length;
  for (let i = 0; i < text.length; i++) if ((text.charCodeAt(i) & ~0x3ff) === 0xdc00) count--;
  return count;
}
