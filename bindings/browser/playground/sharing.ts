// The ways in which a recipe leaves the page.

import type { Place } from "../../shared/types.js";
import { archive } from "./recipe/archive.js";
import { toFragment } from "./recipe/link.js";
import { ask, shortList } from "./views/dialogs.js";
import { counted, html } from "./views/dom.js";
import type { Workspace } from "./workspace.js";

export async function share({ recipe }: Workspace): Promise<void> {
  try {
    const { snapshot, options, report } = await recipe.check();
    const fragment = await toFragment({ snapshot, options });
    if (report.redact?.length && !(await agreesToDisclose(report.redact))) return;
    const texts = snapshot.files.filter(({ content }) => content != null).length;
    await showLink(new URL(fragment, location.href).href, texts);
  } catch (error) {
    const body = [`No link was made, because ${(error as Error).message}. Download the recipe instead.`];
    await ask({ title: "This recipe cannot be shared", body });
  }
}

function agreesToDisclose(places: Required<Place>[]): Promise<boolean> {
  const body = [
    "Anyone who has the link can read all of the recipe, and it cannot be taken back. Look at these places first:",
    shortList([...new Set(places.map(({ path, span }) => `${path}:${span.line}`))]),
  ];
  return ask({ title: "This recipe may hold credentials", body, yes: "Share anyway", isRisky: true });
}

async function showLink(url: string, texts: number): Promise<void> {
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
  const note = `The link itself holds the text of ${counted(texts, "file")}. Nothing is uploaded.`;
  await ask({ title: "Share this recipe", body: [note, html("div", { class: "row" }, field, copy)] });
}

export async function download({ recipe, onDisk }: Workspace): Promise<void> {
  // A recipe that cannot be checked must still get out.
  const checked = await recipe.check().catch(() => undefined);
  const name = checked?.report.package_name?.match(/\w[\w.-]*$/)?.[0] ?? "recipe";
  const { zip, missing } = await archive(name, recipe.snapshot, onDisk);
  const body = ["The playground has only the names of these files, so the zip will lack them:", shortList(missing)];
  if (missing.length > 0 && !(await ask({ title: "Some files are left out", body, yes: "Download" }))) return;
  const href = URL.createObjectURL(zip);
  html("a", { href, download: `${name}.zip` }).click();
  URL.revokeObjectURL(href);
}
