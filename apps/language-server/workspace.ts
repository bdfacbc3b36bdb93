import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { RecipeDirectory } from "../../bindings/node/directory.js";
import { pathWithin } from "../../bindings/node/paths.js";
import type { Options } from "../../bindings/shared/types.js";
import { findRecipes } from "../shared/find.js";
import { runAskingGit } from "../shared/git-ignored.js";
import { type Location, Locator, projectOptions } from "../shared/locate.js";
import { optionsFor } from "../shared/policy.js";
import { type Interest, interestIn } from "../shared/watcher.js";
import { BOM, FileView } from "./file-view.js";
import { attempt, foldersAbove, isFile, pathOfUri, realPath, startsWithBom } from "./paths.js";

interface OpenFile {
  document: TextDocument;
  /** As the editor spells it. */
  shownPath: string;
  realPath: string;
  /** What saving would write. Editors hide a byte-order mark and keep it, and hosts may refuse one. */
  text: string;
}

/** A folder on disk, with the editor's text in place of its open files. */
export class OpenRecipe {
  readonly root: string;
  /** The manifest's path, once `locate` has run. */
  manifest = "";
  /** Also from `locate`. */
  location: Location | undefined;
  readonly #options: Options;
  readonly #open = new Map<string, OpenFile>();
  readonly #directory: RecipeDirectory;
  readonly #views = new Map<string, FileView>();
  /** The editor may know the root by a path with links in it. */
  #shownRoot: string | undefined;

  constructor(root: string, files: readonly OpenFile[], options: Options) {
    this.root = root;
    this.#options = optionsFor(options, root);
    for (const file of files) {
      const path = pathWithin(root, file.realPath);
      if (path) this.#open.set(path, file);
    }
    this.#directory = new RecipeDirectory(root, new Map([...this.#open].map(([path, { text }]) => [path, text])));
  }

  get isProject(): boolean {
    return this.#options.kind === "pi-project";
  }

  get openPaths(): string[] {
    return [...this.#open.keys()];
  }

  /** What the last operation saw. */
  get interest(): Interest {
    return interestIn(this.root, this.#directory.snapshot());
  }

  run<Result>(operation: string, input?: object): Result {
    this.#views.clear();
    return runAskingGit(this.#directory.run, { operation, input, options: this.#options }, this.root);
  }

  /** A recipe stays one while its manifest is broken or being edited, so that its faults stay in sight. */
  locate(wasRecipe: boolean): boolean {
    const location = attempt(() => this.run<Location>("locate"));
    const verdict = location?.verdict ?? "unreadable";
    this.location = location;
    this.manifest = location?.markers[0] ?? "";
    return verdict === "yes" || (wasRecipe && (verdict === "unreadable" || this.#open.has(this.manifest)));
  }

  /** A home directory has a `.pi` too, so a project has only the files in the folders that Pi reads. */
  holds(path: string): boolean {
    if (!this.isProject) return true;
    return this.location?.markers.includes(pathWithin(this.root, path)?.split("/")[0] ?? "") === true;
  }

  hasFile(path: string): boolean {
    return this.#open.has(path) || isFile(join(this.root, path));
  }

  isSaved(path: string): boolean {
    const file = this.#open.get(path);
    return !file || file.text === attempt(() => readFileSync(file.realPath, "utf8"));
  }

  /** A file as the last operation saw it. */
  view(path: string): FileView {
    let view = this.#views.get(path);
    if (!view) {
      const document = this.#open.get(path)?.document;
      view = new FileView(document?.uri ?? this.uriOf(path), this.#directory.text(path) ?? "", document);
      this.#views.set(path, view);
    }
    return view;
  }

  /** Of the file or folder itself, even where the editor has it open through a link. */
  uriOf(path: string): string {
    this.#shownRoot ??= [...this.#open.values()]
      .flatMap((file) => [...foldersAbove(file.shownPath)])
      .find((folder) => realPath(folder) === this.root);
    return pathToFileURL(join(this.#shownRoot ?? this.root, path)).href;
  }
}

/** The open files and their recipes, at one moment. Nothing is kept but the roots, so no answer is stale. */
export class Workspace {
  readonly #files: OpenFile[];
  readonly #options: Options;
  readonly #knownRoots: ReadonlySet<string>;
  readonly #byFolder = new Map<string, OpenRecipe | undefined>();

  constructor(documents: readonly TextDocument[], options: Options, knownRoots: ReadonlySet<string>) {
    this.#files = documents.flatMap((document) => openFile(document) ?? []);
    this.#options = options;
    this.#knownRoots = knownRoots;
  }

  /** Those with an open file. */
  get recipes(): OpenRecipe[] {
    return [...new Set(this.#files.flatMap((file) => this.#recipeOf(file) ?? []))];
  }

  /** Those with an open file, and those in these folders. */
  async recipesWith(folders: readonly string[]): Promise<OpenRecipe[]> {
    const targets = folders.filter((folder) => existsSync(folder));
    const search = { targets, recursive: true, allowEmpty: true, skipsUnreadable: true, options: this.#options };
    const roots = targets.length > 0 ? (await findRecipes(search)).recipes : [];
    return [...new Set([...this.recipes, ...roots.flatMap((root) => this.#recipeAt(realPath(root)) ?? [])])];
  }

  /** The open files, without links in their paths. */
  get openPaths(): string[] {
    return this.#files.map((file) => file.realPath);
  }

  /** A document's recipe, and its path there. */
  find(uri: string): { recipe: OpenRecipe; path: string } | undefined {
    const file = this.#files.find(({ document }) => document.uri === uri);
    const recipe = file && this.#recipeOf(file);
    const path = recipe && pathWithin(recipe.root, file.realPath);
    return path ? { recipe, path } : undefined;
  }

  #recipeOf(file: OpenFile): OpenRecipe | undefined {
    for (const folder of foldersAbove(file.realPath)) {
      const recipe = this.#recipeAt(folder);
      if (recipe?.holds(file.realPath)) return recipe;
    }
    return undefined;
  }

  #recipeAt(folder: string): OpenRecipe | undefined {
    if (!this.#byFolder.has(folder)) this.#byFolder.set(folder, this.#locate(folder));
    return this.#byFolder.get(folder);
  }

  #locate(folder: string): OpenRecipe | undefined {
    const recipe = new OpenRecipe(folder, this.#files, this.#options);
    if (recipe.locate(this.#knownRoots.has(folder)))
      return attempt(() => new Locator(this.#options).wholeOf(folder)) === undefined ? recipe : undefined;
    const options = recipe.location?.verdict === "no" ? projectOptions(this.#options) : undefined;
    const project = options && new OpenRecipe(folder, this.#files, options);
    return project?.locate(false) ? project : undefined;
  }
}

function openFile(document: TextDocument): OpenFile | undefined {
  const shownPath = pathOfUri(document.uri);
  if (shownPath === undefined) return undefined;
  const text = document.getText();
  const real = realPath(shownPath);
  const mark = !text.startsWith(BOM) && attempt(() => startsWithBom(real)) ? BOM : "";
  return { document, shownPath, realPath: real, text: mark + text };
}
