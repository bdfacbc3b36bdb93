// Answers each line of standard input, a question about a directory, with the Node API and without root's rights.

import { readFileSync } from "node:fs";
import { checkRecipe, checkRecipeFiles, loadRecipeDir } from "recipe-check";

const NOBODY = 65534;
const CALLS = { checkRecipe, loadRecipeDir };

function answer({ call, directory, options }) {
  try {
    return CALLS[call](directory, options);
  } catch (error) {
    if (error.errno === undefined) throw error;
    return { errno: -error.errno };
  }
}

const lines = readFileSync(0, "utf8").trimEnd().split("\n");
if (process.getuid() === 0) {
  // Loads the core, which may lie where only root can read it.
  checkRecipeFiles({ files: [] });
  process.setgroups([]);
  process.setgid(NOBODY);
  process.setuid(NOBODY);
}
for (const line of lines) console.log(JSON.stringify(answer(JSON.parse(line))));
