// The files in `.pi` that bind servers and APIs to endpoints.

import { Char, isAlphanumeric } from "../../base/chars";
import { Edition } from "../../base/editions";
import { ALLOWS_TEST_BINDINGS } from "../../base/hosts";
import { Profile } from "../../base/profiles";
import { lowerAscii } from "../../base/strings";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR_BEYOND_LOCAL, ONLY_AT_PUBLISH, Severity } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { DataFile } from "../../model/files/data-file";
import { normalizeServerId } from "../../model/mcp/server-ids";
import { serverEntries } from "../../model/mcp/servers";
import { isTestUrl } from "../../model/mcp/test-url";
import { sentTexts } from "../../model/mcp/variables";
import { Recipe } from "../../model/recipe";
import { everyChar } from "../../shapes/formats";
import { intendedKey } from "../../shapes/match";
import { BINDING, BINDING_ENTRY } from "../../shapes/tables/endpoints";
import { placeOf, Walker } from "../../shapes/walker";
import { Span } from "../../snapshot/source";
import { KeyIndex } from "../../syntax/key-index";
import { listItems, mappingValues, Node } from "../../syntax/node";
import { checkFile, checkSyntax } from "../files/readability";
import { checkVariables } from "./placeholders";
import { declaredServer, UNUSED_ENDPOINT } from "./servers";
import { checkOwnVariables } from "./variables";

const LOCAL_PRESENT = rule(
  "package.local_config_present",
  ERROR_BEYOND_LOCAL,
  "A local binding file would be committed or published. The latest edition allows that only if it binds local test servers and nothing else.",
  "The format forbids a recipe to depend on credentials or concrete endpoints.",
).early(ONLY_AT_PUBLISH);

const TRANSPORT = "streamable_http";
const KEEP_OUT = "add the file to .gitignore and keep it out of the package, or bind only local test servers";

export function checkEndpointFiles(recipe: Recipe, findings: Findings): void {
  const example = recipe.mcp.exampleBinding;
  if (example) {
    checkFile(findings, example);
    checkEntriesAreUsed(recipe, example, findings);
  }
  const local = recipe.mcp.localBinding;
  if (local) checkLocalBinding(recipe, local, findings);
  const committed = serverEntries(local && isCommitted(recipe, local) ? local : null);
  for (let i = 0; i < committed.length; i++) checkOwnVariables(committed[i], sentTexts(committed[i]), findings);
  const api = recipe.mcp.apiBinding;
  if (api && recipe.hostDoes(ALLOWS_TEST_BINDINGS) && !isPrivate(recipe, api)) new TestBinding(findings).checkApis(api);
}

/** The example binding does not count, since no host reads it until it is copied or named. */
function isCommitted(recipe: Recipe, file: DataFile): bool {
  return file === recipe.mcp.localBinding && !recipe.mcp.ignoredBindings.includes(file);
}

/** A git-ignored binding is one developer's own, until a build or a publication finds it there. */
function isPrivate(recipe: Recipe, file: DataFile): bool {
  return recipe.mcp.ignoredBindings.includes(file) && recipe.options.profile === Profile.Local;
}

function checkLocalBinding(recipe: Recipe, file: DataFile, findings: Findings): void {
  const isTolerated = LOCAL_PRESENT.severity(findings.edition, findings.profile) === Severity.Off;
  const isOnlyOutdated = findings.looksDated && file.root !== null && isTolerated;
  if (!isPrivate(recipe, file) && (recipe.hostDoes(ALLOWS_TEST_BINDINGS) || isOnlyOutdated)) {
    new TestBinding(findings).checkServers(recipe, file);
    return;
  }
  if (!recipe.hostDoes(ALLOWS_TEST_BINDINGS) && !isPrivate(recipe, file))
    findings.add(LOCAL_PRESENT, file.place, "a local binding must not be published").help("remove it from the package");
  const document = file.document;
  if (!document || checkSyntax(findings, document, UNUSED_ENDPOINT)) return;
  new Walker(findings, null, UNUSED_ENDPOINT).check(document.root, BINDING);
  checkEntriesAreUsed(recipe, file, findings);
}

