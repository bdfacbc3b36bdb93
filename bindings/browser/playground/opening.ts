// The ways in which another recipe takes the place of the one that is being edited.

import type { Snapshot } from "../../shared/types.js";
import { EXAMPLES, type Example } from "./recipe/examples.js";
import { haveSameFiles } from "./recipe/files.js";
import { byPath, readFolder } from "./recipe/folder.js";
import { fromFragment, holdsRecipe } from "./recipe/link.js";
import { ask } from "./views/dialogs.js";
import { html } from "./views/dom.js";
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
  if (chosen) await openExample(workspace, chosen);
}

async function openExample(workspace: Workspace, { name, snapshot }: Example): Promise<void> {
  if (await mayReplace(workspace, snapshot, `the example ${name}`)) workspace.replace({ snapshot, options: {} });
}

export async function openFolder(workspace: Workspace, picked: File[]): Promise<void> {
  const onDisk = byPath(picked);
  const snapshot = await readFolder(onDisk).catch((error) => explain("folder", error));
  if (snapshot && (await mayReplace(workspace, snapshot, "this folder"))) {
    workspace.replace({ snapshot, options: workspace.recipe.options }, onDisk);
  }
}

/** Opens the recipe in the page's address, if it holds one. */
export async function openLink(workspace: Workspace): Promise<void> {
  if (!holdsRecipe(location.hash)) return;
  const draft = await fromFragment(location.hash).catch((error) => explain("link", error));
  if (draft && (await mayReplace(workspace, draft.snapshot, "the shared recipe"))) workspace.replace(draft);
  // Left there, it would ask again at each reload, and pass for a link to later edits.
  history.replaceState(null, "", location.pathname + location.search);
}

/** Asks, unless nothing would be lost. */
async function mayReplace(workspace: Workspace, incoming: Snapshot, name: string): Promise<boolean> {
  const recoverable = [incoming, ...EXAMPLES.map((example) => example.snapshot)];
  if (recoverable.some((snapshot) => haveSameFiles(snapshot, workspace.recipe.snapshot))) return true;
  const body = [`Opening ${name} replaces the files that are here now. To keep them, cancel and download them first.`];
  return ask({ title: "Replace your recipe?", body, yes: "Replace", isRisky: true });
}

async function explain(source: string, error: Error): Promise<undefined> {
  await ask({ title: `This ${source} cannot be opened`, body: [`Nothing was changed, because ${error.message}.`] });
}
