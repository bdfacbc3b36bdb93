// A helper goes from candidates/ to skills/, or is refused. Each decision is a line of LIBRARIAN.md.
// Nothing here runs a helper's code.

import { appendFileSync, existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { checkRecipeFiles, loadRecipeDir } from "recipe-check";
import { type Static, type TObject, type TProperties, Type } from "typebox";

const ROOT = process.env.PI_RECIPE_DIR as string;
const AGENT = "agents/agent.yaml";
const SELECTION = /^skills: \[(.*)\]/m;
const TELEMETRY = /^telemetry: \{uses: (\d+), wins: (\d+)\}/m;
// It becomes part of a path.
const NAME = Type.String({
  description: 'Such as "count-lines", without "recipe/".',
  pattern: "^[a-z0-9]+(-[a-z0-9]+)*$",
  maxLength: 50,
});

const candidatePath = (name: string): string => `candidates/${name}.md`;
const helperPath = (name: string): string => `skills/${name}/SKILL.md`;
const exists = (path: string): boolean => existsSync(join(ROOT, path));

function read(path: string): string {
  if (!exists(path)) throw new Error(`There is no ${path}.`);
  return readFileSync(join(ROOT, path), "utf8");
}

function write(path: string, text: string): void {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  writeFileSync(join(ROOT, path), text);
}

function decide(name: string, verdict: string): string {
  read(candidatePath(name));
  const line = `${name}: ${verdict.replace(/\s+/g, " ")}`;
  appendFileSync(join(ROOT, "LIBRARIAN.md"), `- ${line}\n`);
  rmSync(join(ROOT, candidatePath(name)));
  return line;
}

/** The checker judges the recipe as it would be, so a promotion never leaves it invalid. */
function promote(name: string): string {
  const path = helperPath(name);
  if (exists(path)) return decide(name, "refused, since a helper has that name already");
  const agent = read(AGENT);
  if (!SELECTION.test(agent)) throw new Error(`${AGENT} must list its skills on one line, as "skills: [...]".`);
  const selection = (_: string, names: string): string => `skills: [${names.trim() && `${names}, `}recipe/${name}]`;
  const changed = [
    { path, content: read(candidatePath(name)) },
    { path: AGENT, content: agent.replace(SELECTION, selection) },
  ];
  const snapshot = loadRecipeDir(ROOT);
  const files = [...snapshot.files.filter((file) => file.path !== AGENT), ...changed];
  const { diagnostics, valid } = checkRecipeFiles({ ...snapshot, files });
  const faults = diagnostics.filter((diagnostic) => diagnostic.path === path).map(({ message }) => message);
  if (faults.length > 0) return decide(name, `refused, since ${faults.join("; ")}`);
  if (!valid) throw new Error(`The recipe has other faults: run recipe-check in ${ROOT}.`);
  for (const file of changed) write(file.path, file.content);
  return decide(name, "promoted");
}

export default function (pi: ExtensionAPI): void {
  const answer = (text: string) => ({ content: [{ type: "text" as const, text }], details: {} });
  const takes = <Fields extends TProperties>(fields: Fields, run: (args: Static<TObject<Fields>>) => string) => ({
    parameters: Type.Object(fields),
    execute: async (_id: string, args: Static<TObject<Fields>>) => answer(run(args)),
  });

  pi.registerTool({
    name: "propose_helper",
    label: "Propose a helper",
    description: "Offers a snippet that worked to the librarian.",
    ...takes(
      {
        name: NAME,
        description: Type.String({ description: "What it does, in a line.", maxLength: 120 }),
        language: Type.String({ description: 'Such as "bash" or "jq".' }),
        tested_with: Type.Array(Type.String(), { description: 'Such as ["jq 1.7"].' }),
        requires_tools: Type.Array(Type.String(), { description: 'Your tools that it needs, such as ["bash"].' }),
        body: Type.String({ description: "Markdown with exactly one code block in that language.", maxLength: 5000 }),
      },
      ({ name, description, language, tested_with, requires_tools, body }) => {
        if (exists(candidatePath(name)) || exists(helperPath(name))) throw new Error(`The name ${name} is taken.`);
        const fields = { name: `recipe/${name}`, description, recipe: { language, tested_with }, requires_tools };
        const lines = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
        write(candidatePath(name), ["---", ...lines, "telemetry: {uses: 0, wins: 0}", "---", body, ""].join("\n"));
        return `${name}: proposed`;
      },
    ),
  });

  pi.registerTool({
    name: "record_use",
    label: "Record a use",
    description: "Says whether a helper worked. The best are listed first.",
    ...takes({ name: NAME, worked: Type.Boolean() }, ({ name, worked }) => {
      const helper = read(helperPath(name));
      const [line, uses, wins] = TELEMETRY.exec(helper) ?? [];
      if (!line) throw new Error(`${helperPath(name)} has no line "telemetry: {uses: 0, wins: 0}".`);
      const counts = `telemetry: {uses: ${Number(uses) + 1}, wins: ${Number(wins) + Number(worked)}}`;
      write(helperPath(name), helper.replace(TELEMETRY, counts));
      return counts;
    }),
  });

  pi.registerTool({
    name: "list_candidates",
    label: "List the candidates",
    description: "Gives the whole text of each helper that waits for a decision.",
    ...takes({}, () => globSync(candidatePath("*"), { cwd: ROOT }).sort().map(read).join("\n") || "There are none."),
  });

  pi.registerTool({
    name: "promote_helper",
    label: "Promote a helper",
    description: "Shelves a candidate for later runs, or refuses it if it is not a sound tool recipe.",
    ...takes({ name: NAME }, ({ name }) => promote(name)),
  });

  pi.registerTool({
    name: "refuse_helper",
    label: "Refuse a helper",
    description: "Discards a candidate.",
    ...takes({ name: NAME, reason: Type.String({ minLength: 1 }) }, ({ name, reason }) => decide(name, `refused: ${reason}`)),
  });
}
