import { hasAnyOf, setOf } from "../../base/strings";
import { Node, textItems, trimmedTexts } from "../../syntax/node";

/** The names of a list, for quick tests. */
export class NameSet {
  private table: Set<string> | null = null;
  private texts: string[] | null = null;
  private readonly items: Node[];

  constructor(readonly list: Node | null) {
    this.items = textItems(list);
  }

  has(name: string): bool {
    const items = this.items;
    if (items.length <= 16) {
      for (let i = 0; i < items.length; i++) if (items[i].trimmed === name) return true;
      return false;
    }
    if (!this.table) this.table = setOf(this.names);
    return this.table!.has(name);
  }

  get names(): string[] {
    if (!this.texts) this.texts = trimmedTexts(this.list);
    return this.texts!;
  }
}

/** An `include` and an `exclude` list. Without `include`, nothing is allowed. */
export class AllowList {
  readonly include: NameSet;
  readonly exclude: NameSet;

  constructor(include: Node | null, exclude: Node | null) {
    this.include = new NameSet(include);
    this.exclude = new NameSet(exclude);
  }

  static of(mapping: Node | null): AllowList {
    return mapping ? new AllowList(mapping.get("include"), mapping.get("exclude")) : new AllowList(null, null);
  }

  get includesAll(): bool {
    return this.include.has("*");
  }

  allows(name: string): bool {
    return (this.include.has(name) || this.includesAll) && !this.exclude.has(name);
  }
}

export function hasOtherKeys(mapping: Node, knownKeys: string[]): bool {
  for (let i = 0; i < mapping.items.length; i++) if (!knownKeys.includes(mapping.items[i].name)) return true;
  return false;
}

/** Whether a mapping's `include` cannot be taken at its word, because of a fault that the shape check reports. */
export function hasFaultyInclude(mapping: Node | null, knownKeys: string[]): bool {
  if (!mapping) return false;
  if (!mapping.isMapping) return true;
  const include = mapping.get("include");
  if (!include) return hasOtherKeys(mapping, knownKeys);
  return (
    !include.isList ||
    include.items.some((item: Node): bool => !item.isText || (hasAnyOf(item.text, "*") && item.trimmed !== "*"))
  );
}
