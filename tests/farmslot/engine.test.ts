import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { planGraph, runGraph, verifyEvidence } from "recipe-check/farmslot";
import { describe, expect, test } from "vitest";
import { folderWith, writeFiles } from "../support.js";
import { graph, readJson, runOf, sh, TEXT, workspace } from "./support.js";

const AWKWARD = `a  b'c"d $(echo e) \`echo f\` \\ * ; {{outputs.n0.stdout}} é\nEND`;

describe("a value stays text in a command", () => {
  test.each([
    ["printf %s @", "@"],
    ["printf %s 'x@y'", "x@y"],
    ['printf %s "x@y"', "x@y"],
    [`printf %s "it's @" '"@'`, `it's @"@`],
    [`printf %s "$(printf %s '@' @)" "\`printf %s @\`"`, "@@@"],
    [`printf %s "$(case a in a) printf %s @;; esac)" "\${NONE:-@}"`, "@@"],
    ["# it's\nprintf %s \\' @ $((1 << (2))) @", "'@4@"],
    ["cat <<END\n'@'\nEND\nprintf %s @", "'@'\n@"],
    ["cat <<-'END'\n\tit's\n\tEND\nprintf %s @", "it's\n@"],
  ])("%j", async (cmd, printed) => {
    const { trace } = await runOf(graph([sh(cmd.replaceAll("@", "{{params.x}}"))], { params: { x: TEXT } }), {
      params: { x: AWKWARD },
    });
    expect(trace[0].output.stdout).toBe(printed.replaceAll("@", () => AWKWARD));
  });

  test.each(["echo $((1 + @))", "cat <<'END'\n@\nEND", "echo \\@"])("%j takes only a number", async (cmd) => {
    const text = graph([sh(cmd.replace("@", "{{params.x}}"))], { params: { x: { type: ["string", "number"] } } });
    await expect(runOf(text, { params: { x: "END" } })).rejects.toMatchObject({ code: "RECIPE_PARAMS_INVALID" });
    expect((await runOf(text, { params: { x: 2 } })).trace[0].output.stdout).toMatch(/^[23]\n$/);
  });

  test("and so does an output", async () => {
    const { trace } = await runOf(graph([sh("printf 'a; echo b'"), sh("echo {{outputs.n0.stdout}}")]));
    expect(trace[1].output.stdout).toBe("a; echo b\n");
  });
});

test("a long output is cut, and only what was found in it counts", async () => {
  const after = (condition) =>
    runOf(graph([sh("yes | head -c 3000000; echo end"), { action: "assert_output", source: "n0", ...condition }]));
  const { status, trace } = await after({ contains: "y" });
  expect([status, trace[0].output.stdout.length, trace[0].output.truncated]).toEqual(["pass", 1 << 20, ["stdout"]]);
  const absent = await after({ assert: { operator: "not_contains", value: "end" } });
  expect([absent.status, absent.trace[1].error]).toEqual(["fail", expect.stringContaining("too long")]);
});

test("a run with too much output fails, and still has its teardown and its package", async () => {
  // JSON takes six characters for each of these bytes.
  const noisy = sh("head -c 1048576 /dev/zero; head -c 1048576 /dev/zero >&2");
  const teardown = [noisy, sh("touch tidy")];
  const { root, main, options } = workspace({ "main.recipe.json": graph(Array(11).fill(noisy), { teardown }) });
  const { status, error, trace, artifactsDir } = await runGraph(main, options);
  expect([status, error]).toEqual(["fail", expect.stringMatching(/over 128 MiB.* n10 on/)]);
  expect(trace.map(({ output }) => output !== undefined).lastIndexOf(true)).toBe(9);
  expect(existsSync(join(root, "tidy"))).toBe(true);
  expect(readJson(artifactsDir, "summary.json")).toMatchObject({ status, error, total: 15 });
});

test.runIf(process.env.FULL_TESTS)("a regex that would never end fails its node", async () => {
  const { trace } = await runOf(
    graph([sh(`printf ${"a".repeat(60)}b`), { action: "assert_output", source: "n0", match: "^(a+)+$" }]),
  );
  expect(trace[1].error).toMatch(/timed out/);
});

test.runIf(process.env.FULL_TESTS)("and one of a parameter refuses the run", async () => {
  const text = graph([], { params: { id: { type: "string", pattern: "^(a+)+$" } } });
  await expect(runOf(text, { params: { id: `${"a".repeat(60)}b` } })).rejects.toMatchObject({
    code: "RECIPE_PARAMS_INVALID",
  });
});

