// The rows of the suites, as the harness and `eval` read them.

import { quote } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import { SuiteFile } from "../../../../model/evals/evals";
import { Recipe } from "../../../../model/recipe";
import { checkLine } from "../../../../rules/judges/lines";
import { checkMatchers, checkRegexes } from "../../../../rules/judges/matchers";
import { checkSilentMatchers } from "../../../../rules/judges/silent";
import { JudgedTools } from "../../../../rules/judges/tools";
import { Shape } from "../../../../shapes/shape";
import { BAD_ROW, EVAL_ROW, ROW_KEY_MISSPELT } from "../../../../shapes/tables/evals";
import { Span } from "../../../../snapshot/source";
import { listItems, mappingValues, Node } from "../../../../syntax/node";

export function checkRows(recipe: Recipe, files: SuiteFile[], findings: Findings): void {
  if (files.length === 0) return;
  const tools = new JudgedTools(recipe);
  const inputShape = EVAL_ROW.field("input", findings.edition)!;
  for (let i = 0; i < files.length; i++) {
    const rows = files[i].rows;
    if (rows.length === 0)
      findings.add(BAD_ROW, Span.ofPath(files[i].path), "this suite has no row").help("add one, or remove the file");
    for (let j = 0; j < rows.length && !findings.isFull; j++) {
      if (!checkLine(rows[j], EVAL_ROW, rows[j].root.dig(["input", "history"]), BAD_ROW, findings)) continue;
      const row = rows[j].root;
      const matchers = listItems(row.get("must")).concat(listItems(row.get("must_not")));
      checkMatchers(matchers, findings);
      checkSilentMatchers(matchers, tools, findings);
      const input = row.mapping("input");
      if (!input) continue;
      checkLevel(row, input, inputShape, 'under "input"', findings);
      checkLevel(input, row, EVAL_ROW, 'beside "input"', findings);
      const replies = listItems(input.get("approvals")).concat(listItems(input.get("mcp")));
      for (let k = 0; k < replies.length; k++) {
        const fields = mappingValues(replies[k].get("match"));
        for (let n = 0; n < fields.length; n++) checkRegexes(fields[n], findings);
      }
    }
  }
}

/** Reports the optional lists and mappings that belong in `home` and are written in `mapping`. */
function checkLevel(mapping: Node, home: Node, shape: Shape, where: string, findings: Findings): void {
  for (let i = 0; i < mapping.items.length; i++) {
    const value = mapping.items[i];
    const field = shape.field(value.name, findings.edition);
    if (field && field.item && !field.requiredIn && !home.has(value.name))
      findings.add(ROW_KEY_MISSPELT, value.key!, `${quote(value.name)} is not read here`).help(`it belongs ${where}`);
  }
}
