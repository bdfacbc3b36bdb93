// Random edits of a recipe: of what it says, and of its layout alone.

import { Document, isCollection, isMap, isScalar, parse, Scalar, stringify, visit } from "yaml";
import type { RecipeFile, Snapshot } from "../../bindings/shared/types.js";
import type { Random } from "../fuzz/random.js";

type Tree = Record<string, unknown>;

const isData = ({ path }: RecipeFile): boolean => /^agents\/.*\.ya?ml$|^package\.json$/.test(path);
const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null;

/** Takes a value from the donor's tree, or drops one, at some depth. */
function splice(tree: Tree, donor: unknown, random: Random): void {
  const other = isTree(donor) ? donor : {};
  const keys = [...Object.keys(tree), ...Object.keys(other)];
  if (keys.length === 0) return;
  const key = random.pick(keys);
  const value = tree[key];
  if (isTree(value) && !random.oneIn(4)) splice(value, other[key], random);
  else if (key in other && !random.oneIn(5))
    tree[Array.isArray(tree) ? Math.min(Number(key), tree.length) : key] = other[key];
  else if (Array.isArray(tree)) tree.splice(Number(key), 1);
  else delete tree[key];
}

/** One value of an agent or of the manifest becomes that of another recipe. The result may be invalid, or mean the same. */
export function edited(recipe: Snapshot, donor: Snapshot, random: Random): Snapshot {
  const manifest = recipe.files.find(({ path }) => path === "package.json") as RecipeFile;
  const target = random.oneIn(4) ? manifest : random.pick(recipe.files.filter(isData));
  const source = random.pick(
    donor.files.filter((file) => isData(file) && (file.path === manifest.path) === (target === manifest)),
  );
  const tree = parse(target.content ?? "");
  splice(tree, parse(source.content ?? ""), random);
  const content = target === manifest ? JSON.stringify(tree) : stringify(tree);
  return { ...recipe, files: recipe.files.map((file) => (file === target ? { ...file, content } : file)) };
}

function shuffle(items: unknown[], random: Random): void {
  for (let at = items.length - 1; at > 0; at--) items.push(...items.splice(random.below(at + 1), 1));
}

function restyled(text: string, isJson: boolean, random: Random): string {
  const document = new Document(parse(text));
  visit(document, {
    Node(key, node) {
      if (isMap(node)) shuffle(node.items, random);
      if (isCollection(node)) node.flow = random.oneIn(3);
      if (isScalar(node) && typeof node.value === "string" && random.oneIn(2)) node.type = Scalar.QUOTE_DOUBLE;
      if (key === "key" && random.oneIn(6)) node.commentBefore = " tools: [bash]";
    },
  });
  const indent = 2 + random.below(3);
  return isJson ? JSON.stringify(document.toJS(), null, indent) : document.toString({ indent, lineWidth: 0 });
}

/** Other styles, orders of keys, comments, line ends and names of agents' files. */
export function laidOutAnew(recipe: Snapshot, random: Random): Snapshot {
  const files = recipe.files.map((file) => {
    const text = isData(file) ? restyled(file.content ?? "", file.path === "package.json", random) : file.content;
    const path = random.oneIn(3) ? file.path.replace(/^agents\//, "agents/moved-") : file.path;
    return { path, content: random.oneIn(3) ? text?.replaceAll("\n", "\r\n") : text };
  });
  return { ...recipe, files };
}
