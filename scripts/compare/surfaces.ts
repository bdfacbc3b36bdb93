// Checks each snapshot of a folder on all four surfaces, under every edition and profile, and compares the bytes.
// Usage: tsx scripts/compare/surfaces.ts FOLDER

import { askNode, OTHER_SURFACES, type Question } from "../../conformance-tests/surfaces/index.js";
import { readSnapshots } from "../setup/outside.js";

const EDITIONS = ["auto", "0.13", "0.27", "latest"] as const;
const PROFILES = ["local", "ci", "publish"] as const;

const [folder] = process.argv.slice(2);
if (folder === undefined) throw new Error("give a folder of snapshots");

const questions = [...readSnapshots(folder)].flatMap(([title, snapshot]) =>
  EDITIONS.flatMap((edition) =>
    PROFILES.map((profile): Question & { title: string } => ({
      title: `${title}, ${edition}, ${profile}`,
      call: "checkRecipeFiles",
      snapshot,
      options: { edition, profile },
    })),
  ),
);
const wanted = askNode(questions);

for (const [name, ask] of Object.entries(OTHER_SURFACES)) {
  const answers = await ask(questions);
  const different = questions.filter((_, index) => answers[index] !== wanted[index]);
  console.log(`${name}: ${questions.length - different.length} of ${questions.length} Reports are the same as Node's`);
  for (const { title } of different) console.log(`  differs: ${title}`);
  if (different.length > 0) process.exitCode = 1;
}
