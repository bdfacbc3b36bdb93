import { Recipe } from "../model/recipe";
import { Findings } from "../report/findings";

export function checkExtensions(_recipe: Recipe, _findings: Findings): void {}
