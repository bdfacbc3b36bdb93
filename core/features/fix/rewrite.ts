import { ByteBuffer } from "../../base/byte-buffer";
import { JsonWriter } from "../../base/json-writer";
import { Snapshot } from "../../snapshot/snapshot";
import { compareSpans, Source } from "../../snapshot/source";
import { Edit } from "../../syntax/edit";

/** Changes the files of a snapshot, and remembers which. */
export class Rewrite {
  private readonly changed: Map<string, Source> = new Map<string, Source>();

  constructor(private readonly snapshot: Snapshot) {}

  /** The edits must not overlap. Insertions at one place keep their order. */
  apply(edits: Edit[]): void {
    const sorted = edits.slice(0).sort((a: Edit, b: Edit): i32 => {
      const byStart = compareSpans(a.span, b.span);
      return byStart !== 0 ? byStart : a.span.end - b.span.end;
    });
    for (let i = 0; i < sorted.length; ) {
      const source = sorted[i].span.source;
      const out = new ByteBuffer(source.length + 64);
      let copied = 0;
      for (; i < sorted.length && sorted[i].span.source === source; i++) {
        out.bytes(source.addressOf(copied), source.addressOf(max(copied, sorted[i].span.start)));
        out.text(sorted[i].text);
        copied = max(copied, sorted[i].span.end);
      }
      out.bytes(source.addressOf(copied), source.addressOf(source.length));
      const rewritten = new Source(source.path, out.start, out.length);
      this.snapshot.rewrite(source.path, rewritten);
      this.changed.set(source.path, rewritten);
    }
  }

  /** Writes `[{path, content}]` for the changed files. */
  write(json: JsonWriter): void {
    const sources = this.changed.values();
    json.array();
    for (let i = 0; i < sources.length; i++) {
      json.object().field("path", sources[i].path).field("content", sources[i].text).endObject();
    }
    json.endArray();
  }
}
