import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { checkConformance, listActions, runGraph, verifyEvidence } from "recipe-check/farmslot";
import { describe, expect, test } from "vitest";
import { ensureBrowser } from "../../scripts/setup/browser.js";
import { folderWith, ROOT, run, writeFiles } from "../support.js";
import { everythingIn, graph, manifest, project, runOf, sh, workspace } from "./support.js";

function open(files = project()) {
  const root = folderWith(files);
  const log = join(root, "temp/recipe/calls.log");
  const calls = () => (existsSync(log) ? readFileSync(log, "utf8").trim() : "");
  return {
    root,
    calls,
    main: join(root, "main.recipe.json"),
    options: { target: root, authorizeProvider: "provider.mjs" },
  };
}

test("a provider is imported only when it is authorised", async () => {
  const { root, main, options, calls } = open();
  for (const given of [{ target: root }, { target: root, authorizeProvider: "other.mjs" }])
    for (const use of [() => runGraph(main, given), () => listActions(given), () => checkConformance(given)])
      await expect(use()).rejects.toMatchObject({ code: "PROVIDER_UNAUTHORIZED" });
  expect(calls()).toBe("");
  expect((await runGraph(main, options)).trace[0].output).toEqual({ bought: "tea" });
  expect(calls()).toBe("import execute finalize");
});

test("a package that the checkout brings along is not taken for installed", async () => {
  const { root, main } = open({
    ...project(undefined, { provider: { module: "shop", package: "shop" } }),
    "node_modules/shop/package.json": '{"name": "shop", "type": "module", "exports": {"import": "./index.js"}}',
    "node_modules/shop/index.js": 'export * from "../../provider.mjs";',
  });
  await expect(runGraph(main, { target: root })).rejects.toMatchObject({ code: "PROVIDER_UNAUTHORIZED" });
  const manifests = [join(root, "shop.action-manifest.json")];
  writeFiles(root, { "node_modules/shop/shop.action-manifest.json": readFileSync(manifests[0]) });
  expect((await runGraph(main, { target: root, authorizeProvider: "shop" })).status).toBe("pass");
});

test("a package beside recipe-check needs no authorising, if it says that it is a provider", async () => {
  const install = (name, more) =>
    Object.entries({
      ...project(),
      "package.json": JSON.stringify({ name, exports: "./provider.mjs", ...more }),
    }).map(([path, text]) => [`node_modules/${name}/${path}`, text]);
  const prefix = folderWith(
    Object.fromEntries([...install("shop", { peerDependencies: { "recipe-check": "*" } }), ...install("tool")]),
  );
  const own = join(prefix, "node_modules/recipe-check");
  for (const path of ["package.json", "dist/farmslot.js", "dist/index.js", "dist/core.wasm"])
    cpSync(join(ROOT, path), join(own, path));
  symlinkSync(join(ROOT, "node_modules"), join(own, "node_modules"));
  const installed = await import(pathToFileURL(join(own, "dist/farmslot.js")).href);
  const runWith = (name) => {
    const { root, main } = open(project(undefined, { provider: { module: name, package: name } }));
    return installed.runGraph(main, { target: root });
  };
  expect((await runWith("shop")).status).toBe("pass");
  await expect(runWith("tool")).rejects.toMatchObject({ code: "PROVIDER_UNAUTHORIZED" });
  expect(existsSync(join(prefix, "node_modules/tool/temp"))).toBe(false);
});

test("a package is bound to a provider's built files, though git ignores them", async () => {
  const { root, main } = open({
    ...project(undefined, { provider: { module: "dist/index.mjs" } }),
    ".gitignore": "dist\ntemp",
    "dist/index.mjs": 'export * from "./more.mjs";',
    "dist/more.mjs": 'export * from "../provider.mjs";',
    "dist/shop.action-manifest.json": project()["shop.action-manifest.json"],
  });
  execFileSync("git", ["init", "-q"], { cwd: root });
  const { artifactsDir } = await runGraph(main, { target: root, authorizeProvider: "dist/index.mjs" });
  writeFiles(root, { "dist/more.mjs": "" });
  expect(verifyEvidence(artifactsDir).changes).toEqual([{ path: "dist/more.mjs", change: "changed" }]);
});

test("a library must be at its revision", async () => {
  const source = folderWith({ "recipes/a.recipe.json": graph([]) });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], {
      cwd: source,
      encoding: "utf8",
    });
  const commit = () => git("commit", "-q", "--allow-empty", "--no-gpg-sign", "-m", "A");
  git("init", "-q");
  commit();
  const recipe = { libraries: [{ name: "own", source, revision: git("rev-parse", "HEAD").trim() }] };
  const projectsDir = folderWith({ "shop/project.json": JSON.stringify({ name: "shop", recipe }) });
  const options = { projectsDir, project: "shop", target: folderWith() };
  expect((await runGraph("a", options)).status).toBe("pass");
  commit();
  await expect(runGraph("a", options)).rejects.toMatchObject({ code: "SOURCE_REVISION_MISMATCH" });
});

