// Pi's flags that take tools away. Pi applies them to its own session, and has no public function for them.

import type { Args } from "@earendil-works/pi-coding-agent";
import { matches } from "../../runtime/conversations/ask.js";

/** `--tools` is either names and patterns, or only `+name` and `-name`, of which the last for a name decides. */
export function permittedBy(args: Args, isBuiltIn: (name: string) => boolean): (name: string) => boolean {
  const { tools, excludeTools = [], noTools, noBuiltinTools } = args;
  return (name) => {
    const isAmong = (patterns: string[]): boolean => patterns.some((pattern) => matches(pattern, name));
    if (isAmong(excludeTools)) return false;
    if (tools && !tools.some((entry) => /^[+-]/.test(entry))) return isAmong(tools);
    const change = tools?.findLast((entry) => entry.slice(1) === name);
    return change ? change.startsWith("+") : !(noTools || (noBuiltinTools && isBuiltIn(name)));
  };
}
