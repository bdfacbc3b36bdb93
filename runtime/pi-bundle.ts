// Pi's library is about 1,700 modules. The `pi` command runs the same code from a bundle, which loads in under half the time.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import nodeModule from "node:module";
import { join } from "node:path";
import { loadRuntime } from "./guard.js";

type Load = (url: string, context: object, next: (url: string, context: object) => object) => object;

/** Each Node that Pi accepts has this function. */
const { registerHooks } = nodeModule as unknown as { registerHooks(hooks: { load: Load }): { deregister(): void } };

const PEER = /^(@earendil-works\/pi-(ai|agent-core|coding-agent|tui)|typebox)(\/|$)/;
const HOSTS = ["recipe-check", "@introspection-ai/recipes"];
const UNLENT =
  /["'`]((@sinclair\/)?typebox|@earendil-works\/pi-[\w-]+)\/(?!(compile|value|compat|models|oauth|providers\/all)["'`])/;
const CODE = /\.[cm]?[jt]sx?$/;
const NO_CODE = /^(node_modules|\.git|\.venv|eval-runs)$/;

/** A module that Node loads first, such as a tracer, may have imported or patched Pi's library. */
function hasPreload(): boolean {
  return /(^|\s)(-r|--require|--import|--(experimental-)?loader)\b/.test(
    `${process.execArgv.join(" ")} ${process.env.NODE_OPTIONS}`,
  );
}

/** The code of a folder, without installed packages. A link to a folder may lead anywhere, so it is an error. */
function codeIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (NO_CODE.test(entry.name)) return [];
    if (entry.isDirectory()) return codeIn(path);
    const isRead = CODE.test(entry.name)
      ? statSync(path).isFile()
      : entry.isSymbolicLink() && statSync(path).isDirectory();
    return isRead ? [readFileSync(path, "utf8")] : [];
  });
}

/**
 * A file that the bundle does not lend, such as `typebox/format`, would have a state apart from the bundle's. Another
 * package may import such a file, or need another typebox. A recipe that cannot be read through gets the library too.
 */
function needsLibrary(recipeDir: string): boolean {
  try {
    const { dependencies } = JSON.parse(new TextDecoder().decode(readFileSync(join(recipeDir, "package.json"))));
    const isSupplied = (name: string): boolean => PEER.test(name) || HOSTS.includes(name);
    return !Object.keys(dependencies ?? {}).every(isSupplied) || codeIn(recipeDir).some((code) => UNLENT.test(code));
  } catch {
    return true;
  }
}

/** The part of the bundle that holds the modules which Pi lends to its extensions. It is not a public file of Pi's. */
function lentModulesUrl(): URL | undefined {
  const chunks = new URL("bundle/chunks/", import.meta.resolve("@earendil-works/pi-coding-agent"));
  const name = existsSync(chunks) && readdirSync(chunks).find((file) => file.startsWith("virtual-modules-"));
  return name ? new URL(name, chunks) : undefined;
}

function sourceOf(lender: URL, specifier: string, names: string[]): string {
  return [
    `import { VIRTUAL_MODULES } from ${JSON.stringify(lender)};`,
    `const { ${names.map((name, i) => `${name}: _${i}`)} } = VIRTUAL_MODULES["${specifier}"];`,
    `export { ${names.map((name, i) => `_${i} as ${name}`)} };`,
  ].join("\n");
}

/**
 * From now on, an import of one of Pi's packages or of typebox gives the bundle's copy. That holds for the whole process,
 * so only a program that owns it may call this, before anything has imported Pi. Without such a bundle, nothing changes.
 */
export async function usePiBundle(recipeDir?: string): Promise<void> {
  const lender = lentModulesUrl();
  if (!lender || hasPreload() || (recipeDir !== undefined && needsLibrary(recipeDir))) return;
  const lent: Record<string, object> = (await loadRuntime(() => import(lender.href))).VIRTUAL_MODULES ?? {};
  // `pi-ai` and its `compat` are one module there, with a few names more than either has in the library.
  const sources = new Map(
    Object.entries(lent)
      .filter(([specifier]) => PEER.test(specifier))
      .map(([specifier, module]) => [import.meta.resolve(specifier), sourceOf(lender, specifier, Object.keys(module))]),
  );
  const hooks = registerHooks({
    load: (url, context, next) =>
      sources.has(url) ? { format: "module", source: sources.get(url), shortCircuit: true } : next(url, context),
  });
  // Node remembers a module by its URL, so the hook is needed only once for each.
  await Promise.all([...sources.keys()].map((url) => import(url))).finally(() => hooks.deregister());
}
