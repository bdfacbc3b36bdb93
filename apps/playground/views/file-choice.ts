// A dialog in which files are ticked one by one, or a folder at a time.

import { foldersOf } from "../recipe/files.js";
import { ask, type Question } from "./dialogs.js";
import { counted, html, setChildren } from "./dom.js";

/** A folder with more files than this starts closed, and is drawn when it is opened. */
const MAX_OPEN_FILES = 20;

/** The paths that the user ticked, or undefined if the user gave up. None is ticked at first. */
export async function askWhich(
  question: Question,
  paths: string[],
  needed = new Set<string>(),
): Promise<Set<string> | undefined> {
  const ticked = new Set<string>();
  const boxes = new Map<HTMLInputElement, string[]>();

  function showState(box: HTMLInputElement, covered: string[]): void {
    box.checked = covered.every((path) => ticked.has(path));
    box.indeterminate = !box.checked && covered.some((path) => ticked.has(path));
  }

  function choice(name: string, covered: string[], remark: string): HTMLElement {
    const box = html("input", { type: "checkbox" });
    box.addEventListener("change", () => {
      for (const path of covered) ticked[box.checked ? "add" : "delete"](path);
      for (const entry of boxes) showState(...entry);
    });
    boxes.set(box, covered);
    showState(box, covered);
    return html("label", {}, box, html("code", {}, name), remark && html("small", {}, remark));
  }

  function folder(path: string, inside: string[], depth: number): HTMLElement {
    const content = html("div");
    const fill = () => content.hasChildNodes() || setChildren(content, entries(inside, depth + 1));
    const summary = html("summary", {}, choice(`${path}/`, inside, counted(inside.length, "file")));
    const details = html("details", { toggle: fill }, summary, content);
    details.open = inside.length <= MAX_OPEN_FILES;
    if (details.open) fill();
    return details;
  }

  function entries(all: string[], depth: number): HTMLElement[] {
    const files: HTMLElement[] = [];
    const folders = new Map<string, string[]>();
    for (const path of all) {
      const parent = foldersOf(path)[depth];
      if (parent === undefined) files.push(choice(path, [path], needed.has(path) ? "the check reads it" : ""));
      else if (!folders.get(parent)?.push(path)) folders.set(parent, [path]);
    }
    return [...files, ...[...folders].map(([path, inside]) => folder(path, inside, depth))];
  }

  const list = html("div", { class: "choices" });
  setChildren(
    list,
    entries(
      paths.toSorted((a, b) => a.localeCompare(b)),
      0,
    ),
  );
  return (await ask({ ...question, body: [...question.body, list] })) ? ticked : undefined;
}
