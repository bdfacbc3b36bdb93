// The files that a skill sends the model to. Pi tells the model to take such paths from the skill's folder.

import { Char } from "../../base/chars";
import { hasAnyOf, isOneOf } from "../../base/strings";
import { nearest } from "../../base/suggest";
import { words } from "../../base/wording";
import { Entry } from "../../snapshot/entry";
import { gitIgnoreFiles, IgnoreFiles } from "../../snapshot/ignore";
import { baseName, folderOf, joinPath, resolvePath, suffixOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { Source, Span } from "../../snapshot/source";
import { Mentions } from "../../syntax/markdown-links";
import { decodePercents } from "../../syntax/url";
import { MarkdownFile } from "../files/markdown-file";
import { Recipe } from "../recipe";

/** A path in backticks may be one of the user's project, unless it starts with such a folder and the skill has that. */
const OWN_FOLDERS = words("references/ scripts/");
const SIGNS_OF_LINKS = words("]( ]:").concat(OWN_FOLDERS);
/** Marks of a URL, a template or a glob. */
const NOT_IN_PATHS = ':{}<>$*|\\&"`…';

export class SkillLink {
  /** Null when nothing is there. */
  entry: Entry | null = null;
  /** For a dead link: what to write in its place. */
  meant: string | null = null;

  constructor(
    /** The path as it is written, without a fragment. */
    readonly span: Span,
    /** From the package's root. */
    readonly path: string,
  ) {}
}

export function findSkillLinks(recipe: Recipe, snapshot: Snapshot): void {
  const skills = recipe.skills.all;
  const ignored = gitIgnoreFiles(snapshot);
  for (let i = 0; i < skills.length; i++) {
    const file = skills[i].file;
    if (!file.fields || skills[i].isFromDependency || !mayHaveLinks(file.source!)) continue;
    skills[i].links = new LinkFinder(snapshot, ignored, file).links;
  }
}

/** Far quicker than reading its Markdown. */
function mayHaveLinks(source: Source): bool {
  for (let i = 0; i < SIGNS_OF_LINKS.length; i++) if (source.search(0, SIGNS_OF_LINKS[i]) < source.length) return true;
  return false;
}

class LinkFinder {
  readonly links: SkillLink[] = [];
  private readonly folder: string;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly ignored: IgnoreFiles,
    skill: MarkdownFile,
  ) {
    this.folder = folderOf(skill.path);
    const mentions = new Mentions(skill.source!, skill.frontMatter!.closing!.end);
    for (let i = 0; i < mentions.links.length; i++) this.follow(mentions.links[i], true);
    for (let i = 0; i < mentions.codeSpans.length; i++) {
      const span = mentions.codeSpans[i];
      const start = span.source.has(span.start, "./") ? span.start + 2 : span.start;
      for (let j = 0; j < OWN_FOLDERS.length; j++) {
        if (!span.source.has(start, OWN_FOLDERS[j]) || !snapshot.findFolder(joinPath(this.folder, OWN_FOLDERS[j])))
          continue;
        this.follow(span.source.span(span.start, span.source.find(start, span.end, Char.Space)), false);
      }
    }
    this.links.sort((a: SkillLink, b: SkillLink): i32 => a.span.start - b.span.start);
  }

  private follow(target: Span, isLink: bool): void {
    const source = target.source;
    const span = source.span(
      target.start,
      source.findAny(target.start, target.end, Char.Hash, Char.Question, Char.Hash),
    );
    const written = decodePercents(span);
    const path = isRelativePath(written) ? resolvePath(this.folder, written) : null;
    if (path === null || !this.snapshot.spend(path.length)) return;
    const link = new SkillLink(span, path);
    link.entry = this.snapshot.find(path);
    if (link.entry || this.isDead(link, written, isLink)) this.links.push(link);
  }

  /** Not when it is a stand-in such as `[title](url)`, or something that an install or a build may bring. */
  private isDead(link: SkillLink, written: string, isLink: bool): bool {
    const snapshot = this.snapshot;
    const path = link.path;
    if (suffixOf(written) === "" && !(isLink && written.includes("/"))) return false;
    if (written.includes("path/to/") || path.includes("node_modules/")) return false;
    if (this.ignored.ignores(path, false)) return false;
    if (snapshot.find(written)) {
      link.meant = "../".repeat(this.folder.split("/").length) + link.span.raw;
      return isLink;
    }
    const siblings = snapshot.listPath(folderOf(path));
    const names = snapshot.spend(siblings.length)
      ? siblings.map<string>((entry: Entry): string => entry.name)
      : <string[]>[];
    const name = nearest(baseName(path), names);
    if (name !== null && name !== baseName(path))
      link.meant = joinPath(folderOf(link.span.raw), name.split(" ").join("%20"));
    return true;
  }
}

function isRelativePath(text: string): bool {
  if (text === "" || isOneOf(text.charCodeAt(0), "/~@") || hasAnyOf(text, NOT_IN_PATHS)) return false;
  return !text.startsWith("www.") && !text.includes("...");
}