test("a stream that is not there is not free of errors", async () => {
  const clean = {
    action: "assert_output",
    source: "{{params.of}}",
    assert: { operator: "not_contains", value: "error" },
  };
  const text = graph([{ action: "wait", ms: 0 }, clean], { params: { of: TEXT } });
  expect((await runOf(text, { params: { of: "n0" } })).trace[1].error).toMatch(/has no stdout/);
});

test.each([
  { contains: "a", match: "b" },
  { assert: { all: [], none: [{ operator: "truthy" }] } },
  { assert: { operator: "ne" } },
  { assert: { operator: "ne", value: { a: 1 } } },
  { assert: { pth: "$.none", operator: "exists" } },
])("a condition that would go untested is no pass: %j", async (condition) => {
  const { status } = await runOf(graph([sh("echo a"), { action: "assert_output", source: "n0", ...condition }]));
  expect(status).toBe("fail");
});

test("a run that loses an artifact is no pass", async () => {
  const steps = [{ action: "index_artifacts", artifacts: ["a.log"] }];
  const { status, error } = await runOf(graph(steps, { teardown: [sh("rm -r temp")] }), {}, { "a.log": "" });
  expect([status, error]).toEqual(["fail", "The artifact a.log is not in the package."]);
});

describe("parameters", () => {
  const params = {
    id: { type: "string", pattern: "^\\d+$", default: "1" },
    shop: { type: "object", default: {}, properties: { size: { type: "integer", default: 3, minimum: 1 } } },
  };
  const text = graph([{ action: "wait", ms: "{{params.shop.size}}" }], { params });

  test("get their defaults at any depth, and keep their type", async () => {
    expect((await runOf(text)).trace[0].output).toEqual({ durationMs: 3 });
  });

  test.each([{ id: "a" }, { id: 1 }, { other: 1 }, { shop: { size: 0 } }, { shop: { size: "{{params.id}}" } }])(
    "%j is refused",
    (given) => expect(runOf(text, { params: given })).rejects.toMatchObject({ code: "RECIPE_PARAMS_INVALID" }),
  );

  test("one that its action refuses fails the node, and the teardown runs", async () => {
    const { status, trace } = await runOf(
      graph([{ action: "wait", ms: "{{params.ms}}" }], { params: { ms: { type: "integer" } }, teardown: [] }),
      { params: { ms: 60_001 } },
    );
    expect([status, ...trace.map(({ ok }) => ok)]).toEqual(["fail", false, true]);
  });

  test("may hold an assertion, whose path the core reads", async () => {
    const asserting = graph([{ action: "assert_json", path: "a.json", assert: "{{params.that}}" }], {
      params: { that: { type: "object" } },
    });
    const statusOf = async (that) =>
      (await runOf(asserting, { params: { that } }, { "a.json": '\ufeff{"a": [{"b c": 2}]}\r\n' })).status;
    expect(
      await statusOf({
        all: [
          { path: "$.a[0].b c", operator: "gt", value: 1 },
          { none: [{ path: "$.constructor", operator: "exists" }] },
        ],
      }),
    ).toBe("pass");
    expect(await statusOf({ path: "a", operator: "falsy" })).toBe("fail");
    expect(await statusOf({ any: [] })).toBe("fail");
  });
});

test("no path leaves the project by a link, and no artifact replaces a file of the package", async () => {
  const outside = folderWith({ "a.txt": "a" });
  const files = { out: (path) => symlinkSync(outside, path), "trace.json": "[]" };
  for (const step of [
    { action: "assert_file", path: "out/a.txt" },
    sh("true", { cwd: "out" }),
    { action: "index_artifacts", artifacts: ["trace.json"] },
  ])
    expect((await runOf(graph([step]), {}, files)).trace[0].error).toMatch(/not inside|package itself/);
});

test("a log is watched from the start of the run", async () => {
  const watch = (contains, more) => ({ action: "watch_logs", path: "a.log", contains, ...more });
  const steps = [
    sh("(sleep 0.1; echo new >> a.log) >/dev/null 2>&1 &"),
    watch("new", { timeout_ms: 60_000 }),
    watch("old"),
  ];
  const { trace } = await runOf(graph(steps), {}, { "a.log": "old\n" });
  expect(trace.map(({ ok }) => ok)).toEqual([true, true, false]);
});

