import { Char } from "../base/chars";
import { MAX_MATCH_STEPS } from "../base/limits";
import { Entry, firstFrom } from "./entry";
import { Dialect, GlobPattern, Wildcard } from "./glob-pattern";
import { compareText, joinPath } from "./paths";
import { Resource } from "./resource";
import { Snapshot } from "./snapshot";

export { Dialect } from "./glob-pattern";

/** What keeping a match or entering a folder counts for, so that the limit on steps bounds memory too. */
const ALLOCATION_STEPS = 64;

/**
 * Matches by following every place in the pattern that the text so far could have reached. A wildcard drops the
 * earlier places that it makes redundant, so few are alive however many wildcards the pattern has.
 */
export class Glob {
  /** The work done since `charge`. */
  private steps: i32 = 0;
  private readonly pattern: GlobPattern;
  /** For each wildcard, the first place that it makes redundant. */
  private readonly shadows: StaticArray<i32>;
  /** The live places, ascending. */
  private places: StaticArray<i32>;
  private count: i32 = 0;
  private spare: StaticArray<i32>;
  private start: StaticArray<i32> | null = null;

  constructor(pattern: string, dialect: Dialect) {
    const parsed = new GlobPattern(pattern, dialect === Dialect.Shell);
    this.pattern = parsed;
    this.shadows = shadowsOf(parsed.tokens);
    this.places = new StaticArray<i32>(parsed.tokens.length + 1);
    this.spare = new StaticArray<i32>(parsed.tokens.length + 1);
    this.reach(0);
    this.start = this.save();
  }

  /** Whether the whole of a path matches. */
  matches(path: string): bool {
    this.restart();
    this.feed(path);
    return this.isMatch;
  }

  /** Adds the work done so far to the request's; false once that is past the limit. */
  charge(snapshot: Snapshot, extra: i32 = 1): bool {
    const steps = this.steps + extra;
    this.steps = 0;
    return snapshot.spend(steps);
  }

  /** Whether the text fed so far matches. */
  get isMatch(): bool {
    return this.count > 0 && this.places[this.count - 1] === this.pattern.tokens.length;
  }

  /** Whether more text could make a match. */
  get isOpen(): bool {
    return this.count > 0 && this.places[0] < this.pattern.tokens.length;
  }

  /** The text that must come next, up to a wildcard or the end of the pattern. */
  get literalAhead(): string {
    if (this.count !== 1) return "";
    const tokens = this.pattern.tokens;
    let end = this.places[0];
    while (end < tokens.length && tokens[end] >= 0) end++;
    this.steps += (end - this.places[0]) << 3;
    return String.fromCharCodes(tokens.slice(this.places[0], end));
  }

  save(): StaticArray<i32> {
    this.steps += this.count << 2;
    return this.places.slice<StaticArray<i32>>(0, this.count);
  }

  restore(saved: StaticArray<i32>): void {
    this.count = saved.length;
    for (let i = 0; i < saved.length; i++) this.places[i] = saved[i];
  }

  restart(): void {
    this.restore(this.start as StaticArray<i32>);
  }

  feed(text: string): void {
    for (let at = 0; at < text.length && this.count > 0 && this.steps <= MAX_MATCH_STEPS; at++) {
      const char = text.charCodeAt(at);
      if (this.advancesPlainly(char)) this.steps += this.count << 1;
      else this.advance(char);
    }
  }

  /** A short cut for most characters: one more of a literal run, or one that a lone star takes. */
  private advancesPlainly(char: i32): bool {
    const tokens = this.pattern.tokens;
    const place = this.places[0];
    if (place + 1 >= tokens.length || this.count > 2) return false;
    const token = tokens[place];
    const next = tokens[place + 1];
    if (next < 0) return false;
    if (this.count === 2)
      return token === Wildcard.Star && this.places[1] === place + 1 && char !== next && char !== Char.Slash;
    if (token === char) this.places[0] = place + 1;
    return token === char;
  }

