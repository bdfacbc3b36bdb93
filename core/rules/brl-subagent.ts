import { Recipe } from "../model/recipe";
import { Findings } from "../report/findings";

export function checkBrlSubagent(_recipe: Recipe, _findings: Findings): void {}
