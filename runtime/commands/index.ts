// The runtime's half of `recipe-check run` and `doctor`. The command line loads it by path; it is no public subpath.

export { examineRecipe } from "../doctor/index.js";
export { runPrompt } from "./run.js";
