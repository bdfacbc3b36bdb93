import { Char, code, isDigit } from "../base/chars";
import { decodeUtf8, isUtf8 } from "../base/utf8";
import { Entry, EntryKind } from "../snapshot/entry";
import { Snapshot } from "../snapshot/snapshot";
import { Source } from "../snapshot/source";
import { addJsonSnapshot } from "./snapshot-json";

export const MALFORMED_REQUEST = "the request is malformed";

/** Steps through records of the form `<kind><length>,<length>,<name><body>`. */
export class Records {
  kind: i32 = 0;
  name: string = "";
  private bodyStart: usize = 0;
  broken: bool = false;

  constructor(
    private at: usize,
    private readonly end: usize,
  ) {}

  next(): bool {
    this.bodyStart = this.at;
    if (this.at >= this.end || this.broken) return false;
    this.kind = load<u8>(this.at++);
    const nameLength = this.length();
    const bodyLength = this.length();
    const nameStart = this.at;
    this.skip(nameLength);
    if (!isUtf8(nameStart, this.at)) this.broken = true;
    this.name = this.broken ? "" : decodeUtf8(nameStart, this.at);
    this.bodyStart = this.at;
    this.skip(bodyLength);
    return !this.broken;
  }

  /** A body that is a request itself. */
  inner(): Records {
    return new Records(this.bodyStart, this.at);
  }

  body(path: string): Source {
    return new Source(path, this.bodyStart, <i32>(this.at - this.bodyStart));
  }

  /** A body that is no file's text, and so is never vetted as one. */
  text(): string {
    const body = this.body("");
    if (!body.isUtf8) this.broken = true;
    return this.broken ? "" : body.text;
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
    else this.at += <usize>length;
  }
}

/** Adds the remaining records to a snapshot; returns what is wrong with them, if anything. */
export function addRecords(snapshot: Snapshot, records: Records): string | null {
  // A binding supplies the wanted files in their order.
  const wanted = snapshot.wants.filter((entry: Entry): bool => entry.isFile);
  let next = 0;
  while (records.next()) {
    if (records.kind === code("S")) {
      const problem = addJsonSnapshot(snapshot, records.body(""));
      if (problem !== null) return problem;
    } else if (next < wanted.length && wanted[next].spelling === records.name) fillIn(wanted[next++], records);
    else addEntry(snapshot, records);
  }
  return records.broken ? MALFORMED_REQUEST : null;
}

function addEntry(snapshot: Snapshot, record: Records): void {
  const kind = record.kind;
  // A name on disk is what it is, even with a backslash or a space at its end.
  const path = snapshot.onDisk ? record.name : snapshot.pathFor(record.name);
  if (kind === code("D")) snapshot.addFolder(path).pending = false;
  else if (kind === code("F")) snapshot.addFolder(path);
  else {
    const entry = new Entry(path, kind === code("L") ? EntryKind.Link : EntryKind.File);
    entry.spelling = record.name;
    fillIn(entry, record);
    snapshot.add(entry, !snapshot.onDisk || entry.pending || entry.isLink);
  }
}

function fillIn(entry: Entry, record: Records): void {
  const kind = record.kind;
  entry.isWithheld = kind === code("W");
  entry.pending = entry.isWithheld || kind === code("P");
  if (kind === code("T")) entry.source = record.body(entry.path);
  else if (kind === code("L")) entry.target = record.text();
  else if (kind === code("U")) entry.unreadable = record.text();
  else if (kind !== code("N") && !entry.pending) record.broken = true;
}
