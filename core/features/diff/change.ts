import { JsonWriter } from "../../base/json-writer";
import { headline } from "../../diagnostics/findings";
import { writePlace } from "../../diagnostics/places";
import { Span } from "../../snapshot/source";

/** One thing that differs in effect. Its texts are masked. */
export class Change {
  before: string | null = null;
  after: string | null = null;
  /** It lets an agent do more, or has less watch over it. */
  widens: bool = false;
  /** The subagent through which alone it is reached. */
  through: string | null = null;
  /** The bundles that hold it, while changes are grouped. */
  readonly holders: i32[] = [];

  constructor(
    /** A `Subject` of bindings/shared/diff.ts. */
    readonly subject: string,
    readonly name: string,
    /** Where each version has it. One that lacks it has null. */
    readonly oldPlace: Span | null,
    readonly newPlace: Span | null,
  ) {}

  get kind(): string {
    return !this.oldPlace ? "added" : !this.newPlace ? "removed" : "changed";
  }

  from(before: string | null, after: string | null): Change {
    this.before = before;
    this.after = after;
    return this;
  }

  widening(widens: bool = true): Change {
    this.widens = widens;
    return this;
  }

  /** Equal for one change that several agents come by. */
  get identity(): string {
    const through = this.through;
    return `${this.subject} ${placeId(this.oldPlace)} ${placeId(this.newPlace)} ${through === null ? "" : through} ${this.name}`;
  }

  write(json: JsonWriter): void {
    json.object().field("subject", this.subject).field("kind", this.kind).field("name", this.name);
    json.field("before", this.before).field("after", this.after).field("through", this.through);
    json.key("widens").boolean(this.widens);
    writePlace(json, headline(this.newPlace ? this.newPlace! : this.oldPlace!)).endObject();
  }
}

function placeId(span: Span | null): string {
  return !span ? "" : span.hasPosition ? `${idOf(span.source)}:${span.start}` : span.source.path;
}

/** Tells objects apart in a key. */
export function idOf<T>(object: T): u32 {
  return <u32>changetype<usize>(object);
}
