// Whether the lockfiles that hosts install from fit what the manifest asks for.

import { quote, words } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { NEVER, ONLY_BEYOND_LOCAL } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Installation } from "../../model/distribution/installation";
import { Source, Span } from "../../snapshot/source";
import { mappingValues, Node } from "../../syntax/node";

const STALE = rule(
  "package.lockfile_stale",
  ONLY_BEYOND_LOCAL,
  "pnpm-lock.yaml or uv.lock is empty, or pnpm-lock.yaml does not have a dependency as the manifest declares it.",
  "Hosts install from a frozen lockfile, which fails when it would have to change.",
).early(NEVER);

const SECTIONS = words("dependencies optionalDependencies devDependencies");
const RUN_PNPM = 'run "pnpm install" and commit pnpm-lock.yaml';

export function checkFrozenInstall(installation: Installation, findings: Findings): void {
  const uvLock = installation.uvLock;
  if (uvLock) checkIsFilled(uvLock, 'run "uv lock" and commit it', findings);
  const document = installation.pnpmHead;
  if (!document) return;
  checkIsFilled(installation.pnpmLockfile!.source!, RUN_PNPM, findings);
  const wanted = installation.dependencies;
  const head = document.mapping;
  const importer = head ? head.dig(["importers", "."]) : null;
  if (!importer) return;
  const locked = new Map<string, Node>();
  for (let i = 0; i < SECTIONS.length; i++) {
    const entries = mappingValues(importer.get(SECTIONS[i]));
    for (let j = 0; j < entries.length; j++) locked.set(entries[j].name, entries[j]);
  }
  // An override takes the place of the manifest's range in the lockfile.
  const hasOverrides = head!.has("overrides");
  for (let i = 0; i < wanted.length; i++) {
    const name = wanted[i].name;
    const range = locked.has(name) ? locked.get(name).get("specifier") : null;
    if (!range) findings.add(STALE, wanted[i].key!, `pnpm-lock.yaml does not have ${quote(name)}`).help(RUN_PNPM);
    else if (range.text !== wanted[i].text && !hasOverrides) {
      findings
        .add(STALE, wanted[i], `pnpm-lock.yaml was made for ${quote(name)} at ${quote(range.text)}`)
        .related(range, "locked here")
        .help(RUN_PNPM);
    }
  }
}

function checkIsFilled(lockfile: Source, help: string, findings: Findings): void {
  if (lockfile.length <= 80 && lockfile.text.trim() === "")
    findings.add(STALE, Span.ofPath(lockfile.path), "the lockfile is empty").help(help);
}
