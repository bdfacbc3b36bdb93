import { core } from "../../../../bindings/node/core.js";
import { NO_FILES } from "../../../../bindings/shared/core.js";
import { UsageError } from "../../../../bindings/shared/errors.js";
import type { Options, Report } from "../../../../bindings/shared/types.js";
import { describeError } from "../../../shared/errors.js";
import { Tally } from "../../formats/tally.js";
import { openSnapshot } from "../../recipes/recipe.js";
import { lines, openInput } from "../../terminal/input.js";
import { stdout } from "../../terminal/output.js";

const MAX_LINE_MIB = 128;

/** Answers each line that holds a snapshot with a line that holds its Report, before it reads on. */
export function answerStream(file: string, options: Options, denyWarnings: boolean): number {
  // A bad option is the caller's mistake, not that of every line.
  core().on(NO_FILES)({ operation: "locate", options });
  const tally = new Tally(denyWarnings);
  let number = 0;
  for (const line of lines(openInput(file), MAX_LINE_MIB << 20)) {
    number++;
    if (line?.every(isBlank)) continue;
    try {
      if (!line) throw new UsageError(`the line is longer than ${MAX_LINE_MIB} MiB`);
      const report = openSnapshot(line, options).run<Report>({ operation: "check" });
      tally.add(report);
      stdout.json(report);
    } catch (error) {
      tally.failed++;
      stdout.json({ error: describeError(error), line: number });
    }
    if (stdout.isClosed) break;
  }
  if (tally.total === 0) throw new UsageError("the input holds no snapshot");
  return tally.exitCode;
}

function isBlank(byte: number): boolean {
  return byte === 0x20 || byte === 0x09 || byte === 0x0d;
}
