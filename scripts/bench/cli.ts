import { checkRecipe, type Snapshot } from "recipe-check";
import { markdownTable } from "../generate/markdown.js";
import { CLI } from "../setup/cli.js";
import type { Inputs } from "./inputs.js";
import { program } from "./program.js";
import { agent, earlyAgent, onDisk, range, recipeOf } from "./recipes.js";
import { duration, type Pair, sideBySide, times } from "./timing.js";

function cli(args: string[], input?: string): () => void {
  return program(process.execPath, [CLI, ...args], input);
}

/** For commands that change files: each run gets the files anew, and that writing is timed by itself and taken off. */
function rewriting(name: string, snapshot: Snapshot, args: string[]): number {
  const write = (): string => onDisk(name, snapshot);
  const [both, writing] = sideBySide([() => cli([...args, write()])(), write], 5);
  return both - writing;
}

function agents(count: number, text: (name: string) => string): Record<string, string> {
  const names = ["agent", ...range(count - 1, (i) => `a-${i}`)];
  return Object.fromEntries(names.map((name) => [`agents/${name}.yaml`, text(name)]));
}

export function besideBareNode(snapshot: Snapshot, index: number): Pair {
  return [...sideBySide([cli([onDisk(`cli-${index}`, snapshot)]), program(process.execPath, ["-e", "0"])], 31)];
}

function againstBareNode([name, snapshot]: [string, Snapshot], index: number): string[] {
  const [whole, floor] = besideBareNode(snapshot, index);
  return [`check ${name}`, `${duration(whole)}, ${times(whole / floor)} the ${duration(floor)} of \`node -e 0\``];
}

export function benchCli({ typical, all, whole }: Inputs): string {
  const [name, snapshot] = typical;
  const checks = [typical, ...[...all].filter(([each]) => whole.includes(each))].map(againstBareNode);
  const tree = onDisk("tree", {
    files: range(1000, (i) => recipeOf({}).files.map((file) => ({ ...file, path: `r-${i}/${file.path}` }))).flat(),
  });
  const stream = `${JSON.stringify(snapshot)}\n`.repeat(1000);
  const [recursive, streaming] = sideBySide(
    [cli(["--recursive", tree]), cli(["--snapshot", "-", "--format", "jsonl"], stream)],
    5,
  );
  const fixable = recipeOf(
    agents(100, (each) => agent(each).replace("tools:\n  - read\n  - bash", "tools: read, bash")),
  );
  const rows = [
    ...checks,
    ["`--fix`, 100 files with a fix each", duration(rewriting("fix", fixable, ["--fix"]))],
    [
      "`migrate`, 100 agents",
      duration(rewriting("migrate", recipeOf(agents(100, earlyAgent), { agents: ["agents"] }), ["migrate"])),
    ],
    ["`--recursive`, 1,000 recipes", duration(recursive)],
    [`the stream, 1,000 lines of ${name}`, duration(streaming)],
  ];
  return `${markdownTable(["Whole process", "Time"], rows)}\n\n${installedDependencies(snapshot)}`;
}

function installedDependencies(snapshot: Snapshot): string {
  const modules = range(50_000, (i) => ({
    path: `node_modules/p-${i % 500}/${i < 500 ? "package.json" : `m-${i}.js`}`,
    content: "{}",
  }));
  const [bare, installed] = [onDisk("bare", snapshot), onDisk("installed", { files: [...snapshot.files, ...modules] })];
  const [without, beside] = sideBySide([() => checkRecipe(bare), () => checkRecipe(installed)]);
  return `\`checkRecipe\` takes ${duration(beside)} with 50,000 files in \`node_modules\`, and ${duration(without)} without.`;
}
