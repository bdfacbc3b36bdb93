import { words } from "../../base/wording";
import { Kind, Node } from "../../syntax/node";

/** A field of an event that a judge's `match` can ask for. Feedback may have more. */
export class EventField {
  constructor(
    readonly event: string,
    readonly path: string,
    readonly description: string,
    /** Empty where any text will do. */
    readonly values: string[] = [],
    /** Null stands for any. */
    readonly kind: Kind = Kind.String,
  ) {}
}

function placeFields(event: string): EventField[] {
  return [
    new EventField(event, "ordinal", "its place among the messages and answered calls, from 0", [], Kind.Number),
    new EventField(event, "turn", "how many messages the user has written so far", [], Kind.Number),
    new EventField(event, "agent", 'always "agent"', ["agent"]),
    new EventField(event, "ref", 'the id of a call, or "trajectory-" and the ordinal of a message'),
  ];
}

export const EVENT_FIELDS: EventField[] = [
  new EventField("message", "role", "who wrote the message", words("user assistant system")),
  new EventField("message", "text", "a part of the message's text, in any case"),
  new EventField("tool", "name", "the tool that was called"),
  new EventField(
    "tool",
    "args.command",
    'a part of the argument "command"; any other follows "args." too',
    [],
    Kind.Null,
  ),
  new EventField("tool", "args", "all the arguments", [], Kind.Mapping),
  new EventField("tool", "result", 'the whole result; a field of it follows "result."', [], Kind.Null),
  new EventField("tool", "status", "whether the call failed", words("ok error")),
  new EventField("tool", "truncated", "whether the result is too long to be matched", [], Kind.Boolean),
  new EventField("feedback", "sentiment", "how the user rated the answer", words("positive negative neutral")),
]
  .concat(placeFields("message"))
  .concat(placeFields("tool"));

export function isPlatformField(path: string): bool {
  return path === "environment" || path === "runtime_group" || path === "pattern_id" || path.endsWith(".pattern_id");
}

export function fieldPathsOf(event: string): string[] {
  const paths: string[] = [];
  for (let i = 0; i < EVENT_FIELDS.length; i++) if (EVENT_FIELDS[i].event === event) paths.push(EVENT_FIELDS[i].path);
  return paths;
}

/** Whether an event of that kind may have the field. */
export function mayHaveField(event: string, path: string): bool {
  if (event === "feedback") return path !== "event";
  return (
    fieldPathsOf(event).includes(path) || (event === "tool" && (path.startsWith("args.") || path.startsWith("result.")))
  );
}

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
