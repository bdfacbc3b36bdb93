// The modules that hosts hand to extensions.

import { PI_EXPORTS, PI_MODULES, RECIPE_EXPORTS, RECIPE_SUBPATHS } from "../../base/host-facts";
import { does, Hosts, SUPPLIES_BARE_MODULES, SUPPLIES_FOLDERS } from "../../base/hosts";
import { valueIn } from "../../base/maps";
import { HostNames, Releases } from "../../base/releases";
import { nearest } from "../../base/suggest";
import { packageOf } from "./specifiers";
/** For a specifier within a package that the host supplies: the releases of Pi on which it resolves. */
export function releasesResolving(specifier: string, host: Hosts): Releases {
  if (!does(host, SUPPLIES_FOLDERS)) return PI_MODULES.releasesWith(specifier);
  const subpaths = subpathsOf(packageOf(specifier));
  const step = firstStepOf(specifier);
  return subpaths && step !== "" ? subpaths.releasesWith(step) : Releases.Both;
}

/** The specifier that one which does not resolve is a typo for. */
export function meantSpecifier(specifier: string, host: Hosts): string | null {
  const name = packageOf(specifier);
  const prefix = `${name}/`;
  const subpaths = does(host, SUPPLIES_FOLDERS) ? subpathsOf(name) : null;
  const written = subpaths ? firstStepOf(specifier) : specifier.slice(prefix.length);
  const candidates = subpaths ? subpaths.list() : <string[]>[];
  const modules = PI_MODULES.list();
  for (let i = 0; i < modules.length && !subpaths; i++)
    if (modules[i].startsWith(prefix)) candidates.push(modules[i].slice(prefix.length));
  const meant = nearest(written, candidates);
  return meant !== null ? prefix + meant + specifier.slice(prefix.length + written.length) : null;
}

/** What a module of the host exports, if that is known. */
export function hostExportsOf(specifier: string, host: Hosts): HostNames | null {
  const table = does(host, SUPPLIES_BARE_MODULES) ? RECIPE_EXPORTS : PI_EXPORTS;
  const key = unscoped(specifier);
  return valueIn(table, key);
}

function unscoped(specifier: string): string {
  return specifier.startsWith("@sinclair/") ? specifier.slice("@sinclair/".length) : specifier;
}

function subpathsOf(name: string): HostNames | null {
  return valueIn(RECIPE_SUBPATHS, unscoped(name));
}

/** `b` of `a/b/c` and of `a/b.js`. */
function firstStepOf(specifier: string): string {
  return specifier
    .slice(packageOf(specifier).length + 1)
    .split("/")[0]
    .split(".")[0];
}
