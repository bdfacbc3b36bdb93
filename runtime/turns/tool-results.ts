import type { AnyTool } from "../session/types.js";

function kindOf(value: unknown): string {
  if (value === undefined || value === null) return "nothing";
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" ? 'an object with no list in "content"' : `a ${typeof value}`;
}

/** Pi gives the model an empty result in silence if a tool returns, say, a bare string. This says so once. */
export function checkingResults(tool: AnyTool, warn: (message: string) => void): AnyTool["execute"] {
  let hasWarned = false;
  return async (...args) => {
    const result = await tool.execute(...args);
    if (Array.isArray(result?.content) || hasWarned) return result;
    hasWarned = true;
    warn(
      `The tool "${tool.name}" returned ${kindOf(result)}, which is not a tool result, so the model does not see it. ` +
        'Return { content: [{ type: "text", text }] }.',
    );
    return result;
  };
}
