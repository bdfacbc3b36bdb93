import { Recipe } from "../model/recipe";
import { Findings } from "../report/findings";

export function checkSkills(_recipe: Recipe, _findings: Findings): void {}
