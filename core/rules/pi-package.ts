import { Recipe } from "../model/recipe";
import { Findings } from "../report/findings";

export function checkPiPackage(_recipe: Recipe, _findings: Findings): void {}
