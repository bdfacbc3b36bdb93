import { ByteBuffer } from "../../base/byte-buffer";
import { MASK } from "../../base/credential-looks";
import { SecretSpans } from "../../diagnostics/secret-spans";
import { Source, Span } from "../../snapshot/source";
import { Node, Style } from "../../syntax/node";
import { addCredentialsIn } from "../../syntax/secrets";

/** Takes the credentials out of an author's text, for output that people read. */
export class Mask {
  /** Whether it has taken any out. */
  wasUsed: bool = false;

  constructor(private readonly secrets: SecretSpans) {}

  /** Whether a scalar may have anything to hide. */
  covers(node: Node): bool {
    return node.isString || this.secrets.touch(node.source.span(node.textStart, node.textEnd));
  }

  /** A scalar's text. */
  text(node: Node): string {
    const written = node.source.span(node.textStart, node.textEnd);
    if (node.style === Style.Verbatim) return this.stretch(written);
    const known = this.secrets.within(written);
    // Decoding has moved the known ones, so they are looked for again. If one is not found, nothing is shown.
    const decoded = Source.of("", node.text);
    const found = credentialsIn(decoded.span(0, decoded.length));
    const isWhole = known.length > 0 && known[0].start <= node.textStart && known[0].end >= node.textEnd;
    const hidden = isWhole || found.length < known.length ? [decoded.span(0, decoded.length)] : found;
    return this.hide(decoded, 0, decoded.length, hidden);
  }

  /** Text as it stands in its file. */
  stretch(span: Span): string {
    const secrets = this.secrets.within(span).concat(credentialsIn(span));
    return this.hide(span.source, span.start, span.end, new SecretSpans(secrets).all);
  }

  /** A name is masked for its look alone: the tools of a server called "hockey" are no keys. */
  name(name: string): string {
    const source = Source.of("", name);
    return this.hide(source, 0, source.length, credentialsIn(source.span(0, source.length)));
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

function credentialsIn(span: Span): Span[] {
  const found: Span[] = [];
  addCredentialsIn(found, span, false);
  return found;
}
