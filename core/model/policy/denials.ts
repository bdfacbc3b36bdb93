// Checks that each pattern of a `deny` list can deny something. A typo in `allow` is noticed at once; this one never is.

import { Char, code, isAlphanumeric, isLower, isUpper, isVisible } from "../../base/chars";
import { PI_PROVIDERS } from "../../base/host-facts";
import { wordsIn } from "../../base/name-words";
import { distinct, findChar, hasAnyOf, isOneOf, lowerAscii } from "../../base/strings";
import { nearest } from "../../base/suggest";
import { quote, quotedSeries, words } from "../../base/wording";
import { everyChar } from "../../shapes/formats";
import { Node, trimmedTexts } from "../../syntax/node";
import { NameSet } from "../agents/allow-list";
import { PROVIDERS } from "../agents/providers";
import { HOST_OWN_TOOLS, piNameOf } from "../agents/tools";
import { Catalogue } from "./catalogue";
import { Makers, ModelIdentity } from "./makers";
import { Patterns } from "./patterns";
import { canonicalModel, LOCAL_PROVIDER } from "./policy";

function matchesAny(pattern: string, names: string[]): bool {
  return new Patterns([pattern]).matchesAny(names);
}

/** Whether `part` stands whole between the hyphens of `name`. */
function hasPart(name: string, part: string): bool {
  const at = name.indexOf(part);
  const end = at + part.length;
  if (at < 0 || (at > 0 && name.charCodeAt(at - 1) !== Char.Minus)) return false;
  return end === name.length || name.charCodeAt(end) === Char.Minus;
}

const BEDROCK_REGIONS = words("us us-gov eu apac au ca in jp global");

function lowerTexts(list: Node | null): string[] {
  return trimmedTexts(list).map<string>((text: string): string => lowerAscii(text));
}

function withoutStars(pattern: string): string {
  return pattern.replaceAll("*", "");
}

/** A name of the caller's own may look like a typo, so the policy has a way to say that it is none. */
const IF_MEANT = 'If it is right as it is, put it in "allow" too ("deny" wins)';

function didYouMean(meant: string[]): string {
  return `did you mean ${quotedSeries(meant, "or")}? ${IF_MEANT}`;
}

/** The review of one list. */
export class Denials {
  private readonly allowed: NameSet;
  private readonly denied: Patterns;
  /** Every tool that a host is known to have, in lower case. */
  private readonly tools: Patterns;
  private readonly list: string;
  private providers: string[] | null = null;
  private readonly catalogue: Catalogue = new Catalogue();

  constructor(
    lists: Node,
    private readonly makers: Makers,
  ) {
    this.list = lists.name;
    this.allowed = new NameSet(lists.get("allow"));
    this.denied = new Patterns(lowerTexts(lists.get("deny")));
    this.tools = new Patterns(HOST_OWN_TOOLS.concat(lowerTexts(lists.parent!.get("hostTools"))));
  }

  /** How to write a pattern that would deny nothing, or that can be read in two ways. */
  adviceFor(pattern: string): string | null {
    const list = this.list;
    const isSource = list === "dependencies" && pattern.includes(":");
    const name = list === "mcp" ? pattern.slice(findChar(pattern, Char.Dot)) : pattern;
    if (hasAnyOf(name, " \u00a0") || hasAnyOf(pattern, ",;\u201c\u201d\u2018\u2019\u200b"))
      return "write each name as an item of its own, with plain quotes or none";
    const called = lowerAscii(pattern.slice(0, min(findChar(pattern, Char.Colon), findChar(pattern, Char.OpenParen))));
    if (list === "tools" && called.length < pattern.length && HOST_OWN_TOOLS.includes(called))
      return `a tool is denied whole, whatever it is called with; write ${quote(called)}`;
    if (!isSource && hasAnyOf(pattern, "{}[]?!^$|()\\")) return 'only "*" is special in a pattern';
    if (list === "mcp") return mcpAdvice(pattern);
    if (!isSource && !everyChar(pattern, isVisible)) return "it has a character outside ASCII; type it again";
    if (list === "dependencies") return dependencyAdvice(pattern);
    if (list === "providers" && pattern.includes("/")) return 'a model belongs under "models"';
    if (this.allowed.has(pattern)) return null;
    const lower = canonicalModel(lowerAscii(pattern));
    if (list === "tools") return this.toolAdvice(lowerAscii(pattern));
    return list === "providers" ? this.providerAdvice(lower, "") : this.modelAdvice(lower);
  }

  private toolAdvice(pattern: string): string | null {
    if (pattern.includes("*") ? matchesAny(pattern, this.tools.all) : this.tools.spellsOut(pattern)) return null;
    if (pattern.startsWith("mcp_") || hasAnyOf(pattern, ".:/"))
      return 'an MCP tool belongs under "mcp", as server.tool, and other tools have no ".", ":" or "/"';
    if (!everyChar(pattern, (char: i32): bool => isAlphanumeric(char) || isOneOf(char, "_-*")))
      return 'the name of a tool has only letters, digits, "_" and "-"';
    const name = withoutStars(pattern);
    let meant = piNameOf(name);
    if (meant === null) meant = nearest(name, this.tools.all);
    // If the list denies the similar name too, this one is no typo of it.
    return meant === null || this.denied.matches(meant) ? null : didYouMean([meant]);
  }

