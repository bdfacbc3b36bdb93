// Pi's library is about 1,700 modules. The `pi` command runs the same code from a bundle, which loads in under half the time.

import { existsSync, readdirSync } from "node:fs";
import nodeModule from "node:module";
import { loadRuntime } from "./guard.js";

type Load = (url: string, context: object, next: (url: string, context: object) => object) => object;

/** Each Node that Pi accepts has this function. */
const { registerHooks } = nodeModule as unknown as { registerHooks(hooks: { load: Load }): { deregister(): void } };

const PEER = /^(@earendil-works\/pi-(ai|agent-core|coding-agent|tui)|typebox)(\/|$)/;

/** A module that Node loads first, such as a tracer, may have imported or patched Pi's library. */
function hasPreload(): boolean {
  return /(^|\s)(-r|--require|--import|--(experimental-)?loader)\b/.test(
    `${process.execArgv.join(" ")} ${process.env.NODE_OPTIONS}`,
  );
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
export async function usePiBundle(): Promise<void> {
  const lender = lentModulesUrl();
  if (!lender || hasPreload()) return;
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
