import { DataFile } from "../model/data-file";
import { MarkdownFile } from "../model/markdown-file";
import { Recipe } from "../model/recipe";
import { Findings } from "../report/findings";
import { ERROR, rule, Severity } from "../report/rule";
import { isGitIgnored } from "../snapshot/ignore";
import { Source, Span } from "../snapshot/source";
import { Node } from "../syntax/node";
import { lowerAscii } from "../text/strings";
import { isPlaceholder } from "../text/tokens";
import { words } from "../text/wording";
import { isTestUrl } from "./bindings";
import {
  findTokens,
  findUrlCredentials,
  isSecretValue,
  isUrlKey,
  redactDocument,
  redactRandomWords,
  Secrecy,
  secrecyOf,
} from "./secrets";

const LITERAL = rule(
  "package.credential_literal",
  ERROR,
  "A file that gets committed holds what looks like a real credential.",
  "The format keeps credentials with the host: whoever can read the recipe could use this one.",
).softened("it stands in Markdown or in code, where it may be an example");

const SCHEMES = words("bearer basic token apikey");
const IN_BINDING = 'write a variable, as in "Bearer ${MY_TOKEN}", and revoke the credential if it was ever committed';
const ELSEWHERE = "remove it, let the host supply it, and revoke it if it was ever committed";

export function checkCredentials(recipe: Recipe, findings: Findings): void {
  const search = new CredentialSearch(recipe, findings);
  const mcp = recipe.mcp;
  search.inEndpoints(mcp.exampleBinding, false);
  search.inEndpoints(mcp.localBinding, true);
  search.inEndpoints(mcp.apiBinding, true);
  for (let i = 0; i < mcp.manifests.length; i++) search.inEndpoints(mcp.manifests[i], false);
  search.inSettings(recipe.manifest.file);
  for (let i = 0; i < recipe.agents.all.length; i++) search.inSettings(recipe.agents.all[i].file);
  for (let i = 0; i < recipe.judges.length; i++) search.inSettings(recipe.judges[i]);
  for (let i = 0; i < recipe.deployments.length; i++) search.inSettings(recipe.deployments[i]);
  for (let i = 0; i < recipe.skills.all.length; i++) search.inFrontMatter(recipe.skills.all[i].file);
  for (let i = 0; i < recipe.prompts.length; i++) search.inFrontMatter(recipe.prompts[i]);
  const files = recipe.snapshot.neededFiles;
  for (let i = 0; i < files.length; i++) {
    const source = files[i].source;
    if (source) search.forTokens(source);
  }
  search.inShownLines();
}

class CredentialSearch {
  private readonly shownLines: Set<usize> = new Set<usize>();

  constructor(
    private readonly recipe: Recipe,
    private readonly findings: Findings,
  ) {}

  private isCommitted(path: string): bool {
    return !path.startsWith("node_modules/") && !isGitIgnored(this.recipe.snapshot, path);
  }

  private report(span: Span, help: string, mayBeExample: bool): void {
    this.findings.redact(span);
    if (this.findings.isFull || !this.isCommitted(span.source.path)) return;
    this.findings
      .add(LITERAL, span, "this looks like a real credential, in a file that gets committed")
      .help(help)
      .softenIf(mayBeExample);
  }

  inSettings(file: DataFile | null): void {
    const document = file ? file.document : null;
    if (document) redactDocument(this.findings, document);
  }

  inFrontMatter(file: MarkdownFile): void {
    const frontMatter = file.frontMatter;
    if (frontMatter) redactDocument(this.findings, frontMatter.document, frontMatter.bodyStart);
  }

  /** A binding or an MCP manifest. A local binding may hold made-up credentials for local test servers. */
  inEndpoints(file: DataFile | null, isLocal: bool): void {
    const document = file ? file.document : null;
    if (!document) return;
    if (document.fault) {
      this.findings.redact(document.source.span(0, document.source.length));
      return;
    }
    redactDocument(this.findings, document);
    this.inValues(document.root, isLocal);
  }

