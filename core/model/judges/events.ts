import { words } from "../../base/wording";
import { Node } from "../../syntax/node";

/** A field of an event that a judge's `match` can ask for. Platforms may have more. */
export class EventField {
  constructor(
    readonly event: string,
    readonly path: string,
    readonly description: string,
    /** Empty where any text will do. */
    readonly values: string[] = [],
  ) {}
}

export const EVENT_FIELDS: EventField[] = [
  new EventField("message", "role", "who wrote the message", words("user assistant system tool toolResult developer")),
  new EventField("message", "text", "the message's text"),
  new EventField("tool", "name", "the tool that was called"),
  new EventField("tool", "args.command", 'the call\'s argument "command"; any other stands after "args." too'),
  new EventField("feedback", "sentiment", "how the user rated the answer", words("positive negative neutral")),
];

/** The kind of event that a judge's `match` is for; empty for any other value. */
export function eventOf(match: Node): string {
  const event = match.name === "match" ? match.parent!.textAt("event") : null;
  return event ? event.text : "";
}

/** The known field that an entry of a `match` asks for. */
export function eventFieldOf(entry: Node): EventField | null {
  const event = entry.key ? eventOf(entry.parent!) : "";
  for (let i = 0; i < EVENT_FIELDS.length; i++)
    if (EVENT_FIELDS[i].event === event && EVENT_FIELDS[i].path === entry.name) return EVENT_FIELDS[i];
  return null;
}
