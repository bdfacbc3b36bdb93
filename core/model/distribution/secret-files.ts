// Files that exist to hold secrets, and that a publication would take along.

import { isPlaceholder } from "../../base/credential-looks";
import { isOneOf, lowerAscii } from "../../base/strings";
import { words } from "../../base/wording";
import { Entry } from "../../snapshot/entry";
import { gitIgnoreFiles, readIfPossible } from "../../snapshot/ignore";
import { suffixOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { Packing } from "./packing";

const EXAMPLE_MARKS = words("example examples sample template tpl tmpl dist defaults schema");
/** Code about the environment, as in `.env.d.ts`. */
const CODE_SUFFIXES = words("ts js mjs cjs md");
const SSH_KEYS = words("id_rsa id_dsa id_ecdsa id_ed25519");
const NPM_SECRETS = words("_authToken _auth _password");

export class SecretFile {
  constructor(
    readonly path: string,
    /** As in "this private key". */
    readonly what: string,
    /** If not, it is git that would take it. */
    readonly isPacked: bool,
  ) {}
}

export function findSecretFiles(snapshot: Snapshot, packing: Packing | null): SecretFile[] {
  const gitIgnore = gitIgnoreFiles(snapshot);
  const found: SecretFile[] = [];
  const folders = [snapshot.root];
  while (folders.length > 0) {
    const entries = snapshot.list(folders.pop());
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i];
      if (entry.isFolder ? entry.isSkipped : !entry.isFile || !isSuspect(entry.name)) continue;
      const isPacked = packing !== null && packing.isPacked(entry.path, entry.isFolder);
      if (!isPacked && gitIgnore.ignores(entry.path, entry.isFolder)) continue;
      if (entry.isFolder) folders.push(entry);
      const what = entry.isFolder ? "" : secretIn(snapshot, entry);
      if (what !== "") found.push(new SecretFile(entry.path, what, isPacked));
    }
  }
  return found;
}

function isEnvironmentFile(name: string): bool {
  if (!name.startsWith(".env") || (name.length > 4 && name !== ".envrc" && !isOneOf(name.charCodeAt(4), ".-_")))
    return false;
  const parts = lowerAscii(name).replaceAll("-", ".").replaceAll("_", ".").split(".");
  return !parts.some((part: string): bool => EXAMPLE_MARKS.includes(part)) && !CODE_SUFFIXES.includes(suffixOf(name));
}

function isKeyByName(name: string): bool {
  return SSH_KEYS.includes(name) || name.endsWith(".p12") || name.endsWith(".pfx") || name.endsWith(".ppk");
}

function isSuspect(name: string): bool {
  const mayBeKey = name.endsWith(".pem") || name.endsWith(".key") || name.endsWith(".p8");
  return mayBeKey || name === ".npmrc" || isEnvironmentFile(name) || isKeyByName(name);
}

/** A `.pem` may be a certificate and an `.npmrc` mere settings, so those are read. */
function secretIn(snapshot: Snapshot, file: Entry): string {
  if (isEnvironmentFile(file.name)) return "environment file";
  if (isKeyByName(file.name)) return "private key";
  const source = readIfPossible(snapshot, file);
  if (!source) return "";
  if (file.name !== ".npmrc") return source.text.includes("PRIVATE KEY-----") ? "private key" : "";
  return source.text.split("\n").some((line: string): bool => setsToken(line.trim())) ? "file with a token" : "";
}

/** As in `//registry.example.com/:_authToken=…`, where a variable may stand for the token. */
function setsToken(line: string): bool {
  const equals = line.indexOf("=");
  const key = line.slice(0, max(equals, 0)).trim();
  const value = line.slice(equals + 1).trim();
  if (isOneOf(line.charCodeAt(0), "#;") || !NPM_SECRETS.includes(key.slice(key.lastIndexOf(":") + 1))) return false;
  return value !== "" && !value.includes("${") && !isPlaceholder(value);
}
