import { isDigit } from "../../../../base/chars";
import { quote, words } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import { ERROR } from "../../../../diagnostics/level";
import { Rule, rule } from "../../../../diagnostics/rule";
import { Recipe } from "../../../../model/recipe";
import { checkSyntax } from "../../../../rules/files/readability";
import { everyChar } from "../../../../shapes/formats";
import { COMPUTE_RESOURCES } from "../../../../shapes/tables/deployment";
import { placeOf, Walker } from "../../../../shapes/walker";
import { Kind, Node } from "../../../../syntax/node";

const GRAMMAR =
  "The format defines how to ask for CPU, memory and storage, and a host must refuse a request that it cannot read.";

function amountRule(name: string, summary: string): Rule {
  return rule(`resources.${name}`, ERROR, summary, GRAMMAR);
}

const MALFORMED = amountRule("yaml_malformed", "A deployment manifest in .introspection is not valid YAML.");
const EMPTY = amountRule("empty", '"runtime.resources", or one of its sections, asks for nothing.');
const CPU = amountRule("cpu_invalid", "A CPU quantity is not a positive number of cores or millicores.");
const MEMORY = amountRule("memory_invalid", "A memory quantity is not a positive number of bytes.");
const STORAGE = amountRule("storage_invalid", "A storage quantity is not a number of bytes of at least 1Gi.");
const EXCEEDS = amountRule("request_exceeds_limit", "A request is larger than its limit.");

const BINARY_UNITS = words("Ki Mi Gi Ti");
const DECIMAL_UNITS = words("k M G T");
const MIN_STORAGE = 1024.0 * 1024 * 1024;
const BYTES_HELP = 'write bytes, or a number with Ki, Mi, Gi, Ti, k, M, G or T, such as "2Gi"';

export function checkComputeResources(recipe: Recipe, findings: Findings): void {
  for (let i = 0; i < recipe.deployments.length; i++) {
    const document = recipe.deployments[i].document;
    if (!document || checkSyntax(findings, document, MALFORMED)) continue;
    const resources = document.root.dig(["runtime", "resources"]);
    if (!resources) continue;
    new Walker(findings).check(resources, COMPUTE_RESOURCES);
    checkNotEmpty(resources, findings);
    const requests = resources.mapping("requests");
    const limits = resources.mapping("limits");
    checkNotEmpty(requests, findings);
    checkNotEmpty(limits, findings);
    checkPair(requests, limits, "cpu", CPU, findings);
    checkPair(requests, limits, "memory", MEMORY, findings);
    checkPair(requests, null, "storage", STORAGE, findings);
  }
}

function checkNotEmpty(mapping: Node | null, findings: Findings): void {
  if (!mapping || !mapping.isMapping || mapping.items.length > 0) return;
  findings.add(EMPTY, mapping, `${quote(mapping.fieldPath)} is empty`).help("fill it in, or remove it");
}

function checkPair(requests: Node | null, limits: Node | null, key: string, rule: Rule, findings: Findings): void {
  const request = requests ? requests.get(key) : null;
  const limit = limits ? limits.get(key) : null;
  const requested = checkAmount(request, rule, findings);
  const allowed = checkAmount(limit, rule, findings);
  if (!(requested > allowed)) return;
  findings
    .add(EXCEEDS, request!, `the ${key} request is larger than its limit`)
    .related(limit!, "the limit")
    .help("lower the request, or raise the limit");
}

/** The amount, or NaN if there is no usable one. */
function checkAmount(node: Node | null, rule: Rule, findings: Findings): f64 {
  if (!node) return NaN;
  const amount = Math.round(rule === CPU ? millicores(node) : bytes(node));
  if (isFinite(amount) && amount >= (rule === STORAGE ? MIN_STORAGE : 1)) return amount;
  const message = `${quote(node.fieldPath)} must be ${rule === STORAGE ? "at least 1Gi" : "a positive quantity"}`;
  findings
    .add(rule, placeOf(node), message)
    .help(rule === CPU ? 'write cores, such as 0.5, or millicores, such as "500m"' : BYTES_HELP);
  return NaN;
}

function whole(text: string): f64 {
  return everyChar(text.startsWith("+") ? text.slice(1) : text, isDigit) ? parseFloat(text) : NaN;
}

function fractional(text: string): f64 {
  const parts = text.split(".", 3);
  return parts.length <= 2 && parts.every((part: string): bool => everyChar(part, isDigit)) ? parseFloat(text) : NaN;
}

function millicores(node: Node): f64 {
  if (node.kind === Kind.Number) return node.number > 0 ? max(node.number * 1000, 1) : NaN;
  if (!node.isText) return NaN;
  return node.trimmed.endsWith("m") ? whole(node.trimmed.slice(0, -1)) : fractional(node.trimmed) * 1000;
}

function bytes(node: Node): f64 {
  if (!node.isText) return node.kind === Kind.Number && node.isInteger ? node.number : NaN;
  const text = node.trimmed;
  const isBinary = text.endsWith("i");
  const length = isBinary ? 2 : 1;
  const power = (isBinary ? BINARY_UNITS : DECIMAL_UNITS).indexOf(text.slice(-length)) + 1;
  if (power === 0) return whole(text);
  let amount = fractional(text.slice(0, -length));
  for (let i = 0; i < power; i++) amount *= isBinary ? 1024 : 1000;
  return amount;
}