  private inValues(node: Node, isLocal: bool): void {
    const url = isLocal ? node.textAt("url") : null;
    if (url && isTestUrl(url.text)) return;
    for (let i = 0; i < node.items.length; i++) {
      const value = node.items[i];
      // A catalogue's schemas describe parameters of any name.
      if (value.items.length > 0 && value.name !== "tools") this.inValues(value, isLocal);
      if (!value.isText || findTokens(part(value)).length > 0) continue;
      if (isUrlKey(value.name) ? hasLiteralInUrl(value) : isLiteralSecret(value.name, value.text)) {
        this.report(value.source.span(value.textStart, value.textEnd), IN_BINDING, false);
      }
    }
  }

  inShownLines(): void {
    for (let i = 0; i < this.findings.diagnostics.length; i++) {
      const diagnostic = this.findings.diagnostics[i];
      const others = diagnostic.others;
      this.inLineOf(diagnostic.span);
      for (let j = 0; others && j < others.length; j++) this.inLineOf(others[j].span);
    }
  }

  private inLineOf(span: Span): void {
    if (!span.hasPosition) return;
    const source = span.source;
    const start = source.lineStart(span.start);
    if (this.shownLines.has(source.addressOf(start))) return;
    this.shownLines.add(source.addressOf(start));
    redactRandomWords(this.findings, source.span(start, source.lineEnd(start)));
  }

  forTokens(source: Source): void {
    const urls = findUrlCredentials(source);
    for (let i = 0; i < urls.length; i++) this.findings.redact(urls[i]);
    const tokens = findTokens(source);
    if (tokens.length === 0) return;
    const isJson = source.path.endsWith(".json");
    const isSettings = isJson || lowerAscii(source.path).endsWith("ml");
    for (let i = 0; i < tokens.length; i++) {
      if (this.isInRefusedValue(tokens[i])) this.findings.redact(tokens[i]);
      else this.report(tokens[i], isJson && source.path !== "package.json" ? IN_BINDING : ELSEWHERE, !isSettings);
    }
  }

  /** A host-owned option or a malformed `api_key_env` has its error already, on the same line. */
  private isInRefusedValue(token: Span): bool {
    const diagnostics = this.findings.diagnostics;
    for (let i = 0; i < min(diagnostics.length, 100); i++) {
      const other = diagnostics[i];
      if (other.span.source !== token.source || other.severity !== Severity.Error) continue;
      if (!other.rule.code.endsWith("_blocked") && !other.rule.code.endsWith("api_key_env_invalid")) continue;
      if (token.source.lineOf(other.span.start) === token.source.lineOf(token.start)) return true;
    }
    return false;
  }
}

function part(node: Node): Source {
  return new Source(node.source.path, node.source.addressOf(node.textStart), node.textEnd - node.textStart);
}

/** What follows "Bearer" and its like is a credential under any key. */
function isLiteralSecret(key: string, value: string): bool {
  const parts = value.trim().split(" ");
  const secret = parts[parts.length - 1];
  const hasScheme = parts.length > 1 && SCHEMES.includes(lowerAscii(parts[parts.length - 2]));
  const isProse = parts.length > 3 || key === "description" || key === "name";
  // A key that ends in "env" holds the name of a variable.
  const isSecret = (hasScheme && !isProse) || (isSecretValue(key, value) && !lowerAscii(key).endsWith("env"));
  const isOnlyAWord =
    secret.length <= 8 && (secrecyOf(secret) !== Secrecy.None || SCHEMES.includes(lowerAscii(secret)));
  return isSecret && !isOnlyAWord && !isPlaceholder(hasScheme ? secret : value.trim());
}

function hasLiteralInUrl(url: Node): bool {
  if (findUrlCredentials(part(url)).length > 0) return true;
  const parameters = url.text.includes("?") ? url.text.slice(url.text.indexOf("?") + 1).split("&") : <string[]>[];
  for (let i = 0; i < parameters.length; i++) {
    const equals = parameters[i].indexOf("=");
    const name = parameters[i].slice(0, max(equals, 0));
    if (isLiteralSecret(name, parameters[i].slice(equals + 1))) return true;
  }
  return false;
}
