// Whether the lockfiles that hosts install from fit what the manifest asks for.

import { Findings } from "../report/findings";
import { NEVER, ONLY_BEYOND_LOCAL, rule } from "../report/rule";
import { Snapshot } from "../snapshot/snapshot";
import { Source, Span } from "../snapshot/source";
import { mappingValues, Node } from "../syntax/node";
import { parseYaml } from "../syntax/yaml/parser";
import { quote, words } from "../text/wording";

const STALE = rule(
  "package.lockfile_stale",
  ONLY_BEYOND_LOCAL,
  "pnpm-lock.yaml or uv.lock is empty, or pnpm-lock.yaml does not have a dependency as the manifest declares it.",
  "Hosts install from a frozen lockfile, which fails when it would have to change.",
).early(NEVER);

export const PNPM_LOCKFILE = "pnpm-lock.yaml";
const SECTIONS = words("dependencies optionalDependencies devDependencies");
const RUN_PNPM = 'run "pnpm install" and commit pnpm-lock.yaml';

export function checkFrozenInstall(snapshot: Snapshot, manifest: Node, findings: Findings): void {
  if (!findings.applies(STALE)) return;
  const uvLock = manifest.dig(["pi", "runtime", "python", "lockfile"]);
  if (uvLock && uvLock.isText) readFilled(snapshot, uvLock.trimmed, 'run "uv lock" and commit it', findings);

  const wanted = mappingValues(manifest.get(SECTIONS[0])).concat(mappingValues(manifest.get(SECTIONS[1])));
  const source = wanted.length > 0 ? readFilled(snapshot, PNPM_LOCKFILE, RUN_PNPM, findings) : null;
  const head = source ? parseYaml(withoutPackages(source)).mapping : null;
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

function readFilled(snapshot: Snapshot, path: string, help: string, findings: Findings): Source | null {
  const source = snapshot.readPath(path);
  if (!source || source.length > 80 || source.text.trim() !== "") return source;
  findings.add(STALE, Span.ofPath(source.path), "the lockfile is empty").help(help);
  return null;
}

/** The project's own entries come first; the long list of packages after them need not be parsed. */
function withoutPackages(source: Source): Source {
  let end = 0;
  while (end < source.length && !source.has(end, "packages:")) end = source.nextLine(end);
  return new Source(source.path, source.address, end);
}
