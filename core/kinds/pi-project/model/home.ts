// A folder that Pi takes its configuration from: a project's `.pi`, or an agent directory.

import { MAX_VALUES } from "../../../base/limits";
import { words } from "../../../base/wording";
import { packageOf } from "../../../model/extensions/specifiers";
import { DataFile } from "../../../model/files/data-file";
import { FileKind, Holding, Syntax } from "../../../model/files/file-kinds";
import { Entry } from "../../../snapshot/entry";
import { joinPath } from "../../../snapshot/paths";
import { Snapshot } from "../../../snapshot/snapshot";
import { Source } from "../../../snapshot/source";
import { Comments, parseJson } from "../../../syntax/json";
import { listItems, Node } from "../../../syntax/node";
import { KEYBINDINGS, MODELS, Outlines, SETTINGS } from "../tables";

export const PROJECT_FOLDER = ".pi";

const AGENT_FILES = words("settings.json mcp.json models.json keybindings.json auth.json");
/** A `.pi` with none of these is another tool's, such as a recipe's folder of bindings. */
const READ_NAMES = AGENT_FILES.concat(
  words("SYSTEM.md APPEND_SYSTEM.md extensions skills prompts themes agents agent"),
);

export class Home {
  readonly settings: DataFile | null;
  /** Set by a later stage, since the packages of all homes decide how it is read. */
  mcp: DataFile | null = null;
  hasMcpAdapter: bool = false;
  readonly models: DataFile | null;
  readonly keybindings: DataFile | null;
  /** The source of each entry of `packages`. */
  readonly packages: Node[] = [];

  constructor(
    snapshot: Snapshot,
    readonly path: string,
    /** Some repositories install `.pi` itself as one. */
    readonly isAgentDirectory: bool,
  ) {
    const settings = readConfig(snapshot, joinPath(path, "settings.json"), SETTINGS);
    const isEmpty = settings !== null && settings.document !== null && settings.end === 0;
    this.settings = !isEmpty ? settings : null;
    this.models = readConfig(snapshot, joinPath(path, "models.json"), MODELS, Comments.Lines);
    this.keybindings = readConfig(snapshot, joinPath(path, "keybindings.json"), KEYBINDINGS);
    const entries = listItems(this.setting("packages"));
    for (let i = 0; i < entries.length; i++) {
      const source = entries[i].isText ? entries[i] : entries[i].textAt("source");
      if (source) this.packages.push(source);
    }
  }

  /** Also from a file that did not parse. */
  setting(key: string): Node | null {
    const root = this.settings ? this.settings!.partial : null;
    return root ? root.get(key) : null;
  }

  /** Whether `packages` has one by its name on npm, or by its repository's. */
  declares(name: string, repository: string): bool {
    for (let i = 0; i < this.packages.length; i++) {
      const source = this.packages[i].trimmed;
      if (
        source.startsWith("npm:")
          ? withoutVersion(packageOf(source.slice(4).trim())) === name
          : isOf(source, repository)
      )
        return true;
    }
    return false;
  }
}

function withoutVersion(specifier: string): string {
  const at = specifier.lastIndexOf("@");
  return at > 0 ? specifier.slice(0, at) : specifier;
}

function isOf(source: string, repository: string): bool {
  const at = source.indexOf(repository);
  return at >= 0 && "@#./".includes(source.charAt(at + repository.length));
}

/** Pi passes over a byte-order mark in all of these files. */
export function readConfig(
  snapshot: Snapshot,
  path: string,
  outlines: Outlines,
  comments: Comments = Comments.None,
): DataFile | null {
  const entry = snapshot.findFile(path);
  if (!entry) return null;
  const source = snapshot.read(entry);
  const table = source ? outlines.tableOf(parseJson(Source.of("", outlines.text)).root) : null;
  const kind = new FileKind(Syntax.Json, table).holds(Holding.PiValues);
  return new DataFile(
    entry,
    kind,
    source ? parseJson(source, MAX_VALUES, true, comments) : null,
    source ? source.length : 0,
  );
}

export function hasProjectFolder(snapshot: Snapshot): bool {
  return snapshot.listPath(PROJECT_FOLDER).some((entry: Entry): bool => READ_NAMES.includes(entry.name));
}

function hasAgentFiles(snapshot: Snapshot, path: string): bool {
  return snapshot.listPath(path).some((entry: Entry): bool => AGENT_FILES.includes(entry.name));
}

/** The project's own comes first. Without a `.pi`, the folder may be an agent directory itself, or hold one as `~/.pi` does. */
export function findHomes(snapshot: Snapshot): Home[] {
  const homes: Home[] = [];
  if (hasProjectFolder(snapshot)) {
    const isInstalled = snapshot.find(".pi/models.json") !== null || snapshot.find(".pi/keybindings.json") !== null;
    homes.push(new Home(snapshot, PROJECT_FOLDER, isInstalled));
    if (snapshot.findFolder(".pi/agent")) homes.push(new Home(snapshot, ".pi/agent", true));
  } else if (hasAgentFiles(snapshot, "agent")) homes.push(new Home(snapshot, "agent", true));
  else if (hasAgentFiles(snapshot, "")) homes.push(new Home(snapshot, "", true));
  return homes;
}
