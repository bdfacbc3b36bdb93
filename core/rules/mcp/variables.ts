// A file that comes with a recipe chooses an address, so it must not also choose which secret goes there.

import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { idOfEntry } from "../../model/mcp/servers";
import { ownPrefix, variablesIn } from "../../model/mcp/variables";
import { Node } from "../../syntax/node";

const FOREIGN = rule(
  "mcp.variable_foreign",
  ERROR,
  "An MCP manifest or a committed binding reads a variable that is not its server's own.",
  "It could send any secret of the host to any address, so the runtime does not use such an endpoint.",
);

/** `texts` are those of the entry that a host fills in. */
export function checkOwnVariables(entry: Node, texts: Node[], findings: Findings): void {
  const id = idOfEntry(entry);
  if (!id) return;
  const prefix = ownPrefix(id.text);
  for (let i = 0; i < texts.length; i++) {
    const names = variablesIn([texts[i]]);
    for (let j = 0; j < names.length && !findings.isFull; j++) {
      if (names[j].startsWith(prefix)) continue;
      findings
        .add(FOREIGN, texts[i], `this would send the host's variable ${quote(names[j])} to ${quote(id.trimmed)}`)
        .help(`use a name that starts with ${quote(prefix)}, or leave it to the host's own bindings`);
    }
  }
}
