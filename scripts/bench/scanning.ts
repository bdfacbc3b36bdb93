import { init, parse } from "es-module-lexer";
import { checkRecipeFiles, loadRecipeDir, type RecipeFile, type Snapshot } from "recipe-check";
import { markdownTable } from "../generate/markdown.js";
import { unpack } from "../setup/outside.js";
import { duration, sideBySide, times } from "./timing.js";

/** TypeScript sources, compiled modules, and a bundle. Each has over a megabyte that a check reads. */
const PACKAGES = ["pi-mcp-adapter@2.36.0", "pi-web-access@0.28.0", "pi-lens@3.8.73", "pi-subagents@0.88.1"];

const OPTIONS = { kind: "pi-package" } as const;

const isModule = (path: string): boolean => /\.[cm]?[jt]s$/.test(path);

/** With the text of only those modules that the check reads, which it names when they cannot be read. */
function withoutUnreadModules({ files }: Snapshot): Snapshot {
  const read = new Set<string>();
  const leavingOut = (mark: Partial<RecipeFile>): Snapshot => ({
    files: files.map((file) => (isModule(file.path) && !read.has(file.path) ? { path: file.path, ...mark } : file)),
  });
  for (let known = -1; known < read.size; ) {
    known = read.size;
    for (const { code, path } of checkRecipeFiles(leavingOut({ unreadable: "permission" }), OPTIONS).diagnostics)
      if (code === "file.unreadable") read.add(path);
  }
  return leavingOut({});
}

/** A whole check of each package, against only finding the imports and exports of the same modules. */
export async function benchScanning(): Promise<string> {
  await init();
  const rows = PACKAGES.map((name) => {
    const snapshot = withoutUnreadModules(loadRecipeDir(unpack(name)));
    const modules = snapshot.files.flatMap(({ path, content }) => (content && isModule(path) ? [content] : []));
    const [ours, theirs] = sideBySide([
      () => checkRecipeFiles(snapshot, OPTIONS),
      () => modules.map((text) => parse(text)),
    ]);
    const size = `${(modules.join("").length / 1e6).toFixed(1)} MB`;
    return [name, size, duration(ours), duration(theirs), times(theirs / ours)];
  });
  return markdownTable(["Package", "Code", "`checkRecipeFiles`", "`es-module-lexer`", "Speed-up"], rows);
}
