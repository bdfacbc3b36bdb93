// Which files one release of `npm pack` takes. npm's ignore rules look like git's but differ: case is ignored, braces
// expand, and a negated rule opens the folders on the way to what it names.

import { lowerAscii } from "../../base/strings";
import { words } from "../../base/wording";
import { expandBraces } from "../../snapshot/braces";
import { readIfPossible, ruleLines } from "../../snapshot/ignore";
import { Asking, IgnoreRule, IgnoreRules } from "../../snapshot/ignore-rules";
import { baseName, folderOf, joinPath, resolvePath } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { mappingValues, Node } from "../../syntax/node";

const ALWAYS_PACKED = words("readme license licence copying");
// These two are in lower case, as npm ignores case.
const NEVER_AT_ROOT = words("node_modules package-lock.json yarn.lock pnpm-lock.yaml bun.lockb");
const LITTER = words(".npmignore .gitignore .npmrc .git .svn .hg cvs .ds_store npm-debug.log");

/** Why npm leaves a file out. */
export class Omission {
  /** The one release of npm that leaves it out, or 0 if all do. */
  onlyBy: i32 = 0;

  constructor(
    /** The file itself, or the highest folder above it that npm does not enter. */
    readonly path: string,
    /** A line of an ignore file, an entry of `files`, or the whole of `files` when no entry names the path. */
    readonly cause: Span,
  ) {}
}

/** The cause of an omission that npm makes of its own accord. */
export const BY_NAME = Span.ofPath("package.json");

/** A folder as npm's walk meets it. */
class Level {
  rules: IgnoreRules | null = null;
  omission: Omission | null = null;
  /** Whether its rules can bring back what those above exclude. Not in a folder that is only passed through. */
  mayRestore: bool = true;

  constructor(
    readonly path: string,
    readonly parent: Level | null,
  ) {}
}

