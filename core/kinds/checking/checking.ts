import { Edition } from "../../base/editions";
import { Related } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { Options } from "../../model/options";
import { Package } from "../../model/package";
import { Extent } from "../../model/staged-load";
import { checkCredentials } from "../../rules/files/credentials";
import { reportExcess } from "../../rules/files/limits";
import { checkReadability } from "../../rules/files/readability";
import { Snapshot } from "../../snapshot/snapshot";
import { PackageKind } from "../kind";
import { contrast, describeAmbiguity, mayReadDifferently, reportAmbiguity } from "../recipe/rules/rival-edition";
import { Report } from "./report";

/** Loads a package, and then judges it. */
export class Checking {
  private readonly loaded: Package;
  private report: Report | null = null;
  /** For a recipe that only looks like 0.13, the check of the same files as 0.27. */
  private rival: Checking | null = null;
  /** Where the rival's reading differs, once that is known. */
  private contrasts: Related[] | null = null;
  /** An invalid recipe's Report never shows its other reading, which only matters to what is done after the check. */
  isOnlyForReport: bool = false;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly kind: PackageKind,
    options: Options,
    /** In place of the package that the kind would open. */
    opened: Package | null = null,
  ) {
    this.loaded = opened ? opened : kind.open(options);
  }

  /** Null while files or listings are still to be supplied. */
  advance(): Report | null {
    if (!this.report) {
      if (this.loaded.load(this.snapshot, Extent.Whole)) this.begin();
      else if (!this.snapshot.isIncomplete) this.report = this.refuse();
    }
    const rival = this.rival;
    if (rival && !this.consult(rival)) return null;
    this.rival = null;
    return this.report;
  }

  /** False while files are still to be supplied. The two editions mostly agree, and then the rival is not judged. */
  private consult(rival: Checking): bool {
    if (!this.contrasts) {
      if (!rival.loaded.load(this.snapshot, Extent.Definitions)) return !this.snapshot.isIncomplete;
      this.contrasts = contrast(this.report!.recipe, rival.loaded.asRecipe()!);
    }
    if (this.contrasts!.length === 0) return true;
    const reading = rival.advance();
    if (reading && reading.isValid) this.weigh(this.contrasts!);
    return reading !== null;
  }

  private begin(): void {
    const findings = findingsFor(this.loaded);
    this.report = this.judge(findings);
    if (this.isOnlyForReport && !this.report!.isValid) return;
    if (!mayReadDifferently(this.report!, findings)) return;
    // What an install needs says nothing of what the author meant, so the profile stays local.
    const options = new Options();
    options.edition = Edition.Baseline;
    options.recipeConfig = false;
    this.rival = new Checking(this.snapshot, this.kind, options);
  }

  private judge(findings: Findings): Report {
    this.kind.judge(this.loaded, findings);
    checkCredentials(this.loaded, findings);
    checkReadability(this.loaded, findings);
    return new Report(this.loaded, findings);
  }

  /** With two meanings the recipe is not outdated: it has to choose. So it is judged anew, as if 0.13 were chosen. */
  private weigh(contrasts: Related[]): void {
    const recipe = this.report!.recipe;
    recipe.editionChoice.ambiguity = describeAmbiguity(contrasts);
    if (!this.report!.isValid) return;
    const findings = findingsFor(recipe, false);
    reportAmbiguity(recipe, contrasts, findings);
    this.report = this.judge(findings);
  }

  /** How far the load got depends on how the files arrived, so only the limit is reported. */
  private refuse(): Report {
    const empty = this.kind.open(this.loaded.options);
    empty.load(new Snapshot(false), Extent.Whole);
    const findings = findingsFor(empty);
    reportExcess(this.snapshot.excess, findings);
    return new Report(empty, findings);
  }
}

function findingsFor(loaded: Package, isGuess: bool = true): Findings {
  const choice = loaded.editionChoice;
  return new Findings(choice.edition, loaded.options.profile, isGuess && choice.looksDated, choice.admitsBaseline);
}
