import { Char, hexValue, isAlphanumeric, isDigit, isLower, isUpper, isWordChar } from "../base/chars";
import { isOneOf, lowerAscii } from "../base/strings";
import { words } from "../base/wording";
import { parseHttpUrl } from "../syntax/url";

/** A demand on the text of a string or a key. */
export class Format {
  /** For text that `corrected` cannot save, where the description does not say enough. */
  advice: string | null = null;

  constructor(
    /** Completes "must be …". */
    readonly description: string,
    /** The same demand, or as much of it as a JSON Schema pattern can make. */
    readonly pattern: string,
    readonly test: (text: string) => bool,
    /** The nearest text that may pass. */
    readonly corrected: (text: string) => string = (text: string): string => text.trim(),
  ) {}

  advise(advice: string): Format {
    this.advice = advice;
    return this;
  }
}

export function everyChar(text: string, test: (char: i32) => bool): bool {
  for (let i = 0; i < text.length; i++) if (!test(text.charCodeAt(i))) return false;
  return text.length > 0;
}

function isLowerOrDigit(char: i32): bool {
  return isLower(char) || isDigit(char);
}

/** Runs of lower-case letters and digits with one separator between them. */
function isJoinedBy(text: string, separator: i32): bool {
  let previous = separator;
  for (let i = 0; i < text.length; i++) {
    const char = text.charCodeAt(i);
    if (char === separator ? previous === separator : !isLowerOrDigit(char)) return false;
    previous = char;
  }
  return previous !== separator;
}

/** `MaxTokens`, `max tokens` and `max-tokens` all have the words "max" and "tokens". */
function joinWords(text: string, separator: string): string {
  const parts: string[] = [];
  let start = 0;
  for (let i = 0; i <= text.length; i++) {
    const char = text.charCodeAt(i);
    const isBreak = !isAlphanumeric(char);
    if (!isBreak && !(isUpper(char) && isLowerOrDigit(text.charCodeAt(i - 1)))) continue;
    if (i > start) parts.push(lowerAscii(text.slice(start, i)));
    start = isBreak ? i + 1 : i;
  }
  return parts.join(separator);
}

function isIdentifier(text: string): bool {
  return !isDigit(text.charCodeAt(0)) && everyChar(text, isWordChar);
}

export const KEBAB = new Format(
  "lower-case letters and digits joined by hyphens",
  "^[a-z0-9]+(-[a-z0-9]+)*$",
  (text: string): bool => isJoinedBy(text, Char.Minus),
  (text: string): string => joinWords(text, "-"),
);

export const SNAKE = new Format(
  "in snake_case",
  "^[a-z][a-z0-9]*(_[a-z0-9]+)*$",
  (text: string): bool => isLower(text.charCodeAt(0)) && isJoinedBy(text, Char.Underscore),
  (text: string): string => joinWords(text, "_"),
);

export const MISSION_QUESTION_NAME = new Format(
  "lower-case letters, digits and underscores, and not start with a digit",
  "^[a-z_][a-z0-9_]*$",
  (text: string): bool => isIdentifier(text) && lowerAscii(text) === text,
  SNAKE.corrected,
);

export const QUESTION_NAME = new Format(
  "lower-case letters, digits and underscores, and start with a letter",
  "^[a-z][a-z0-9_]*$",
  (text: string): bool => isLower(text.charCodeAt(0)) && MISSION_QUESTION_NAME.test(text),
  SNAKE.corrected,
);

export const NOT_BLANK = new Format("more than white space", "\\S", (text: string): bool => text.trim() !== "");

export const NOT_EMPTY = new Format("at least one character", "[\\s\\S]", (text: string): bool => text !== "");

/** How model ids begin, each followed by its maker's provider. */
const MODEL_FAMILIES = words("claude- anthropic gpt- openai gemini- google");

export const MODEL_SPEC = new Format(
  'a provider and a model, such as "anthropic/claude-sonnet-4-6"',
  "^\\s*[^\\s:/]+/\\s*\\S",
  (text: string): bool => {
    const spec = text.trim();
    const slash = spec.indexOf("/");
    const provider = spec.slice(0, max(slash, 0));
    return (
      slash < spec.length - 1 && everyChar(provider, (char: i32): bool => char !== Char.Colon && !isUnicodeSpace(char))
    );
  },
  (text: string): string => {
    const spec = text.replaceAll(" ", "");
    if (spec.includes("/")) return spec;
    for (let i = 0; i < MODEL_FAMILIES.length; i += 2)
      if (spec.startsWith(MODEL_FAMILIES[i])) return `${MODEL_FAMILIES[i + 1]}/${spec}`;
    return spec.replace(":", "/");
  },
).advise('write the provider, a "/" and the provider\'s id for the model');

function isUnicodeSpace(char: i32): bool {
  return (char <= Char.Space || char > Char.Delete) && String.fromCharCode(char).trim() === "";
}

