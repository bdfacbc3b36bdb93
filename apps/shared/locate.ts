import { lstatSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { core } from "../../bindings/node/core.js";
import { RecipeDirectory } from "../../bindings/node/directory.js";
import { pathWithin } from "../../bindings/node/paths.js";
import { NO_FILES } from "../../bindings/shared/core.js";
import type { Options } from "../../bindings/shared/types.js";

/** What the core makes of a folder. */
export interface Location {
  /** The names that a manifest may have, the usual one first. */
  markers: [string, ...string[]];
  /** `unreadable`: the manifest cannot tell. `doubtful`: it is no recipe, but may be meant as one. */
  verdict: "yes" | "no" | "unreadable" | "doubtful";
}

const PROJECT = "pi-project";
const PACKAGE = "pi-package";

/** The options for a folder that has no recipe, but may be a Pi project. A policy is about recipes alone. */
export function projectOptions(options: Options): Options | undefined {
  return options.kind === undefined && options.policy === undefined ? { ...options, kind: PROJECT } : undefined;
}

/** A project's check leaves out the plain package that the same folder may be. */
export function isPlainPackage(folder: string): boolean {
  return new Locator({ kind: PACKAGE }).isRecipe(folder);
}

/** Tells which folders are recipes. It remembers, as a hook names many files of one folder. */
export class Locator {
  readonly manifest: string;
  /** Each folder that was asked about and has a manifest. */
  readonly verdicts = new Map<string, Location["verdict"]>();
  readonly markers: Location["markers"];
  /** Where the current search began. No package above it is checked, so none there can cover an inner one. */
  top = ".";
  readonly #options: Options;
  readonly #parts = new Map<string, string[]>();
  /** Tells whether a folder that is no recipe is a Pi project. */
  readonly #projects: Locator | undefined;

  constructor(options: Options, findsProjects = false) {
    this.#options = options;
    this.markers = core().on(NO_FILES)<Location>({ operation: "locate", options }).markers;
    this.manifest = this.markers[0];
    const asProject = findsProjects ? projectOptions(options) : undefined;
    this.#projects = asProject && new Locator(asProject);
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

  /** Whether a folder is taken for a Pi project, because it has no recipe. */
  isProject(folder: string): boolean {
    if (!this.#projects?.isRecipe(folder) || this.isRecipe(folder)) return false;
    return this.verdicts.get(folder) !== "doubtful";
  }

  finds(folder: string): boolean {
    return this.isRecipe(folder) ? this.wholeOf(folder, this.top) === undefined : this.isProject(folder);
  }

  /**
   * The outermost plain package, up to `top`, that loads the private one in a folder. The inner one has its
   * dependencies, and is checked with it.
   */
  wholeOf(folder: string, top?: string): string | undefined {
    if (this.#options.kind !== PACKAGE) return undefined;
    const path = resolve(folder);
    let whole: string | undefined;
    for (let above = path; above !== dirname(above); ) {
      above = dirname(above);
      if (top !== undefined && pathWithin(resolve(top), above) === undefined) break;
      if (this.#partsOf(above).includes(pathWithin(above, path) ?? "")) whole = relative(".", above) || ".";
    }
    return whole;
  }

  #partsOf(folder: string): string[] {
    if (!this.#parts.has(folder) && this.hasManifest(folder)) {
      const directory = new RecipeDirectory(folder);
      const { verdict } = directory.run<Location>({ operation: "locate", options: this.#options });
      this.#parts.set(
        folder,
        verdict === "yes" ? directory.run<string[]>({ operation: "parts", options: this.#options }) : [],
      );
    }
    return this.#parts.get(folder) ?? [];
  }

  /** Whether a folder with an entry of this name is worth asking about. */
  isMarker(name: string): boolean {
    return this.markers.includes(name) || this.#projects?.manifest === name;
  }

  optionsAt(folder: string): Options {
    return this.#projects && this.isProject(folder) ? this.#projects.#options : this.#options;
  }

  /** The folders of a project that Pi reads. Empty if no project is looked for. */
  get projectFolders(): string[] {
    return this.#options.kind === PROJECT ? this.markers : (this.#projects?.markers ?? []);
  }

  /**
   * The nearest recipe at or above a folder. A home directory has a `.pi` too, so a project above the working directory
   * holds only its own folders.
   */
  around(folder: string, child = ""): string | undefined {
    const isFar = () => !this.projectFolders.includes(child) && pathWithin(resolve(), resolve(folder)) === undefined;
    if (this.finds(folder) && !(this.optionsAt(folder).kind === PROJECT && child !== "" && isFar())) return folder;
    const parent = join(folder, "..");
    return resolve(parent) === resolve(folder) ? undefined : this.around(parent, basename(resolve(folder)));
  }

  /** What is meant by naming a folder: itself, or the project of a `.pi` or of a folder in one, such as `agent`. */
  named(folder: string): string {
    const path = resolve(folder);
    const isPart = [path, dirname(path)].some((part) => this.projectFolders.includes(basename(part)));
    return (isPart && this.around(folder)) || folder;
  }

  /** What is meant when no path is given: the working directory, or the recipe that contains it. */
  here(): string {
    return this.hasManifest(".") ? "." : (this.around(".") ?? ".");
  }
}
