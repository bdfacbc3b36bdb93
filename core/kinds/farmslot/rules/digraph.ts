import { Span } from "../../../snapshot/source";

/** For each node, in all searches together, so that time grows no faster than the graph. */
const SEARCH_STEPS = 32;

/** A directed graph whose edges have a place in a file. Nothing here recurses, as a chain may be very long. */
export class Digraph {
  private readonly targets: i32[][] = [];
  private readonly places: Span[][] = [];
  private searched: i32 = 0;
  /** For each node, the last search that met it. */
  private readonly metBy: i32[] = [];

  constructor(readonly size: i32) {
    for (let i = 0; i < size; i++) {
      this.targets.push([]);
      this.places.push([]);
      this.metBy.push(-1);
    }
  }

  link(from: i32, to: i32, place: Span): void {
    this.targets[from].push(to);
    this.places[from].push(place);
  }

  /** Marks all that a node leads to, itself included. */
  reachedFrom(start: i32): StaticArray<bool> {
    const reached = new StaticArray<bool>(this.size);
    const waiting: i32[] = start < 0 ? [] : [start];
    while (waiting.length > 0) {
      const node = waiting.pop();
      for (let i = 0; i < this.targets[node].length && !reached[node]; i++) waiting.push(this.targets[node][i]);
      reached[node] = true;
    }
    return reached;
  }

  /** Whether a path leads from one node to another, which are in no circle. Past `SEARCH_STEPS`, a path is assumed. */
  mayLead(from: i32, to: i32, heights: StaticArray<i32>): bool {
    if (heights[from] <= heights[to]) return false;
    const search = this.searched;
    const waiting: i32[] = [from];
    while (waiting.length > 0) {
      const targets = this.targets[waiting.pop()];
      for (let i = 0; i < targets.length; i++) {
        if (targets[i] === to || this.searched++ > SEARCH_STEPS * this.size) return true;
        if (heights[targets[i]] > heights[to] && this.metBy[targets[i]] !== search) waiting.push(targets[i]);
        this.metBy[targets[i]] = search;
      }
    }
    return false;
  }

  /** For each node, the nodes on its longest path. The edges that close a circle are added to `closing`. */
  heights(closing: Span[]): StaticArray<i32> {
    const OPEN = -1;
    const heights = new StaticArray<i32>(this.size);
    const followed = new StaticArray<i32>(this.size);
    for (let start = 0; start < this.size; start++) {
      const trail: i32[] = heights[start] === 0 ? [start] : [];
      while (trail.length > 0) {
        const node = trail[trail.length - 1];
        const targets = this.targets[node];
        heights[node] = OPEN;
        if (followed[node] < targets.length) {
          const edge = followed[node]++;
          if (heights[targets[edge]] === OPEN) closing.push(this.places[node][edge]);
          else if (heights[targets[edge]] === 0) trail.push(targets[edge]);
          continue;
        }
        let below = 0;
        for (let i = 0; i < targets.length; i++) below = max(below, heights[targets[i]]);
        heights[trail.pop()] = below + 1;
      }
    }
    return heights;
  }

  /** The edges that close a circle. */
  get circles(): Span[] {
    const closing: Span[] = [];
    this.heights(closing);
    return closing;
  }
}