export const EXACT_NAME = new Format(
  'an exact name, with no "*" in it',
  "^[^*]*$",
  (text: string): bool => !text.includes("*"),
).advise("list each name");

export const SELECTOR = new Format(
  'an exact name, or "*" alone',
  "^([^*]*|\\s*\\*\\s*)$",
  (text: string): bool => !text.includes("*") || text.trim() === "*",
).advise("there are no partial wildcards, so list each name");

export const PROVIDER_SLUG = new Format(
  "lower-case letters, digits and hyphens",
  "^[a-z0-9-]+$",
  (text: string): bool => everyChar(text, (char: i32): bool => isLowerOrDigit(char) || char === Char.Minus),
  (text: string): string => lowerAscii(text.trim()),
);

export const EFFORT_SLUG = new Format(
  "lower-case letters and hyphens",
  "^[a-z-]+$",
  (text: string): bool => everyChar(text, (char: i32): bool => isLower(char) || char === Char.Minus),
  PROVIDER_SLUG.corrected,
);

export const JUDGE_MODEL = new Format(
  "at most 255 bytes, with no white space at either end",
  "^\\S([\\s\\S]{0,253}\\S)?$",
  (text: string): bool => text.trim() === text && String.UTF8.byteLength(text) <= 255,
);

export const VARIABLE_NAME = new Format(
  "the name of an environment variable, not its value",
  "^[A-Za-z_][A-Za-z0-9_]*$",
  isIdentifier,
).advise('write a name such as "OPENAI_API_KEY"; if this is the key itself, revoke it');

export const ENDPOINT = new Format(
  "an https URL (http only to localhost, 127.0.0.1 or [::1]) with no credentials, query or fragment",
  "^\\s*[Hh][Tt][Tt][Pp][Ss]?:[^?#]+$",
  (text: string): bool => {
    const url = parseHttpUrl(text);
    if (!url || url.hasCredentials || url.hasQuery || url.hasFragment) return false;
    return url.isHttps || url.host === "localhost" || url.host === "127.0.0.1" || url.host === "[::1]";
  },
);

export const PYTHON_MODULE = new Format(
  'a Python module name, such as "os.path"',
  "^\\s*[A-Za-z_]\\w*(\\.[A-Za-z_]\\w*)*\\s*$",
  (text: string): bool =>
    text
      .trim()
      .split(".")
      .every((part: string): bool => isIdentifier(part)),
);

export const MEMORY_SIZE = new Format(
  'a size such as "512Mi" or "2G"',
  "^[1-9][0-9]*[KMG]i?$",
  (text: string): bool => {
    const unit = text.length - (text.endsWith("i") ? 2 : 1);
    return (
      unit > 0 && "KMG".includes(text.charAt(unit)) && !text.startsWith("0") && everyChar(text.slice(0, unit), isDigit)
    );
  },
);

export const DOCUMENT_PROFILE = new Format(
  'a name, or a relative path without ".."',
  "^(?![/\\\\])(?!(.*[/\\\\])?\\.\\.([/\\\\]|$))",
  (text: string): bool =>
    !text.startsWith("/") && !text.startsWith("\\") && !text.replaceAll("\\", "/").split("/").includes(".."),
);

export const EVAL_PATH = new Format(
  'a plain path inside the recipe, with no "..", wildcard or backslash',
  "^\\s*(\\./)*(?!\\.\\.?(/|$))[^/\\\\:*?[\\]{}]+(/(?!\\.\\.?(/|$))[^/\\\\:*?[\\]{}]+)*/*$",
  (text: string): bool => {
    const segments = text.trim().split("/");
    while (segments.length > 1 && segments[0] === ".") segments.shift();
    while (segments.length > 1 && segments[segments.length - 1] === "") segments.pop();
    return segments.every(
      (segment: string): bool =>
        segment !== "." && segment !== ".." && everyChar(segment, (char: i32): bool => !isOneOf(char, "\\:*?[]{}")),
    );
  },
);

export const PINNED_VERSION = new Format(
  'one exact version, not a range or "latest"',
  "^\\s*(?![Ll][Aa][Tt][Ee][Ss][Tt]\\s*$)(?!(.*[._-])?[xX]([._-]|\\s*$))[^\\s^~<>=*|]+\\s*$",
  (text: string): bool => {
    const version = lowerAscii(text.trim());
    if (version === "latest" || version.replaceAll("_", ".").replaceAll("-", ".").split(".").includes("x"))
      return false;
    return everyChar(version, (char: i32): bool => !isUnicodeSpace(char) && !isOneOf(char, "^~<>=*|"));
  },
);

export const COMMIT = new Format(
  "a commit of 7 to 40 hexadecimal digits, not a branch or tag",
  "^\\s*[0-9a-fA-F]{7,40}\\s*$",
  (text: string): bool => {
    const commit = text.trim();
    return commit.length >= 7 && commit.length <= 40 && everyChar(commit, (char: i32): bool => hexValue(char) >= 0);
  },
);
