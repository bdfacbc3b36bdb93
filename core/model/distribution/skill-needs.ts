// The files that a skill sends the model to.

import { Char, isWordChar } from "../../base/chars";
import { isOneOf } from "../../base/strings";
import { Entry } from "../../snapshot/entry";
import { Snapshot } from "../../snapshot/snapshot";
import { SKILL_FILE } from "../resources/resources";
import { Skill } from "../resources/skills";
import { Demand, Need } from "./needs";
import { Packing } from "./packing";

/** How many of one skill's files and folders are looked for in its text. */
const MAX_SEARCHES = 200;

/** For a skill that npm packs: the files that it links to, and the omitted ones of its folder that its text names. */
export function skillNeeds(snapshot: Snapshot, skill: Skill, packing: Packing): Need[] {
  const needs: Need[] = [];
  const own = skill.file.entry;
  const source = skill.file.source;
  if (!source || packing.omissionOf(own.path)) return needs;
  const linked = new Set<Entry>().add(own);
  for (let i = 0; i < skill.links.length; i++) {
    const link = skill.links[i];
    const file = link.entry;
    if (!file || !file.isFile) continue;
    linked.add(file);
    needs.push(new Need(link.path, file, Demand.Asset, link.span));
  }
  if (own.name !== SKILL_FILE) return needs;

  // Only folders that the text names are entered, so a tool's environment or cache is never listed.
  const folders = [own.parent!];
  let text: string | null = null;
  for (let searches = 0; folders.length > 0; ) {
    const entries = snapshot.list(folders.pop());
    for (let i = 0; i < entries.length && searches < MAX_SEARCHES && snapshot.spend(8); i++) {
      const entry = entries[i];
      if (entry.isFolder ? entry.isSkipped : !entry.isFile || linked.has(entry) || !packing.omissionOf(entry.path))
        continue;
      if (text === null) text = source.text;
      searches++;
      const path = entry.path.slice(own.path.length - SKILL_FILE.length);
      if (!snapshot.spend(source.length >> 6)) break;
      if (entry.isFolder && text.includes(`${path}/`)) folders.push(entry);
      if (entry.isFile && mentionsPath(text, path)) needs.push(new Need(entry.path, entry, Demand.Asset, skill.place));
    }
  }
  return needs;
}

/** Not as a part of a longer name, nor as a file of another folder, though "./" and "{baseDir}/" may lead it. */
function mentionsPath(text: string, path: string): bool {
  for (let at = text.indexOf(path); at >= 0; at = text.indexOf(path, at + path.length)) {
    const before = text.charCodeAt(text.charCodeAt(at - 1) === Char.Slash ? at - 2 : at - 1);
    if (!isNameChar(before) && !isNameChar(text.charCodeAt(at + path.length))) return true;
  }
  return false;
}

function isNameChar(char: i32): bool {
  return isWordChar(char) || isOneOf(char, "-/");
}