test("only a registered project authorises its own libraries", async () => {
  const files = {
    ...project(undefined, { libraries: [{ name: "own", source: "lib" }] }),
    "lib/recipes/a.recipe.json": graph([sh("pwd")]),
  };
  const { root, options, calls } = open(files);
  await expect(runGraph("a", options)).rejects.toMatchObject({ code: "LIBRARY_UNAUTHORIZED" });
  expect(calls()).toBe("");
  const target = folderWith();
  const { trace } = await runGraph("a", { projectsDir: join(root, ".."), project: root.split("/").at(-1), target });
  expect(trace[0].output.stdout).toBe(`${target}\n`);
});

test("a checkout cannot send the evidence outside itself", async () => {
  const document = JSON.stringify({ paths: { artifact_dir: "../elsewhere" }, recipe: {} });
  const { root, main } = open({ ...project(), "project.json": document });
  await expect(runGraph(main, { target: root })).rejects.toMatchObject({ code: "PROJECT_INVALID" });
  const linked = open({ ...project(), temp: (path) => symlinkSync(folderWith(), path) });
  await expect(runGraph(linked.main, linked.options)).rejects.toMatchObject({ code: "PROJECT_INVALID" });
});

const MARKED = `Promise.reject(Object.assign(new Error("No tea."), { causeClass: "subject", code: "SOLD_OUT", [Symbol.for("@farmslot/recipe-runner/RecipeExecutionError")]: true }))`;

test.each([
  [MARKED, { cause_class: "subject", error_code: "SOLD_OUT" }],
  ['({ case: "constructor" })', { cause_class: "unknown" }],
  ['({ artifacts: [{ path: "lost.png", type: "screenshot" }] })', { error: expect.stringContaining("lost.png") }],
  [MARKED.replace("code:", "details: globalThis, code:"), { error_code: "SOLD_OUT" }],
  ["Promise.reject(Object.create(null))", { cause_class: "unknown" }],
  ["({ output: 1n })", { cause_class: "unknown" }],
])("a handler fails its node by %s", async (execute, entry) => {
  const { main, options } = open(project(execute));
  expect((await runGraph(main, options)).trace).toMatchObject([{ ok: false, ...entry }, { ok: true }, { ok: true }]);
});

test("an overlay that fails does not keep the teardown from running", async () => {
  const handlers = [{ action: "app.hud", execute: () => Promise.reject(new Error("The page is gone.")) }];
  const files = { "core.action-manifest.json": manifest({ command: "cmd", "app.hud": "" }) };
  const { status, trace } = await runOf(graph([], { teardown: [sh("echo tidy")] }), { handlers }, files);
  expect([status, trace[1].output.stdout]).toEqual(["fail", "tidy\n"]);
});

test("an observer adds to the trace, and its failure only warns", async () => {
  const observers = [{ ref: "ui.screen", default_for: ["ui.press"] }];
  const { main, options } = workspace({
    "core.action-manifest.json": JSON.stringify({ ...JSON.parse(manifest({ "ui.press": "text" })), observers }),
    "main.recipe.json": graph(["Buy", "Quit"].map((text) => ({ action: "ui.press", text }))),
  });
  const observe = async ([ref], { text }) =>
    text === "Buy" ? { observations: { [ref]: "Cart of hunter2" } } : Promise.reject(new Error("Gone."));
  const warnings = [];
  const { status, trace, artifactsDir } = await runGraph(main, {
    ...options,
    handlers: [{ action: "ui.press", execute() {}, observe }],
    logger: { warn: (text) => warnings.push(text) },
    providerOptions: { token: "hunter2" },
  });
  expect([status, trace[0].observations, warnings]).toEqual([
    "pass",
    { "ui.screen": "Cart of <redacted>" },
    ["n1 could not be observed: Gone."],
  ]);
  expect(everythingIn(artifactsDir)).not.toMatch(/hunter2/);
});

test.each([
  ["new Promise(() => {})", "import execute cancel finalize"],
  ["process.exit(0)", "import execute finalize"],
])("a handler that does %s is no pass, and the teardown runs", (execute, called) => {
  const { root, calls } = open(project(execute));
  const { status, stdout } = run(root, [
    "farmslot",
    "run",
    "main.recipe.json",
    "--authorize-provider",
    "provider.mjs",
    "--json",
  ]);
  expect([status, ...JSON.parse(stdout).trace.map(({ ok }) => ok)]).toEqual([1, false, true, true]);
  expect(calls()).toBe(called);
});

