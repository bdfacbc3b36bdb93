// Agents written in Markdown. Pi reads none itself, and the two extensions that are most used read them differently.

import { MAX_PATH_DEPTH } from "../../base/limits";
import { valueIn } from "../../base/maps";
import { Entry } from "../../snapshot/entry";
import { joinPath } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Snapshot } from "../../snapshot/snapshot";
import { fileKind, Syntax } from "../files/file-kinds";
import { MarkdownFile } from "../files/markdown-file";
import { LineValue, readLineFields } from "./line-fields";

const SUBAGENT_FILE = fileKind(Syntax.Markdown);

/** Bits, since a project may declare both. */
export const enum Reader {
  Unknown = 0,
  /** pi-subagents. */
  ByLines = 1,
  /** @tintinweb/pi-subagents. */
  AsYaml = 2,
}

export class Subagent {
  /** Empty without front matter that is closed. */
  readonly lineFields: Map<string, LineValue>;

  constructor(
    readonly file: MarkdownFile,
    /** Who is declared to read it. */
    readonly reader: Reader,
    /** It lies below the top of its folder. */
    readonly isNested: bool,
  ) {
    const frontMatter = file.frontMatter;
    this.lineFields =
      frontMatter && frontMatter.closed ? readLineFields(file.source!, frontMatter) : new Map<string, LineValue>();
  }

  line(key: string): LineValue | null {
    return valueIn(this.lineFields, key);
  }
}

export class SubagentSearch {
  readonly found: Subagent[] = [];
  private readonly visited: Set<Entry> = new Set<Entry>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly reader: Reader,
  ) {}

  /** In a folder that `isShared` with other tools, and below the top of any, a file without a name is no agent. */
  add(path: string | null, isShared: bool = false): void {
    const folder = path !== null ? this.snapshot.findFolder(path) : null;
    if (folder) this.search(path!, folder, isShared, 0);
  }

  private search(path: string, folder: Entry, isShared: bool, depth: i32): void {
    if (this.visited.has(folder) || depth > MAX_PATH_DEPTH) return;
    this.visited.add(folder);
    const entries = this.snapshot.list(folder);
    for (let i = 0; i < entries.length; i++) {
      const name = entries[i].name;
      const target = !entries[i].isSkipped ? this.snapshot.follow(entries[i]) : null;
      if (!target || name === ".pi" || (isShared && name === "skills")) continue;
      if (target.isFolder && this.reader !== Reader.Unknown)
        this.search(joinPath(path, name), target, isShared, depth + 1);
      if (!target.isFile || !name.endsWith(".md") || name.endsWith(".chain.md") || name === "SKILL.md") continue;
      const file = MarkdownFile.of(this.snapshot, new Resource(joinPath(path, name), target), SUBAGENT_FILE);
      const agent = new Subagent(file, isShared ? Reader.ByLines : this.reader, depth > 0);
      const isProse = isShared || depth > 0 || name === "README.md" || name === "AGENTS.md";
      if (file.source !== null && (!isProse || agent.line("name") !== null)) this.found.push(agent);
    }
  }
}
