import { Edition } from "../../base/editions";
import { Findings } from "../../diagnostics/findings";
import { Options } from "../../model/options";
import { Package } from "../../model/package";
import { Recipe } from "../../model/recipe";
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
  /** The check of the same files in another edition that may take them. */
  private rival: Checking | null = null;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly kind: PackageKind,
    options: Options,
    /** In place of the package that the kind would open. */
    opened: Package | null = null,
  ) {
    this.loaded = opened ? opened : kind.open(options);
  }

  /** Null while the snapshot has wants. */
  advance(): Report | null {
    if (!this.report) {
      if (this.loaded.load(this.snapshot, Extent.Whole)) this.begin();
      else if (!this.snapshot.isIncomplete) this.report = this.refuse();
    }
    const rival = this.rival;
    const reading = rival ? rival.advance() : null;
    if (rival && !reading) return null;
    this.rival = null;
    if (reading && reading.isValid) this.weigh(reading.recipe);
    return this.report;
  }

  private begin(): void {
    const findings = findingsFor(this.loaded);
    this.report = this.judge(findings);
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
  private weigh(later: Recipe): void {
    const recipe = this.report!.recipe;
    const contrasts = contrast(recipe, later);
    if (contrasts.length === 0) return;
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
