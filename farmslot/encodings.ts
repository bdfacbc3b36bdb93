// The forms in which programs write a text, so that a secret can be found in each of them.

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** As it is, and escaped for JSON, HTML or a URL. Each may be put into JSON once more, as a quoted output is. */
export function escapedForms(text: string): string[] {
  const ascii = inJson(text).replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const html = text.replace(/[&<>"']/g, (char) => ENTITIES[char] ?? char);
  const inUrl = [encodeURIComponent(Buffer.from(text).toString()), String(new URLSearchParams({ "": text })).slice(1)];
  const forms = [text, inJson(text), ascii, html, html.replaceAll("&#39;", "&#x27;"), ...inUrl];
  return [...forms, ...forms.map(inJson)];
}

/** The characters of Base64 that depend on this text alone, for each of the three places at which it can begin. */
export function base64Forms(text: string): string[] {
  return ["", " ", "  "].flatMap((before) => {
    const bytes = Buffer.from(before + text);
    const [start, end] = [Math.ceil((before.length * 4) / 3), Math.floor((bytes.length * 4) / 3)];
    return [bytes.toString("base64"), bytes.toString("base64url")].map((whole) => whole.slice(start, end));
  });
}

const LINE_BREAK = /\r?\n|(?:\\r)?\\n/g;
/** Programs wrap Base64 at 60, 64 or 76 characters. */
const SHORTEST_WRAPPED_LINE = 60;

/** Replaces each stretch that could be Base64. `joined` is that stretch without the breaks of its wrapped lines. */
export function replaceBase64(text: string, replace: (written: string, joined: string, at: number) => string): string {
  // One regex for a whole stretch would overflow its stack on a large one.
  const firstLine = /[\w+/-]{4}[\w+/-]*={0,2}/g;
  const nextLine = new RegExp(`(?<!=)(?:${LINE_BREAK.source})[\\w+/-]+={0,2}`, "y");
  let [replaced, copied] = ["", 0];
  for (let first = firstLine.exec(text); first; first = firstLine.exec(text)) {
    let end = first.index;
    for (let line: string | undefined = first[0]; line !== undefined; ) {
      end += line.length;
      nextLine.lastIndex = end;
      line = line.length >= SHORTEST_WRAPPED_LINE ? nextLine.exec(text)?.[0] : undefined;
    }
    firstLine.lastIndex = end;
    const written = text.slice(first.index, end);
    const replacement = replace(written, written.replace(LINE_BREAK, ""), first.index);
    if (replacement !== written) [replaced, copied] = [replaced + text.slice(copied, first.index) + replacement, end];
  }
  return replaced + text.slice(copied);
}
