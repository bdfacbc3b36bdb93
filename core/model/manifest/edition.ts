import { EDITIONS, Edition, editionNamed } from "../../base/editions";
import { quote } from "../../base/wording";
import { findSyntaxOf } from "../../shapes/survey";
import { MANIFEST } from "../../shapes/tables/manifest";
import { Node } from "../../syntax/node";
import { DataFile } from "../files/data-file";
import { Options } from "../options";
import { Manifest, RUNTIME_SECTIONS } from "./manifest";
import { editionsAdmitted } from "./version-range";

const RUNTIME_PACKAGE = "@introspection-ai/recipes";

const DEPENDENCY_SECTIONS = RUNTIME_SECTIONS.concat(["devDependencies"]);

export class EditionChoice {
  constructor(
    readonly edition: Edition,
    /** Completes "edition …, because". */
    readonly reason: string,
    /** Nothing chose 0.13 but syntax of that time. */
    readonly looksDated: bool = false,
  ) {}
}

export const DEFAULT_EDITION = new EditionChoice(Edition.Latest, "nothing points to 0.13");

/** The edition that the caller or the manifest names. */
export function statedEdition(options: Options, manifest: Manifest): EditionChoice | null {
  if (options.edition !== Edition.None) return new EditionChoice(options.edition, "it was asked for");

  const config = options.recipeConfig ? manifest.get("recipeCheck") : null;
  const pinned = config ? config.get("edition") : null;
  const named = pinned ? editionNamed(pinned.text) : Edition.None;
  if (named !== Edition.None) return new EditionChoice(named, "package.json pins it");

  for (let i = 0; i < DEPENDENCY_SECTIONS.length; i++) {
    const section = manifest.get(DEPENDENCY_SECTIONS[i]);
    const range = section ? section.textAt(RUNTIME_PACKAGE) : null;
    const admitted = range ? editionsAdmitted(range.trimmed) : Edition.All;
    if (admitted !== Edition.All)
      return new EditionChoice(admitted, `package.json wants ${RUNTIME_PACKAGE} ${quote(range!.trimmed)}`);
  }
  return null;
}

/** The edition that the files are written in. Partial trees count, so that a typo does not flip it. */
export function writtenEdition(manifest: Manifest, files: DataFile[]): EditionChoice {
  const pi = manifest.pi;
  if (pi && pi.items.length === 0) return new EditionChoice(Edition.Latest, 'package.json has an empty "pi"');
  for (let i = EDITIONS.length - 1; i >= 0; i--) {
    const edition = EDITIONS[i];
    let evidence = pi ? findSyntaxOf(edition, pi, MANIFEST.field("pi", edition)!) : null;
    if (!evidence) evidence = findIn(files, edition);
    if (!evidence) continue;
    const what = evidence.parent ? quote(evidence.fieldPath) : "a later form";
    return new EditionChoice(
      edition,
      `${quote(evidence.source.path).slice(1, -1)} has ${what}`,
      edition === Edition.Early,
    );
  }
  return DEFAULT_EDITION;
}

function findIn(files: DataFile[], edition: Edition): Node | null {
  for (let i = 0; i < files.length; i++) {
    const root = files[i].partial;
    const evidence = root ? findSyntaxOf(edition, root, files[i].kind.table!) : null;
    if (evidence) return evidence;
  }
  return null;
}
