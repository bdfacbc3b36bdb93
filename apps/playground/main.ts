import { applyInSight } from "../../bindings/browser/codemirror/fixing.js";
import type { Action } from "../../bindings/shared/editor.js";
import { Autosave } from "./autosave.js";
import { Inspector } from "./inspector.js";
import { chooseExample, openFolder, openLink } from "./opening.js";
import { EXAMPLES } from "./recipe/examples.js";
import { EDITIONS, PROFILES } from "./recipe/format.js";
import { download, share } from "./sharing.js";
import { notify } from "./views/dialogs.js";
import { byId, html } from "./views/dom.js";
import { setUpPanes } from "./views/panes.js";
import { isListed, showFailure, showProblems } from "./views/problems.js";
import { ignoreSecondPresses } from "./views/second-press.js";
import { Workspace } from "./workspace.js";

const PAUSE_MS = 150;

const workspace = new Workspace();
const inspector = new Inspector(workspace);
const { recipe, tree } = workspace;
const edition = byId<HTMLSelectElement>("edition");
const profile = byId<HTMLSelectElement>("profile");

async function showResults(): Promise<void> {
  try {
    const checked = await recipe.check();
    const { snapshot, options, report } = checked;
    const offers = new Map<string, Promise<Action[]>>();
    tree.showProblems(report.diagnostics.filter(isListed));
    showProblems(report, recipe.unchecked, {
      open: (place) => workspace.open(place),
      fix: (fix) => applyInSight(recipe, fix, checked, (place) => workspace.open(place)),
      offersIn(path) {
        const found =
          offers.get(path) ??
          recipe.checker.call("actions", snapshot, { path }, options).then(({ actions }) => actions);
        offers.set(path, found);
        return found;
      },
    });
    await inspector.show(checked);
  } catch (error) {
    showFailure(error as Error);
    inspector.showStale();
  }
}

function followRecipe(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  recipe.subscribe(() => {
    edition.value = recipe.options.edition ?? EDITIONS[0];
    profile.value = recipe.options.profile ?? PROFILES[0];
    clearTimeout(timer);
    timer = setTimeout(showResults, PAUSE_MS);
  });
}

function setUpOptions(): void {
  edition.append(...EDITIONS.map((name) => html("option", {}, name)));
  profile.append(...PROFILES.map((name) => html("option", {}, name)));
  for (const list of [edition, profile]) {
    list.addEventListener("change", () => {
      recipe.options = { edition: EDITIONS[edition.selectedIndex], profile: PROFILES[profile.selectedIndex] };
    });
  }
}

function setUpCommands(): void {
  const picker = byId<HTMLInputElement>("folder");
  picker.addEventListener("change", () => {
    const picked = [...(picker.files ?? [])];
    // Else picking the same folder again would be no change.
    picker.value = "";
    openFolder(workspace, picked);
  });
  picker.addEventListener("cancel", () => openFolder(workspace, []));
  const commands: Record<string, () => unknown> = {
    "open-example": () => chooseExample(workspace),
    "open-folder": () => picker.click(),
    share: () => share(workspace),
    download: () => download(workspace),
    "add-file": () => workspace.add(),
    "rename-file": () => workspace.rename(tree.selected),
    "delete-file": () => workspace.remove(tree.selected),
    "close-notice": () => notify(""),
  };
  for (const [id, command] of Object.entries(commands)) {
    // A command may take a moment to open its dialog, and a second click must not open another.
    let isRunning = false;
    byId(id).addEventListener("click", async () => {
      if (isRunning) return;
      isRunning = true;
      try {
        await command();
      } finally {
        isRunning = false;
      }
    });
  }
}

setUpPanes();
ignoreSecondPresses();
setUpOptions();
setUpCommands();
followRecipe();
workspace.replace({ snapshot: EXAMPLES[0].snapshot, options: {} });
await new Autosave(workspace).start();
addEventListener("hashchange", () => openLink(workspace));
await openLink(workspace);
