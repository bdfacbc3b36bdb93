import type { Diagnostic, Snapshot } from "../../../bindings/shared/types.js";
import { isWithin } from "../recipe/files.js";
import { counted, html, icon, setChildren } from "./dom.js";

interface TreeActions {
  open(path: string): void;
  rename(path: string): void;
  remove(path: string): void;
}

/** A folder from disk can hold a whole virtual environment. */
const MAX_ROWS = 2000;
/** A folder with more files than this starts closed. */
const MAX_OPEN_FILES = 100;

interface Row {
  path: string;
  name: string;
  depth: number;
  isFolder: boolean;
}

/** The file tree: one tab stop, with the arrow keys inside it. */
export class FileTree {
  /** The file or folder that Rename and Delete act on. */
  selected = "";
  readonly #element: HTMLElement;
  readonly #actions: TreeActions;
  readonly #collapsed = new Set<string>();
  #rows: Row[] = [];
  #diagnostics: Diagnostic[] = [];
  #drawn = "";

  constructor(element: HTMLElement, actions: TreeActions) {
    this.#element = element;
    this.#actions = actions;
    element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  showFiles({ files }: Snapshot): void {
    this.#rows = rowsOf(files.map((file) => file.path));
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
      if (visible.push(row) === MAX_ROWS) break;
    }
    return visible;
  }

  #draw(): void {
    const rows = this.#visible;
    const problems = this.#problemsByRow();
    // Drawing the same again would swallow a click that has begun, and move a screen reader.
    const drawing = JSON.stringify([rows, this.selected, [...this.#collapsed], [...problems]]);
    if (drawing === this.#drawn) return;
    this.#drawn = drawing;
    const hadFocus = this.#element.contains(document.activeElement);
    const items = rows.map((row) => this.#item(row, problems.get(row.path)));
    const note = rows.length === MAX_ROWS && html("p", { class: "empty" }, "Close a folder to see the rest.");
    setChildren(this.#element, [...items, note]);
    const stop = items[rows.findIndex((row) => row.path === this.selected)] ?? items[0];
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

  #item(row: Row, problems: Diagnostic["severity"][] = []): HTMLElement {
    const count = problems.length;
    const item = html(
      "div",
      {
        role: "treeitem",
        tabindex: -1,
        title: row.path,
        "aria-label": count > 0 ? `${row.name}, ${counted(count, "problem")}` : row.name,
        "aria-level": row.depth + 1,
        "aria-selected": row.path === this.selected,
        "aria-expanded": row.isFolder ? !this.#collapsed.has(row.path) : undefined,
        click: () => this.#activate(row),
      },
      icon(row.isFolder ? "chevron" : "file"),
      html("span", { class: "name" }, row.name),
      count > 0 && html("span", { class: `count ${problems.includes("error") ? "error" : "warning"}` }, `${count}`),
    );
    item.style.setProperty("--depth", `${row.depth}`);
    return item;
  }

  #activate({ path, isFolder }: Row): void {
    if (isFolder && !this.#collapsed.delete(path)) this.#collapsed.add(path);
    this.select(path);
    if (!isFolder) this.#actions.open(path);
  }

  #onKey(event: KeyboardEvent): void {
    const rows = this.#visible;
    const index = [...this.#element.children].indexOf(event.target as Element);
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

/** The folders that lead to a path, outermost first. */
function foldersOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), (slash) => path.slice(0, slash.index));
}

/** Each folder once, before its files; folders come first. */
function rowsOf(paths: string[]): Row[] {
  const sortKey = (path: string) => path.replace(/[^/]*\/?/g, (part) => (part.endsWith("/") ? "0" : "1") + part);
  const rows = new Map<string, Row>();
  const sorted = paths.map((path) => ({ path, key: sortKey(path) })).sort((a, b) => (a.key < b.key ? -1 : 1));
  for (const file of sorted) {
    for (const [depth, path] of [...foldersOf(file.path), file.path].entries()) {
      rows.set(path, { path, name: path.slice(path.lastIndexOf("/") + 1), depth, isFolder: path !== file.path });
    }
  }
  return [...rows.values()];
}
