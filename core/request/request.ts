import { Entry, EntryKind } from "../snapshot/entry";
import { normalizePath } from "../snapshot/paths";
import { Snapshot } from "../snapshot/snapshot";
import { Source } from "../snapshot/source";
import { parseJson } from "../syntax/json";
import { Node } from "../syntax/node";
import { decodeUtf8, skipCodePoints } from "../text/bytes";
import { Char, code, isDigit } from "../text/chars";
import { Options } from "./options";
import { addJsonSnapshot } from "./snapshot-json";

export class Request {
  /** Set by whoever finds that the caller, and not the recipe, is at fault. */
  refusal: string | null = null;

  constructor(
    readonly operation: string,
    /** The operation's own arguments: an object, or null for none. */
    readonly input: Node,
    readonly options: Options,
    readonly snapshot: Snapshot,
  ) {}

  /** A string argument. */
  text(name: string): string | null {
    const value = this.input.get(name);
    return value && value.isString ? value.text : null;
  }

  flag(name: string): bool {
    const value = this.input.get(name);
    return value ? value.isTrue : false;
  }
}

/** Steps through records of the form `<kind><length>,<length>,<name><body>`. */
class Records {
  kind: i32 = 0;
  name: string = "";
  private bodyStart: usize = 0;
  broken: bool = false;

  constructor(
    private at: usize,
    private readonly end: usize,
    private readonly countsCodePoints: bool,
  ) {}

  next(): bool {
    this.bodyStart = this.at;
    if (this.at >= this.end || this.broken) return false;
    this.kind = load<u8>(this.at++);
    const nameLength = this.length();
    const bodyLength = this.length();
    const nameStart = this.at;
    this.skip(nameLength);
    this.name = decodeUtf8(nameStart, this.at);
    this.bodyStart = this.at;
    this.skip(bodyLength);
    return !this.broken;
  }

  body(path: string): Source {
    return new Source(path, this.bodyStart, <i32>(this.at - this.bodyStart));
  }

  private length(): i32 {
    let value: i64 = 0;
    while (this.at < this.end && isDigit(load<u8>(this.at)) && value <= i32.MAX_VALUE) {
      value = value * 10 + load<u8>(this.at++) - Char.Zero;
    }
    if (this.at < this.end && load<u8>(this.at) === Char.Comma && value <= i32.MAX_VALUE) this.at++;
    else this.broken = true;
    return <i32>value;
  }

  private skip(length: i32): void {
    if (this.broken || <usize>length > this.end - this.at) this.broken = true;
    else this.at = this.countsCodePoints ? skipCodePoints(this.at, this.end, length) : this.at + <usize>length;
  }
}

export function decodeRequest(start: usize, end: usize, countsCodePoints: bool): Request {
  const records = new Records(start, end, countsCodePoints);
  records.next();
  const operation = records.name;
  const input = parseJson(records.body("")).root;

  records.next();
  const options = new Options();
  options.recipeDir = records.name;
  options.read(parseJson(records.body("")).root);

  const request = new Request(operation, input, options, new Snapshot(records.kind === code("R")));
  request.refusal = options.refusal;
  while (request.refusal === null && records.next()) request.refusal = addRecord(request.snapshot, records);
  if (records.broken) request.refusal = "the request is malformed";
  return request;
}

function addRecord(snapshot: Snapshot, record: Records): string | null {
  const kind = record.kind;
  if (kind === code("S")) return addJsonSnapshot(snapshot, record.body(""));
  // A name on disk is what it is, even with a backslash or a space at its end.
  const path = snapshot.onDisk ? record.name : normalizePath(record.name);
  if (kind === code("D")) snapshot.addFolder(path).pending = false;
  else if (kind === code("F")) snapshot.addFolder(path);
  else {
    const entry = new Entry(path, kind === code("L") ? EntryKind.Link : EntryKind.File);
    if (kind === code("T")) entry.source = record.body(path);
    else if (kind === code("L")) entry.target = record.body(path).text;
    else if (kind === code("U")) entry.unreadable = record.body(path).text;
    else if (kind === code("P")) entry.pending = true;
    else if (kind !== code("N")) record.broken = true;
    snapshot.add(entry, !snapshot.onDisk || entry.pending || entry.isLink);
  }
  return null;
}
