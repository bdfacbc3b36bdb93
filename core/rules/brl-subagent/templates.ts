// What only a template of brl-subagent has: slots, a preset and an output file.

import { Char, isWordChar } from "../../base/chars";
import { nearest } from "../../base/suggest";
import { quote, words } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Definition, DefinitionFolder } from "../../model/brl-subagent/definitions";
import { everyChar } from "../../shapes/formats";
import { isAbsolute, resolvePath } from "../../snapshot/paths";
import { Span } from "../../snapshot/source";
import { Edit } from "../../syntax/edit";
import { LineField } from "../../syntax/line-front-matter";
import { suggestName } from "../near-miss";

const BAD_SLOT = rule(
  "brl.slot_malformed",
  WARNING,
  "A template has a ${slot} that is never filled.",
  "A slot's name has only ASCII letters, digits and underscores, and no default; anything else stays as written.",
);
const UNKNOWN_PRESET = rule(
  "brl.preset_unknown",
  WARNING,
  "A template names a preset that is neither built in nor in the package.",
  "The task then runs with no preset, and so without its restrictions, unless the user has one of that name.",
);
const BAD_OUTPUT = rule(
  "brl.output_unwritable",
  WARNING,
  'A template\'s "outputFile" is outside the project, or its subagent has no "write" tool.',
  "brl-subagent refuses to dispatch such a task.",
);

const BUILT_IN_PRESETS = words(
  "code-reviewer data-analyst debugger dev-agent rapid-prototyper refactorer security-auditor tech-writer test-engineer",
);
const MAX_SLOT_BYTES = 80;

export function checkTemplate(template: Definition, folders: DefinitionFolder[], findings: Findings): void {
  const source = template.source;
  checkSlots(source.span(template.frontMatter!.bodyStart, source.length), findings);
  const named = template.text("preset");
  // A comment in the value has its own warning.
  const preset = named && !named.text.includes("#") ? findPreset(named, folders, findings) : null;
  const output = template.text("outputFile");
  if (!output) return;
  checkSlots(output.value, findings);
  if (isAbsolute(output.text) || resolvePath("", output.text) === null) {
    findings
      .add(BAD_OUTPUT, output.value, "the output file must stay inside the project")
      .help("write a path from the project's root");
    return;
  }
  const obstacle = whyNoWrite(template, preset);
  if (obstacle)
    findings
      .add(BAD_OUTPUT, output.value, 'the subagent has no "write" tool to make this file with')
      .related(obstacle.key, "withheld here")
      .help('allow "write", or remove "outputFile"');
}

function checkSlots(text: Span, findings: Findings): void {
  const source = text.source;
  for (
    let at = source.find(text.start, text.end, Char.Dollar);
    at < text.end && !findings.isFull;
    at = source.find(at + 1, text.end, Char.Dollar)
  ) {
    if (source.at(at + 1) !== Char.OpenBrace) continue;
    const end = source.findAny(
      at + 2,
      min(text.end, at + MAX_SLOT_BYTES),
      Char.CloseBrace,
      Char.LineFeed,
      Char.LineFeed,
    );
    const isClosed = source.at(end) === Char.CloseBrace;
    const name = source.slice(at + 2, end);
    if (everyChar(name, isWordChar) && (isClosed || end === at + MAX_SLOT_BYTES)) continue;
    const slot = source.span(at, isClosed ? end + 1 : at + 2);
    const diagnostic = findings.add(
      BAD_SLOT,
      slot,
      isClosed ? `${quote(slot.raw)} is not a valid slot, so it is never filled` : "this slot is never closed",
    );
    const fixed = name.trim().replaceAll("-", "_").replaceAll(" ", "_");
    diagnostic.help('write "${name}" with only letters, digits and underscores');
    if (isClosed && everyChar(fixed, isWordChar))
      diagnostic.fix(`Name it ${quote(fixed)}`, false, new Edit(source.span(at + 2, end), fixed));
  }
}

function findPreset(named: LineField, folders: DefinitionFolder[], findings: Findings): Definition | null {
  const name = named.text;
  let known = BUILT_IN_PRESETS;
  for (let i = 0; i < folders.length; i++) {
    if (folders[i].holdsTemplates) continue;
    if (folders[i].byName.has(name)) return folders[i].byName.get(name);
    // A preset that is skipped has its own warning, and may be the one that is meant.
    if (folders[i].byName.size < folders[i].definitions.length) return null;
    if (folders[i].byName.size < 1000) known = known.concat(folders[i].byName.keys());
  }
  if (BUILT_IN_PRESETS.includes(name)) return null;

  const diagnostic = findings
    .add(UNKNOWN_PRESET, named.value, `there is no preset ${quote(name)}, so the task would run with none`)
    .help("add it to the presets");
  suggestName(diagnostic, nearest(name, known));
  return null;
}

/** The template's own setting, else its preset's. */
function setting(key: string, template: Definition, preset: Definition | null): LineField | null {
  const own = template.get(key);
  return own || !preset ? own : preset.get(key);
}

function lists(field: LineField, tool: string): bool {
  for (let i = 0; i < field.items.length; i++) if (field.items[i].raw === tool) return true;
  return false;
}

function whyNoWrite(template: Definition, preset: Definition | null): LineField | null {
  const excluded = setting("excludeTools", template, preset);
  const tools = setting("tools", template, preset);
  const noBuiltIns = setting("noBuiltinTools", template, preset);
  if (excluded && lists(excluded, "write")) return excluded;
  if (noBuiltIns && noBuiltIns.text === "true") return noBuiltIns;
  return tools && tools.items.length > 0 && !lists(tools, "write") && !lists(tools, "edit") ? tools : null;
}
