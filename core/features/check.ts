import { JsonWriter } from "../base/json-writer";
import { Checking } from "../kinds/checking/checking";
import { Report } from "../kinds/checking/report";
import { Operation, Request } from "./operation";

export function checkingOf(request: Request): Checking {
  return new Checking(request.snapshot, request.kind, request.options);
}

/** An operation that begins with a check. */
export class AfterCheck extends Operation {
  private readonly checking: Checking;

  constructor(
    request: Request,
    private readonly answer: (request: Request, report: Report, json: JsonWriter) => void,
  ) {
    super(request);
    this.checking = checkingOf(request);
    this.checking.isOnlyForReport = answer === writeReport;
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
