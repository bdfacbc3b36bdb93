import { JsonWriter } from "../../base/json-writer";
import { writePlace } from "../../diagnostics/places";
import { Recipe } from "../../model/recipe";
import { Snapshot } from "../../snapshot/snapshot";
import { Source, Span } from "../../snapshot/source";
import { isInstalled } from "../../syntax/edit";
import { Rewrite } from "../fix/rewrite";

/** Bytes compared, copied and parsed again. Agents copy their bases' text, so the recipe's size is no bound. */
const MAX_WORK = 16 << 20;

/** One run of `migrate`: the recipe as it was, the changes so far, and what the author must be told. */
export class Migration {
  readonly rewrite: Rewrite;
  /** An open array of `Remark`, as bindings/shared/migration.ts has it. */
  readonly remarks: JsonWriter = new JsonWriter().array();
  isBlocked: bool = false;
  private readonly guarded: Set<string> = new Set<string>();
  private workLeft: i32 = MAX_WORK;

  constructor(
    readonly recipe: Recipe,
    readonly snapshot: Snapshot,
  ) {
    this.rewrite = new Rewrite(snapshot);
  }

  note(place: Span, message: string, help: string | null, blocks: bool = false): void {
    writePlace(this.remarks.object().key("blocks").boolean(blocks), place);
    this.remarks.field("message", message).field("help", help).endObject();
    if (blocks) this.isBlocked = true;
  }

  block(place: Span, message: string, help: string | null): void {
    this.note(place, message, help, true);
  }

  /** Blocks if a file that has to change must not be written. */
  guard(source: Source): void {
    if (this.guarded.has(source.path)) return;
    this.guarded.add(source.path);
    const place = Span.ofPath(source.path);
    if (isInstalled(source.path))
      this.block(
        place,
        "this file has to change, and belongs to a dependency",
        "migrate that package, or copy the file",
      );
    else if (source.isDamaged)
      this.block(place, "this file is not UTF-8, and rewriting it would lose bytes", "save it as UTF-8");
  }

  /** Whether the work may go on. */
  spend(bytes: i32): bool {
    if (this.workLeft < 0) return false;
    this.workLeft -= bytes;
    if (this.workLeft < 0) this.block(Span.ofPath("."), "the recipe is too large to migrate", null);
    return this.workLeft >= 0;
  }
}
