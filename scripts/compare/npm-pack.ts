// Holds what we say npm would publish against `npm pack --dry-run` of npm 11 and 12, on seeded recipes.
// Usage: tsx scripts/compare/npm-pack.ts [COUNT] [SEED]

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { checkRecipeFiles } from "recipe-check";
import { loadProbe } from "../../tests/probe.js";
import { Random } from "../fuzz/random.js";
import { inTemporaryFolder, snapshotOf, writeFiles } from "../setup/files.js";
import { ensureNode } from "../setup/node.js";
import { unpack } from "../setup/outside.js";

type Tree = Record<string, string>;

const RELEASES = { 11: "npm@11.19.1", 12: "npm@12.2.3" };
const BATCH = 250;

/** One of each kind, so that no omission can be taken for a choice. */
const NEEDED: Tree = {
  "SYSTEM.md": "Be brief.\n",
  "agents/agent.yaml": "name: agent\nai: {model: openai/gpt-5}\ntools: [read]\nskills: [a]\n",
  "judges/j.yaml": "name: j\ninstructions: Judge.\nllm: {model: gpt-5}\n",
  "skills/a/SKILL.md": "---\nname: a\ndescription: Helps.\n---\nSee [it](references/x.md).\n",
  "skills/a/references/x.md": "More.\n",
  "src/x.ts": 'import "./deep/index.ts";\nexport default function () {}\n',
  "src/deep/index.ts": "export {};\n",
};
const REFERENCE = "skills/a/references/x.md";
const SECRETS = [".env", "src/.env.local"];
const OTHERS = "README.md index.ts dist/index.js src/x.test.ts src/x.ts.orig src/.npmrc yarn.lock .pi/a.json".split(
  " ",
);

const SOUND_LIST = ["agents", "judges", "skills", "src", "SYSTEM.md"];
const PATTERNS =
  `agents ./agents/ agents/* agents/*.yaml Agents judges/** /judges skills/ skills/* skills/a skills/*/SKILL.md
  skills/**/*.md skills/a/SKILL.md SKILL.md references **/references references/ src ./src src/ src/* src/** src/*.ts
  src/**/* src/x.ts ./src/x.ts src/deep deep deep/ index.ts src/deep/index.ts {src,dist} {src,skills}/** s* s[kr]* *.ts
  *.md /*.md **/*.md **/*.{ts,yaml} **/*.test.ts system.md SYSTEM.?d * ** **/* */ .* .env .env* **/.env* dist .pi
  src/.npmrc *.orig`.split(/\s+/);
const NESTED_PATTERNS = "* *.ts /*.ts x.ts deep deep/ index.ts a a/ *.md references SKILL.md .env* **/x.*".split(" ");

function makeTree(random: Random, name: string): Tree {
  const some = (patterns: string[], most: number, negatedOneIn: number) =>
    Array.from(
      { length: random.below(most + 1) },
      () => (random.oneIn(negatedOneIn) ? "!" : "") + random.pick(patterns),
    );
  const manifest: Record<string, unknown> = { name, version: "1.0.0", pi: { extensions: ["src/x.ts"] } };
  if (!random.oneIn(3)) manifest.files = [...SOUND_LIST.filter(() => !random.oneIn(6)), ...some(PATTERNS, 4, 5)];
  if (random.oneIn(5)) manifest.main = random.pick(["src/x.ts", "./src/x.ts", "src/deep/index.ts", "dist/index.js"]);
  if (random.oneIn(8)) manifest.bin = random.pick(["./src/x.ts", { x: "./src/deep/index.ts" }]);
  const tree = { ...NEEDED, ...Object.fromEntries([...SECRETS, ...OTHERS].map((path) => [path, ""])) };
  for (const file of [".gitignore", ".npmignore"]) {
    if (random.oneIn(3)) tree[file] = some(PATTERNS, 3, 3).join("\n");
    if (random.oneIn(6))
      tree[`${random.pick(["src", "skills", "skills/a"])}/${file}`] = some(NESTED_PATTERNS, 2, 2).join("\n");
  }
  return { ...tree, "package.json": JSON.stringify(manifest) };
}

