import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate";
import { callAction, runGraph } from "recipe-check/farmslot";
import { expect, test } from "vitest";
import { CLI } from "../../scripts/setup/cli.js";
import { folderWith, run } from "../support.js";
import { everythingIn, graph, project, readJson, runOf, sh, TEXT, workspace } from "./support.js";

test("a redacted parameter is in no file", async () => {
  const token = 'hunter2 "x"';
  const main = graph(
    [
      sh("echo {{params.token}} | tee a.log {{params.token}}.txt; printf '\\377%s' {{params.token}} > a.bin", {
        intent: "Use {{params.token}}",
      }),
      { action: "index_artifacts", artifacts: ["a.log", "a.bin", "{{params.token}}.txt"] },
      { action: "call", ref: "inner", params: { password: "{{params.plain}}" } },
    ],
    {
      params: { token: TEXT, plain: TEXT },
      teardown: [{ action: "assert_file", path: "a.log", contains: "{{params.token}}!" }],
    },
  );
  const inner = graph([sh("echo {{params.password}}")], { params: { password: TEXT } });
  const entries = [];
  const given = { params: { token, plain: "swordfish" }, onEntry: (entry) => entries.push(entry) };
  const { artifactsDir, trace } = await runOf(main, given, { "recipe-library/recipes/inner.recipe.json": inner });
  expect(trace.filter(({ ok }) => !ok).map(({ nodeId }) => nodeId)).toEqual(["t0"]);
  expect(everythingIn(artifactsDir) + JSON.stringify(entries)).not.toMatch(/hunter2|swordfish/);
  expect(readJson(artifactsDir, "recipe-invocation.json").redactedPaths).toEqual(["/token"]);
  for (const { path } of trace[1].artifacts) expect(existsSync(join(artifactsDir, path))).toBe(true);
});

test.each([
  ["escaped once or twice", 'hunter2"é&', "node -p 'JSON.stringify(process.argv[1])' @"],
  ["as Python and HTML write it", 'hunter2"é&', `printf %s 'hunter'2'\\"\\u00e9& hunter'2'&quot;é&amp;'`],
  ["line by line", "hunter2-a\r\nhunter2-b", "printf %s @ | sed 's/^/> /'"],
  ["however long", "hunter2".repeat(6000), "echo @"],
  ["with a NUL", "hunter2\0", "echo @"],
  ["in a path", "hunter2/hunter2x", "mkdir -p out/@; echo @ > out/@/a; echo @"],
])("a secret is hidden %s", async (_, token, cmd) => {
  const quote = { action: "assert_output", source: "n0", assert: { operator: "eq", value: "other" } };
  const { root, main, options } = workspace({
    "main.recipe.json": graph([sh(cmd.replaceAll("@", "{{params.token}}")), quote], { params: { token: TEXT } }),
  });
  const { artifactsDir } = await runGraph(main, { ...options, artifactsDir: join(root, "out"), params: { token } });
  expect(everythingIn(artifactsDir)).not.toMatch(/hunter2/);
  expect(readJson(artifactsDir, "summary.json").failed).toBe(1);
});

test("a secret that one action is called with is in no file either", async () => {
  const { options } = workspace({});
  const params = {
    path: "core.action-manifest.json",
    assert: { operator: "not_contains", value: { token: "hunter2" } },
  };
  const { status, artifactsDir } = await callAction("assert_json", { ...options, params });
  expect([status, everythingIn(artifactsDir).includes("hunter2")]).toEqual(["pass", false]);
});

const base64 = (bytes) => Buffer.from(bytes).toString("base64");

/** Runs a graph that keeps this file, and has this secret. */
async function keep(content, token = "hunter2?>~") {
  const text = graph([{ action: "index_artifacts", artifacts: ["kept"] }], { params: { token: TEXT } });
  const result = await runOf(text, { params: { token } }, { kept: content });
  const path = join(result.artifactsDir, "kept");
  return { ...result, kept: existsSync(path) ? readFileSync(path) : undefined };
}

