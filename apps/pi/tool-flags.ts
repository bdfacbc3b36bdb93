// Pi's flags that take tools away. Pi applies them to its own session, and has no public function for them.

import type { Args } from "@earendil-works/pi-coding-agent";

function matches(patterns: string[], name: string): boolean {
  const literal = (text: string): string => text.replace(/\W/g, "\\$&");
  return patterns.some((pattern) => new RegExp(`^${pattern.split("*").map(literal).join(".*")}$`).test(name));
}

/** `--tools` is either names and patterns, or only `+name` and `-name`, of which the last for a name decides. */
export function permittedBy(args: Args, isBuiltIn: (name: string) => boolean): (name: string) => boolean {
  const { tools, excludeTools = [], noTools, noBuiltinTools } = args;
  return (name) => {
    if (matches(excludeTools, name)) return false;
    if (tools && !tools.some((entry) => /^[+-]/.test(entry))) return matches(tools, name);
    const change = tools?.findLast((entry) => entry.slice(1) === name);
    return change ? change.startsWith("+") : !(noTools || (noBuiltinTools && isBuiltIn(name)));
  };
}