function checkEntriesAreUsed(recipe: Recipe, file: DataFile, findings: Findings): void {
  const entries = serverEntries(file);
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    const transport = entry.textAt("transport");
    if (transport && transport.text !== TRANSPORT) {
      findings
        .add(UNUSED_ENDPOINT, transport, `this entry is skipped: hosts know no transport ${quote(transport.text)}`)
        .help(`use "${TRANSPORT}"`);
    } else if (lacks(entry, "url"))
      findings.add(UNUSED_ENDPOINT, entry, 'this entry is skipped: it has no "url"').help("add one");
    // Hosts take the name for a missing id.
    else if (lacks(entry, "id") && !entry.has("name"))
      findings.add(UNUSED_ENDPOINT, entry, 'this entry is skipped: it has no "id"').help("add that of its server");
    else declaredServer(recipe, entry, findings);
    checkVariables(entry, isCommitted(recipe, file), findings);
  }
}

/** A typo for the key has its own warning. */
function lacks(entry: Node, key: string): bool {
  if (!entry.isMapping || entry.has(key)) return false;
  for (let i = 0; i < entry.items.length; i++)
    if (intendedKey(entry.items[i].name, BINDING_ENTRY, Edition.All) === key) return false;
  return true;
}

/** What the latest edition demands of a binding that is committed for tests. */
class TestBinding {
  constructor(private readonly findings: Findings) {}

  private refuse(span: Span, problem: string): void {
    this.findings
      .addIn(ALLOWS_TEST_BINDINGS, LOCAL_PRESENT, span, `a binding that is part of the recipe ${problem}`)
      .help(KEEP_OUT);
  }

  private entriesOf(file: DataFile, key: string): Node[] {
    const document = file.document;
    if (!document) this.refuse(file.place, "must be readable");
    if (!document || checkSyntax(this.findings, document, LOCAL_PRESENT)) return [];
    const list = document.root.get(key);
    if (!list || !list.isList)
      this.refuse(placeOf(list ? list : document.root), `must be an object with an array "${key}"`);
    const entries = listItems(list);
    for (let i = 0; i < entries.length; i++) if (!entries[i].isMapping) this.refuse(entries[i], "must list objects");
    return entries.filter((entry: Node): bool => entry.isMapping);
  }

  private checkEndpoint(entry: Node): void {
    const url = entry.get("url");
    if (!url || !url.isText || !isTestUrl(url.text))
      this.refuse(url ? url : entry, 'must have a "url" on this machine or a single-label host');
    const headers = entry.get("headers");
    if (headers && (!headers.isMapping || headers.items.some((value: Node): bool => !value.isString)))
      this.refuse(headers.key!, 'must have only strings in "headers"');
  }

  checkServers(recipe: Recipe, file: DataFile): void {
    const entries = this.entriesOf(file, "servers");
    const bound = new KeyIndex();
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i];
      const id = entry.textAt("id");
      const transport = entry.get("transport");
      const forbidden = entry.has("auth") ? entry.get("auth") : entry.get("command");
      if (!id || (!recipe.mcp.server(normalizeServerId(id.text)) && recipe.mcp.isSound))
        this.refuse(id ? id : entry, 'must give the "id" of a declared server');
      else if (bound.put(normalizeServerId(id.text), id)) this.refuse(id, "must bind each server once");
      else if (forbidden) this.refuse(forbidden.key!, `cannot have ${quote(forbidden.name)}`);
      else if (transport && transport.text !== TRANSPORT)
        this.refuse(transport, `must use the transport "${TRANSPORT}"`);
      else this.checkEndpoint(entry);
      checkVariables(entry, isCommitted(recipe, file), this.findings);
    }
  }

  checkApis(file: DataFile): void {
    const entries = this.entriesOf(file, "apis");
    const hosts = new KeyIndex();
    this.checkKeys(file.root, ["apis"]);
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i];
      const host = entry.textAt("host");
      if (!host || !everyChar(host.text, isHostChar))
        this.refuse(host ? host : entry, 'must give a bare host name as "host"');
      else if (hosts.put(lowerAscii(host.text), host)) this.refuse(host, "must bind each host once");
      this.checkKeys(entry, ["host", "url", "headers"]);
      this.checkEndpoint(entry);
      const headers = mappingValues(entry.get("headers"));
      for (let j = 0; j < headers.length; j++)
        if (headers[j].text.includes("${")) this.refuse(headers[j], "cannot read variables into its headers");
    }
  }

  private checkKeys(mapping: Node | null, allowed: string[]): void {
    const values = mappingValues(mapping);
    for (let i = 0; i < values.length; i++)
      if (!allowed.includes(values[i].name)) this.refuse(values[i].key!, `cannot have ${quote(values[i].name)}`);
  }
}

function isHostChar(char: i32): bool {
  return isAlphanumeric(char) || char === Char.Dot || char === Char.Minus;
}