test("a secret is hidden in Base64, wherever it begins and however the lines are wrapped", async () => {
  const wrapped = (start) => base64(`${"x".repeat(start)}hunter2?>~ and more`).replace(/.{76}/g, "$&\r\n");
  const encoded = [
    ...[0, 1, 2, 50, 51, 52, 110].map(wrapped),
    Buffer.from('{"sub":"hunter2?>~"}').toString("base64url"),
    base64(gzipSync("hunter2?>~")),
  ];
  const other = base64("nothing to hide here");
  const { kept } = await keep([other, ...encoded].map((text) => `<p>\n${text}\n</p>`).join(""));
  expect(`${kept}`).toBe(`<p>\n${other}\n</p>${"<p>\n<redacted>\n</p>".repeat(encoded.length)}`);
});

test("a file with megabytes of Base64 is still searched and kept", async () => {
  const picture = "QUJD".repeat(3_000_000);
  const { kept } = await keep(`<img src="data:image/png;base64,${picture}"> ${base64("hunter2?>~")}`);
  expect(kept?.toString("latin1", picture.length + 32)).toBe('"> <redacted>');
});

test("bytes that only begin like an archive in Base64 stay as they are", async () => {
  expect(`${(await keep("\0H4sI\0UEsDB\0")).kept}`).toBe("\0H4sI\0UEsDB\0");
});

test("a short one is hidden in a Basic header, in the trace too", async () => {
  const text = graph([sh('echo "Authorization: Basic $(printf ada:%s {{params.token}} | base64)"')], {
    params: { token: TEXT },
  });
  const { trace } = await runOf(text, { params: { token: "pw1" } });
  expect(trace[0].output.stdout).toBe("Authorization: Basic <redacted>\n");
});

test("a secret is hidden inside archives, which still open", async () => {
  const zip = zipSync({ "hunter2?>~.txt": strToU8("a"), "log.gz": gzipSync("typed hunter2?>~ twice") });
  const { status, kept } = await keep(gzipSync(zip));
  const files = unzipSync(gunzipSync(kept));
  expect([status, Object.keys(files)]).toEqual(["pass", ["<redacted>.txt", "log.gz"]]);
  expect(`${gunzipSync(files["log.gz"])}`).toBe("typed <redacted> twice");
  expect((await keep(zip, "another")).kept).toEqual(Buffer.from(zip));
});

test.each([
  ["cut short", gzipSync("hunter2?>~".repeat(9)).subarray(0, -6)],
  ["of an unknown format", Buffer.from("\xfd7zXZ\0packed", "latin1")],
])("an archive that is %s is not kept", async (_, content) => {
  expect(await keep(content)).toMatchObject({
    status: "fail",
    error: expect.stringMatching(/kept.*searched for secrets/),
    kept: undefined,
  });
});

test("a secret is hidden in all that a provider prints, and the JSON stays whole", () => {
  const prints = `(
    console.log("log hunter2"), console.warn({ warn: "hunter2" }),
    process.stdout.write("out hun"), process.stdout.write(Buffer.from("ter2\\n")),
    setTimeout(() => { throw new Error("late hunter2"); }),
    new Promise((done) => context.signal.addEventListener("abort", () => process.stderr.write("last hunter2", done))))`;
  const flags = ["--authorize-provider", "provider.mjs", "--provider-option", "token=hunter2", "--json"];
  const { stdout, stderr } = run(folderWith(project(prints)), ["farmslot", "run", "main.recipe.json", ...flags]);
  expect(stderr).not.toContain("hunter2");
  expect(stderr.match(/<redacted>/g)).toHaveLength(5);
  expect(JSON.parse(stdout).status).toBe("fail");
});

test("on a terminal, that leaves the command's own output as it is", () => {
  const cwd = folderWith(project('console.log("step 2")'));
  const args = "farmslot run main.recipe.json --authorize-provider provider.mjs --provider-option seed=2 --json";
  // Node cannot open a terminal.
  const inTerminal = ["-c", "import pty, sys; pty.spawn(sys.argv[1:])", process.execPath, CLI, ...args.split(" ")];
  const shown = execFileSync("python3", inTerminal, { cwd, encoding: "utf8", timeout: 60_000 });
  expect(shown).toMatch(/^step <redacted>\r\n\{.*"startedAt": "2\d{3}-/s);
});

test("and in the error of a provider that does not start", async () => {
  const provider = "export const createProvider = ({ options }) => Promise.reject(new Error(options.token));";
  const target = folderWith({ ...project(), "provider.mjs": provider });
  const options = { target, authorizeProvider: "provider.mjs", providerOptions: { token: "hunter2" } };
  await expect(runGraph(join(target, "main.recipe.json"), options)).rejects.toThrow(/used: <redacted>$/);
});
