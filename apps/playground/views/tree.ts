import type { Diagnostic, Snapshot } from "../../../bindings/shared/types.js";
import { isOnlyName } from "../recipe/draft.js";
import { foldersOf, isWithin } from "../recipe/files.js";
import { counted, html, icon, setChildren } from "./dom.js";

interface TreeActions {
  open(path: string): void;
  rename(path: string): void;
  remove(path: string): void;
}

/** A folder from disk can hold a whole virtual environment, so only the pages of rows around those in view are drawn. */
const PAGE_ROWS = 100;
/** In pixels, as in tree.css. */
const ROW_HEIGHT = 28;
/** A folder with more files than this starts closed. */
const MAX_OPEN_FILES = 100;

interface Row {
  path: string;
  name: string;
  depth: number;
  isFolder: boolean;
  /** Its place among its siblings, from 1, and how many they are. A screen reader cannot count rows that are not drawn. */
  position: number;
  siblings: { count: number };
}

/** The file tree: one tab stop, with the arrow keys inside it. */
export class FileTree {
  /** The file or folder that Rename and Delete act on. */
  selected = "";
  readonly #element: HTMLElement;
  readonly #actions: TreeActions;
  readonly #collapsed = new Set<string>();
  #rows: Row[] = [];
  #onlyNames = new Set<string>();
  #diagnostics: Diagnostic[] = [];
  #drawn = "";

