import { ByteBuffer } from "../../base/byte-buffer";
import { MASK } from "../../base/credential-looks";
import { SecretSpans } from "../../diagnostics/secret-spans";
import { compareSpans, Source, Span } from "../../snapshot/source";
import { Node, Style } from "../../syntax/node";
import { findTokens, findUrlCredentials } from "../../syntax/secrets";

/** Takes the credentials out of an author's text, for output that people read. */
export class Mask {
  /** Whether it has taken any out. */
  wasUsed: bool = false;

  constructor(private readonly secrets: SecretSpans) {}

  covers(node: Node): bool {
    return this.secrets.touch(node.source.span(node.textStart, node.textEnd));
  }

  /** A scalar's text. */
  text(node: Node): string {
    const secrets = this.secrets.within(node.source.span(node.textStart, node.textEnd));
    if (secrets.length === 0) return node.text;
    if (node.style === Style.Verbatim) return this.hide(node.source, node.textStart, node.textEnd, secrets);
    // Decoding has moved the secrets, so they are looked for again. If one is not found, nothing is shown.
    const decoded = Source.of("", node.text);
    const found = credentialsIn(decoded);
    const isWhole = secrets[0].start <= node.textStart && secrets[0].end >= node.textEnd;
    const hidden = isWhole || found.length < secrets.length ? [decoded.span(0, decoded.length)] : found;
    return this.hide(decoded, 0, decoded.length, hidden);
  }

  fileText(source: Source): string {
    return this.hide(source, 0, source.length, this.secrets.within(source.span(0, source.length)));
  }

  /** A name is masked for its look alone: the tools of a server called "hockey" are no keys. */
  name(name: string): string {
    const source = Source.of("", name);
    return this.hide(source, 0, source.length, credentialsIn(source));
  }

  private hide(source: Source, start: i32, end: i32, secrets: Span[]): string {
    const out = new ByteBuffer(end - start + 16);
    let at = start;
    for (let i = 0; i < secrets.length; i++) {
      if (secrets[i].start > at) out.bytes(source.addressOf(at), source.addressOf(secrets[i].start));
      if (i === 0 || secrets[i].start >= at) out.text(MASK);
      at = max(at, secrets[i].end);
      this.wasUsed = true;
    }
    if (at < end) out.bytes(source.addressOf(at), source.addressOf(end));
    return out.toString();
  }
}

function credentialsIn(source: Source): Span[] {
  return findTokens(source).concat(findUrlCredentials(source)).sort(compareSpans);
}
