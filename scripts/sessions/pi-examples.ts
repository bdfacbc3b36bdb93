// The work of scripts/compare/pi-examples.ts, on a Node that Pi accepts.

import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { getExamplesPath } from "@earendil-works/pi-coding-agent";
import { checkRecipe, type Diagnostic } from "recipe-check";
import { messageOf } from "../../runtime/errors.js";
import { createRecipeSession } from "../../runtime/session.js";
import { scriptedModel } from "../../runtime/test-utils/scripted-model.js";
import { ROOT } from "../build/compile.js";
import { temporaryFolder, writeFiles } from "../setup/files.js";

const EXAMPLES = join(getExamplesPath(), "extensions");
/** What the session says of the name that a diagnostic quotes first. */
const SAME_CAUSE: Record<string, (name: string) => string> = {
  "extension.tool_reserved": (name) => `the tool "${name}" belongs to the host`,
  "extension.import_undeclared": (name) => `Cannot find module '${name}`,
};

/** With `isHidden`, the extension is behind an import that the check cannot follow, so that a session may try it. */
function recipeOf(folder: string, example: string, isHidden: boolean): string {
  const entry = example.endsWith(".ts") ? example : `${example}/index.ts`;
  const pi = { agents: ["agents/*.yaml"], extensions: [isHidden ? "hidden.js" : `extensions/${entry}`] };
  writeFiles(folder, {
    "package.json": JSON.stringify({ name: "example", version: "1.0.0", description: "An example.", pi }),
    "agents/agent.yaml": "name: agent\ndescription: An agent.\nai: {model: anthropic/claude-sonnet-4-6}\n",
    "hidden.js": `const path = () => "./extensions/${entry}";\nexport default async (pi) => (await import(path())).default(pi);\n`,
  });
  cpSync(join(EXAMPLES, example), join(folder, "extensions", example), { recursive: true });
  // One example watches a file that its user must make first. It gets one that is there.
  const source = readFileSync(join(folder, "extensions", entry), "utf8");
  const watched = JSON.stringify(join(folder, "package.json"));
  writeFiles(folder, { [`extensions/${entry}`]: source.replace('"/tmp/agent-trigger.txt"', watched) });
  return folder;
}

function dependenciesOf(example: string): string[] {
  const manifest = join(EXAMPLES, example, "package.json");
  return existsSync(manifest) ? Object.keys(JSON.parse(readFileSync(manifest, "utf8")).dependencies ?? {}) : [];
}

async function refusalOf(recipeDir: string): Promise<string | undefined> {
  try {
    const env = { PATH: process.env.PATH, HOME: process.env.HOME };
    await (
      await createRecipeSession({ recipeDir, env, edition: "latest", modelOverride: scriptedModel([]) })
    ).dispose();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function explains({ code, message }: Diagnostic, refusal: string): boolean {
  const said = SAME_CAUSE[code]?.(/"([^"]+)"/.exec(message)?.[1] ?? "");
  return said !== undefined && refusal.includes(said);
}

const root = temporaryFolder();
// Some examples act on the current folder, and none may reach a server.
process.chdir(root);
globalThis.fetch = () => Promise.reject(new Error("no network"));
symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
const counts = { start: 0, refused: 0, uninstalled: 0, wrong: 0 };
for (const example of readdirSync(EXAMPLES).filter((name) => name !== "README.md")) {
  const recipeDir = recipeOf(join(root, example), example, false);
  const report = checkRecipe(recipeDir, { edition: "latest" });
  const errors = report.diagnostics.filter(({ severity }) => severity === "error");
  const lacking = dependenciesOf(example).filter((name) => !existsSync(join(ROOT, "node_modules", name)));
  const refusal = await refusalOf(report.valid ? recipeDir : recipeOf(join(root, `hidden-${example}`), example, true));
  if (report.valid && !refusal) counts.start++;
  else if (refusal && errors.some((error) => explains(error, refusal))) counts.refused++;
  else if (lacking.some((name) => refusal?.includes(`Cannot find module '${name}`))) {
    counts.uninstalled++;
    console.log(`not tried: ${example} needs ${lacking.join(", ")}; the check finds ${errors.length} errors`);
  } else {
    counts.wrong++;
    const verdict = errors.map(({ message }) => message).join("; ") || "valid";
    console.log(`DIFFERS: ${example}\n  check: ${verdict}\n  session: ${refusal ?? "starts"}`);
  }
}
console.log(
  `${counts.start} examples start, ${counts.refused} are refused by the check for the same cause, ` +
    `${counts.uninstalled} lack a dependency, ${counts.wrong} differ.`,
);
process.chdir(ROOT);
rmSync(root, { recursive: true });
// An example may have left a timer or a watcher.
process.exit(counts.wrong === 0 && counts.start > 0 ? 0 : 1);
