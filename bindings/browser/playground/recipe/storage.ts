import { type Draft, deserialize, serialize } from "./format.js";

const KEY = "recipe-check.playground";

/** The one draft that all tabs of this browser share. No tab overwrites a value that it has not seen. */
export class DraftStorage {
  #seen: string | null = null;

  /** Whether something that this tab has neither read nor written is stored. */
  get hasUnseen(): boolean {
    const stored = read();
    return stored !== null && stored !== this.#seen;
  }

  /** Throws if what is stored cannot be opened; it then stays unseen. */
  load(): Draft | undefined {
    const stored = read();
    const draft = stored === null ? undefined : deserialize(stored);
    this.#seen = stored;
    return draft;
  }

  /** Lets the next `save` overwrite what is stored now. */
  disregard(): void {
    this.#seen = read();
  }

  /** False if that would overwrite something unseen, or the browser refuses. */
  save(draft: Draft): boolean {
    if (this.hasUnseen) return false;
    const text = serialize(draft);
    try {
      localStorage.setItem(KEY, text);
    } catch {
      return false;
    }
    this.#seen = text;
    return true;
  }
}

function read(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    // A browser that blocks storage throws. `save` then fails too, and the page says so.
    return null;
  }
}
