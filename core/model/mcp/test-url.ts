import { isDigit } from "../../base/chars";
import { everyChar } from "../../shapes/formats";
import { parseHttpUrl } from "../../syntax/url";

/** Whether a URL leads to this machine, or to a host of one label, as in a test's own network. */
export function isTestUrl(text: string): bool {
  const url = !text.includes("${") ? parseHttpUrl(text) : null;
  if (!url) return false;
  if (url.host.startsWith("[")) return url.host === "[::1]";
  return !url.host.includes(".") || (url.host.startsWith("127.") && everyChar(url.host.replaceAll(".", ""), isDigit));
}
