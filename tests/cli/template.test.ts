import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { checkTemplateCases, ensureIdentity, loadRecipeDir, renderTemplate } from "recipe-check";
import { expect, test } from "vitest";
import { CLI } from "../../scripts/setup/cli.js";
import { snapshotOf } from "../../scripts/setup/files.js";
import { AGENT, folderWith, recipe, run } from "../support.js";

const LOGO = Buffer.from([0x89, 0xff, 0x00, 0x7b, 0x7b]);
const FILES = {
  "t/template.yaml": "variables:\n  - {name: slug, prompt: Its name}\n  - {name: tries, type: integer, default: 3}\n",
  "t/template/package.json.tmpl": '{"name": {{ slug | json }}, "pi": {}}\n',
  "t/template/agents/agent.yaml": AGENT,
  "t/template/bin/{{ slug }}.sh.tmpl": "\ufeffecho {{ tries }}\r\n",
  "t/template/logo.png": LOGO,
};

test("init renders a template, and keeps bytes and modes", () => {
  const root = folderWith(FILES);
  chmodSync(join(root, "t/template/bin/{{ slug }}.sh.tmpl"), 0o750);
  symlinkSync("../template.yaml", join(root, "t/template/link"));
  expect(run(root, ["init", "out", "--template", "t", "--set", "slug=shop", "--set", "tries=+5"]).status).toBe(0);
  expect(readdirSync(join(root, "out"))).toEqual(["agents", "bin", "logo.png", "package.json"]);
  expect(readFileSync(join(root, "out/logo.png"))).toEqual(LOGO);
  expect(readFileSync(join(root, "out/bin/shop.sh"), "utf8")).toBe("\ufeffecho 5\r\n");
  expect(statSync(join(root, "out/bin/shop.sh")).mode & 0o777).toBe(0o750);
  expect(run(root, ["out"]).status).toBe(0);
});

test.each([
  [[], "add --set slug=VALUE"],
  [["--set", "slgu=a"], 'did you mean "slug"?'],
  [["--set", "slug=a", "--set", "tries=many"], "it takes a whole number"],
  [["--set", "slug=../../escaped"], "no portable path"],
])("with %j nothing is written", (settings, says) => {
  const root = folderWith(FILES);
  const { status, stderr } = run(root, ["init", "out", "--template", "t", ...settings]);
  expect([status, readdirSync(root)]).toEqual([2, ["t"]]);
  expect(stderr).toContain(says);
});

test("a folder's accents do not cost the package's name its letters", () => {
  const root = folderWith({ "notes.md": "" });
  expect(run(root, ["init", "My Café"]).status).toBe(0);
  expect(JSON.parse(readFileSync(join(root, "My Café/package.json"), "utf8")).name).toBe("my-cafe");
});

test("nothing is written through a link in the way", () => {
  const root = folderWith({ ...FILES, "out/notes.md": "" });
  mkdirSync(join(root, "elsewhere"));
  symlinkSync("../elsewhere", join(root, "out/bin"));
  expect(run(root, ["init", "out", "--template", "t", "--set", "slug=a"]).stderr).toContain("is there already");
  expect([readdirSync(join(root, "elsewhere")), existsSync(join(root, "out/agents"))]).toEqual([[], false]);
});

test("on a terminal it asks for what is missing", () => {
  const root = folderWith(FILES);
  const terminal = "import pty, sys; pty.spawn(sys.argv[1:])";
  const command = [process.execPath, CLI, "init", "out", "--template", "t"];
  const { stdout } = spawnSync("python3", ["-c", terminal, ...command], {
    cwd: root,
    input: "shop\n",
    encoding: "utf8",
  });
  expect(stdout).toContain("Its name: ");
  expect(JSON.parse(readFileSync(join(root, "out/package.json"), "utf8")).name).toBe("shop");
});

test("a plain recipe serves as a template, without its history", () => {
  const root = folderWith({ ...recipe("r"), "r/README.md": "Read me.", "r/.git/HEAD": "" });
  expect(run(root, ["init", "out", "--template", "r"]).status).toBe(0);
  expect(readdirSync(join(root, "out"))).toEqual(["README.md", "agents", "package.json"]);
  const { files } = renderTemplate(loadRecipeDir(join(root, "r"), { everything: true }), {});
  expect(files).toContainEqual({ path: "README.md", content: "Read me." });
});

test("each case is rendered and checked", () => {
  const template = loadRecipeDir(join(folderWith(FILES), "t"));
  const [result] = checkTemplateCases(template, [{ variables: { slug: "shop", tries: 2 } }]);
  expect(result).toMatchObject({ name: "case 1", report: { valid: true, package_name: "shop" } });
});

test("a new identity changes names and nothing else", () => {
  const files = [
    { path: ".introspection/old.yml", content: "# Ours.\r\nname: Old # shown\r\n" },
    { path: "package.json", content: '{\n\t"name": "old"\n}' },
    { path: "package-lock.json", content: '{"packages": {"": {}}}' },
  ];
  expect(ensureIdentity({ files }, "shop", "The shop").files).toEqual([
    { path: ".introspection/shop.yaml", content: '# Ours.\r\nname: "The shop" # shown\r\n' },
    { path: "package.json", content: '{\n\t"name": "shop"\n}' },
    { path: "package-lock.json", content: '{"packages": {"": {"name": "shop"}}, "name": "shop"}' },
  ]);
});

test("init says when the recipe that it made is invalid", () => {
  const root = folderWith({
    ...FILES,
    "t/template/package.json.tmpl": '{"name": "{{ slug }}", "pi": {}, "n": {{ tries }}x}',
  });
  const { status, stdout } = run(root, ["init", "out", "--template", "t", "--set", "slug=shop"]);
  expect(status).toBe(1);
  expect(stdout).toContain("package.manifest_malformed");
});

const PRIVATE = { ...recipe("t"), "t/.env": "KEY=mine\n", "t/.pi/mcp.local.json": "{}", "t/.env.example": "KEY=\n" };
const IGNORE = ".env*\r\n!.env.example\r\nmcp.local.json\r\n";

test.each([
  ["the template", "t/.gitignore", [".env.example", ".gitignore", "agents", "package.json"]],
  ["its repository", ".gitignore", [".env.example", "agents", "package.json"]],
])("what the .gitignore of %s covers is not copied", (_, file, made) => {
  const root = folderWith({ ...PRIVATE, [file]: IGNORE });
  if (file === ".gitignore") spawnSync("git", ["init", "-q"], { cwd: root });
  const { status, stderr } = run(root, ["init", "out", "--template", "t"]);
  expect([status, readdirSync(join(root, "out"))]).toEqual([0, made]);
  expect(stderr).toContain(`skipped ${join("t", ".env")}, which git ignores`);
});

test("a template in an ignored folder is copied", () => {
  const root = folderWith({ ...recipe("vendor/t"), ".gitignore": "vendor/\n" });
  spawnSync("git", ["init", "-q"], { cwd: root });
  expect(run(root, ["init", "out", "--template", "vendor/t"])).toMatchObject({ status: 0, stderr: "" });
});

test("the library leaves out ignored files too, but for those that are rendered", () => {
  const given = {
    ".gitignore": IGNORE,
    ".env": "",
    ".env.example": "",
    ".env.local.tmpl": "",
    ".pi/mcp.local.json": "",
  };
  const { files } = renderTemplate(snapshotOf(given), {});
  expect(files.map(({ path }) => path).filter((path) => /^\.(env|pi)/.test(path))).toEqual([
    ".env.example",
    ".env.local",
  ]);
});
