// Why one release of pnpm refuses a frozen install from a lockfile that it can read.

import { distinct } from "../../../../base/strings";
import { quote, words } from "../../../../base/wording";
import { PnpmLockfile, PnpmSettings } from "../../../../model/distribution/pnpm-lockfile";
import { isOutsideRange } from "../../../../model/manifest/version-range";
import { NodeIndex, NodeIndexes } from "../../../../rules/node-index";
import { Span } from "../../../../snapshot/source";
import { listItems, mappingValues, Node } from "../../../../syntax/node";

/** Of a package that the manifest has twice, the later section counts. */
const SECTIONS = words("peerDependencies devDependencies dependencies optionalDependencies");

class Refusal {
  constructor(
    readonly span: Span,
    readonly message: string,
    /** The lockfile's side of it. */
    readonly locked: Span | null,
  ) {}
}

export class FrozenInstall {
  readonly refusals: Refusal[] = [];
  private readonly head: Node;
  private readonly indexes: NodeIndexes = new NodeIndexes();

  constructor(
    private readonly release: i32,
    private readonly manifest: Node,
    private readonly lockfile: PnpmLockfile,
    private readonly settings: PnpmSettings,
  ) {
    this.head = lockfile.head.root;
    this.compare();
  }

  private refuse(span: Span, message: string, locked: Span | null = null): void {
    this.refusals.push(new Refusal(span, message, locked));
  }

  private compare(): void {
    const head = this.head;
    // Hooks may change the settings and the manifest in any way.
    if (head.has("pnpmfileChecksum")) return;
    if (this.settings.areKnown) this.compareSettings();
    // Other settings explain whatever else differs.
    if (this.refusals.length > 0 || head.has("packageExtensionsChecksum")) return;
    const importer = head.dig(["importers", "."]);
    const directory = this.manifest.dig(["publishConfig", "directory"]);
    this.compareSetting("publishConfig.directory", directory, importer ? importer.get("publishDirectory") : null);
    this.compareSetting(
      "dependenciesMeta",
      this.manifest.get("dependenciesMeta"),
      importer ? importer.get("dependenciesMeta") : null,
    );
    this.compareDependencies(importer);
  }

  /** pnpm 12 reads pnpm-workspace.yaml alone. */
  private setting(key: string): Node | null {
    const workspace = this.settings.workspace;
    const shared = workspace ? workspace.get(key) : null;
    return shared || this.release > 10 ? shared : this.manifest.dig(["pnpm", key]);
  }

  private compareSettings(): void {
    const head = this.head;
    const overrides = NodeIndex.of(this.setting("overrides"));
    const resolutions = this.release === 10 ? mappingValues(this.manifest.get("resolutions")) : <Node[]>[];
    for (let i = 0; i < resolutions.length; i++)
      if (!overrides.has(resolutions[i].name)) overrides.add(resolutions[i].name, resolutions[i]);
    this.compareEntries("override", overrides, NodeIndex.of(head.get("overrides")), true);
    const patches = NodeIndex.of(this.setting("patchedDependencies"));
    this.compareEntries("patch", patches, NodeIndex.of(head.get("patchedDependencies")), false);
    const ignored = "ignoredOptionalDependencies";
    this.compareEntries(
      "ignored dependency",
      new NodeIndex().addAll(listItems(this.setting(ignored))),
      new NodeIndex().addAll(listItems(head.get(ignored))),
      false,
    );
    const extensions = this.setting("packageExtensions");
    const checksum = head.get("packageExtensionsChecksum");
    if (mappingValues(extensions).length > 0 !== (checksum !== null))
      this.compareSetting("packageExtensions", extensions, checksum);
    const locked = head.dig(["settings", "autoInstallPeers"]);
    if (locked && locked.isTrue !== this.installsPeers)
      this.refuse(locked, 'pnpm-lock.yaml was made with another "autoInstallPeers"');
  }

  private get installsPeers(): bool {
    const workspace = this.settings.workspace;
    const setting = workspace ? workspace.get("autoInstallPeers") : null;
    return setting ? setting.isTrue : !(this.release === 10 && this.settings.skipsPeers);
  }

  private compareEntries(what: string, wanted: NodeIndex, locked: NodeIndex, byValue: bool): void {
    const names = distinct(wanted.names.concat(locked.names));
    for (let i = 0; i < names.length; i++) {
      const ours = wanted.get(names[i]);
      const theirs = locked.get(names[i]);
      // The lockfile has what "$name" and "catalog:" stand for.
      if (
        ours &&
        theirs &&
        (!byValue || ours.text === theirs.text || ours.text.startsWith("$") || ours.text.startsWith("catalog:"))
      )
        continue;
      const how = !ours ? "still has the" : theirs ? "has another" : "does not have the";
      this.refuse(ours ? ours : theirs!, `pnpm-lock.yaml ${how} ${what} ${quote(names[i])}`);
    }
  }