  constructor(element: HTMLElement, actions: TreeActions) {
    this.#element = element;
    this.#actions = actions;
    element.addEventListener("keydown", (event) => this.#onKey(event));
    element.addEventListener("scroll", () => this.#draw());
    // A pane that was hidden comes back at its old scroll position.
    new ResizeObserver(() => this.#draw()).observe(element);
  }

  showFiles({ files }: Snapshot): void {
    this.#rows = rowsOf(files.map((file) => file.path));
    this.#onlyNames = new Set(files.filter(isOnlyName).map((file) => file.path));
    this.#draw();
  }

  /** For another recipe: opens all folders but the large ones. */
  foldAnew({ files }: Snapshot): void {
    const sizes = new Map<string, number>();
    for (const folder of files.flatMap(({ path }) => foldersOf(path))) sizes.set(folder, (sizes.get(folder) ?? 0) + 1);
    this.#collapsed.clear();
    for (const [folder, size] of sizes) if (size > MAX_OPEN_FILES) this.#collapsed.add(folder);
  }

  showProblems(diagnostics: Diagnostic[]): void {
    this.#diagnostics = diagnostics;
    this.#draw();
  }

  select(path: string): void {
    this.selected = path;
    for (const folder of foldersOf(path)) this.#collapsed.delete(folder);
    this.#draw();
    this.#element.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" });
  }

  get #visible(): Row[] {
    const visible: Row[] = [];
    let closed: Row | undefined;
    for (const row of this.#rows) {
      if (closed && row.depth > closed.depth) continue;
      closed = this.#collapsed.has(row.path) ? row : undefined;
      visible.push(row);
    }
    return visible;
  }

  #draw(): void {
    const all = this.#visible;
    this.#element.style.setProperty("--rows", `${all.length}`);
    const page = Math.floor(this.#element.scrollTop / ROW_HEIGHT / PAGE_ROWS);
    // The selected row holds the focus, wherever it is.
    const isDrawn = ([index, row]: [number, Row]) =>
      Math.abs(Math.floor(index / PAGE_ROWS) - page) <= 1 || row.path === this.selected;
    const rows = [...all.entries()].filter(isDrawn);
    const problems = this.#problemsByRow();
    // Drawing the same again would swallow a click that has begun, and move a screen reader.
    const drawing = JSON.stringify([rows, this.selected, [...this.#collapsed], [...problems], [...this.#onlyNames]]);
    if (drawing === this.#drawn) return;
    this.#drawn = drawing;
    const hadFocus = this.#element.contains(document.activeElement);
    const items = rows.map(([index, row]) => this.#item(row, index, problems.get(row.path)));
    setChildren(this.#element, items);
    const stop = items[rows.findIndex(([, row]) => row.path === this.selected)] ?? items[0];
    stop?.setAttribute("tabindex", "0");
    if (hadFocus) stop?.focus({ preventScroll: true });
  }

  /** A closed folder shows the problems of all that it hides. */
  #problemsByRow(): Map<string, Diagnostic["severity"][]> {
    const problems = new Map<string, Diagnostic["severity"][]>();
    for (const { path, severity } of this.#diagnostics) {
      const row = foldersOf(path).find((folder) => this.#collapsed.has(folder)) ?? path;
      if (!problems.get(row)?.push(severity)) problems.set(row, [severity]);
    }
    return problems;
  }

  #item(row: Row, index: number, problems: Diagnostic["severity"][] = []): HTMLElement {
    const count = problems.length;
    const lack = this.#onlyNames.has(row.path) && "no text";
    const item = html(
      "div",
      {
        role: "treeitem",
        tabindex: -1,
        title: row.path,
        "aria-label": [row.name, lack, count > 0 && counted(count, "problem")].filter(Boolean).join(", "),
        "aria-posinset": row.position,
        "aria-setsize": row.siblings.count,
        "aria-level": row.depth + 1,
        "aria-selected": row.path === this.selected,
        "aria-expanded": row.isFolder ? !this.#collapsed.has(row.path) : undefined,
        click: () => this.#activate(row),
      },
      icon(row.isFolder ? "chevron" : "file"),
      html("span", { class: "name" }, row.name),
      lack && html("span", { class: "lack" }, lack),
      count > 0 && html("span", { class: `count ${problems.includes("error") ? "error" : "warning"}` }, `${count}`),
    );
    item.style.setProperty("--depth", `${row.depth}`);
    item.style.setProperty("--index", `${index}`);
    return item;
  }

  #activate({ path, isFolder }: Row): void {
    if (isFolder && !this.#collapsed.delete(path)) this.#collapsed.add(path);
    this.select(path);
    if (!isFolder) this.#actions.open(path);
  }

  #onKey(event: KeyboardEvent): void {
    const rows = this.#visible;
    const index = rows.findIndex(({ path }) => path === (event.target as HTMLElement).title);
    const row = rows[index];
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
    const moveTo = (target?: Row) => target && this.select(target.path);
    const isOpen = row.isFolder && !this.#collapsed.has(row.path);
    const keys: Record<string, () => void> = {
      ArrowDown: () => moveTo(rows[index + 1]),
      ArrowUp: () => moveTo(rows[index - 1]),
      Home: () => moveTo(rows[0]),
      End: () => moveTo(rows.at(-1)),
      ArrowRight: () => row.isFolder && (isOpen ? moveTo(rows[index + 1]) : this.#activate(row)),
      ArrowLeft: () =>
        isOpen ? this.#activate(row) : moveTo(rows.slice(0, index).findLast(({ path }) => isWithin(row.path, path))),
      Enter: () => this.#activate(row),
      " ": () => this.#activate(row),
      F2: () => this.#actions.rename(row.path),
      Delete: () => this.#actions.remove(row.path),
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]?.();
  }
}

/** Each folder once, before its files; folders come first. */
function rowsOf(paths: string[]): Row[] {
  const sortKey = (path: string) => path.replace(/[^/]*\/?/g, (part) => (part.endsWith("/") ? "0" : "1") + part);
  const rows = new Map<string, Row>();
  const families = new Map<string, Row["siblings"]>();
  const sorted = paths.map((path) => ({ path, key: sortKey(path) })).sort((a, b) => (a.key < b.key ? -1 : 1));
  for (const file of sorted) {
    for (const [depth, path] of [...foldersOf(file.path), file.path].entries()) {
      if (rows.has(path)) continue;
      const parent = path.slice(0, path.lastIndexOf("/") + 1);
      const siblings = families.get(parent) ?? { count: 0 };
      families.set(parent, siblings);
      const isFolder = path !== file.path;
      rows.set(path, { path, name: path.slice(parent.length), depth, isFolder, position: ++siblings.count, siblings });
    }
  }
  return [...rows.values()];
}
