import { Recipe } from "../model/recipe";
import { Findings } from "../report/findings";

export function checkPrompts(_recipe: Recipe, _findings: Findings): void {}
