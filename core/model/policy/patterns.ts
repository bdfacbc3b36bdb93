// In a policy's patterns, `*` is any text, and nothing else is special.

export function matchesPattern(pattern: string, name: string): bool {
  return pattern.includes("*") ? matchesPieces(pattern.split("*"), name) : pattern === name;
}

/** `pieces` lie between the stars. */
function matchesPieces(pieces: string[], name: string): bool {
  if (!name.startsWith(pieces[0])) return false;
  let at = pieces[0].length;
  for (let i = 1; i < pieces.length - 1; i++) {
    const found = pieces[i] === "" ? at : name.indexOf(pieces[i], at);
    if (found < 0) return false;
    at = found + pieces[i].length;
  }
  const last = pieces[pieces.length - 1];
  return name.length - last.length >= at && name.endsWith(last);
}

export class Patterns {
  private readonly exact: Set<string> = new Set<string>();
  private readonly open: string[][] = [];

  constructor(readonly all: string[]) {
    for (let i = 0; i < all.length; i++) {
      if (all[i].includes("*")) this.open.push(all[i].split("*"));
      else this.exact.add(all[i]);
    }
  }

  /** By that very name, and not by a pattern. */
  spellsOut(name: string): bool {
    return this.exact.has(name);
  }

  matches(name: string): bool {
    if (this.spellsOut(name)) return true;
    for (let i = 0; i < this.open.length; i++) if (matchesPieces(this.open[i], name)) return true;
    return false;
  }

  matchesAny(names: string[]): bool {
    if (this.open.length === 0 && this.all.length === 1) return names.includes(this.all[0]);
    for (let i = 0; i < names.length; i++) if (this.matches(names[i])) return true;
    return false;
  }
}
