import { Char } from "../../base/chars";
import { hasAnyOf } from "../../base/strings";
import { expandGlob } from "../../snapshot/glob";
import { Lookup, Miss } from "../../snapshot/lookup";
import {
  baseName,
  folderOf,
  hasSegment,
  isAbsolute,
  joinPath,
  resolvePath,
  withForwardSlashes,
} from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Snapshot } from "../../snapshot/snapshot";
import { Node } from "../../syntax/node";

/** Hosts drop this many `./` from a pattern's start, and refuse one more. */
const MAX_LEADING_DOTS = 2;

export const enum PathFault {
  None,
  Absolute,
  Parent,
  /** A `.` segment, or nothing but the root. */
  Dot,
}

/** A path or glob of a manifest, as the host reads it. */
export class Pattern {
  /** With forward slashes and without its leading `./`. */
  readonly text: string;
  fault: PathFault = PathFault.None;
  /** The index of the first wildcard, or -1. */
  private wildcard: i32 = -1;
  matches: Resource[] = [];
  /** How its literal part was followed; tells of a link that leads out or nowhere. */
  route: Lookup | null = null;
  // These say why it matches nothing; see unmatched.ts.
  /** A path that exists, and that its literal part may be a typo for. */
  nearestPath: string | null = null;
  /** The declared dependency that it points into, if that is not there to look at. */
  uninstalledDependency: string | null = null;
  /** The path has the look of a build's output. */
  mayBeBuilt: bool = false;

  constructor(readonly node: Node) {
    let text = withForwardSlashes(node.text);
    for (let i = 0; i < MAX_LEADING_DOTS && text.startsWith("./"); i++) text = text.slice(2);
    this.text = text;
    for (let at = text.length - 1; at >= 0; at--) {
      const char = text.charCodeAt(at);
      if (char === Char.Star || char === Char.Question) this.wildcard = at;
    }
    if (isAbsolute(text)) this.fault = PathFault.Absolute;
    else if (hasSegment(text, "..")) this.fault = PathFault.Parent;
    else if (text === "" || hasSegment(text, ".")) this.fault = PathFault.Dot;
  }

  /** Whether it matches nothing, for another reason than a link that leads out or nowhere. */
  get isUnmatched(): bool {
    const route = this.route;
    return route !== null && this.matches.length === 0 && route.miss <= Miss.Absent;
  }

  get isGlob(): bool {
    return this.wildcard >= 0;
  }

  /** Whether it counts on glob syntax that recipes do not have. */
  get usesForeignSyntax(): bool {
    return this.text.startsWith("!") || hasAnyOf(this.text, "{[");
  }

  /** Hosts of 0.13 let such a pattern match nothing, unless it is for agents. */
  get isPlainGlob(): bool {
    return this.isGlob && this.fault === PathFault.None && !this.usesForeignSyntax;
  }

  /** The path up to the first segment with a wildcard. */
  get literalPart(): string {
    if (this.isGlob) return folderOf(this.text.slice(0, this.wildcard));
    const path = resolvePath("", this.text);
    return path === null ? "" : path;
  }

  /** Finds its matches below a folder of the recipe. */
  expand(snapshot: Snapshot, base: string = ""): Pattern {
    if (this.fault !== PathFault.None) return this;
    const literal = joinPath(base, this.literalPart);
    const route = snapshot.lookup(literal);
    this.route = route;
    if (!route.entry) return this;
    this.matches = this.isGlob ? expandGlob(snapshot, joinPath(base, this.text)) : [resourceAt(snapshot, literal)!];
    return this;
  }
}

/** The entry at a path, without following a link at its end. */
export function resourceAt(snapshot: Snapshot, path: string): Resource | null {
  const folder = snapshot.findFolder(folderOf(path));
  const entry = folder ? snapshot.child(folder, baseName(path)) : null;
  return entry ? new Resource(path, entry) : null;
}
