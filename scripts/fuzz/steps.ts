import type { Wants } from "../../bindings/shared/core.js";
import type { BareCore } from "./bare-core.js";
import type { File } from "./mutate.js";

export function record(kind: string, name: string, body: Buffer = Buffer.alloc(0)): Buffer {
  return Buffer.concat([Buffer.from(`${kind}${Buffer.byteLength(name)},${body.length},${name}`), body]);
}

interface Supplied {
  reply: Buffer;
  /** The folders and files that the core asked for, in order. */
  asked: string[];
}

/** Plays the binding of a directory that holds these files: answers each want until the operation ends. */
export function supplyInSteps(core: BareCore, opening: Buffer, files: File[]): Supplied {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const listings = new Map<string, Map<string, Buffer>>();
  for (const { path, kind, body } of byPath.values()) {
    const segments = path.split("/");
    for (const index of segments.keys()) {
      const [folder, child] = [segments.slice(0, index).join("/"), segments.slice(0, index + 1).join("/")];
      const listed = child !== path ? record("F", child) : kind === "L" ? record("L", path, body) : record("P", path);
      listings.set(folder, (listings.get(folder) ?? new Map()).set(child, listed));
    }
  }
  const list = (folder: string): Buffer[] => [record("D", folder), ...(listings.get(folder)?.values() ?? [])];
  const read = (path: string): Buffer => record(byPath.get(path)?.kind ?? "N", path, byPath.get(path)?.body);

  const asked: string[] = [];
  for (let request = [opening, ...list("")]; ; ) {
    const { reply } = core.call(Buffer.concat(request));
    const wants: Wants | undefined = JSON.parse(reply.toString()).wants;
    if (!wants) return { reply, asked };
    asked.push(...wants.folders, ...wants.files);
    if (asked.length > 2 * (byPath.size + listings.size)) throw new Error("the core asks for the same paths again");
    request = [...wants.folders.flatMap(list), ...wants.files.map(read)];
  }
}

/** Plays the binding of a snapshot that withholds its longer texts. Returns the last reply. */
export function supplyWithheld(core: BareCore, opening: Buffer, files: File[]): Buffer {
  const isWithheld = ({ kind, body }: File): boolean => kind === "T" && body.length > 40;
  const texts = new Map(files.filter(isWithheld).map(({ path, body }) => [path, body]));
  const records = files.map((file) =>
    isWithheld(file) ? record("W", file.path) : record(file.kind, file.path, file.body),
  );
  for (let request = [opening, ...records]; ; ) {
    const { reply } = core.call(Buffer.concat(request));
    const wants: Wants | undefined = JSON.parse(reply.toString()).wants;
    if (!wants) return reply;
    request = wants.files.map((path) => record("T", path, texts.get(path)));
  }
}
