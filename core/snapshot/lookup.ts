import { Entry } from "./entry";

export const enum Miss {
  None,
  Absent,
  /** A link leads out of the recipe. */
  Outside,
  /** A link leads to nothing, or round in a circle. */
  Dangling,
}

/** The outcome of following a path. */
export class Lookup {
  entry: Entry | null = null;
  miss: Miss = Miss.None;
  /** The first link on the way. */
  link: Entry | null = null;
  hops: i32 = 0;
}
