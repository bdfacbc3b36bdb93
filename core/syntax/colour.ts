// The colours that Pi's themes may spell out.

import { hexValue } from "../base/chars";
import { isOneOf, lowerAscii } from "../base/strings";
import { words } from "../base/wording";

/** Whether Pi takes a theme's text for a colour, and not for the name of a variable. */
export function isMeantAsColour(text: string): bool {
  const start = lowerAscii(text.slice(0, 6));
  return text === "" || text.startsWith("#") || start === "oklch(" || start === "okhsl(";
}

/** For text that `isMeantAsColour`. */
export function isColour(text: string): bool {
  if (text === "") return true;
  if (text.startsWith("#")) {
    for (let i = 1; i < text.length; i++) if (hexValue(text.charCodeAt(i)) < 0) return false;
    return text.length === 4 || text.length === 7;
  }
  const spelt = lowerAscii(text).replaceAll("\t", " ").replaceAll("\n", " ");
  const parts = words(spelt.slice(6, -1)).filter((part: string): bool => part !== "");
  if (!text.endsWith(")") || parts.length !== 3) return false;
  return spelt.startsWith("oklch")
    ? isShare(parts[0]) && amount(parts[1], "") >= 0 && isFinite(amount(parts[2], "deg"))
    : isFinite(amount(parts[0], "deg")) && isShare(parts[1]) && isShare(parts[2]);
}

function isShare(part: string): bool {
  const value = amount(part, "%");
  return value >= 0 && value <= (part.endsWith("%") ? 100 : 1);
}

/** NaN unless it is a number, with or without the unit. */
function amount(part: string, unit: string): f64 {
  const digits = part.endsWith(unit) ? part.slice(0, part.length - unit.length) : part;
  for (let i = 0; i < digits.length; i++) if (!isOneOf(digits.charCodeAt(i), "0123456789.e+-")) return NaN;
  return digits.indexOf(".") === digits.lastIndexOf(".") ? parseFloat(digits) : NaN;
}
