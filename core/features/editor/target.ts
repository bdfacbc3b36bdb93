import { hasNameAsKey } from "../../model/names/use";
import { Shape } from "../../shapes/shape";
import { Node } from "../../syntax/node";
import { Name, namedBy } from "./names";
import { entryAt, Subject } from "./subject";

/** The key or scalar under the caret. */
export class Target {
  private constructor(
    readonly subject: Subject,
    readonly token: Node,
    /** The token itself, or the value of which it is the key. */
    readonly value: Node,
    readonly shape: Shape,
  ) {}

  /** Null between tokens, and on what no table describes. */
  static at(subject: Subject, offset: i32): Target | null {
    const value = entryAt(subject.document.root, offset);
    const key = value.key;
    const token = key && key.touches(offset) ? key : value;
    if (!token.touches(offset) || token.start === token.end || token.isList || token.isMapping) return null;
    const shapes = subject.shapesOf(value);
    return shapes.length > 0 ? new Target(subject, token, value, shapes[0]) : null;
  }

  get isKey(): bool {
    return this.token !== this.value;
  }

  /** What it refers to, if it is a reference. A key such as `from` counts as its value. */
  get named(): Name[] {
    const reference = hasNameAsKey(this.shape) ? this.value.key! : this.value;
    return reference.isText ? namedBy(this.subject, this.subject.roleOf(this.value, this.shape), reference) : [];
  }
}
