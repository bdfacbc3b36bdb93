// Specifiers such as "#lib/a", which "imports" of package.json gives a meaning.

import { words } from "../../base/wording";
import { Entry } from "../../snapshot/entry";
import { folderOf, resolvePath } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { mappingValues, Node } from "../../syntax/node";
import { DataFile } from "../files/data-file";
import { OTHER_JSON } from "../files/file-kinds";
import { MANIFEST_PATH } from "../manifest/manifest";
import { ELSEWHERE, Resolution, Target } from "./specifiers";

const CONDITIONS = words("node import default");

/** The entry of an "imports" object that a specifier matches. */
export function entryFor(imports: Node | null, specifier: string): Node | null {
  const exact = imports ? imports.get(specifier) : null;
  const entries = mappingValues(imports);
  let best = exact;
  for (let i = 0; i < entries.length && !exact; i++) {
    const parts = entries[i].name.split("*");
    const matches = parts.length === 2 && specifier.startsWith(parts[0]) && specifier.endsWith(parts[1]);
    if (matches && (!best || best.name.indexOf("*") < parts[0].length)) best = entries[i];
  }
  return best;
}

/** The package.json that governs a file, which is the nearest above it. */
export function nearestManifest(snapshot: Snapshot, file: Entry): DataFile | null {
  for (let at = file; at.parent; at = at.parent!) {
    const entry = snapshot.child(at.parent!, MANIFEST_PATH);
    if (entry) return DataFile.read(snapshot, entry, OTHER_JSON);
  }
  return null;
}

/** Unlike a relative import, the target must name its file exactly. */
export function resolveSubpathImport(snapshot: Snapshot, importer: Entry, specifier: string): Target {
  const manifest = nearestManifest(snapshot, importer);
  const root = manifest ? manifest.root : null;
  const imports = root ? root.get("imports") : null;
  const entry = imports && snapshot.spend(imports.items.length << 3) ? entryFor(imports, specifier) : null;
  let target = entry;
  while (target && target.isMapping) {
    const chosen = target.items.filter((item: Node): bool => CONDITIONS.includes(item.name));
    target = chosen.length > 0 ? chosen[0] : null;
  }
  if (!entry || !target || !target.isText || !target.text.startsWith("./")) return ELSEWHERE;
  const star = entry.name.indexOf("*");
  const matched = specifier.slice(star, specifier.length - (entry.name.length - star - 1));
  const relative = star < 0 ? target.text : target.text.replace("*", matched);
  const path = resolvePath(folderOf(manifest!.entry.path), relative);
  const file = path !== null ? snapshot.findFile(path) : null;
  return file ? new Target(Resolution.File, file) : new Target(Resolution.Missing, null, null, relative);
}
