import { JsonWriter } from "../../base/json-writer";
import { headline } from "../../diagnostics/findings";
import { writePlace } from "../../diagnostics/places";
import { Span } from "../../snapshot/source";

export const enum Effect {
  /** It may let an agent do more, or weaken a judge or a guard. */
  Widens,
  /** Code differs, and grants no new name. Only reading it can tell more. */
  Code,
  Harmless,
}

/** One thing that differs in effect. Its texts are masked. */
export class Change {
  before: string | null = null;
  after: string | null = null;
  /** A change widens unless the code that finds it knows otherwise. */
  effect: Effect = Effect.Widens;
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

  get widens(): bool {
    return this.effect === Effect.Widens;
  }

  having(effect: Effect): Change {
    this.effect = effect;
    return this;
  }

  harmless(isHarmless: bool = true): Change {
    return isHarmless ? this.having(Effect.Harmless) : this;
  }

  /** Equal when several agents have the same change. */
  get identity(): string {
    const through = this.through;
    return `${this.subject} ${placeId(this.oldPlace)} ${placeId(this.newPlace)} ${through === null ? "" : through} ${this.name}`;
  }

  write(json: JsonWriter): void {
    json.object().field("subject", this.subject).field("kind", this.kind).field("name", this.name);
    json.field("before", this.before).field("after", this.after).field("through", this.through);
    json.key("widens").boolean(this.widens);
    if (this.effect === Effect.Code) json.key("code").boolean(true);
    writePlace(json, headline(this.newPlace ? this.newPlace! : this.oldPlace!)).endObject();
  }
}

/** Sets it for the changes from an index on. */
export function setEffect(changes: Change[], first: i32, effect: Effect): void {
  for (let i = first; i < changes.length; i++) changes[i].effect = effect;
}

function placeId(span: Span | null): string {
  return !span ? "" : span.hasPosition ? `${idOf(span.source)}:${span.start}` : span.source.path;
}

/** Tells objects apart in a key. */
export function idOf<T>(object: T): u32 {
  return <u32>changetype<usize>(object);
}
