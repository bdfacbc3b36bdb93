// What standard error says before and during a run.

import type { EvalProgress, EvalStart, ServerReach } from "../../../../runtime/evals/types.js";
import { counted, visible } from "../../../shared/text.js";
import { dollars } from "../../formats/figures.js";
import { printNote } from "../../terminal/notes.js";
import { showStatus, stderr } from "../../terminal/output.js";

const REDRAW_MS = 100;
const LOG_MS = 30_000;
const SHOWN_WARNINGS = 10;
const SHELLS = ["bash", "powershell"];

const REACHES: Record<ServerReach["reach"], string> = {
  loopback: "is on this machine, and is really called",
  program: "is a program that is really started, and can reach whatever you can",
  remote: "is not on this machine, and is really called",
  blocked: "is not called, as it has no endpoint on this machine (--allow-remote-mcp allows others)",
};

export function announce(start: EvalStart, against: string | undefined): void {
  const { folder, cases, trials, isResumed, warnings, openTools, hasExtensions, servers } = start;
  const what = `${counted(cases, "case")}, ${counted(trials, "trial")} each${against ? `, against ${against}` : ""}`;
  stderr.line(visible(`${isResumed ? "Resuming" : "Running"} ${what}, in ${folder}`));
  // The report counts the cases that lack an approval.
  const telling = warnings.filter(({ code }) => code !== "pi.evals_case_unapproved");
  for (const { path, span, message, help, code } of telling.slice(0, SHOWN_WARNINGS))
    printNote(`${path}${span ? `:${span.line}` : ""}: ${message}${help ? `; ${help}` : ""} [${code}]`);
  if (telling.length > SHOWN_WARNINGS) printNote(`and ${counted(telling.length - SHOWN_WARNINGS, "other warning")}`);
  const shell = openTools.find((name) => SHELLS.includes(name));
  const fresh = "each trial has a new workspace, which is not a sandbox";
  if (shell) printNote(`${fresh}: ${shell} can reach all your files and the network, with your rights`);
  else if (openTools.length > 0) printNote(`${fresh}: ${openTools.join(", ")} can reach your files outside it`);
  if (hasExtensions) printNote("the recipe's extensions run with your rights and your environment");
  for (const { server, reach } of servers)
    printNote(`unless a row has results for it, the MCP server "${server}" ${REACHES[reach]}`);
}

/** One line that is redrawn on a terminal. A log gets a line now and then. */
export function progressPrinter(): (progress: EvalProgress) => void {
  let last = stderr.isTerminal ? -Infinity : performance.now();
  return ({ done, total, failed, errors, costUsd }) => {
    if (performance.now() - last < (stderr.isTerminal ? REDRAW_MS : LOG_MS)) return;
    last = performance.now();
    const parts = [
      `${done}/${total} trials`,
      `${failed} failed`,
      errors && counted(errors, "fault"),
      costUsd && dollars(costUsd),
    ];
    const text = parts.filter(Boolean).join(", ");
    if (stderr.isTerminal) showStatus(text);
    else stderr.line(text);
  };
}