describe("conformance", () => {
  const states = ({ capabilities }) => Object.fromEntries(capabilities.map(({ name, status }) => [name, status]));

  test.each(["a folder", "a repository"])("executes nothing, and goes stale with any file of %s", async (kind) => {
    const { root, main, options, calls } = open({ ...project(), "app/page.html": "a" });
    if (kind === "a repository") execFileSync("git", ["init", "-q"], { cwd: root });
    const { report, path } = await checkConformance({ ...options, recipes: [main] });
    expect([report.status, calls()]).toEqual(["pass", "import finalize"]);
    expect(states(report)).toEqual({ "recipe.preflight": "verified", command: "declared", "shop.buy": "declared" });
    expect(verifyEvidence(path).verified).toBe(true);
    writeFiles(root, { "app/page.html": "b" });
    expect(verifyEvidence(path)).toMatchObject({
      verified: false,
      changes: [{ path: "app/page.html", change: "changed" }],
    });
  });

  test("an action is verified only by a current run that passed", async () => {
    const { root, main, options } = open();
    const evidence = [(await runGraph(main, options)).artifactsDir];
    const examine = () => checkConformance({ ...options, recipes: [main], evidence });
    const { report, path } = await examine();
    expect([report.status, states(report)["shop.buy"], verifyEvidence(path).verified]).toEqual([
      "pass",
      "verified",
      true,
    ]);
    writeFiles(evidence[0], { "trace.json": "[]" });
    expect(verifyEvidence(path).verified).toBe(false);
    evidence[0] = (await runGraph(main, options)).artifactsDir;
    writeFiles(root, { "helper.mjs": "" });
    const stale = (await examine()).report;
    expect([stale.status, stale.checks[1].status, states(stale)["shop.buy"]]).toEqual(["fail", "missing", "unknown"]);
  });

  test("an action that failed in a run, or that has no handler, is failed", async () => {
    const { root, main, options } = open(project(MARKED));
    const evidence = [(await runGraph(main, options)).artifactsDir];
    const { report } = await checkConformance({ ...options, recipes: [main], evidence });
    expect([report.status, states(report)]).toMatchObject(["fail", { "shop.buy": "failed", command: "unknown" }]);
    writeFiles(root, {
      "shop.action-manifest.json": manifest({ "shop.buy": "item", "shop.sell": "", command: "cmd" }),
    });
    const unhandled = (await checkConformance({ ...options, recipes: [main] })).report;
    expect(states(unhandled)).toMatchObject({ "recipe.preflight": "failed", "shop.sell": "failed" });
  });

  test("a report that was edited does not verify", async () => {
    const { main, options } = open();
    const { path } = await checkConformance({ ...options, recipes: [main] });
    writeFileSync(path, readFileSync(path, "utf8").replace("declared", "verified"));
    expect(verifyEvidence(path)).toMatchObject({ verified: false, reason: expect.stringContaining("edited") });
  });

  test("the folder that gets the report still counts", async () => {
    const { root, main, options } = open({ ...project(), "app/page.html": "a" });
    const { path } = await checkConformance({ ...options, recipes: [main], artifactsDir: join(root, "app") });
    expect(verifyEvidence(path).verified).toBe(true);
    writeFiles(root, { "app/page.html": "b" });
    expect(verifyEvidence(path).verified).toBe(false);
  });

  test("with no recipe it cannot pass", async () => {
    const { report, path } = await checkConformance(open().options);
    expect([report.status, states(report)["recipe.preflight"], verifyEvidence(path).verified]).toEqual([
      "fail",
      "unknown",
      false,
    ]);
  });
});

test("the browser example presses a control, asserts the address and keeps a screenshot", { timeout: 180_000 }, () => {
  const [example, folder] = [join(ROOT, "examples/farmslot-browser"), folderWith()];
  const args = [
    "farmslot",
    "run",
    "details.recipe.json",
    "--authorize-provider",
    "./provider.mjs",
    "--artifacts-dir",
    folder,
  ];
  const { status, stdout } = run(example, args, { env: { CHROME_PATH: ensureBrowser() } });
  expect([status, stdout]).toEqual([0, expect.stringContaining("pass  address: The address is that of the details")]);
  expect(readFileSync(join(folder, "details.png"), "latin1").slice(1, 4)).toBe("PNG");
  expect(run(example, ["verify", folder]).stdout).toMatch(/^Verified/);
});

test.runIf(process.env.FULL_TESTS)("an output that no string can hold costs neither teardown nor package", async () => {
  // Small as it comes, and a gigabyte once it is indented.
  const nested = "({ output: JSON.parse('['.repeat(1000) + Array(500000).fill(0) + ']'.repeat(1000)) })";
  const { main, options } = open(project(nested));
  const { status, error, trace, artifactsDir } = await runGraph(main, options);
  expect([status, error]).toEqual(["fail", expect.stringContaining("over 128 MiB")]);
  expect(trace.map(({ nodeId }) => nodeId)).toEqual(["n0", "n1", "t0", "t1"]);
  expect(existsSync(join(artifactsDir, "summary.json"))).toBe(true);
});