  /** `rest` follows the provider in the advice. */
  private providerAdvice(pattern: string, rest: string): string | null {
    const makers = this.makers;
    if (PROVIDERS.includes(pattern)) return null;
    if (!this.providers) this.providers = distinct(PROVIDERS.concat(makers.byName.keys()).concat([LOCAL_PROVIDER]));
    const known = this.providers!;
    if (matchesAny(pattern, known)) return null;
    const name = withoutStars(pattern);
    const meant: string[] = [];
    if (makers.byFamily.has(name)) meant.push(makers.byFamily.get(name).name + rest);
    else if (rest === "" && this.catalogue.has(pattern)) return 'a model belongs under "models"';
    const near = nearest(name, known);
    if (near !== null) meant.push(near + rest);
    // "bedrock" and "aws-bedrock" are "amazon-bedrock", but the "ai" of "acme-ai" says nothing.
    const ending = name.slice(name.lastIndexOf("-") + 1);
    const lastWord = ending.length > 5 ? ending : name;
    for (let i = 0; i < known.length && near === null; i++) {
      if (hasPart(known[i], lastWord) || hasPart(name, known[i])) meant.push(known[i] + rest);
    }
    return meant.length > 0 ? didYouMean(distinct(meant)) : `Pi knows no such provider or maker. ${IF_MEANT}`;
  }

  private modelAdvice(pattern: string): string | null {
    const makers = this.makers;
    const slash = pattern.indexOf("/");
    const provider = pattern.slice(0, max(0, slash));
    const head = pattern.slice(0, pattern.lastIndexOf("/") + 1);
    const written = pattern.slice(head.length);
    if (slash === 0 || written === "") return `write it as provider/model-id, with "*" for all`;
    if (slash < 0 && !written.includes("*") && (PROVIDERS.includes(written) || makers.byName.has(written)))
      return `for all its models, write ${quote(`${written}/*`)}`;
    if (slash > 0) {
      const advice = this.providerAdvice(provider, pattern.slice(slash));
      if (advice !== null) return advice;
      // Only Pi's providers have a catalogue.
      if (!provider.includes("*") && !PI_PROVIDERS.has(provider) && !makers.byName.has(provider)) return null;
      if (provider === "amazon-bedrock" && written.endsWith(".*") && BEDROCK_REGIONS.includes(written.slice(0, -2)))
        return null;
    } else if (matchesAny(written, PROVIDERS)) return null;

    const maker = head.slice(slash + 1, -1);
    const meantMaker = maker !== "" && !makers.byName.has(maker) ? nearest(maker, makers.byName.keys()) : null;
    if (meantMaker !== null && !hasAnyOf(maker, "*~")) return didYouMean([`${provider}/${meantMaker}/${written}`]);

    const identity = new ModelIdentity(`/${written}`, makers);
    const name = identity.name;
    if (
      makers.byProvider.has(provider) &&
      identity.isKnown &&
      !identity.makers.includes(makers.byProvider.get(provider))
    )
      return didYouMean([`${identity.makers[0].name}/${written}`]);
    const catalogue = this.catalogue;
    if (catalogue.has(name)) return null;
    const open = written.endsWith("*") ? written : `${written}*`;
    if (catalogue.has(`*${open}`)) return didYouMean([head + (catalogue.has(open) ? open : `*${open}`)]);
    const parts = wordsIn(name);
    for (let i = 0; i < parts.length; i++) {
      const meant = catalogue.nearestWord(parts[i]);
      if (meant !== null) return didYouMean([head + written.replace(parts[i], meant)]);
    }
    const listed = parts.length > 0 ? catalogue.rearranged(name) : null;
    if (listed !== null) return didYouMean([head + listed + (written.endsWith("*") ? "*" : "")]);
    // A model that is retired, or yet to come.
    if (identity.isKnown) return null;
    return `Pi lists no such model. ${IF_MEANT}`;
  }
}

function mcpAdvice(pattern: string): string | null {
  const dot = findChar(pattern, Char.Dot);
  if (dot === 0 || dot === pattern.length - 1 || hasAnyOf(pattern.slice(0, dot), "/:") || pattern.startsWith("mcp__"))
    return "write it as server.tool";
  if (dot < pattern.length || pattern === "*" || !(hasAnyOf(pattern, "*_") || isCamelCase(pattern))) return null;
  return `write ${quote(`*.${pattern}`)} for tools of any server, or ${quote(`${pattern}.*`)} for whole servers`;
}

function isCamelCase(name: string): bool {
  return isLower(name.charCodeAt(0)) && !everyChar(name, (char: i32): bool => !isUpper(char));
}

function dependencyAdvice(pattern: string): string | null {
  if (pattern.startsWith("npm:")) return `write the package's name, ${quote(pattern.slice(4))}`;
  if (pattern.includes(":")) return null;
  const at = findChar(pattern, code("@"), 1);
  if (at < pattern.length && !pattern.startsWith("*"))
    return `a package is denied in all its versions; write ${quote(pattern.slice(0, at))}`;
  const slash = findChar(pattern, Char.Slash);
  const isScope = pattern.startsWith("@") && slash >= pattern.length - 1 && !pattern.includes("*");
  if (isScope) return `for all packages of the scope, write ${quote(`${pattern.slice(0, slash)}/*`)}`;
  if (slash === pattern.length || hasAnyOf(pattern.slice(0, slash), "@*")) return null;
  return `write ${quote(`@${pattern}`)} for a scope, or a source with its scheme, such as ${quote(`github:${pattern}`)}`;
}
