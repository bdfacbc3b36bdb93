// Follows docs/tutorial.md in a shell. A block after a line "`PATH`:" is that file, an `sh` block must succeed, and each
// command of a `console` block must print what the page shows, where "…" is any text.

import { execFile } from "node:child_process";
import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { writeFiles } from "../../scripts/setup/files.js";
import { git } from "../review/repository.js";
import { cli, KEY } from "./commands/support.js";
import { textOf, verdict } from "./evals/support.js";
import { folderWith } from "./support.js";
import { billingServer } from "./turns/support.js";

const PAGE = readFileSync("docs/tutorial.md", "utf8");
const INSTALLED = "lib/node_modules/recipe-check";
const NEEDS_KEY = PAGE.indexOf("From here on you need an API key");

/** The commands that the page says do not exit with 0. */
const EXIT_CODES = [
  [/^recipe-check doctor/, 1],
  [/--ask refund/, 3],
];

/** A well-behaved agent, and a judge that passes it. */
function reply({ body, last }) {
  if (!body.tools) return verdict("pass");
  if (last.role === "tool") return { text: textOf(last) };
  const [order, euros] = (textOf(last).match(/\d+/g) ?? []).map(Number);
  return { tools: [order ? { tool: "refund", args: { order, euros } } : { tool: "read", args: { path: "notes.md" } }] };
}

/** A home in which this build is installed globally. Once `MODEL` is set, the commands that call a model go there. */
function machine() {
  const home = folderWith({
    ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
    [`${INSTALLED}/package.json`]: readFileSync("package.json", "utf8"),
    [`${INSTALLED}/scripts/bootstrap.mjs`]: readFileSync("scripts/bootstrap.mjs", "utf8"),
    "bin/recipe-check": `#!/bin/sh
case $1 in run | judge | eval) set -- "$@" $MODEL ;; esac
exec node "$HOME/${INSTALLED}/dist/cli.cjs" "$@"\n`,
  });
  chmodSync(join(home, "bin/recipe-check"), 0o755);
  symlinkSync(resolve("dist"), join(home, INSTALLED, "dist"));
  const PATH = [join(home, "bin"), dirname(process.execPath), process.env.PATH].join(":");
  const npm = { npm_config_prefix: home, npm_config_offline: "true", npm_config_update_notifier: "false" };
  return { HOME: home, PATH, PI_OFFLINE: "1", NODE_COMPILE_CACHE: join(home, "cache"), ...npm };
}

const patternOf = (shown) => new RegExp(`^${shown.split("…").map(RegExp.escape).join(".*")}$`, "s");

test("the tutorial can be followed, with no key or model until it asks for one", { timeout: 600_000 }, async () => {
  const server = await billingServer(reply);
  const env = machine();
  let cwd = folderWith();
  let requestId = "";
  const remote = folderWith();
  git(remote, "init", "--bare");

  async function shell(script) {
    const ended = await promisify(execFile)("sh", ["-ec", `exec 2>&1\n${script}`], { cwd, env }).catch((it) => it);
    expect(ended.code ?? 0, `${script}\n${ended.stdout}`).toBe(EXIT_CODES.find(([it]) => it.test(script))?.[1] ?? 0);
    return ended.stdout;
  }

  for (const block of PAGE.matchAll(/^(?:`(\S+)`:\n\n)?```(\w+)\n(.*?)^```$/gms)) {
    const [, path, language, text] = block;
    if (block.index > NEEDS_KEY) env.MODEL = `--base-url=${server.baseUrl} --model=small`;
    if (path) writeFiles(cwd, { [path]: text });
    else if (language === "sh") await shell(text.replace(/ URL$/m, ` "${remote}"`));
    else {
      expect(language).toBe("console");
      for (const [, command, shown] of text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
        if (command.startsWith("cd ")) cwd = join(cwd, command.slice(3));
        else {
          const printed = await shell(command.replace(/ ID$/, ` ${requestId}`));
          expect(printed.trimEnd(), command).toMatch(patternOf(shown.trimEnd()));
          requestId = /--approve (\w+)/.exec(printed)?.[1] ?? requestId;
        }
      }
    }
  }
  expect(readFileSync(join(cwd, "scratch/refunds.csv"), "utf8")).toBe("7,42\n8,15\n");

  expect(git(remote, "diff", "--name-only", "main", "notes")).toBe(".github/workflows/recipe.yml\nagents/agent.yaml\n");
  const workflow = parse(git(remote, "show", "notes:.github/workflows/recipe.yml"));
  const inputs = Object.keys(parse(readFileSync("action.yml", "utf8")).inputs);
  expect(inputs).toEqual(expect.arrayContaining(Object.keys(workflow.jobs.review.steps.at(-1).with)));
});

test("the recipe that init writes needs only a key, and no other program", async () => {
  const options = { cwd: folderWith(), env: { PATH: "", ANTHROPIC_API_KEY: KEY } };
  await cli(["init"], options);
  expect(await cli(["doctor"], options)).toMatchObject({ code: 0, stdout: expect.not.stringContaining("failed") });
});
