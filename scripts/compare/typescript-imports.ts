// What the TypeScript compiler says about a module's imports: the oracle for the core's scanner.

import ts from "typescript";

export interface FoundImport {
  specifier: string;
  kind: string;
  typeOnly: boolean;
}

function hasOnlyTypes(list: ts.NamedImportBindings | ts.NamedExportBindings | undefined): boolean {
  if (!list || !("elements" in list)) return false;
  return list.elements.length > 0 && list.elements.every((element) => element.isTypeOnly);
}

function importAt(node: ts.Node): [kind: string, specifier: ts.Node | undefined, typeOnly: boolean] | undefined {
  const isAmbient = node.parent !== undefined && ts.isModuleBlock(node.parent);
  if (ts.isImportDeclaration(node)) {
    const clause = node.importClause;
    const typeOnly =
      clause !== undefined && (clause.isTypeOnly || (!clause.name && hasOnlyTypes(clause.namedBindings)));
    return ["static", node.moduleSpecifier, typeOnly || isAmbient];
  }
  if (ts.isExportDeclaration(node)) {
    return ["reexport", node.moduleSpecifier, node.isTypeOnly || hasOnlyTypes(node.exportClause) || isAmbient];
  }
  if (ts.isImportEqualsDeclaration(node) && ts.isExternalModuleReference(node.moduleReference)) {
    return ["equals", node.moduleReference.expression, node.isTypeOnly || isAmbient];
  }
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) return ["dynamic", node.argument.literal, true];
  if (!ts.isCallExpression(node)) return undefined;
  if (node.expression.kind === ts.SyntaxKind.ImportKeyword) return ["dynamic", node.arguments[0], false];
  const isRequire = ts.isIdentifier(node.expression) && node.expression.text === "require";
  return isRequire ? ["require", node.arguments[0], false] : undefined;
}

/** The imports of literal specifiers, in source order. */
export function importsByTypeScript(name: string, text: string): FoundImport[] {
  const found: FoundImport[] = [];
  const visit = (node: ts.Node): void => {
    const [kind, specifier, typeOnly] = importAt(node) ?? [];
    if (kind && specifier && ts.isStringLiteralLike(specifier)) {
      found.push({ specifier: specifier.text, kind, typeOnly: typeOnly === true });
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true));
  return found;
}

/** The specifiers that are still imported once the types are stripped. */
export function specifiersKeptByTypeScript(name: string, text: string): Set<string> {
  const compilerOptions = { module: ts.ModuleKind.Preserve, target: ts.ScriptTarget.ESNext };
  const { outputText } = ts.transpileModule(text, { fileName: name, compilerOptions });
  return new Set(importsByTypeScript("out.js", outputText).map((found) => found.specifier));
}
