// The text of a package that may be a credential.

import {
  isPlaceholder,
  isSecretValue,
  isUrlKey,
  looksRandom,
  SCHEMES,
  Secrecy,
  secrecyOf,
} from "../../base/credential-looks";
import { Edition } from "../../base/editions";
import { valueIn } from "../../base/maps";
import { Profile } from "../../base/profiles";
import { lowerAscii } from "../../base/strings";
import { fieldFor, variantFor } from "../../shapes/match";
import { Role, Shape, Type } from "../../shapes/shape";
import { Entry } from "../../snapshot/entry";
import { Snapshot } from "../../snapshot/snapshot";
import { Source, Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { addSecretsOf, findTokens, findUrlCredentials } from "../../syntax/secrets";
import { MANIFEST_PATH } from "../manifest/manifest";
import { isTestUrl } from "../mcp/test-url";
import { DataFile } from "./data-file";
import { Exposure, Exposures } from "./exposure";
import { Holding } from "./file-kinds";

class Literal {
  constructor(
    readonly span: Span,
    /** It stands in a file in which a variable can take its place. */
    readonly isInEndpoints: bool,
    readonly exposure: Exposure,
  ) {}
}

export class Credentials {
  /** All that may be one, in no order. Output for people hides it. */
  readonly secrets: Span[] = [];
  /** Those that look real and stand in a file that gets committed or published. */
  readonly literals: Literal[] = [];
  /** The files that no host loads, and that were read only to be searched before a publication. */
  readonly searchedOnly: Set<Entry>;

  constructor(snapshot: Snapshot, dataFiles: DataFile[], edition: Edition, profile: Profile) {
    const exposures = new Exposures(snapshot, profile);
    this.searchedOnly = profile === Profile.Publish ? exposures.readOthers() : new Set<Entry>();
    const search = new Search(this, exposures, dataFiles, edition);
    for (let i = 0; i < dataFiles.length; i++) search.inValuesOf(dataFiles[i]);
    // The list grows by the ignore files that the search reads.
    const files = snapshot.neededFiles;
    for (let i = 0; i < files.length; i++) if (files[i].source) search.forTokens(files[i].source!);
  }
}

class Search {
  private lastSource: Source | null = null;
  private lastExposure: Exposure = Exposure.None;
  private bySource: Map<Source, DataFile> | null = null;

  constructor(
    private readonly found: Credentials,
    private readonly exposures: Exposures,
    private readonly dataFiles: DataFile[],
    private readonly edition: Edition,
  ) {}

  private addLiteral(span: Span, isInEndpoints: bool): void {
    if (span.source !== this.lastSource) this.lastExposure = this.exposures.of(span.source.path, false);
    this.lastSource = span.source;
    this.found.secrets.push(span);
    if (this.lastExposure) this.found.literals.push(new Literal(span, isInEndpoints, this.lastExposure));
  }

  inValuesOf(file: DataFile): void {
    const document = file.document;
    const holding = file.kind.holding;
    if (!document) return;
    if (holding !== Holding.Settings && document.fault) {
      if (file.end > 0) this.found.secrets.push(document.source.span(0, file.end));
      return;
    }
    addSecretsOf(this.found.secrets, document, file.end);
    if (holding !== Holding.Settings) this.inEndpoints(document.root, holding);
  }

  private inEndpoints(node: Node, holding: Holding): void {
    const url = holding === Holding.LocalEndpoints ? node.textAt("url") : null;
    if (url && isTestUrl(url.text)) return;
    for (let i = 0; i < node.items.length; i++) {
      const value = node.items[i];
      // A catalogue's schemas describe parameters of any name.
      if (value.items.length > 0 && value.name !== "tools") this.inEndpoints(value, holding);
      if (!value.isText || findTokens(part(value)).length > 0) continue;
      if (holding === Holding.PiValues && (value.text.startsWith("!") || !looksRandom(value.text))) continue;
      if (isUrlKey(value.name) ? hasLiteralInUrl(value) : isLiteralSecret(value.name, value.text))
        this.addLiteral(value.source.span(value.textStart, value.textEnd), true);
    }
  }

  forTokens(source: Source): void {
    const urls = findUrlCredentials(source);
    for (let i = 0; i < urls.length; i++) this.found.secrets.push(urls[i]);
    const tokens = findTokens(source);
    if (tokens.length === 0) return;
    const isInEndpoints = source.path.endsWith(".json") && source.path !== MANIFEST_PATH;
    for (let i = 0; i < tokens.length; i++) {
      if (this.isInRefusedValue(tokens[i])) this.found.secrets.push(tokens[i]);
      else this.addLiteral(tokens[i], isInEndpoints);
    }
  }

  /** A host-owned option or a malformed `api_key_env` is a fault of its own, whose fix takes the token away. */
  private isInRefusedValue(token: Span): bool {
    const file = this.dataFileOf(token.source);
    const root = file ? file.root : null;
    if (!root || !file!.kind.table || file!.kind.tablePath !== "") return false;
    return isRefusedSecretAt(token.start, root, file!.kind.table!, this.edition);
  }

  private dataFileOf(source: Source): DataFile | null {
    let bySource = this.bySource;
    if (!bySource) {
      bySource = new Map<Source, DataFile>();
      for (let i = 0; i < this.dataFiles.length; i++) {
        const document = this.dataFiles[i].document;
        if (document) bySource.set(document.source, this.dataFiles[i]);
      }
      this.bySource = bySource;
    }
    return valueIn(bySource, source);
  }
}

function isRefusedSecretAt(offset: i32, node: Node, shape: Shape, edition: Edition): bool {
  if (shape.role === Role.Secret)
    return shape.type === Type.Refused || (shape.format !== null && !shape.format!.test(node.text));
  const form = shape.type === Type.Variants ? variantFor(node, shape, edition) : shape;
  const value = form && node.isMapping && !node.isAlias ? node.itemAt(offset) : null;
  const field = value ? fieldFor(value, form!, edition) : null;
  return field !== null && isRefusedSecretAt(offset, value!, field, edition);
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
  const users = findUrlCredentials(part(url));
  for (let i = 0; i < users.length; i++) {
    const user = users[i].raw;
    if (looksRandom(user) || !isPlaceholder(user.slice(user.indexOf(":") + 1))) return true;
  }
  const parameters = url.text.includes("?") ? url.text.slice(url.text.indexOf("?") + 1).split("&") : <string[]>[];
  for (let i = 0; i < parameters.length; i++) {
    const equals = parameters[i].indexOf("=");
    const name = parameters[i].slice(0, max(equals, 0));
    if (isLiteralSecret(name, parameters[i].slice(equals + 1))) return true;
  }
  return false;
}
