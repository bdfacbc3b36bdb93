import type { Report } from "./types.js";

/** A recipe's file in a library. */
export interface FarmslotSource {
  library: string;
  path: string;
  /** Absent for a recipe that every platform has. */
  platform?: string;
}

/** The recipe that a reference comes to. A platform's variant has its own entry. */
export interface FarmslotReference extends FarmslotSource {
  ref: string;
  /** The recipes of later libraries whose place it takes. */
  shadows: FarmslotSource[];
}

export interface FarmslotLibrary {
  name: string;
  /** Absent for one that lies outside the files. */
  path?: string;
}

export interface FarmslotInspection {
  report: Report;
  /** The project's, in its order, then any others. */
  libraries: FarmslotLibrary[];
  references: FarmslotReference[];
}
