import { join } from "node:path";
import { pathWithin } from "../../bindings/node/paths.js";
import type { Interest } from "../shared/watcher.js";
import type { OpenRecipe } from "./workspace.js";

/** The folders that are recipes, and those that were while a file in them is open: a checkout may bring one back. */
export class Roots {
  present: ReadonlySet<string> = new Set();
  /** Each root's manifest. */
  readonly #manifests = new Map<string, string>();

  update(recipes: readonly OpenRecipe[], openPaths: readonly string[]): void {
    this.present = new Set(recipes.filter(({ isProject }) => !isProject).map(({ root }) => root));
    for (const { root, manifest } of recipes) if (manifest) this.#manifests.set(root, manifest);
    for (const root of this.#manifests.keys())
      if (!openPaths.some((path) => pathWithin(root, path))) this.#manifests.delete(root);
  }

  /** What to watch, to notice that a recipe which was deleted is back. */
  get awaited(): Interest[] {
    return [...this.#manifests]
      .filter(([root]) => !this.present.has(root))
      .map(([root, manifest]) => ({ folders: [root], files: [join(root, manifest)] }));
  }
}
