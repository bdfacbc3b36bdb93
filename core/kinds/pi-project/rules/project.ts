import { quote } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { ERROR } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { DataFile } from "../../../model/files/data-file";
import { Reader } from "../../../model/subagents/subagents";
import { checkExtensions } from "../../../rules/extensions/factories";
import { readConfiguration } from "../../../rules/manifest/configuration";
import { reportUndecidable } from "../../../rules/policy/breaches";
import { checkPrompts } from "../../../rules/prompts/templates";
import { checkHiddenSkills } from "../../../rules/skills/hidden";
import { checkSkills } from "../../../rules/skills/skills";
import { checkSubagents } from "../../../rules/subagents/subagents";
import { checkThemes } from "../../../rules/themes/themes";
import { checkNoWriteIsUnfinished } from "../../../rules/writes/journal";
import { Span } from "../../../snapshot/source";
import { Node } from "../../../syntax/node";
import { Project } from "../model/project";
import { LIST_INVALID } from "../tables";
import { KeyCheck } from "./files";
import { checkMcp } from "./mcp";
import { checkModels } from "./models";
import { checkKeybindings, checkSettings, reportIdleEntry } from "./settings";

const EMPTY = rule(
  "pi_project.empty",
  ERROR,
  "The folder is neither a Pi project nor an agent directory.",
  "Pi reads a project's .pi and .agents/skills, and the files of an agent directory, such as settings.json.",
);

const LOGINS = rule(
  "pi_project.auth_committed",
  ERROR,
  "An auth.json gets committed.",
  "Pi writes the user's keys and tokens into this file at each login.",
).softened("it holds no credential yet");

const CREDENTIAL_KEYS = ["key", "access", "refresh"];

export function checkProject(project: Project, findings: Findings): void {
  readConfiguration(project, findings);
  const policy = project.options.policy;
  if (policy && policy.restrictsAgents)
    reportUndecidable(findings, Span.ofPath("."), "a project's user chooses its models, tools and servers").help(
      "check it with no policy, or with one that only sets the levels of rules",
    );
  const homes = project.homes;
  if (homes.length === 0 && project.skills.all.length === 0) {
    findings
      .add(EMPTY, Span.ofPath("."), "there is nothing here that Pi reads")
      .help('name a folder that has a ".pi", or an agent directory');
  }
  const keys = new KeyCheck(project, findings);
  for (let i = 0; i < homes.length; i++) {
    checkSettings(project, homes[i], keys, findings);
    checkMcp(homes[i], keys, findings);
    checkModels(project, homes[i], keys, findings);
    checkKeybindings(homes[i], keys, findings);
  }
  for (let i = 0; i < project.idleEntries.length && !findings.isFull; i++)
    reportIdleEntry(project.idleEntries[i], findings);
  for (let i = 0; i < project.committedLogins.length; i++) reportLogins(project.committedLogins[i], findings);
  checkResources(project, findings);
  checkNoWriteIsUnfinished(project, findings);
}

function checkResources(project: Project, findings: Findings): void {
  const barren = project.resources.extensions.barren;
  for (let i = 0; i < barren.length; i++) {
    findings
      .add(
        LIST_INVALID,
        Span.ofPath(barren[i].path),
        `${quote(barren[i].path)} is listed as an extension, and is not a module`,
      )
      .help('remove it from "extensions"');
  }
  checkSkills(project, findings);
  checkHiddenSkills(project, findings);
  checkPrompts(project, findings);
  checkThemes(project, findings);
  checkExtensions(project, findings);
  const readers = i32((project.reader & Reader.ByLines) !== 0) + i32((project.reader & Reader.AsYaml) !== 0);
  checkSubagents(project, project.packageCount > readers, findings);
}

/** It points at the file, so that no line of it is shown. */
function reportLogins(file: DataFile, findings: Findings): void {
  const root = file.root;
  const isHarmless = root !== null && !root.items.some((login: Node): bool => login.items.some(isCredential));
  findings
    .add(LOGINS, file.place, `this file gets committed, and Pi ${isHarmless ? "will keep" : "keeps"} credentials in it`)
    .help("add it to .gitignore, and revoke any credential that was ever committed")
    .softenIf(isHarmless);
}

function isCredential(value: Node, _index: i32, _all: Node[]): bool {
  return CREDENTIAL_KEYS.includes(value.name) && value.isText && !"$!".includes(value.text.charAt(0));
}
