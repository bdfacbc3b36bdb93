import { code } from "../../base/chars";
import { findChar, lowerAscii } from "../../base/strings";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { isPathRange } from "../../model/manifest/installing";
import { Manifest } from "../../model/manifest/manifest";
import { NameLists } from "../../model/policy/name-lists";
import { listItems, mappingValues, Node } from "../../syntax/node";
import { checkName, policyRule, reportBreach, reportUndecidable } from "./breaches";

const DEPENDENCY = policyRule("dependency", "The recipe needs a package that the policy forbids.");

const ALIAS = "npm:";

export function checkDependencyPolicy(manifest: Manifest, lists: NameLists, findings: Findings): void {
  if (!lists.restricts) return;
  for (let i = 0; i < manifest.dependencies.length && !findings.isFull; i++) {
    const dependency = manifest.dependencies[i];
    if (!checkName(findings, DEPENDENCY, dependency.key!, "dependency", dependency.name, lists))
      checkSource(dependency, lists, findings);
  }
  const pnpm = manifest.get("pnpm");
  checkOverrides(manifest.get("overrides"), lists, findings);
  checkOverrides(manifest.get("resolutions"), lists, findings);
  checkOverrides(pnpm ? pnpm.get("overrides") : null, lists, findings);

  const runtime = manifest.setting("runtime");
  const packages = listItems(runtime ? runtime.dig(["system", "packages"]) : null);
  for (let i = 0; i < packages.length; i++) {
    const id = packages[i].textAt("id");
    if (id) checkName(findings, DEPENDENCY, id, "dependency", `system:${id.trimmed}`, lists);
  }
  const project = runtime ? runtime.dig(["python", "project"]) : null;
  if (project) checkUnnamed(project, `python:${project.trimmed}`, lists, findings);
}

function checkOverrides(overrides: Node | null, lists: NameLists, findings: Findings): void {
  const values = mappingValues(overrides);
  for (let i = 0; i < values.length; i++) {
    if (values[i].isMapping) checkOverrides(values[i], lists, findings);
    else checkSource(values[i], lists, findings);
  }
}

/** A range or a tag means the registry's package of that name. Anything else may bring any code under it. */
function checkSource(spec: Node, lists: NameLists, findings: Findings): void {
  let range = spec.trimmed;
  if (lowerAscii(range).startsWith(ALIAS)) {
    const at = findChar(range, code("@"), ALIAS.length + 1);
    if (checkName(findings, DEPENDENCY, spec, "dependency", range.slice(ALIAS.length, at), lists)) return;
    range = range.slice(at + 1);
  }
  // In an override, "$name" stands for a dependency's own range.
  if (range.startsWith("$")) return;
  if (range.includes(":")) checkUnnamed(spec, range, lists, findings);
  else if (isPathRange(range)) checkUnnamed(spec, `path:${range}`, lists, findings);
}

function checkUnnamed(place: Node, source: string, lists: NameLists, findings: Findings): void {
  if (lists.denies(source)) reportBreach(findings, DEPENDENCY, place, `packages from ${quote(source)}`, lists, true);
  else if (!lists.lists(source) || source.includes("/../"))
    reportUndecidable(findings, place, `${quote(source)} may hold any package`).help(
      "use packages of the registry, or have the policy allow this source",
    );
}
