// What the model reads of a tool's result. What it cannot be shown is saved to a file that lasts as long as the session.

import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { convertToPng, formatDimensionNote, resizeImage } from "@earendil-works/pi-coding-agent";
import { type CallToolResult, type LlmContent, limitMcpContent, toMcpModelContent } from "@earendil-works/pi-mcp";
import { isRecord, parseJson } from "./json.js";

type Block = CallToolResult["content"][number];
type Image = Extract<LlmContent, { type: "image" }>;

/** Providers take only these, and refuse one that is labelled as another. By how their base64 begins. */
const IMAGE_TYPES = { iVBORw0KGg: "image/png", "/9j/": "image/jpeg", R0lGOD: "image/gif", UklGR: "image/webp" };
/** As base64. It is Pi's limit, a little under Anthropic's. */
const LARGEST_IMAGE = 4.5 * 1024 * 1024;

/** The one field in which SDKs and the reference servers wrap a text or a list. Another name says something itself. */
const WRAPPERS = new Set(["result", "content"]);

const text = (text: string): LlmContent & Block => ({ type: "text", text });
const extensionFor = (mimeType: string): string => `.${/^\w+\/(?:x-)?(\w{1,8})/.exec(mimeType)?.[1] ?? "bin"}`;

function isWellFormed(block: unknown): block is Block {
  if (!isRecord(block)) return false;
  const hasText = (holder: unknown, ...keys: string[]): boolean =>
    isRecord(holder) && keys.every((key) => typeof holder[key] === "string");
  if (block.type === "resource") return hasText(block.resource, "text") || hasText(block.resource, "uri", "blob");
  if (block.type === "image" || block.type === "audio") return hasText(block, "data", "mimeType");
  return block.type === "text" ? hasText(block, "text") : block.type === "resource_link";
}

/** The blocks that say what the structured content says. */
function repeating(blocks: Block[], data: unknown): Block[] {
  const fields = isRecord(data) ? Object.entries(data) : [];
  const meanings = [
    data,
    ...fields.flatMap(([key, value]) => (fields.length === 1 && WRAPPERS.has(key) ? [value] : [])),
  ];
  const says = (block: Block, meaning: unknown): boolean =>
    isDeepStrictEqual(block, meaning) ||
    (block.type === "text" && (block.text === meaning || isDeepStrictEqual(parseJson(block.text), meaning)));
  const isListed = (meaning: unknown): boolean =>
    Array.isArray(meaning) &&
    meaning.length === blocks.length &&
    blocks.every((block, index) => says(block, meaning[index]));
  return meanings.some(isListed) ? blocks : blocks.filter((block) => meanings.some((each) => says(block, each)));
}

export function textOf(content: LlmContent[]): string {
  return content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
}

export class Results {
  #folder: Promise<string> | undefined;
  #saved = 0;
  #isClosed = false;

  constructor(private readonly wholeBytes: number) {}

  /** The server's own blocks, after the structured content if they do not repeat it. */
  async forModel(server: string, result: CallToolResult): Promise<{ content: LlmContent[]; fullOutputPath?: string }> {
    const { blocks, data, repeats } = this.#partsOf(result);
    const structured = data === undefined || repeats.length > 0 ? [] : [text(JSON.stringify(data))];
    const content = await this.#convert(server, [...structured, ...blocks], (image) => this.#shown(image));
    if (!content.some((block) => block.type === "image" || block.text.trim()))
      return { content: [text(result.isError ? "The tool failed, and did not say why." : "(no content)")] };
    return Buffer.byteLength(textOf(content)) > this.wholeBytes ? limitMcpContent(content, this.#save) : { content };
  }

  /** The structured content, which a script can read, in place of any text that repeats it. It is never cut. */
  async forShell(server: string, result: CallToolResult): Promise<string> {
    const { blocks, data, repeats } = this.#partsOf(result);
    const rest = blocks.filter((block) => block.type !== "text" || !repeats.includes(block));
    const structured = data === undefined ? [] : [text(JSON.stringify(data, null, 2))];
    return textOf(await this.#convert(server, [...structured, ...rest], async (image) => [await this.#filed(image)]));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    if (this.#folder) await rm(await this.#folder, { recursive: true, force: true });
  }

  #partsOf({ content, structuredContent }: CallToolResult) {
    const blocks = content.map((block: unknown) => (isWellFormed(block) ? block : text(JSON.stringify(block))));
    const data = structuredContent ?? undefined;
    return { blocks, data, repeats: data === undefined ? [] : repeating(blocks, data) };
  }

  async #convert(
    server: string,
    blocks: Block[],
    show: (image: Image) => Promise<LlmContent[]>,
  ): Promise<LlmContent[]> {
    const content = await Promise.all(blocks.map((block) => (block.type === "audio" ? this.#filed(block) : block)));
    const converted = await toMcpModelContent(server, { content }, { saveOutput: this.#save });
    const each = (block: LlmContent): LlmContent[] | Promise<LlmContent[]> => {
      if (block.type === "text") return [block];
      return block.mimeType.startsWith("image/svg")
        ? [text(Buffer.from(block.data, "base64").toString())]
        : show(block);
    };
    return (await Promise.all(converted.map(each))).flat();
  }

  /** One image that a provider refuses would fail every later request of the session. */
  async #shown(given: Image): Promise<LlmContent[]> {
    const [, known] = Object.entries(IMAGE_TYPES).find(([start]) => given.data.startsWith(start)) ?? [];
    const image = known ? { data: given.data, mimeType: known } : await convertToPng(given.data, "unknown");
    if (image && image.data.length <= LARGEST_IMAGE) return [{ type: "image", ...image }];
    const small = image && (await resizeImage(Buffer.from(image.data, "base64"), image.mimeType));
    const original = await this.#filed(given);
    if (!small) return [original];
    const note = formatDimensionNote(small);
    return [{ type: "image", data: small.data, mimeType: small.mimeType }, ...(note ? [text(note)] : []), original];
  }

  async #filed({ data, mimeType }: { data: string; mimeType: string }): Promise<LlmContent & Block> {
    const bytes = Buffer.from(data, "base64");
    const outcome = await this.#save(bytes, extensionFor(mimeType)).then(
      (path) => `saved to ${path}`,
      (error: Error) => `could not be saved: ${error.message}`,
    );
    return text(`[${mimeType}, ${bytes.length} bytes, ${outcome}]`);
  }

  readonly #save = async (data: string | Uint8Array, extension: string): Promise<string> => {
    if (this.#isClosed) throw new Error("the session has ended");
    this.#folder ??= mkdtemp(join(tmpdir(), "recipe-mcp-results-"));
    const name = `${++this.#saved}${extension}`;
    const path = join(await this.#folder, name);
    await writeFile(path, data, { mode: 0o600 });
    return path;
  };
}