export class PackWalk {
  /** False once a rule was met that cannot be read: then no verdict is certain. */
  isCertain: bool = true;
  hasRules: bool = false;
  private readonly levels: Map<string, Level> = new Map<string, Level>();
  /** By folder, the files that `files` names one by one. For npm 11 they beat a top folder's own ignore file. */
  private readonly named: Map<string, string[]> = new Map<string, string[]>();
  /** `files` as npm 12 reads it: globs from the root, in which case counts. */
  private globs: IgnoreRules | null = null;
  /** `main`, `browser` and `bin`, which beat all else in the root. */
  private readonly programs: IgnoreRules;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly manifest: Node,
    private readonly release: i32,
  ) {
    this.programs = new IgnoreRules(snapshot);
  }

  /** Null for a file that is packed, or a folder that npm enters. */
  omissionOf(path: string, isFolder: bool): Omission | null {
    const level = this.levelOf(isFolder ? path : folderOf(path));
    if (isFolder || level.omission) return level.omission;
    const cause = this.causeOfExclusion(level, path, Asking.File);
    return cause ? new Omission(path, cause) : null;
  }

  /** Each level's last matching rule overturns the verdict of the levels above. */
  private causeOfExclusion(level: Level, path: string, asking: Asking): Span | null {
    const parent = level.parent;
    const name = lowerAscii(baseName(path));
    let inherited: Span | null = null;
    if (parent) inherited = this.causeOfExclusion(parent, path, asking);
    else if (this.programs.decide(lowerAscii(path), asking)) return null;
    else if (name === ".npmrc") return BY_NAME;
    else if (name.length === path.length) {
      if (name === ".git" || NEVER_AT_ROOT.includes(name)) return BY_NAME;
      if (isAlwaysPacked(name)) return null;
    }
    if (inherited && !level.mayRestore) return inherited;
    const rules = level.rules;
    let rule: IgnoreRule | null = null;
    if (!parent && this.globs) rule = this.globs!.decide(path, asking);
    else if (rules) rule = rules.decide(lowerAscii(parent ? path.slice(level.path.length + 1) : path), asking);
    if (rule) return rule.isNegated ? null : rule.span;
    return isLitter(name) ? BY_NAME : inherited;
  }

  private levelOf(path: string): Level {
    if (this.levels.has(path)) return this.levels.get(path);
    const level = new Level(path, path === "" ? null : this.levelOf(folderOf(path)));
    this.levels.set(path, level);
    const parent = level.parent;
    if (!parent) {
      this.addManifestRules(level);
      return level;
    }
    level.omission = parent.omission;
    const cause = !level.omission ? this.causeOfExclusion(parent, path, Asking.Passage) : null;
    if (cause) level.omission = new Omission(path, cause);
    if (level.omission) return level;
    this.addIgnoreFile(level);
    if (!parent.parent && this.named.has(path)) {
      const names = this.named.get(path);
      for (let i = 0; i < names.length; i++) this.addLine(level, this.manifest, `!${names[i]}`);
    }
    if (level.rules) {
      level.mayRestore =
        !this.causeOfExclusion(parent, path, Asking.File) || !this.causeOfExclusion(parent, path, Asking.Whole);
    }
    return level;
  }

  /** `.gitignore` counts only where there is no `.npmignore`. */
  private addIgnoreFile(level: Level): void {
    let file = this.snapshot.findFile(joinPath(level.path, ".npmignore"));
    if (!file) file = this.snapshot.findFile(joinPath(level.path, ".gitignore"));
    if (!file) return;
    const source = readIfPossible(this.snapshot, file);
    if (source) {
      const lines = ruleLines(this.snapshot, source);
      for (let i = 0; i < lines.length; i++) this.addLine(level, lines[i], lines[i].raw.trim());
    } else this.isCertain = false;
  }

  private addManifestRules(root: Level): void {
    const manifest = this.manifest;
    const files = manifest.get("files");
    if (!files || files.isNull) this.addIgnoreFile(root);
    else if (!files.isList) this.isCertain = false;
    else if (this.release === 11) this.addFilesAsRules(root, files);
    else this.addFilesAsGlobs(files);
    // npm tidies the paths of `bin`, but takes the other two as written: with "./" they match nothing.
    const bin = manifest.textAt("bin");
    const bins: Node[] = bin ? [bin] : mappingValues(manifest.get("bin"));
    for (let i = 0; i < bins.length; i++) this.addProgram(bins[i], true);
    this.addProgram(manifest.textAt("main"), false);
    this.addProgram(manifest.textAt("browser"), false);
  }

  private addProgram(program: Node | null, isTidied: bool): void {
    if (!program) return;
    const path = isTidied ? resolvePath("", program.text) : program.text;
    if (path !== null)
      this.addRule(this.programs, program, `!/${lowerAscii(path.slice(path.startsWith("/") ? 1 : 0))}`);
  }

  /** To npm 11, `files` is an ignore file turned inside out, in which an entry that names one file beats all others. */
  private addFilesAsRules(root: Level, files: Node): void {
    this.addLine(root, files, "*");
    const entries = files.items;
    const singleFiles: Node[] = [];
    for (let i = 0; i < entries.length; i++) {
      const line = lineFor(entries[i].text);
      const found = this.snapshot.find(line.startsWith("!") ? line.slice(1) : line);
      if (found && found.isFile) {
        singleFiles.push(entries[i]);
        const folder = folderOf(found.path);
        if (!this.named.has(folder)) this.named.set(folder, []);
        if (line.startsWith("!")) this.named.get(folder).push(found.name);
        continue;
      }
      this.addLine(root, entries[i], line);
      if (found) this.addLine(root, entries[i], line.endsWith("/") ? `${line}**` : `${line}/**`);
    }
    for (let i = singleFiles.length - 1; i >= 0; i--) this.addLine(root, singleFiles[i], lineFor(singleFiles[i].text));
  }

  /** To npm 12, the last entry that matches a file, or a folder above it, decides. */
  private addFilesAsGlobs(files: Node): void {
    const globs = new IgnoreRules(this.snapshot, true);
    this.globs = globs;
    globs.add(files, "*");
    for (let i = 0; i < files.items.length; i++) {
      const entry = files.items[i];
      const isExclusion = entry.text.startsWith("!");
      const pattern = resolvePath("", entry.text.slice(isExclusion ? 1 : 0));
      if (pattern !== null && pattern !== "") this.addRule(globs, entry, `${isExclusion ? "" : "!"}/${pattern}`);
    }
  }

  private addLine(level: Level, span: Span, line: string): void {
    this.hasRules = true;
    if (!level.rules) level.rules = new IgnoreRules(this.snapshot);
    this.addRule(level.rules!, span, lowerAscii(line));
  }

  private addRule(rules: IgnoreRules, span: Span, line: string): void {
    const lines = expandBraces(this.snapshot, line.startsWith("!") ? line.slice(1) : line);
    if (!lines) this.isCertain = false;
    for (let i = 0; lines && i < lines.length; i++) rules.add(span, line.startsWith("!") ? `!${lines[i]}` : lines[i]);
  }
}

function isAlwaysPacked(name: string): bool {
  return name === "package.json" || (ALWAYS_PACKED.includes(name.split(".", 1)[0]) && !name.endsWith("~"));
}

/** What tools and editors leave behind, which npm skips in every folder. */
function isLitter(name: string): bool {
  const isSwapFile = name.startsWith(".") && name.endsWith(".swp");
  return isSwapFile || name.startsWith("._") || name.endsWith(".orig") || LITTER.includes(name);
}

/** An entry of `files` as a line of an ignore file. */
function lineFor(entry: string): string {
  const pattern = (entry.startsWith("./") ? entry.slice(1) : entry) + (entry.endsWith("/*") ? "*" : "");
  return pattern.startsWith("!") ? pattern.slice(1) : `!${pattern}`;
}
