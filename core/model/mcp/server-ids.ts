import { ByteBuffer } from "../../base/byte-buffer";
import { Char, isAlphanumeric, isUpper, isWordChar } from "../../base/chars";
import { upperAscii } from "../../base/strings";

/** Keeps the characters that pass, puts one `filler` for each run of others, and strips it from both ends. */
function squeeze(text: string, keeps: (char: i32) => bool, filler: i32): string {
  const out = new ByteBuffer(text.length + 1);
  let inRun = false;
  for (let i = 0; i < text.length; i++) {
    const char = text.charCodeAt(i);
    if (keeps(char)) out.byte(isUpper(char) ? char | 0x20 : char);
    else if (!inRun) out.byte(filler);
    inRun = !keeps(char);
  }
  const squeezed = out.toString();
  let start = 0;
  let end = squeezed.length;
  while (squeezed.charCodeAt(start) === filler) start++;
  while (end > start && squeezed.charCodeAt(end - 1) === filler) end--;
  return squeezed.slice(start, end);
}

/** The form in which hosts compare server ids. */
export function normalizeServerId(id: string): string {
  const normal = squeeze(id, (char: i32): bool => isWordChar(char) || char === Char.Minus, Char.Minus);
  return normal === "" ? "mcp" : normal;
}

/** The `P` of the variables `P_MCP_URL` and `P_MCP_TOKEN` that hosts generate for a server. */
export function variablePrefix(id: string): string {
  const name = squeeze(id, isAlphanumeric, Char.Underscore);
  const prefix = name.endsWith("_mcp") ? name.slice(0, -4) : name;
  return prefix === "" ? "MCP" : upperAscii(prefix);
}
