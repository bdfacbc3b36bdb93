import { Edition, editionNamed } from "../../base/editions";
import { quote } from "../../base/wording";
import { findSyntaxOf } from "../../shapes/survey";
import { MANIFEST } from "../../shapes/tables/manifest";
import { Node } from "../../syntax/node";
import { RECIPES_PACKAGE } from "../extensions/specifiers";
import { DataFile } from "../files/data-file";
import { Options } from "../options";
import { Manifest, RUNTIME_SECTIONS } from "./manifest";
import { editionsAdmitted } from "./version-range";

const DEPENDENCY_SECTIONS = RUNTIME_SECTIONS.concat(["devDependencies"]);

export class EditionChoice {
  /** For a guess, how the recipe differs in another edition that takes it too. Nothing may run or rewrite it then. */
  ambiguity: string | null = null;

  constructor(
    readonly edition: Edition,
    /** Completes "edition …, because". */
    readonly reason: string,
    /** Every edition that the caller and the manifest leave open. With more than one, `edition` is a guess. */
    readonly admitted: Edition = edition,
  ) {}

  /** Nothing chose 0.13 but syntax of that time. */
  get looksDated(): bool {
    return this.edition === Edition.Early && this.admitted !== Edition.Early;
  }

  /** Nothing chose the latest edition over 0.27 but syntax, or the lack of a choice. */
  get admitsBaseline(): bool {
    return this.edition === Edition.Latest && (this.admitted & Edition.Baseline) !== 0;
  }
}

const NO_EVIDENCE = "nothing points to 0.13";

/** For a package whose syntax does not differ by edition. */
export const DEFAULT_EDITION = new EditionChoice(Edition.Latest, NO_EVIDENCE);

function newestOf(editions: Edition): Edition {
  return 1 << (31 - clz<i32>(editions));
}

/** What the caller or the manifest says, which may admit several editions. */
export function statedEdition(options: Options, manifest: Manifest): EditionChoice | null {
  if (options.edition !== Edition.None) return new EditionChoice(options.edition, "it was asked for");

  const config = options.recipeConfig ? manifest.get("recipeCheck") : null;
  const pinned = config ? config.get("edition") : null;
  const named = pinned ? editionNamed(pinned.text) : Edition.None;
  if (named !== Edition.None) return new EditionChoice(named, "package.json pins it");

  for (let i = 0; i < DEPENDENCY_SECTIONS.length; i++) {
    const section = manifest.get(DEPENDENCY_SECTIONS[i]);
    const range = section ? section.textAt(RECIPES_PACKAGE) : null;
    const admitted = range ? editionsAdmitted(range.trimmed) : Edition.All;
    if (admitted !== Edition.All)
      return new EditionChoice(
        newestOf(admitted),
        `package.json wants ${RECIPES_PACKAGE} ${quote(range!.trimmed)}`,
        admitted,
      );
  }
  return null;
}

/** Syntax decides among the editions that are left open. Partial trees count, so that a typo does not flip it. */
export function chooseEdition(options: Options, manifest: Manifest, files: DataFile[]): EditionChoice {
  const stated = statedEdition(options, manifest);
  const admitted = stated ? stated.admitted : Edition.All;
  const later = admitted & Edition.Later;
  const pi = manifest.pi;
  // Only the manifest has syntax that 0.27 takes and the latest edition refuses.
  let evidence = later === Edition.Later ? findSyntax(Edition.Baseline, Edition.Latest, pi, []) : null;
  if (evidence) return becauseOf(evidence, Edition.Baseline, admitted);
  if (stated && (later === Edition.None || later === admitted)) return stated;

  if (pi && pi.items.length === 0)
    return new EditionChoice(newestOf(later), 'package.json has an empty "pi"', admitted);
  evidence = findSyntax(Edition.Later, Edition.Early, pi, files);
  if (evidence) return becauseOf(evidence, newestOf(later), admitted);
  evidence = findSyntax(Edition.Early, Edition.Later, pi, files);
  return evidence
    ? becauseOf(evidence, Edition.Early, admitted)
    : new EditionChoice(newestOf(later), NO_EVIDENCE, admitted);
}

function becauseOf(evidence: Node, edition: Edition, admitted: Edition): EditionChoice {
  const what = evidence.parent ? quote(evidence.fieldPath) : "a later form";
  return new EditionChoice(edition, `${quote(evidence.source.path).slice(1, -1)} has ${what}`, admitted);
}

function findSyntax(sought: Edition, other: Edition, pi: Node | null, files: DataFile[]): Node | null {
  let evidence = pi ? findSyntaxOf(sought, other, pi, MANIFEST.field("pi", sought)!) : null;
  for (let i = 0; i < files.length && !evidence; i++) {
    const root = files[i].partial;
    if (root) evidence = findSyntaxOf(sought, other, root, files[i].kind.table!);
  }
  return evidence;
}
