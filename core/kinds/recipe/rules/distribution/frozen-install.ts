// Whether the lockfiles that hosts install from fit what the manifest asks for.

import { Diagnostic } from "../../../../diagnostics/diagnostic";
import { Findings } from "../../../../diagnostics/findings";
import { NEVER, ONLY_BEYOND_LOCAL } from "../../../../diagnostics/level";
import { rule } from "../../../../diagnostics/rule";
import { Installation } from "../../../../model/distribution/installation";
import { PnpmLockfile } from "../../../../model/distribution/pnpm-lockfile";
import { Source, Span } from "../../../../snapshot/source";
import { FaultKind } from "../../../../syntax/document";
import { Node } from "../../../../syntax/node";
import { FrozenInstall } from "./pnpm-refusals";

const STALE = rule(
  "package.lockfile_stale",
  ONLY_BEYOND_LOCAL,
  "uv.lock is empty, or pnpm-lock.yaml is damaged or does not fit the manifest and pnpm's settings.",
  "Hosts install from a frozen lockfile, which fails when it would have to change.",
)
  .early(NEVER)
  .softened(
    'pnpm can merge its conflicts, or only one of pnpm 10 and 12 refuses it and "packageManager" names neither',
  );

export const RUN_PNPM = 'run "pnpm install" and commit pnpm-lock.yaml';

export function checkFrozenInstall(installation: Installation, manifest: Node, findings: Findings): void {
  const uvLock = installation.uvLock;
  if (uvLock && isBlank(uvLock))
    findings.add(STALE, Span.ofPath(uvLock.path), "the lockfile is empty").help('run "uv lock" and commit it');
  const lockfile = installation.pnpmLock;
  if (!lockfile) return;
  const manager = manifest.textAt("packageManager");
  const pinned = manager && manager.trimmed.startsWith("pnpm@") ? parseInt(manager.trimmed.slice(5), 10) : NaN;
  const isReadable = checkIsReadable(lockfile, pinned < 9, installation.dependencies.length > 0, findings);
  if (!isReadable) return;
  if (lockfile.hiddenDivider && !(pinned >= 12))
    findings
      .add(STALE, lockfile.hiddenDivider!, "pnpm 10 cannot read a lockfile of two documents whose lines end in CRLF")
      .help('save it with LF, and add "pnpm-lock.yaml eol=lf" to .gitattributes')
      .softenIf(!(pinned <= 10));
  const settings = installation.pnpmSettings!;
  const older = new FrozenInstall(pinned >= 12 ? 12 : 10, manifest, lockfile, settings).refusals;
  const newer = pinned <= 10 || pinned >= 12 ? older : new FrozenInstall(12, manifest, lockfile, settings).refusals;
  const only = older.length === 0 ? "12" : newer.length === 0 ? "10" : "";
  const refusals = older.length > 0 ? older : newer;
  // With no importers it is a stub, which tells nothing of single packages.
  const count = lockfile.head.root.has("importers") ? refusals.length : min(refusals.length, 1);
  for (let i = 0; i < count && !findings.isFull; i++) {
    const refusal = refusals[i];
    const diagnostic = findings
      .add(STALE, refusal.span, only === "" ? refusal.message : `to pnpm ${only}, ${refusal.message}`)
      .help(only === "" ? RUN_PNPM : `keep pnpm's settings in pnpm-workspace.yaml, which both read; ${RUN_PNPM}`)
      .softenIf(only !== "");
    if (refusal.locked) diagnostic.related(refusal.locked!, "locked here");
  }
}

/** Whether there is a lockfile of today's format to compare with; reports why not. */
function checkIsReadable(lockfile: PnpmLockfile, mayBeOld: bool, isNeeded: bool, findings: Findings): bool {
  const whole = Span.ofPath(lockfile.source.path);
  const head = lockfile.head;
  const fault = head.fault;
  const version = head.root.get("lockfileVersion");
  const isCurrent = version !== null && version.text.split(".", 1)[0] === "9";
  let diagnostic: Diagnostic | null = null;
  if (lockfile.conflict)
    diagnostic = findings
      .add(STALE, lockfile.conflict!, "the lockfile has a merge conflict")
      .softenIf(lockfile.isMergeable);
  else if (isBlank(lockfile.source))
    diagnostic = findings.add(STALE, whole, "the lockfile is empty").softenIf(!isNeeded);
  else if (fault) {
    if (fault.kind === FaultKind.Syntax)
      diagnostic = findings.add(STALE, fault.span, `pnpm cannot read the lockfile: ${fault.message}`);
  } else if (!isCurrent && !mayBeOld)
    diagnostic = findings.add(STALE, version ? version : whole, 'pnpm 10 and 12 read only "lockfileVersion" 9');
  if (diagnostic) diagnostic.help(RUN_PNPM);
  return !diagnostic && !fault && isCurrent;
}

function isBlank(lockfile: Source): bool {
  return lockfile.length <= 80 && lockfile.text.trim() === "";
}
