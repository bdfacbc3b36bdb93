// settings.json and keybindings.json.

import { GLOBAL_SETTINGS } from "../../../base/config-facts";
import { quote } from "../../../base/wording";
import { Diagnostic } from "../../../diagnostics/diagnostic";
import { Findings } from "../../../diagnostics/findings";
import { WARNING } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { Reader } from "../../../model/subagents/subagents";
import { reportByteOrderMark } from "../../../rules/files/byte-order-mark";
import { Walker } from "../../../shapes/walker";
import { folderOf } from "../../../snapshot/paths";
import { replaceScalar } from "../../../syntax/editing";
import { Node } from "../../../syntax/node";
import { Home } from "../model/home";
import { Project } from "../model/project";
import { IdleEntry, isRemoteSource, Lack } from "../model/resources";
import { MALFORMED } from "../tables";
import { IGNORED, KeyCheck, objectIn, ReportedKeys } from "./files";

const UNMATCHED = rule(
  "pi_project.path_unmatched",
  WARNING,
  "A path, a glob or a local package in settings.json yields nothing.",
  'Pi silently skips it. Paths are relative to the folder of settings.json, globs only choose among what the paths yield, and a package without "npm:" or "git:" is a path.',
);

export function checkSettings(project: Project, home: Home, keys: KeyCheck, findings: Findings): void {
  const root = objectIn(home.settings, findings);
  if (!root) return;
  const table = home.settings!.kind.table!;
  new Walker(findings).check(root, table);
  keys.run(root, table, project.packageCount > 0 ? ReportedKeys.Typos : ReportedKeys.Invented);
  if (root.source.bomLength > 0 && project.reader & Reader.ByLines)
    reportByteOrderMark(findings, MALFORMED, root.source, "pi-subagents fails to read it, and finds no agents");
  for (let i = 0; i < root.items.length && !home.isAgentDirectory; i++) {
    const key = root.items[i].key!;
    if (!GLOBAL_SETTINGS.has(key.text)) continue;
    findings
      .add(IGNORED, key, `Pi ignores ${quote(key.text)} in a project`)
      .help("move it to the settings.json of your agent directory, which is ~/.pi/agent by default");
  }
}

export function checkKeybindings(home: Home, keys: KeyCheck, findings: Findings): void {
  const root = objectIn(home.keybindings, findings);
  if (!root) return;
  const table = home.keybindings!.kind.table!;
  new Walker(findings).check(root, table);
  keys.run(root, table, ReportedKeys.Typos);
}

export function reportIdleEntry(entry: IdleEntry, findings: Findings): void {
  const node = entry.node;
  const written = quote(node.text);
  const meant = entry.meant;
  if (entry.lack === Lack.Unmatched) {
    findings
      .add(
        UNMATCHED,
        node,
        `${written} adds no ${entry.key}: a glob here only chooses among the files of the other entries`,
      )
      .help("name the folder or the files");
    return;
  }
  const start = quote(folderOf(node.source.path));
  const where = folderOf(node.source.path) === "" ? "" : `, as a path from ${start}`;
  const diagnostic = findings.add(UNMATCHED, node, `${written} does not exist${where}`);
  diagnostic.help("correct the path, or remove it").suggest(node, meant);
  if (isRemoteSource(node.trimmed)) diagnostic.help('Pi reads only paths here; move it to "packages"');
  else if (meant === null && entry.key === "packages") adviseOnSource(diagnostic, node);
}

function adviseOnSource(diagnostic: Diagnostic, node: Node): void {
  const text = node.trimmed.replace("github:", "github.com/");
  if (text.startsWith(".")) return;
  const isOnNpm = text.startsWith("@") || !text.includes("/");
  if (!isOnNpm && !text.slice(0, text.indexOf("/")).includes(".")) return;
  const meant = (isOnNpm ? "npm:" : "git:") + text;
  diagnostic
    .help(`for a package from ${isOnNpm ? "npm" : "git"}, write ${quote(meant)}`)
    .fix(`Change to ${quote(meant)}`, false, replaceScalar(node, meant));
}
