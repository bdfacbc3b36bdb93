import { Edition } from "../../base/editions";
import { MAX_VALUES } from "../../base/limits";
import { valueIn } from "../../base/maps";
import { words } from "../../base/wording";
import { hasTypoFor } from "../../shapes/match";
import { MANIFEST } from "../../shapes/tables/manifest";
import { Snapshot } from "../../snapshot/snapshot";
import { parseJson } from "../../syntax/json";
import { mappingValues, Node } from "../../syntax/node";
import { DataFile } from "../files/data-file";
import { FileKind, PI_MANIFEST_FILE } from "../files/file-kinds";

export const MANIFEST_PATH = "package.json";

/** The sections whose packages are there when the recipe runs. */
export const RUNTIME_SECTIONS = words("dependencies optionalDependencies peerDependencies");

/** Packages that a host brings, by the checker's list. An extension's imports are resolved by a list of their own. */
export const HOST_PEERS = words(
  "@introspection-ai/recipes @opentelemetry/api typebox @earendil-works/pi-agent-core @earendil-works/pi-ai " +
    "@earendil-works/pi-coding-agent @earendil-works/pi-tui",
);

export const PROVIDER_PREFIX = "@introspection-ai/recipe-";

const COMPANIONS = words(
  "channel-slack documents-docx documents-html documents-pdf productivity-google productivity-microsoft issues search signature",
);

/** A provider package that hosts bring along, so that it needs no dependency entry. */
export function isCompanion(name: string): bool {
  return name.startsWith(PROVIDER_PREFIX) && COMPANIONS.includes(name.slice(PROVIDER_PREFIX.length));
}

export class Manifest {
  readonly file: DataFile | null;
  /** Null unless the file parsed and is an object. */
  root: Node | null = null;
  /** The `pi` object, also from a file that did not parse: the agents can be checked all the same. */
  pi: Node | null = null;
  name: string | null = null;
  /** The entries of all runtime sections. */
  readonly dependencies: Node[] = [];
  private byName: Map<string, Node> | null = null;

  constructor(snapshot: Snapshot, kind: FileKind) {
    let file = DataFile.at(snapshot, MANIFEST_PATH, kind);
    const source = file ? file.entry.source : null;
    // Pi and npm pass over a byte-order mark, and a recipe's host does not.
    if (source && source.bomLength > 0 && kind === PI_MANIFEST_FILE)
      file = new DataFile(file!.entry, kind, parseJson(source, MAX_VALUES, true), source.length);
    this.file = file;
    const partial = file ? file.partial : null;
    if (partial) this.read(file!, partial);
  }

  private read(file: DataFile, partial: Node): void {
    this.root = file.root;
    this.pi = partial.mapping("pi");
    const name = partial.textAt("name");
    if (name) this.name = name.trimmed;
    for (let i = 0; i < RUNTIME_SECTIONS.length; i++) {
      const entries = mappingValues(partial.get(RUNTIME_SECTIONS[i]));
      for (let j = 0; j < entries.length; j++) this.dependencies.push(entries[j]);
    }
  }

  /** Whether the manifest can be relied on. If not, rules say nothing of what it fails to declare. */
  get isSound(): bool {
    return this.root !== null && this.pi !== null;
  }

  /** A top-level value, also from a file that did not parse. */
  get(key: string): Node | null {
    const file = this.file;
    const partial = file ? file.partial : null;
    return partial ? partial.get(key) : null;
  }

  /** A value of `pi`. */
  setting(key: string): Node | null {
    const pi = this.pi;
    return pi ? pi.get(key) : null;
  }

  /** `pi.runtime.python`. */
  get python(): Node | null {
    const runtime = this.setting("runtime");
    return runtime ? runtime.get("python") : null;
  }

  /** Whether `pi` has a misspelling of a key. That is reported, and what follows from it is not. */
  hasTypoFor(key: string): bool {
    const pi = this.pi;
    return pi ? hasTypoFor(pi, key, MANIFEST.field("pi", Edition.All)!, Edition.All) : false;
  }

  /** The range of a dependency, an optional one or a peer. */
  dependency(name: string): Node | null {
    let byName = this.byName;
    if (!byName) {
      byName = new Map<string, Node>();
      for (let i = this.dependencies.length - 1; i >= 0; i--)
        byName.set(this.dependencies[i].name, this.dependencies[i]);
      this.byName = byName;
    }
    return valueIn(byName, name);
  }
}
