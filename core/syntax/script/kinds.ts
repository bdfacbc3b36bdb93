import { areSameBytes, hashBytes } from "../../base/bytes";
import { words } from "../../base/wording";
import { Source } from "../../snapshot/source";

/** What a token is. Punctuation that is not listed has the code of its character. */
export const enum Token {
  /** Outside the file. */
  None = 0,
  /** A string, or a template with no `${`. */
  Text = 128,
  /** A number or a regular expression. */
  Literal,
  /** A template up to its first `${`. It pairs with a `TemplateTail`, as brackets do. */
  TemplateHead,
  TemplateMiddle,
  TemplateTail,
  Arrow,
  Spread,
  /** `++`, `--` or TypeScript's `!`, after a value. */
  Postfix,
  /** An operator that no type contains. */
  Operator,
  /** The `)` of `if (…)` and its like. */
  ConditionEnd,

  // Words that a value follows.
  Prefix,
  Return,
  Await,
  New,
  Typeof,
  Default,
  Extends,
  /** `else`, `do`, `try` and `finally`. */
  Branch,

  // Other reserved words.
  Condition,
  Import,
  Export,
  Const,
  Variable,
  Function,
  Class,
  Constant,

  // Words that can name a variable or a property.
  Name,
  Async,
  Cast,
  Require,
  /** `module` and `exports`. */
  CommonJs,
  /** `__dirname` and `__filename`. */
  Location,
  /** `join`, `resolve` and `URL`. */
  PathMaker,
  /** `interface`, `type` and `enum`. */
  TypeWord,
  /** A method of Pi's extension API whose arguments are read. */
  HostMethod,
}

/** In the order of `RegistrationKind`. */
export const HOST_METHODS = words(
  "registerTool registerCommand registerShortcut registerFlag registerMessageRenderer registerEntryRenderer registerProvider setActiveTools",
);

const SLOTS = 1024;
const slotWords = new StaticArray<Source | null>(SLOTS);
const slotKinds = new StaticArray<u8>(SLOTS);
const slotHashes = new StaticArray<i32>(SLOTS);

function hashOf(word: Source): i32 {
  return hashBytes(word.address, word.addressOf(word.length));
}

/** Names are compared between modules by their hashes, and this is that of a default export. */
export const DEFAULT_NAME = hashOf(Source.of("", "default"));

function learn(kind: Token, list: string[]): void {
  for (let i = 0; i < list.length; i++) {
    const word = Source.of("", list[i]);
    const hash = hashOf(word);
    let slot = hash & (SLOTS - 1);
    while (slotKinds[slot]) slot = (slot + 1) & (SLOTS - 1);
    slotWords[slot] = word;
    slotKinds[slot] = <u8>kind;
    slotHashes[slot] = hash;
  }
}

const RESERVED = words(
  "case,delete,in,instanceof,throw,void,yield return await new typeof default extends else,do,try,finally " +
    "if,for,while,with,switch,catch import export const let,var function class true,false,null",
);
const UNRESERVED = words(
  "async as,satisfies require module,exports __dirname,__filename join,resolve,URL interface,type,enum",
);
// Both lists are in the order of `Token`.
for (let i = 0; i < RESERVED.length; i++) learn(Token.Prefix + i, RESERVED[i].split(","));
for (let i = 0; i < UNRESERVED.length; i++) learn(Token.Async + i, UNRESERVED[i].split(","));
learn(Token.HostMethod, HOST_METHODS);

export function kindOfWord(address: usize, length: i32, hash: i32): Token {
  for (let slot = hash & (SLOTS - 1); unchecked(slotKinds[slot]); slot = (slot + 1) & (SLOTS - 1)) {
    if (unchecked(slotHashes[slot]) !== hash) continue;
    const word = unchecked(slotWords[slot])!;
    if (word.length === length && areSameBytes(word.address, address, length)) return unchecked(slotKinds[slot]);
  }
  return Token.Name;
}