/** The files of each tree's tarball. */
function pack(npm: string, trees: Tree[]): string[][] {
  return inTemporaryFolder((root) => {
    for (const [index, tree] of trees.entries()) writeFiles(join(root, `p${index}`), tree);
    const flags = "pack --dry-run --json --ignore-scripts --offline --loglevel=error --cache=cache".split(" ");
    const args = [join(unpack(npm), "bin/npm-cli.js"), ...flags, ...trees.map((_, index) => `./p${index}`)];
    const output = execFileSync(ensureNode(), args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 });
    const tarballs: { files: { path: string }[] }[] = Object.values(JSON.parse(output));
    return tarballs.map(({ files }) => files.map(({ path }) => path));
  });
}

/** What the Report says that the tarballs do not bear out. */
function wrongVerdicts(tree: Tree, tarballs: string[][]): string[] {
  const { diagnostics } = checkRecipeFiles(snapshotOf(tree), { profile: "publish" });
  const severities = (code: string, path?: string) =>
    diagnostics
      .filter((found) => found.code === code && (!path || found.path === path))
      .map(({ severity }) => severity);
  const packers = (path: string) => tarballs.filter((files) => files.includes(path)).length;
  // A skill's file that git ignores is taken for a local one, and that of a lost skill needs no word of its own.
  const mayStayBehind =
    packers("skills/a/SKILL.md") < 2 || Object.keys(tree).some((path) => path.endsWith(".gitignore"));
  const verdictOn = (paths: string[]) => ["error", "warning", "clean"][Math.min(...paths.map(packers))];
  const right = [verdictOn(Object.keys(NEEDED))];
  if (mayStayBehind) right.push(verdictOn(Object.keys(NEEDED).filter((path) => path !== REFERENCE)));
  const ours = severities("package.files_unpublished").sort()[0] ?? "clean";
  const missed = SECRETS.filter(
    (path) => severities("package.secret_file_published", path).includes("error") !== packers(path) > 0,
  );
  return [...(right.includes(ours) ? [] : [`${ours}, not ${right[0]}`]), ...missed.map((path) => `verdict on ${path}`)];
}

const [count = 200, seed = 1] = process.argv.slice(2).map(Number);
const probe = await loadProbe<Record<string, { packed: string[] }>>("packing");
const random = new Random(seed);
const totals = { "lose a needed file": 0, "are packed differently by the two": 0, "get a wrong answer": 0 };
for (let done = 0; done < count; done += BATCH) {
  const trees = Array.from({ length: Math.min(BATCH, count - done) }, (_, index) => makeTree(random, `p${index}`));
  const packed = Object.values(RELEASES).map((npm) => pack(npm, trees));
  for (const [index, tree] of trees.entries()) {
    const tarballs = packed.map((all) => all[index] ?? []);
    const ours = probe(JSON.stringify(tree));
    const faults = wrongVerdicts(tree, tarballs);
    for (const [at, release] of Object.keys(RELEASES).entries()) {
      const wrong = Object.keys(tree).filter(
        (path) => ours[release]?.packed.includes(path) !== tarballs[at]?.includes(path),
      );
      if (wrong.length > 0) faults.push(`npm ${release} differs on ${wrong.join(", ")}`);
    }
    if (tarballs.some((files) => Object.keys(NEEDED).some((path) => !files.includes(path))))
      totals["lose a needed file"]++;
    if (String(tarballs[0]) !== String(tarballs[1])) totals["are packed differently by the two"]++;
    if (faults.length === 0) continue;
    totals["get a wrong answer"]++;
    const rules = Object.entries(tree).filter(([path]) => /ignore$|^package/.test(path));
    console.log(
      `${faults.join("; ")}\n  ${rules.map(([path, text]) => `${path}: ${text.replaceAll("\n", " ")}`).join("\n  ")}`,
    );
  }
}
console.log(
  `${count} recipes: ${Object.entries(totals)
    .map(([what, number]) => `${number} ${what}`)
    .join(", ")}`,
);
process.exitCode = totals["get a wrong answer"] > 0 ? 1 : 0;
