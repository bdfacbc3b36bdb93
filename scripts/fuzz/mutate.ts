// Seeded changes to bytes and to recipes.

import { Random } from "./random.js";

export interface File {
  path: string;
  /** The kind of its request record. */
  kind: "T" | "N" | "L" | "U";
  body: Buffer;
}

const PIECES = [
  ..."{}[]()<>,:;-?#&*!|'\"`\\/%@$=~.+^ \t\n\r\0".split(""),
  ...["\r\n", ": ", "- ", "? ", " #", "\n  ", "\n\n", "---\n", "...\n", "|-\n", ">+2\n", "&a ", "*a", "<<: "],
  ...["!!str ", "!!int ", "!x ", "%YAML 1.2\n", "%TAG ! x\n"],
  ...'null true 0 -1 1e999 .nan 0x1F 9007199254740993 [] {} "" \\u \\ud800 \\x __proto__'.split(" "),
  ...["\ufeff", "\u00a0", "\u2028", "é", "😀", "**/", "../", "./", "${", "{{", "}}", "```", "~~~", "> ", "1. ", "<!--"],
  ...["/*", "*/", "//", "=>", "import ", "export default ", " from ", "require(", "import.meta.url", "registerTool("],
  ...["(?", "\\p{", "{2,1}", "[[:", "://", "[::"],
  ...["from: agent\n", "mcp:\n", "tools: ", "token: ", "sk-ant-api03-A1b2C3d4E5f6G7h8I9j0K1l2M3n4O5p6"],
].map((piece) => Buffer.from(piece));
const BROKEN_UTF8 = [[0x80], [0xc3], [0xe2, 0x82], [0xf0, 0x9f], [0xff], [0xed, 0xa0, 0x80]].map((bytes) =>
  Buffer.from(bytes),
);

export class Mutator extends Random {
  readonly #donors: readonly File[];

  /** Lines and files of the donors are spliced into others. */
  constructor(seed: number, donors: readonly File[]) {
    super(seed);
    this.#donors = donors;
  }

  #slice(bytes: Buffer): Buffer {
    const start = this.below(bytes.length + 1);
    return bytes.subarray(start, start + this.below(40));
  }

  #line(bytes: Buffer): Buffer {
    return Buffer.from(this.pick(bytes.toString().split(/(?<=\n)/)));
  }

  bytes(bytes: Buffer, mayBreakUtf8: boolean): Buffer {
    let at = this.below(bytes.length + 1);
    let removed = this.oneIn(2) ? 0 : this.below(this.oneIn(8) ? bytes.length : 6);
    let inserted: Buffer = this.oneIn(5) ? Buffer.alloc(0) : this.pick(PIECES);
    if (this.oneIn(8)) inserted = this.#slice(this.oneIn(2) ? bytes : this.pick(this.#donors).body);
    else if (this.oneIn(5))
      [at, removed, inserted] = [
        bytes.lastIndexOf("\n", at) + 1,
        0,
        this.#line(this.oneIn(3) ? bytes : this.pick(this.#donors).body),
      ];
    else if (this.oneIn(40)) inserted = Buffer.concat(Array(this.below(300)).fill(inserted));
    else if (mayBreakUtf8 && this.oneIn(3)) inserted = this.pick(BROKEN_UTF8);
    const changed = Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + removed)]);
    return mayBreakUtf8 ? changed : Buffer.from(changed.toString());
  }

  /** Changes the files in place, and returns the one that changed. */
  recipe(files: File[], mayBreakUtf8: boolean): File {
    if (files.length === 0 || this.oneIn(6)) files.push({ ...this.pick(this.#donors) });
    const file = this.pick(files);
    if (this.oneIn(25)) file.path = this.bytes(Buffer.from(file.path), false).toString();
    else if (this.oneIn(40))
      Object.assign(file, {
        kind: "L",
        body: Buffer.from(this.pick(["", "../", "../../"]) + this.pick([".", ...files.map(({ path }) => path)])),
      });
    else if (this.oneIn(60))
      Object.assign(file, { kind: this.pick(["N", "U"]), body: Buffer.from(this.pick(["encoding", "size"])) });
    else file.body = this.bytes(file.body, mayBreakUtf8 && file.kind === "T");
    return file;
  }
}