  private advance(char: i32): void {
    const tokens = this.pattern.tokens;
    const before = this.places;
    const count = this.count;
    this.places = this.spare;
    this.spare = before;
    this.count = 0;
    for (let i = 0; i < count && before[i] < tokens.length; i++) {
      const place = before[i];
      const token = tokens[place];
      if (token === char) this.reach(place + 1);
      else if (token === Wildcard.Any) this.reach(place);
      else if (token >= 0 || char === Char.Slash) continue;
      else if (token === Wildcard.Star) this.reach(place);
      else if (token === Wildcard.One || (token <= Wildcard.FirstClass && this.inClass(token, char))) {
        this.reach(place + 1);
      }
    }
    this.steps += count;
  }

  private inClass(token: i32, char: i32): bool {
    const set = this.pattern.classes[Wildcard.FirstClass - token];
    this.steps += set.ranges.length >> 1;
    return set.has(char);
  }

  /** Adds a place, and those that follow from it when wildcards match nothing. */
  private reach(first: i32): void {
    const tokens = this.pattern.tokens;
    const places = this.places;
    if (this.count > 0 && places[this.count - 1] >= first) return;
    for (let place = first, last = first; place <= last; place++) {
      const token = place < tokens.length ? tokens[place] : 0;
      if (token === Wildcard.Folders) last = place + 3;
      else if (token === Wildcard.Star || token === Wildcard.Any) {
        last = max(last, place + 1);
        while (this.count > 0 && places[this.count - 1] >= this.shadows[place]) this.count--;
      }
      places[this.count++] = place;
      this.steps++;
    }
  }
}

function shadowsOf(tokens: i32[]): StaticArray<i32> {
  const shadows = new StaticArray<i32>(tokens.length);
  let nameStart = 0;
  for (let place = 0; place < tokens.length; place++) {
    const token = tokens[place];
    if (token === Wildcard.Star) shadows[place] = nameStart;
    // In `a**/b`, an earlier place may still skip the folders in the middle of a name, which this one no longer can.
    const isMidName = place > 1 && tokens[place - 1] === Wildcard.Folders && tokens[place - 2] !== Char.Slash;
    if (token === Wildcard.Any && isMidName) shadows[place] = place;
    if (token === Wildcard.Any || token === Char.Slash) nameStart = place + 1;
  }
  return shadows;
}

/**
 * The files and folders that match, sorted by path. Links and skipped folders are entered only along the pattern's
 * literal prefix, and only folders that could hold a match are listed.
 */
export function expandGlob(snapshot: Snapshot, pattern: string, dialect: Dialect = Dialect.Recipe): Resource[] {
  const glob = new Glob(pattern, dialect);
  const literal = glob.literalAhead;
  const prefix = literal.slice(0, literal.lastIndexOf("/") + 1);
  const folder = snapshot.findFolder(prefix);
  const found: Resource[] = [];
  if (!folder) return found;
  if (glob.matches(literal) && !glob.isOpen) {
    const entry = snapshot.child(folder, literal.slice(prefix.length));
    if (entry) found.push(new Resource(literal, entry));
    return found;
  }
  glob.restart();
  glob.feed(prefix);
  collect(snapshot, glob, folder, prefix.slice(0, -1), found);
  return found.sort((a: Resource, b: Resource): i32 => compareText(a.path, b.path));
}

/** The glob has been fed the folder's path and a slash. */
function collect(snapshot: Snapshot, glob: Glob, folder: Entry, path: string, found: Resource[]): void {
  const entries = snapshot.list(folder);
  const inFolder = glob.save();
  const ahead = glob.literalAhead;
  const slash = ahead.indexOf("/");
  const nameStart = slash < 0 ? ahead : ahead.slice(0, slash);
  const isDirect = path === folder.path;
  for (let i = firstFrom(entries, nameStart); i < entries.length && glob.charge(snapshot); i++) {
    const entry = entries[i];
    if (!entry.name.startsWith(nameStart)) break;
    if (entry.isFolder && entry.isSkipped) continue;
    glob.restore(inFolder);
    glob.feed(entry.name);
    const isMatch = glob.isMatch;
    if (entry.isFolder) glob.feed("/");
    const isEntered = entry.isFolder && glob.isOpen;
    if (!isMatch && !isEntered) continue;
    const entryPath = isDirect ? entry.path : joinPath(path, entry.name);
    if (!glob.charge(snapshot, ALLOCATION_STEPS + (isDirect ? 0 : entryPath.length))) break;
    if (isMatch) found.push(new Resource(entryPath, entry));
    if (isEntered) collect(snapshot, glob, entry, entryPath, found);
  }
}
