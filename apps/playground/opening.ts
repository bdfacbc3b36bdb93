// The ways in which another recipe takes the place of the one that is being edited.

import type { Location } from "../shared/locate.js";
import type { Draft } from "./recipe/draft.js";
import { EXAMPLES, type Example, isSafeToReplace } from "./recipe/examples.js";
import { holdsCredentials } from "./recipe/files.js";
import { MAX_FOLDER_BYTES, readFolder } from "./recipe/folder.js";
import { runOn } from "./recipe/held-recipe.js";
import { fromFragment, holdsRecipe } from "./recipe/link.js";
import { ask, notify, shortList } from "./views/dialogs.js";
import { counted, html } from "./views/dom.js";
import { askWhich } from "./views/file-choice.js";
import type { Workspace } from "./workspace.js";

export async function chooseExample(workspace: Workspace): Promise<void> {
  let chosen: Example | undefined;
  const choices = EXAMPLES.map((example) => {
    const click = () => {
      chosen = example;
    };
    return html("button", { class: "example", click }, html("strong", {}, example.name), example.description);
  });
  await ask({ title: "Open an example", body: choices, no: "Cancel" });
  if (chosen) await offer(workspace, { snapshot: chosen.snapshot, options: {} }, `the example ${chosen.name}`);
}

export async function openFolder(workspace: Workspace, picked: File[]): Promise<void> {
  // A browser reports an empty folder in the same way as Cancel.
  if (picked.length === 0) return notify("No folder was opened: none was chosen, or it has no files in it.");
  try {
    const whole = await readFolder(picked);
    const draft =
      (await agreesToNoRecipe(whole)) && (await agreesToGaps(whole)) && (await withChosenCredentials(whole));
    if (draft && (await offer(workspace, draft, "this folder"))) notify(remarkOn(draft));
  } catch (error) {
    await explain("folder", error as Error);
  }
}

/** The page cannot see what the browser left out. A missing SYSTEM.md is the one gap that no check would report. */
function remarkOn({ snapshot: { files } }: Draft): string {
  const opened = `Opened ${counted(files.length, "file")}. A browser may silently leave out symbolic links.`;
  const hasPrompt = files.some(({ path }) => path === "SYSTEM.md");
  return hasPrompt ? opened : `${opened} No SYSTEM.md came with it: if yours is a link, add it here as a file.`;
}

/** All that the page holds is saved in the browser, so it keeps only the name of such a file, unless the user says. */
async function withChosenCredentials(draft: Draft): Promise<Draft | undefined> {
  const { files } = draft.snapshot;
  const paths = files.filter(({ path, unreadable }) => !unreadable && holdsCredentials(path)).map(({ path }) => path);
  if (paths.length === 0) return draft;
  const body = [
    "These files may hold credentials. Those that you tick are copied, and saved in this browser with the recipe. " +
      "Of the others, only the names are kept.",
  ];
  const ticked = await askWhich({ title: "Copy these files too?", body, yes: "Open" }, paths);
  if (!ticked) return undefined;
  const withheld = new Set(paths.filter((path) => !ticked.has(path)));
  return { ...draft, snapshot: { files: files.map((file) => (withheld.has(file.path) ? { path: file.path } : file)) } };
}

async function agreesToNoRecipe(draft: Draft): Promise<boolean> {
  const { markers, verdict } = (await runOn<Location>(draft, { operation: "locate" })).result;
  const manifest = markers.find((name) => draft.snapshot.files.some(({ path }) => path === name));
  // One typo in a manifest does not make it something else.
  if (manifest && (verdict === "yes" || verdict === "unreadable")) return true;
  const cause = manifest ? `Its ${manifest} does not describe a recipe.` : `It has no ${markers[0]}.`;
  const body = [`${cause} Nothing has been replaced yet.`];
  return ask({ title: "This folder is not a recipe", body, yes: "Open it anyway", isRisky: true });
}

async function agreesToGaps({ snapshot }: Draft): Promise<boolean> {
  const gaps = snapshot.files.filter((file) => file.unreadable).map((file) => file.path);
  const body = [
    `These files cannot be read, or do not fit in ${MAX_FOLDER_BYTES >> 20} MiB. Only their names will be kept:`,
    shortList(gaps),
  ];
  return gaps.length === 0 || ask({ title: "Some files are left out", body, yes: "Open" });
}

/** Opens the recipe in the page's address, if it holds one. */
export async function openLink(workspace: Workspace): Promise<void> {
  if (!holdsRecipe(location.hash)) return;
  const draft = await fromFragment(location.hash).catch((error) => explain("link", error));
  // The user may want to download their own recipe first, and then reload.
  if (draft && !(await offer(workspace, draft, "the shared recipe"))) return;
  // Left there, it would ask again at each reload, and pass for a link to later edits.
  history.replaceState(null, "", location.pathname + location.search);
}

/** Opens a draft. Asks first, unless nothing would be lost. False if the user declined. */
async function offer(workspace: Workspace, incoming: Draft, name: string): Promise<boolean> {
  const body = [`Opening ${name} replaces the files that are here now. To keep them, cancel and download them first.`];
  const mayReplace =
    isSafeToReplace(workspace.recipe.draft, incoming) ||
    (await ask({ title: "Replace your recipe?", body, yes: "Replace", isRisky: true }));
  if (mayReplace) workspace.replace(incoming);
  return mayReplace;
}

async function explain(source: string, error: Error): Promise<undefined> {
  await ask({ title: `This ${source} cannot be opened`, body: [`Nothing was changed, because ${error.message}.`] });
}