  private compareSetting(name: string, wanted: Node | null, locked: Node | null): void {
    if (!isSameValue(wanted, locked))
      this.refuse(wanted ? wanted : locked!, `pnpm-lock.yaml was made with another "${name}"`);
  }

  private compareDependencies(importer: Node | null): void {
    const wanted = new NodeIndex();
    const locked = new NodeIndex();
    const settings = this.head.get("settings");
    const withPeers = settings ? settings.get("autoInstallPeers") : null;
    for (let i = (withPeers ? withPeers.isFalse : !this.installsPeers) ? 1 : 0; i < SECTIONS.length; i++) {
      wanted.addAll(mappingValues(this.manifest.get(SECTIONS[i])));
      if (importer) locked.addAll(mappingValues(importer.get(SECTIONS[i])));
    }
    const overridden = overriddenNames(this.head);
    const skipsLinks = settings !== null && settings.isTrueAt("excludeLinksFromLockfile");
    const mayIgnore = this.head.has("ignoredOptionalDependencies");
    const names = distinct(wanted.names.concat(locked.names));
    for (let i = 0; i < names.length; i++) {
      const range = wanted.get(names[i]);
      const entry = locked.get(names[i]);
      // An override takes the place of the manifest's range, or removes the package.
      const isOverridden = overridden.has(names[i]);
      if (!range) this.refuse(entry!.key!, `pnpm-lock.yaml still has ${quote(names[i])}`);
      else if (entry) this.compareDependency(range, entry, isOverridden);
      else if (skipsLinks && range.text.startsWith("link:")) continue;
      else if (!isOverridden && !(mayIgnore && range.parent!.name === "optionalDependencies"))
        this.refuse(range.key!, `pnpm-lock.yaml does not have ${quote(names[i])}`);
    }
  }

  private compareDependency(range: Node, entry: Node, isOverridden: bool): void {
    const specifier = entry.get("specifier");
    const version = entry.get("version");
    const section = range.parent!.name === "peerDependencies" ? "dependencies" : range.parent!.name;
    const listed = this.catalogued(range, this.settings.workspace);
    const lockedAs = this.catalogued(range, this.head);
    if (!specifier || !version) this.refuse(entry.key!, `the entry of ${quote(range.name)} is incomplete`);
    else if (specifier.text !== range.text && !isOverridden)
      this.refuse(range, `pnpm-lock.yaml was made for ${quote(range.name)} at ${quote(specifier.text)}`, specifier);
    else if (entry.parent!.name !== section)
      this.refuse(range.key!, `pnpm-lock.yaml has ${quote(range.name)} in "${entry.parent!.name}"`, entry.key);
    else if (listed && lockedAs && !isSameValue(listed, lockedAs.get("specifier")))
      this.refuse(listed, `pnpm-lock.yaml was made for another range of ${quote(range.name)}`, lockedAs.key);
    else if (isOutsideRange(version.text.split("(", 1)[0], specifier.text))
      this.refuse(version, `the locked version of ${quote(range.name)} is not in ${quote(specifier.text)}`);
    else if (this.release > 10 && !this.isResolved(range.name, version.text))
      this.refuse(version, `"snapshots" does not have this version of ${quote(range.name)}`);
  }

  /** What a `catalog:` range stands for, in pnpm-workspace.yaml or the lockfile. */
  private catalogued(range: Node, root: Node | null): Node | null {
    if (!root || !range.text.startsWith("catalog:")) return null;
    const catalog = range.text === "catalog:" ? "default" : range.text.slice(8);
    const indexes = this.indexes;
    const named = indexes.get(indexes.get(indexes.get(root, "catalogs"), catalog), range.name);
    return named || catalog !== "default" ? named : indexes.get(indexes.get(root, "catalog"), range.name);
  }

  /** An alias has its package's name in the version. */
  private isResolved(name: string, version: string): bool {
    const snapshots = this.lockfile.snapshots;
    return version.startsWith("link:") || snapshots.has(`${name}@${version}`) || snapshots.has(version);
  }
}

/** `b` of `b`, `b@1` and `a>b`. */
function overriddenNames(head: Node): Set<string> {
  const names = new Set<string>();
  const overrides = mappingValues(head.get("overrides"));
  for (let i = 0; i < overrides.length; i++) {
    const parts = overrides[i].name.split(">");
    for (let j = 0; j < parts.length; j++) {
      const at = parts[j].indexOf("@", 1);
      names.add(at < 0 ? parts[j] : parts[j].slice(0, at));
    }
  }
  return names;
}

/** An empty mapping is as good as none. */
function isSameValue(a: Node | null, b: Node | null): bool {
  if ((a && !a.isMapping) || (b && !b.isMapping)) return a !== null && b !== null && a.text === b.text;
  const ours = mappingValues(a);
  const theirs = NodeIndex.of(b);
  for (let i = 0; i < ours.length; i++) if (!isSameValue(ours[i], theirs.get(ours[i].name))) return false;
  return ours.length === theirs.names.length;
}
