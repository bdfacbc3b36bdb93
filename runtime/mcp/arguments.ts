// From the arguments that the model wrote to those that the server gets. Pi reads every number as a double.

import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { exact, isRecord, mapLeaves } from "./json.js";
import { type McpTool, McpUsageError } from "./server.js";

/** A whole number that a double cannot hold. One such as 6.02e23 does not count: nobody means it to the last digit. */
const mayBeRounded = (value: unknown): boolean =>
  Number.isInteger(value) && !Number.isSafeInteger(value) && !/^-?[\d.]{1,12}e/.test(String(value));

function refuseRounded(value: unknown): unknown {
  if (!mayBeRounded(value)) return value;
  throw new McpUsageError(
    `A number as large as ${value} loses its last digits on the way, so nothing was sent. Write it in quotes: it is then sent exactly, as a number where the tool takes one.`,
  );
}

/** Before Pi checks the arguments, which would turn such a number into a wrong text where a text is wanted. */
export const withoutRoundedNumbers = (args: unknown): unknown => mapLeaves(args, refuseRounded);

function writtenFor(callId: string, ctx: ExtensionContext | undefined): unknown {
  const blocks = (ctx?.sessionManager.getBranch() ?? []).flatMap((entry) =>
    entry.type === "message" && entry.message.role === "assistant" ? entry.message.content : [],
  );
  return blocks.filter((block) => block.type === "toolCall").findLast(({ id }) => id === callId)?.arguments;
}

/** Pi's check has turned digits in quotes into a double. The transcript still has them. */
export function argumentsFor(tool: McpTool, args: unknown, callId: string, ctx: ExtensionContext | undefined) {
  const restore = (value: unknown, written: () => unknown): unknown => {
    const at = (key: string | number) => () => (written() as Record<string, unknown> | undefined)?.[key];
    if (Array.isArray(value)) return value.map((item, index) => restore(item, at(index)));
    if (isRecord(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, inner]) => [tool.originals.get(key) ?? key, restore(inner, at(key))]),
      );
    const digits = mayBeRounded(value) && written();
    return typeof digits === "string" && Number(digits) === value ? exact(digits.trim()) : refuseRounded(value);
  };
  return restore(args ?? {}, () => writtenFor(callId, ctx)) as Record<string, unknown>;
}
