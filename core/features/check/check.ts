import { JsonWriter } from "../../base/json-writer";
import { Findings } from "../../diagnostics/findings";
import { Options } from "../../model/options";
import { Package } from "../../model/package";
import { Extent } from "../../model/staged-load";
import { checkCredentials } from "../../rules/files/credentials";
import { reportExcess } from "../../rules/files/limits";
import { checkReadability } from "../../rules/files/readability";
import { Snapshot } from "../../snapshot/snapshot";
import { PackageKind } from "../kinds/kind";
import { Operation, Request } from "../operation";
import { Report } from "./report";

/** Loads a package, and then judges it. */
export class Checking {
  private readonly loaded: Package;
  private report: Report | null = null;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly kind: PackageKind,
    options: Options,
  ) {
    this.loaded = kind.open(options);
  }

  static of(request: Request): Checking {
    return new Checking(request.snapshot, request.kind, request.options);
  }

  /** Null while the snapshot has wants. */
  advance(): Report | null {
    if (!this.report && this.loaded.load(this.snapshot, Extent.Whole)) this.report = this.judge();
    else if (!this.report && !this.snapshot.isIncomplete) this.report = this.refuse();
    return this.report;
  }

  private judge(): Report {
    const findings = findingsFor(this.loaded);
    this.kind.judge(this.loaded, findings);
    checkCredentials(this.loaded, findings);
    checkReadability(this.loaded, findings);
    return new Report(this.loaded, findings);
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

function findingsFor(loaded: Package): Findings {
  const choice = loaded.editionChoice;
  return new Findings(choice.edition, loaded.options.profile, choice.looksDated, choice.admitsBaseline);
}

/** An operation that begins with a check. */
export class AfterCheck extends Operation {
  private readonly checking: Checking;

  constructor(
    request: Request,
    private readonly answer: (request: Request, report: Report, json: JsonWriter) => void,
  ) {
    super(request);
    this.checking = Checking.of(request);
  }

  advance(json: JsonWriter): void {
    const report = this.checking.advance();
    if (report) this.answer(this.request, report, json);
  }
}

/** Answer: a Report. */
export function writeReport(_request: Request, report: Report, json: JsonWriter): void {
  report.write(json);
}
