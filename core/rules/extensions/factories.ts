// That each extension parses and exports a factory.

import { RUNS_IN_CHECKOUT, UNWRAPS_DEFAULT } from "../../base/hosts";
import { MAX_IMPORT_DEPTH } from "../../base/limits";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { ERROR } from "../../diagnostics/level";
import { limit, rule } from "../../diagnostics/rule";
import { Module } from "../../model/extensions/modules";
import { Recipe } from "../../model/recipe";
import { Entry } from "../../snapshot/entry";
import { suffixOf } from "../../snapshot/paths";
import { Span } from "../../snapshot/source";
import { Document } from "../../syntax/document";
import { Edit } from "../../syntax/edit";
import { DefaultExport, Loading } from "../../syntax/script/facts";
import { checkSyntax } from "../files/readability";
import { checkApiUses } from "./api";
import { checkImports } from "./imports";
import { checkNamedImports } from "./named-imports";
import { checkRegistrations } from "./registrations";

const MALFORMED = rule(
  "extension.syntax_invalid",
  ERROR,
  "An extension, or a module that it imports, has an unclosed string, comment or bracket, a name imported twice, or TypeScript in JavaScript.",
  "The host parses each module as it loads it, and fails on one that it cannot parse.",
).softened("the module is only imported in a function or a branch");

const NO_FACTORY = rule(
  "extension.factory_missing",
  ERROR,
  "A file that is loaded as an extension has no function as its default export.",
  "The host calls each extension's default export, and fails if that is not a function.",
);

const TOO_FAR = limit("imports", "A chain of imports is too long to follow.");

const FACTORY_FORM = 'write "export default function (pi) { … }"';

export function checkExtensions(recipe: Recipe, findings: Findings): void {
  const modules = recipe.extensions.modules.all;
  if (modules.length === 0) return;
  for (let i = 0; i < modules.length && !findings.isFull; i++) {
    const module = modules[i];
    if (module.depth > MAX_IMPORT_DEPTH) {
      const message = `this module is more than ${MAX_IMPORT_DEPTH} imports away from its extension`;
      findings.add(TOO_FAR, Span.ofPath(module.entry.path), message).help("shorten the chain of imports");
    } else if (module.facts.fault && module.loading >= Loading.Guarded) reportSyntax(module, findings);
    else if (module.depth === 0) checkFactory(recipe, module, findings);
  }
  checkImports(recipe, findings);
  checkNamedImports(recipe, findings);
  checkApiUses(recipe, findings);
  checkRegistrations(recipe, findings);
}

function reportSyntax(module: Module, findings: Findings): void {
  const document = new Document(module.entry.source!);
  document.fault = module.facts.fault;
  checkSyntax(findings, document, MALFORMED)!.softenIf(module.loading !== Loading.Always);
}

function moveIt(recipe: Recipe): string {
  return recipe.hostDoes(RUNS_IN_CHECKOUT)
    ? "move it into a subfolder with no index"
    : 'move it to where "pi.extensions" does not match it';
}

function firstLine(file: Entry): Span {
  const source = file.source;
  return source ? source.span(source.bomLength, source.lineEnd(0)) : Span.ofPath(file.path);
}

function checkFactory(recipe: Recipe, extension: Module, findings: Findings): void {
  if (extension.isDeclaration || (extension.isTest && extension.facts.isReadable)) {
    const what = extension.isDeclaration ? "file of type declarations" : "test";
    findings
      .add(NO_FACTORY, firstLine(extension.entry), `this ${what} is loaded as an extension, and fails`)
      .help(moveIt(recipe));
    return;
  }
  if (suffixOf(extension.entry.name) === "jsx") {
    findings
      .add(NO_FACTORY, firstLine(extension.entry), 'the host cannot load a ".jsx" file')
      .help('end its name with ".js", and write no JSX');
    return;
  }
  if (
    !recipe.hostDoes(UNWRAPS_DEFAULT) &&
    recipe.extensions.commonJs.has(extension) &&
    !extension.source!.text.includes("__esModule")
  ) {
    findings
      .add(
        NO_FACTORY,
        extension.facts.defaultSpan!,
        'Pi takes "module.exports" itself for the factory, not its "default"',
      )
      .help('assign the function to "module.exports"');
    return;
  }
  const factory = recipe.extensions.modules.factoryOf(extension);
  if (!factory) return;
  const kind = factory.facts.defaultExport;
  const written = extension.facts.defaultSpan;
  if (kind !== DefaultExport.Absent && kind !== DefaultExport.NotFunction) return;
  if (!written) reportAbsence(recipe, extension, findings);
  else if (kind === DefaultExport.Absent) {
    findings
      .add(NO_FACTORY, written, "the module that this comes from has no default export")
      .help(`${FACTORY_FORM} there`);
  } else {
    const help = `${FACTORY_FORM}; if the file is no extension, ${moveIt(recipe)}`;
    findings.add(NO_FACTORY, written, "an extension's default export must be a plain function").help(help);
  }
}

function reportAbsence(recipe: Recipe, extension: Module, findings: Findings): void {
  const facts = extension.facts;
  const functions = facts.exportedFunctions;
  const registers = facts.registrations.length + facts.linkedSupplies.length > 0 || facts.hasUnreadTool;
  const message = "this file is loaded as an extension, and has no default export";
  if (functions.length === 1 && (registers || takesApi(functions[0].span))) {
    suggestDefault(findings.add(NO_FACTORY, functions[0].span, message), functions[0].span);
  } else {
    const help = registers ? FACTORY_FORM : `if it is a helper, ${moveIt(recipe)}; else ${FACTORY_FORM}`;
    findings.add(NO_FACTORY, firstLine(extension.entry), message).help(help);
  }
}

/** Whether a function's first parameter has the name that is customary for the extension API. */
function takesApi(name: Span): bool {
  return name.source.has(name.end, "(pi)") || name.source.has(name.end, "(pi:");
}

function suggestDefault(diagnostic: Diagnostic, name: Span): void {
  const source = name.source;
  diagnostic.help("make this function the default export");
  // `exports.name = …` declares no name that could be exported.
  if (source.has(name.start - 1, ".")) return;
  const addition = `${source.newline}export default ${name.raw};${source.newline}`;
  diagnostic.fix("Export it as the default", false, new Edit(source.span(source.length, source.length), addition));
}
