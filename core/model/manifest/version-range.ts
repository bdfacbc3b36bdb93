import { Char, isDigit } from "../../base/chars";
import { Edition } from "../../base/editions";
import { isOneOf } from "../../base/strings";
import { everyChar } from "../../shapes/formats";

const PART = 1000.0;
/** 0.14.0 and 0.28.0, the first releases of their editions. */
const FIRST_BASELINE = 14 * PART;
const FIRST_LATEST = 28 * PART;

/** The editions of the runtime's releases that an npm range admits; all when it is no version range. */
export function editionsAdmitted(range: string): Edition {
  if (range.length > 256) return Edition.All;
  let admitted = Edition.None;
  const alternatives = range.split("||");
  for (let i = 0; i < alternatives.length; i++) {
    const bounds = new Bounds();
    if (!bounds.read(alternatives[i])) return Edition.All;
    if (bounds.low < FIRST_BASELINE) admitted |= Edition.Early;
    if (bounds.low < FIRST_LATEST && bounds.high > FIRST_BASELINE) admitted |= Edition.Baseline;
    if (bounds.high > FIRST_LATEST) admitted |= Edition.Latest;
  }
  return admitted === Edition.None ? Edition.All : admitted;
}

/** Whether a plain version surely fails a range of one term, such as `^1.2.3`. */
export function isOutsideRange(version: string, range: string): bool {
  const bounds = new Bounds();
  const exact = new Bounds();
  const isPlain = isPlainVersion(version) && isPlainVersion(range.slice(isOneOf(range.charCodeAt(0), "^~") ? 1 : 0));
  return isPlain && bounds.read(range) && exact.read(version) && (exact.low < bounds.low || exact.low >= bounds.high);
}

function isPlainVersion(text: string): bool {
  const parts = text.split(".");
  return parts.length === 3 && parts.every((part: string): bool => part.length <= 3 && everyChar(part, isDigit));
}

/** Versions from `low` up to, and not including, `high`, each as one number. */
class Bounds {
  low: f64 = 0;
  high: f64 = Infinity;

  read(comparators: string): bool {
    const parts = comparators.split(" ").filter((part: string): bool => part !== "");
    if (parts.length === 3 && parts[1] === "-") return this.narrow(">=", parts[0]) && this.narrow("<=", parts[2]);
    let operator = "";
    for (let i = 0; i < parts.length; i++) {
      let at = 0;
      while (isOneOf(parts[i].charCodeAt(at), "<>=^~")) at++;
      operator += parts[i].slice(0, at);
      if (at === parts[i].length) continue;
      if (!this.narrow(operator, parts[i].slice(at))) return false;
      operator = "";
    }
    return true;
  }

  private narrow(operator: string, version: string): bool {
    const parts = (version.startsWith("v") ? version.slice(1) : version).split(".");
    let first = 0.0;
    let step = PART * PART * PART;
    for (let i = 0; i < min(parts.length, 3) && isDigit(parts[i].charCodeAt(0)); i++) {
      step /= PART;
      first += parseInt(parts[i], 10) * step;
    }
    if (step > PART * PART) return version.charCodeAt(0) === Char.Star || version === "x";
    // Below 1.0 a caret, like a tilde, fixes the minor version.
    const fixed = operator === "^" && first >= PART * PART ? PART * PART : max(step, PART);
    const after = first + (operator === "^" || operator.startsWith("~") ? fixed - (first % fixed) : step);
    if (!operator.startsWith("<")) this.low = max(this.low, operator === ">" ? after : first);
    if (!operator.startsWith(">")) this.high = min(this.high, operator === "<" ? first : after);
    return true;
  }
}
