// What may stand where the tables take any text: providers, a judge's `match`, the manifest's paths and rule codes.

import { credentialsOf } from "../../base/providers";
import { quote, quotedSeries, series, words } from "../../base/wording";
import { CATALOGUE, Rule } from "../../diagnostics/rule";
import { providerOf } from "../../model/agents/model-name";
import { PROVIDERS } from "../../model/agents/providers";
import { JUDGE_FILE, MANIFEST_FILE } from "../../model/files/file-kinds";
import { EVENT_FIELDS, EventField, eventFieldOf, eventOf } from "../../model/judges/events";
import { Pattern } from "../../model/resources/pattern";
import { isModuleName, isYamlName, SKILL_FILE } from "../../model/resources/resources";
import { MODEL_SPEC, PROVIDER_SLUG } from "../../shapes/formats";
import { Shape, Type } from "../../shapes/shape";
import { NO_ENTRIES } from "../../snapshot/entry";
import { compareText, lastSlash, resolvePath } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { Name } from "./names";
import { Subject } from "./subject";
import { Target } from "./target";

const RULES_PATH = "recipeCheck.rules";
const IGNORE_MARKER = "recipe-check-ignore";
const PATH_LISTS = words("pi.agents pi.extensions pi.skills pi.prompts pi.themes pi.mcp.manifests");
const MAX_PATHS = 500;

/** The codes that can be silenced or raised. */
export function warningCodes(): Name[] {
  return CATALOGUE.values()
    .filter((rule: Rule): bool => rule.mayWarn)
    .map<Name>((rule: Rule): Name => new Name(rule.code, "key", null, rule.summary));
}

export function describeRule(code: string): string[] {
  if (!CATALOGUE.has(code)) return [];
  const rule = CATALOGUE.get(code);
  return rule.basis === "" ? [`${code}: ${rule.summary}`] : [`${code}: ${rule.summary}`, rule.basis];
}

/** Whether a word stands where a comment that silences warnings has its codes. */
export function isIgnoredCode(word: Span): bool {
  const lead = word.source.slice(word.source.lineStart(word.start), word.start);
  const at = lead.indexOf(IGNORE_MARKER);
  return at >= 0 && !lead.slice(at + IGNORE_MARKER.length + 1).includes(":");
}

function holdsRules(subject: Subject, mapping: Node): bool {
  return subject.isManifest && mapping.fieldPath === RULES_PATH;
}

export function freeKeys(subject: Subject, mapping: Node): Name[] {
  if (holdsRules(subject, mapping)) return warningCodes();
  const event = subject.kind === JUDGE_FILE ? eventOf(mapping) : "";
  const names: Name[] = [];
  for (let i = 0; i < EVENT_FIELDS.length; i++) {
    const field = EVENT_FIELDS[i];
    if (field.event === event) names.push(new Name(field.path, "key", null, field.description));
  }
  return names;
}

/** `typed` is what the author has written of the value. */
export function freeValues(subject: Subject, value: Node, shape: Shape, typed: string): Name[] {
  const names: Name[] = [];
  if (shape.format === MODEL_SPEC) {
    const agents = subject.recipe!.agents.all;
    for (let i = 0; i < agents.length; i++) {
      const model = agents[i].own.modelName;
      if (agents[i] !== subject.agent && model && MODEL_SPEC.test(model.text))
        names.push(new Name(model.trimmed, "value", null, "used by another agent"));
    }
  }
  if (namesProvider(shape)) {
    const suffix = shape.format === MODEL_SPEC ? "/" : "";
    for (let i = 0; i < PROVIDERS.length; i++)
      names.push(new Name(PROVIDERS[i] + suffix, "value", null, describeKey(PROVIDERS[i])));
  }
  const field = eventFieldAt(subject, value);
  for (let i = 0; field && i < field.values.length; i++) names.push(new Name(field.values[i], "value", null, ""));
  const list = pathListOf(subject, value, shape);
  if (list !== "") addPaths(subject.snapshot, list, typed, names);
  return names;
}

/** A hover's paragraphs for a key or value that no table spells out. */
export function describeFree(target: Target): string[] {
  const subject = target.subject;
  const value = target.value;
  if (value.key && holdsRules(subject, value.parent!)) return describeRule(value.name);
  const field = eventFieldAt(subject, value);
  if (field && target.named.length === 0) {
    const known = field.values.length > 0 ? `${quotedSeries(field.values, "or")}, ` : "";
    return [`${field.path}: ${field.description}`, `Accepts ${known !== "" ? known : "text, "}or a /regex/.`];
  }
  if (!value.isText) return [];
  if (namesProvider(target.shape)) {
    const provider = target.shape.format === MODEL_SPEC ? providerOf(value) : value.trimmed;
    const key = describeKey(provider);
    return key === "" ? [] : [`provider ${quote(provider)}: ${key}`];
  }
  if (pathListOf(subject, value, target.shape) === "") return [];
  const pattern =
    subject.kind === MANIFEST_FILE ? new Pattern(value).expand(subject.snapshot) : loadedPattern(subject, value);
  if (!pattern) return [];
  const paths = pattern.matches.map<string>((match: Resource): string => match.path);
  return [`Matches ${paths.length > 0 ? quotedSeries(paths, "and") : "nothing"}.`];
}

/** An entry of a plain package's list, as Pi expands it. Null for one that only filters the others. */
function loadedPattern(subject: Subject, entry: Node): Pattern | null {
  const lists = subject.recipe!.resources.all;
  for (let i = 0; i < lists.length; i++) {
    const patterns = lists[i].patterns;
    for (let j = 0; j < patterns.length; j++) if (patterns[j].node === entry) return patterns[j];
  }
  return null;
}

function namesProvider(shape: Shape): bool {
  return shape.format === MODEL_SPEC || shape.format === PROVIDER_SLUG;
}

function describeKey(provider: string): string {
  const variables = credentialsOf(provider).sort(compareText);
  return variables.length > 0 && variables[0] !== "" ? `takes its credential from ${series(variables, "or")}` : "";
}

function eventFieldAt(subject: Subject, value: Node): EventField | null {
  const parent = value.parent;
  return subject.kind === JUDGE_FILE ? eventFieldOf(parent && parent.isList ? parent : value) : null;
}

/** The key of the manifest's list of patterns that a value is in, or "". */
function pathListOf(subject: Subject, value: Node, shape: Shape): string {
  const list = value.parent;
  if (!subject.isManifest || !list || shape.type === Type.Any) return "";
  return list.isList && PATH_LISTS.includes(list.fieldPath) ? list.name : "";
}

function suits(list: string, name: string): bool {
  if (list === "agents") return isYamlName(name);
  if (list === "extensions") return isModuleName(name);
  return list === "skills" ? name === SKILL_FILE : name.endsWith(list === "prompts" ? ".md" : ".json");
}

/** One folder at a time, as a shell completes. */
function addPaths(snapshot: Snapshot, list: string, typed: string, names: Name[]): void {
  const lead = typed.slice(0, lastSlash(typed) + 1);
  const folder = resolvePath("", lead);
  const entries = folder !== null ? snapshot.listPath(folder) : NO_ENTRIES;
  for (let i = 0; i < entries.length && names.length < MAX_PATHS; i++) {
    const entry = entries[i];
    if (!entry.name.startsWith(".") && (!entry.isFile || suits(list, entry.name)))
      names.push(new Name(lead + entry.name, "value", null, entry.isFolder ? "folder" : ""));
  }
}
