import type { Edition, Report } from "../../../bindings/shared/types.js";
import { EXIT } from "../terminal/command.js";

/** The counts of a run, over one recipe or many. */
export class Tally {
  valid = 0;
  invalid = 0;
  /** Recipes that could not be checked. */
  failed = 0;
  errors = 0;
  warnings = 0;
  safeFixes = 0;
  unsafeFixes = 0;
  /** Fixes that were made, and the files that they changed. */
  applied = 0;
  changedFiles = 0;
  readonly editions = new Map<Edition, number>();

  constructor(readonly denyWarnings = false) {}

  add(report: Report): this {
    this[report.valid ? "valid" : "invalid"]++;
    this.editions.set(report.edition, (this.editions.get(report.edition) ?? 0) + 1);
    for (const { severity, fix } of report.diagnostics) {
      this[severity === "error" ? "errors" : "warnings"]++;
      if (fix) this[fix.safe ? "safeFixes" : "unsafeFixes"]++;
    }
    return this;
  }

  get total(): number {
    return this.valid + this.invalid + this.failed;
  }

  get isDenied(): boolean {
    return this.denyWarnings && this.warnings > 0;
  }

  get exitCode(): number {
    if (this.failed > 0) return EXIT.failed;
    return this.invalid > 0 || this.isDenied ? EXIT.invalid : EXIT.ok;
  }
}
