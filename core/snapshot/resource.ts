import { Entry } from "./entry";

/** A file or folder that a pattern or a search found. */
export class Resource {
  constructor(
    /** As the host sees it, possibly through links. */
    readonly path: string,
    /** The entry at that path itself, which may be a link. */
    readonly entry: Entry,
  ) {}
}
