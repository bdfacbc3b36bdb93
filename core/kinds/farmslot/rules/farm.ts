// The static preflight of farmslot: all that can be told without importing a project's provider.

import { quote } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { ERROR } from "../../../diagnostics/level";
import { rule, tableRule } from "../../../diagnostics/rule";
import { DataFile } from "../../../model/files/data-file";
import { parsedRoot } from "../../../rules/files/readability";
import { Walker } from "../../../shapes/walker";
import { Span } from "../../../snapshot/source";
import { Node } from "../../../syntax/node";
import { Farm, PROJECT_PATH } from "../model/farm";
import { ACTIONS_FILE, LIBRARY_FILE, LIBRARY_INVALID, PROJECT_FILE, PROJECT_SUSPECT } from "../tables";
import { checkActions } from "./actions";
import { checkPrecedence } from "./precedence";
import { checkProject } from "./project";
import { checkCallsAndActions } from "./references";
import { checkWorkflow } from "./workflow";

const NOTHING = rule(
  "farmslot.files_missing",
  ERROR,
  "The folder has no file of farmslot.",
  'Its files are *.recipe.json, *.action-manifest.json, recipe-library.json, and a project.json with "recipe".',
);
const OLDER = rule(
  "farmslot.format_outdated",
  ERROR,
  "A recipe or an action manifest is in farmslot's older format.",
  "The format changed incompatibly under the same address, and farmslot no longer reads the older one.",
);

export function checkFarm(farm: Farm, findings: Findings): void {
  const files = farm.dataFiles();
  const block = farm.block;
  for (let i = 0; i < files.length && !findings.isFull; i++) checkOwnFile(files[i], findings);
  for (let i = 0; i < farm.graphs.length; i++) if (farm.graphs[i].root) checkWorkflow(farm.graphs[i], findings);
  if (block) checkProject(farm, block, findings);
  checkPaths(farm.missing, findings);
  checkCallsAndActions(farm, findings);
  checkPrecedence(farm, findings);
  // A project.json of another tool proves nothing.
  const others = farm.project && farm.project!.root && !block ? 1 : 0;
  if (files.length === others && !farm.selection)
    findings
      .add(NOTHING, Span.ofPath("."), "there is no project, library or recipe of farmslot here")
      .help('check the folder that holds them, or leave "--kind" out for a Pi recipe');
}

function checkOwnFile(file: DataFile, findings: Findings): void {
  const root = parsedRoot(findings, file);
  if (!root || file.kind === PROJECT_FILE) return;
  const isManifest = file.kind === ACTIONS_FILE;
  let older = root.get(isManifest ? "runner_protocol_version" : "schema_version");
  if (!older && isManifest) older = root.get("supported_official_actions");
  if (older && file.kind !== LIBRARY_FILE) {
    findings
      .add(OLDER, older.key!, "this file is in farmslot's older format")
      .help(
        isManifest
          ? 'declare each action under "actions", with its "schema" and "examples"'
          : 'remove it, move "validate.workflow" to "workflow", and declare "inputs" in "paramsSchema"',
      );
    return;
  }
  new Walker(findings).check(root, file.kind.table!);
  if (isManifest) checkActions(root, findings);
}

/** A project's paths may also be found from its checkout, which need not be this folder. */
function checkPaths(missing: Node[], findings: Findings): void {
  for (let i = 0; i < missing.length; i++) {
    const isProjects = missing[i].source.path === PROJECT_PATH;
    findings
      .add(
        isProjects ? PROJECT_SUSPECT : tableRule(LIBRARY_INVALID),
        missing[i],
        `${quote(missing[i].text)} is not inside the ${isProjects ? "project" : "library"}'s folder`,
      )
      .help("add it, or correct the path");
  }
}