describe("libraries", () => {
  const open = () => {
    const { root, main, options } = workspace({
      "main.recipe.json": graph([{ action: "call", ref: "shop.open" }]),
      "own/recipes/shop/open.recipe.json": graph([{ action: "call", ref: "greet" }]),
      "own/recipes/mobile/broken.recipe.json": "{",
    });
    const team = folderWith({
      "recipes/greet.recipe.json": graph([sh("printf generic")]),
      "recipes/core/greet.recipe.json": graph([sh("printf variant")]),
      "recipes/shop/open.recipe.json": graph([sh("printf shadowed")]),
    });
    const libraries = [
      { name: "own", path: join(root, "own") },
      { name: "team", path: team },
    ];
    return { root, main, team, options: { ...options, libraries } };
  };

  test("the first wins, wherever they lie, and only the active platform counts", async () => {
    const { main, options } = open();
    const printed = async (name, adapter) =>
      (await runGraph(name, { ...options, adapter, sourceTrust: "trusted" })).trace[0].output.stdout;
    expect([await printed(main), await printed(main, "core"), await printed("team.shop.open")]).toEqual([
      "generic",
      "variant",
      "shadowed",
    ]);
    await expect(printed(main, "mobile")).rejects.toMatchObject({ code: "RECIPE_INVALID" });
  });

  test("one that is not trusted runs only with the digest of that very plan", async () => {
    const { root, main, team, options } = open();
    await expect(runGraph(main, options)).rejects.toMatchObject({ code: "RECIPE_TRUST_REQUIRED" });
    expect(existsSync(join(root, "temp"))).toBe(false);
    const { plan, blocked } = await planGraph(main, options);
    expect(blocked).toEqual(["n0/n0/n0"]);
    const approved = { ...options, approvePlan: plan.digest };
    expect((await runGraph(main, approved)).status).toBe("pass");
    const mismatch = { code: "RECIPE_APPROVAL_MISMATCH" };
    await expect(runGraph(main, { ...approved, env: { ...process.env, MORE: "1" } })).rejects.toMatchObject(mismatch);
    writeFiles(team, { "recipes/greet.recipe.json": graph([sh("printf other")]) });
    await expect(runGraph(main, approved)).rejects.toMatchObject(mismatch);
  });

  test("an output that is passed down to a command cannot be approved", async () => {
    const { main, options } = workspace({
      "main.recipe.json": graph([
        { action: "wait", ms: 0 },
        { action: "call", ref: "say", params: { x: "a{{outputs.n0.durationMs}}" } },
      ]),
      "recipe-library/recipes/say.recipe.json": graph([sh("echo {{params.x}}")], { params: { x: TEXT } }),
    });
    const untrusted = { ...options, sourceTrust: "untrusted" };
    const approvePlan = (await planGraph(main, untrusted)).plan.digest;
    await expect(runGraph(main, { ...untrusted, approvePlan })).rejects.toMatchObject({
      code: "RECIPE_TRUST_REQUIRED",
    });
    expect((await runGraph(main, options)).trace[1].output.stdout).toBe("a0\n");
  });

  test.each([
    ["an artifact", (folder) => rmSync(join(folder, "trace.json"))],
    ["the package", (folder) => writeFileSync(join(folder, "more.png"), "")],
    ["the seal", (folder) => rmSync(join(folder, "recipe-check.json"))],
    [
      "its hashes",
      (folder) =>
        writeFiles(folder, {
          "recipe-check.json": JSON.stringify({
            ...readJson(folder, "recipe-check.json"),
            hashes: {},
            inputs: { files: [], trees: [], skipped: [], variables: [] },
          }),
        }),
    ],
    ["the recipe", (_, { main }) => writeFileSync(main, `${readFileSync(main)} `)],
    ["the winner of a reference", (_, { root }) => writeFiles(root, { "own/recipes/greet.recipe.json": graph([]) })],
  ])("a package no longer verifies after a change to %s", async (_, change) => {
    const opened = open();
    const { artifactsDir } = await runGraph(opened.main, { ...opened.options, sourceTrust: "trusted" });
    expect(verifyEvidence(artifactsDir)).toMatchObject({ verified: true });
    change(artifactsDir, opened);
    expect(verifyEvidence(artifactsDir).verified).toBe(false);
  });
});

test("a run that failed does not verify, and its folder is not used again", async () => {
  const { artifactsDir } = await runOf(graph([sh("false")]));
  expect(verifyEvidence(artifactsDir)).toMatchObject({ verified: false, changes: [] });
  await expect(runOf(graph([]), { artifactsDir })).rejects.toMatchObject({ code: "ARTIFACT_DESTINATION_NOT_EMPTY" });
});
