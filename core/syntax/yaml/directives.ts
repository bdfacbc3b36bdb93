import { Char } from "../../base/chars";
import { afterDigits } from "./core-schema";
import { isSpaceOrEnd, Reader } from "./reader";

/** Reads the `%` lines before or after a document, and returns whether there were any. */
export function readDirectives(reader: Reader): bool {
  const first = reader.at;
  while (reader.char === Char.Percent && reader.at === reader.lineStart) {
    const start = reader.at;
    const words: string[] = [];
    let end = start;
    while (!reader.endsLine(reader.at)) {
      end = reader.at + 1;
      while (!isSpaceOrEnd(reader.byte(end))) end++;
      words.push(reader.source.slice(reader.at, end));
      reader.at = end;
      reader.skipInLine();
      reader.count(start);
    }
    applyDirective(reader, words, start, end);
    reader.skip();
  }
  return reader.at > first;
}

function applyDirective(reader: Reader, words: string[], start: i32, end: i32): void {
  const isTag = words[0] === "%TAG";
  const isYaml = words[0] === "%YAML";
  if (isTag ? words.length !== 3 : isYaml && (words.length !== 2 || !isVersion(words[1]))) {
    reader.fail(start, end, "this directive is malformed", 'write "%YAML 1.2" or "%TAG !handle! prefix"');
  } else if (isTag) {
    let prefixes = reader.tagPrefixes;
    if (!prefixes) prefixes = new Map<string, string>();
    // Every tag gets a copy, and no type that the host knows has a longer name.
    prefixes.set(words[1], words[2].slice(0, 32));
    reader.tagPrefixes = prefixes;
  } else if (isYaml && words[1] === "1.1") {
    reader.isOlderVersion = true;
    reader.warn(
      start,
      end,
      'under YAML 1.1 the host does not read "off", "yes", "1:30", dates or "<<" as text',
      "remove this line",
    );
  }
}

function isVersion(text: string): bool {
  const point = afterDigits(text, 0);
  if (point === 0 || text.charCodeAt(point) !== Char.Dot) return false;
  return point + 1 < text.length && afterDigits(text, point + 1) === text.length;
}
