import { Char, isDigit } from "../../base/chars";
import { valueIn } from "../../base/maps";
import { MODEL_NAMES } from "../../base/model-facts";
import { wordsIn } from "../../base/name-words";
import { distinct, findChar, hasAt } from "../../base/strings";
import { nearest } from "../../base/suggest";
import { foldModel } from "./makers";
import { Patterns } from "./patterns";

/** The models whose names have one word in them. */
class ModelsWithWord {
  readonly names: string[] = [];
  readonly folded: string[] = [];
  /** Filled when it is first needed. */
  readonly byParts: Map<string, string> = new Map<string, string>();

  constructor(word: string) {
    for (let at = 0; at < MODEL_NAMES.length; at++) {
      if (word !== "") at = findChar(MODEL_NAMES, word.charCodeAt(0), at);
      if (!hasAt(MODEL_NAMES, at, word)) continue;
      let start = at;
      while (MODEL_NAMES.charCodeAt(start - 1) > Char.Space) start--;
      while (MODEL_NAMES.charCodeAt(at) > Char.Space) at++;
      const name = MODEL_NAMES.slice(start, at);
      this.names.push(name);
      this.folded.push(foldModel(name));
    }
  }
}

/** The names of the models that Pi lists. Only those with a pattern's longest word are read, and only once. */
export class Catalogue {
  private readonly byWord: Map<string, ModelsWithWord> = new Map<string, ModelsWithWord>();
  private vocabulary: string[] | null = null;

  /** Whether a pattern matches any model. */
  has(pattern: string): bool {
    const folded = foldModel(pattern);
    return new Patterns([folded]).matchesAny(this.modelsLike(folded).folded);
  }

  /** For a word that no name has, the one that it is probably a typo of. */
  nearestWord(word: string): string | null {
    const names = this.modelsLike(word).folded;
    for (let i = 0; i < names.length; i++) if (wordsIn(names[i]).includes(word)) return null;
    if (!this.vocabulary) this.vocabulary = distinct(wordsIn(MODEL_NAMES));
    return nearest(word, this.vocabulary!);
  }

  /** The model that has the words and digits of a folded name, in another order or otherwise divided. */
  rearranged(name: string): string | null {
    const models = this.modelsLike(name);
    const byParts = models.byParts;
    if (byParts.size === 0)
      for (let i = models.names.length - 1; i >= 0; i--) byParts.set(sortedParts(models.folded[i]), models.names[i]);
    return valueIn(byParts, sortedParts(name));
  }

  private modelsLike(name: string): ModelsWithWord {
    const words = wordsIn(name);
    let longest = "";
    for (let i = 0; i < words.length; i++) if (words[i].length > longest.length) longest = words[i];
    if (!this.byWord.has(longest)) this.byWord.set(longest, new ModelsWithWord(longest));
    return this.byWord.get(longest);
  }
}

/** Equal for "claude-4-6-sonnet", "claude-sonnet-46" and "claude-sonnet-4-6". */
function sortedParts(model: string): string {
  let digits = "";
  for (let i = 0; i < model.length; i++) if (isDigit(model.charCodeAt(i))) digits += model.charAt(i);
  return `${wordsIn(model).sort().join("-")} ${digits}`;
}
