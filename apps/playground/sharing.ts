// The ways in which a recipe leaves the page.

import type { Place } from "../../bindings/shared/types.js";
import { archive } from "./recipe/archive.js";
import { asText, type Draft, type HeldFile, isLossy } from "./recipe/draft.js";
import { EXAMPLES } from "./recipe/examples.js";
import { holdsCredentials } from "./recipe/files.js";
import { pageChecker, runOn } from "./recipe/held-recipe.js";
import { toFragment, withinLimits } from "./recipe/link.js";
import { ask, shortList } from "./views/dialogs.js";
import { counted, html, saveAs } from "./views/dom.js";
import { askWhich } from "./views/file-choice.js";
import type { Workspace } from "./workspace.js";

/** Settings in a hidden file, where any address or value may be a credential. */
const HIDDEN_SETTINGS = /(^|\/)\.[^/]*(?<!ignore)$/;

export async function share({ recipe }: Workspace): Promise<void> {
  try {
    await recipe.check();
    const { draft } = recipe;
    const files = await chooseFiles(draft);
    if (!files) return;
    const shared = withinLimits({ ...draft, snapshot: { files } });
    const fragment = await toFragment(shared);
    const secrets = await pageChecker.call("secrets", { files }, draft.options);
    if (secrets.length > 0 && !(await agreesToDisclose(secrets))) return;
    // Without the query, which may be what lets this user into the host.
    await showLink(location.origin + location.pathname + fragment, shared);
  } catch (error) {
    const body = [`No link was made, because ${(error as Error).message}. Download the recipe instead.`];
    await ask({ title: "This recipe cannot be shared", body });
  }
}

/** A file that no check reads may hold anything, so its text travels only if the user picks it. */
async function chooseFiles(draft: Draft): Promise<HeldFile[] | undefined> {
  // Before a publication the check skims other files too, but only for the tokens of well-known providers.
  const profile = draft.options.profile === "publish" ? "ci" : draft.options.profile;
  const { read, files: held } = await runOn(draft, { operation: "check", options: { ...draft.options, profile } });
  const isCleared = (file: HeldFile) =>
    (read.has(file.path) && !HIDDEN_SETTINGS.test(file.path) && !holdsCredentials(file.path)) || isFromExample(file);
  const files = held.map((file) => asText(file, draft));
  const unread = files.filter((file) => file.content != null && !isCleared(file)).map(({ path }) => path);
  const body = [
    "These files may hold private text that no search would recognise. The link will have their names, and the text " +
      "of only those that you tick.",
  ];
  const question = { title: "Share these files too?", body, yes: "Make the link" };
  const picked = unread.length > 0 ? await askWhich(question, unread, read) : new Set();
  if (!picked) return undefined;
  return files.map((file) => {
    const { path, content, unreadable } = file;
    if (!isCleared(file) && !picked.has(path)) return { path };
    // It keeps its bytes only if its text would not give them back.
    return isLossy(file, draft) ? file : { path, content, unreadable };
  });
}

function isFromExample({ content }: HeldFile): boolean {
  return EXAMPLES.some(({ snapshot }) => snapshot.files.some((file) => file.content === content));
}

function agreesToDisclose(places: Place[]): Promise<boolean> {
  const body = [
    "Anyone who has the link can read all of the recipe, and it cannot be taken back. Look at these places first:",
    shortList([...new Set(places.map(({ path, span }) => (span ? `${path}:${span.line}` : path)))]),
  ];
  return ask({ title: "This recipe may hold credentials", body, yes: "Share anyway", isRisky: true });
}

async function showLink(url: string, { snapshot: { files }, leftOut = [] }: Draft): Promise<void> {
  const texts = files.filter(({ content }) => content != null).length;
  const names = files.length - texts;
  const field = html("input", { value: url, readonly: true, "aria-label": "Link", focus: () => field.select() });
  const copy = html("button", { type: "button", class: "primary", "aria-live": "polite" }, "Copy");
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(url);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Copy it by hand";
      field.focus();
    }
  });
  const rest = names > 0 ? `, and the ${names === 1 ? "name" : "names"} of ${names} more` : "";
  const note = `The link itself holds the text of ${counted(texts, "file")}${rest}. Nothing is uploaded.`;
  const gaps = leftOut.length > 0 ? ["It has no room even for the names of the files in:", shortList(leftOut)] : [];
  await ask({ title: "Share this recipe", body: [note, ...gaps, html("div", { class: "row" }, field, copy)] });
}

export async function download({ recipe }: Workspace): Promise<void> {
  // A recipe that cannot be checked must still get out.
  const checked = await recipe.check().catch(() => undefined);
  const name = checked?.report.package_name?.match(/\w[\w.-]*$/)?.[0] ?? "recipe";
  const { zip, missing } = archive(name, recipe.draft);
  const body = ["The playground has only the names of these files, so the zip will lack them:", shortList(missing)];
  if (missing.length > 0 && !(await ask({ title: "Some files are left out", body, yes: "Download" }))) return;
  saveAs(`${name}.zip`, zip);
}
