import { lstatSync } from "node:fs";
import { join, resolve } from "node:path";
import { core } from "../../bindings/node/core.js";
import { RecipeDirectory } from "../../bindings/node/directory.js";
import { NO_FILES } from "../../bindings/shared/core.js";
import type { Options } from "../../bindings/shared/types.js";

/** What the core makes of a folder. */
export interface Location {
  /** The names that a manifest may have, the usual one first. */
  markers: [string, ...string[]];
  /** `unreadable`: the manifest cannot tell. `doubtful`: it is no recipe, but may be meant as one. */
  verdict: "yes" | "no" | "unreadable" | "doubtful";
}

/** Tells which folders are recipes. It remembers, as a hook names many files of one folder. */
export class Locator {
  readonly manifest: string;
  /** Each folder that was asked about and has a manifest. */
  readonly verdicts = new Map<string, Location["verdict"]>();
  readonly markers: Location["markers"];
  readonly #options: Options;

  constructor(options: Options) {
    this.#options = options;
    this.markers = core().on(NO_FILES)<Location>({ operation: "locate", options }).markers;
    this.manifest = this.markers[0];
  }

  hasManifest(folder: string): boolean {
    return this.markers.some((name) => lstatSync(join(folder, name), { throwIfNoEntry: false }));
  }

  /** A manifest that cannot be read counts: one typo must not take a recipe out of the check. */
  isRecipe(folder: string): boolean {
    if (!this.verdicts.has(folder) && this.hasManifest(folder)) {
      const { verdict } = new RecipeDirectory(folder).run<Location>({ operation: "locate", options: this.#options });
      this.verdicts.set(folder, verdict);
    }
    const verdict = this.verdicts.get(folder);
    return verdict === "yes" || verdict === "unreadable";
  }

  /** The nearest recipe at or above a folder. */
  around(folder: string): string | undefined {
    if (this.isRecipe(folder)) return folder;
    const parent = join(folder, "..");
    return resolve(parent) === resolve(folder) ? undefined : this.around(parent);
  }

  /** What is meant when no path is given: the working directory, or the recipe that it is a mere folder of. */
  here(): string {
    return this.hasManifest(".") ? "." : (this.around(".") ?? ".");
  }
}
