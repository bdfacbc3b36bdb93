// Which files `npm pack` takes. npm's ignore rules look like git's but differ: case is ignored, braces expand, and a
// negated rule opens the folders on the way to what it names.

import { lowerAscii } from "../../base/strings";
import { words } from "../../base/wording";
import { expandBraces } from "../../snapshot/braces";
import { IgnoreRule, readIgnoreFile, ruleLines, spendOnRule } from "../../snapshot/ignore";
import { baseName, folderOf, joinPath, normalizePath } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { listItems, mappingValues, Node } from "../../syntax/node";

const ALWAYS_PACKED = words("package.json readme readme.* license license.* licence licence.* copying copying.*");
const PROGRAM_KEYS = words("main browser bin");

/** Why npm leaves a file out. */
export class Omission {
  constructor(
    /** The file itself, or the highest folder above it that npm does not enter. */
    readonly path: string,
    /** A line of an ignore file, an entry of `files`, or the whole of `files` when no entry names the path. */
    readonly cause: Span,
  ) {}
}

/** A folder as npm's walk meets it. */
class Level {
  readonly rules: IgnoreRule[] = [];
  omission: Omission | null = null;

  constructor(
    readonly path: string,
    readonly parent: Level | null,
  ) {}
}

export class Packing {
  /** False once a rule was met that cannot be read: then no omission is certain. */
  isCertain: bool = true;
  private readonly levels: Map<string, Level> = new Map<string, Level>();
  /** By folder, the files that `files` names one by one. In a top folder they beat its own ignore file. */
  private readonly named: Map<string, string[]> = new Map<string, string[]>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly manifest: Node,
  ) {}

  /** Null for a file that is packed, or a folder that npm enters. */
  omissionOf(path: string, isFolder: bool = false): Omission | null {
    if (isFolder) return this.levelOf(path).omission;
    const level = this.levelOf(folderOf(path));
    if (level.omission) return level.omission;
    const rule = this.excludingRule(level, path, false);
    if (!rule) return null;
    return new Omission(path, rule.span);
  }

  /**
   * Each level's last matching rule overturns the verdict of the levels above. npm sometimes denies a nested `!` that
   * power; allowing it always errs on the side of silence.
   */
  private excludingRule(level: Level, path: string, isFolder: bool): IgnoreRule | null {
    const parent = level.parent;
    let inherited: IgnoreRule | null = null;
    if (parent) inherited = this.excludingRule(parent, path, isFolder);
    const rules = level.rules;
    if (rules.length === 0) return inherited;
    if (!this.snapshot.spend(path.length << 3)) return null;
    const relativePath = lowerAscii(parent ? path.slice(level.path.length + 1) : path);
    const name = baseName(relativePath);
    for (let i = rules.length - 1; i >= 0; i--) {
      const rule = rules[i];
      const matches = rule.matches(this.snapshot, relativePath, name, isFolder);
      if (!matches && !(isFolder && rule.reachesInto(this.snapshot, relativePath))) continue;
      return rule.isNegated ? null : rule;
    }
    return inherited;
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
    if (level.omission) return level;
    const rule = this.excludingRule(parent, path, true);
    if (rule) {
      level.omission = new Omission(path, rule.span);
      return level;
    }
    this.addIgnoreFile(level);
    if (!parent.parent && this.named.has(path)) {
      const names = this.named.get(path);
      for (let i = 0; i < names.length; i++) this.addRule(level, this.manifest, `!${names[i]}`);
    }
    return level;
  }

  /** `.gitignore` counts only where there is no `.npmignore`. */
  private addIgnoreFile(level: Level): void {
    let file = this.snapshot.findFile(joinPath(level.path, ".npmignore"));
    if (!file) file = this.snapshot.findFile(joinPath(level.path, ".gitignore"));
    if (!file) return;
    const source = readIgnoreFile(this.snapshot, file);
    if (source) {
      const lines = ruleLines(this.snapshot, source);
      for (let i = 0; i < lines.length; i++) this.addRule(level, lines[i], lines[i].raw.trim());
    } else this.isCertain = false;
  }

  private addManifestRules(root: Level): void {
    const manifest = this.manifest;
    const files = manifest.get("files");
    if (files && !files.isNull) this.addFilesRules(root, files);
    else this.addIgnoreFile(root);
    if (root.rules.length === 0) return;
    for (let i = 0; i < ALWAYS_PACKED.length; i++) this.addRule(root, manifest, `!/${ALWAYS_PACKED[i]}`);
    const programs = mappingValues(manifest.get("bin")).slice();
    for (let i = 0; i < PROGRAM_KEYS.length; i++) {
      const program = manifest.textAt(PROGRAM_KEYS[i]);
      if (program) programs.push(program);
    }
    for (let i = 0; i < programs.length; i++) this.addRule(root, programs[i], `!/${normalizePath(programs[i].text)}`);
  }

  /** `files` is an ignore file turned inside out, in which an entry that names one file beats all others. */
  private addFilesRules(root: Level, files: Node): void {
    if (!files.isList) this.isCertain = false;
    this.addRule(root, files, "*");
    const entries = listItems(files);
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
      this.addRule(root, entries[i], line);
      if (found) this.addRule(root, entries[i], line.endsWith("/") ? `${line}**` : `${line}/**`);
    }
    for (let i = singleFiles.length - 1; i >= 0; i--) this.addRule(root, singleFiles[i], lineFor(singleFiles[i].text));
  }

  private addRule(level: Level, span: Span, line: string): void {
    const sign = line.startsWith("!") ? "!" : "";
    const patterns = expandBraces(this.snapshot, lowerAscii(line.slice(sign.length)));
    if (!patterns) this.isCertain = false;
    for (let i = 0; patterns && i < patterns.length && spendOnRule(this.snapshot, line.length); i++) {
      level.rules.push(new IgnoreRule(span, sign + patterns[i]));
    }
  }
}

/** An entry of `files` as a line of an ignore file. */
function lineFor(entry: string): string {
  const pattern = (entry.startsWith("./") ? entry.slice(1) : entry) + (entry.endsWith("/*") ? "*" : "");
  return pattern.startsWith("!") ? pattern.slice(1) : `!${pattern}`;
}
