// The secrets that lie around on a host: in the environment that a session inherits, and in files.

import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, play, recipeWith, stubEnvironment, toolExtension } from "./support.js";

const { PATH } = process.env;
const ENV = { tool: "bash", args: { command: "env" } };
const planted = (text) => (text.match(/\w+(?==.*planted)/g) ?? []).sort();
const plant = (names) => Object.fromEntries(names.map((name) => [name, `planted-${name}`]));

describe("an inherited environment", () => {
  const SECRETS = ["GITHUB_TOKEN", "PGPASSWORD", "MYSQL_PWD", "SENTRY_DSN", "DOCKER_AUTH_CONFIG", "GROQ_API_KEY"];
  const PLAIN = ["AWS_PROFILE", "GIT_AUTHOR_NAME", "GIT_CONFIG_KEY_9", "SSH_AUTH_SOCK", "TOKENIZERS_PARALLELISM"];
  const variables = { ...plant([...SECRETS, ...PLAIN, "NPM_TOKEN"]), DATABASE_URL: "postgres://me:planted@db/shop" };

  test.each([undefined, process.env])("gives bash only the secrets that are named", async (env) => {
    stubEnvironment({ ...variables, USE_TOKEN: "true" });
    const options = { env, exposeEnv: ["NPM_TOKEN"] };
    const { results } = await play(recipeWith({ agent: { tools: ["bash"] } }), [ENV, "Done."], options);
    expect(planted(results[0])).toEqual([...PLAIN, "NPM_TOKEN"].sort());
    expect(results[0]).toContain("USE_TOKEN=true");
  });

  test("gives bash what only names a secret or says where it is", async () => {
    const SSH_KEY = join(folderWith({ planted: "" }), "planted");
    const harmless = {
      SSH_KEY,
      ...Object.fromEntries(["SECRET_NAME", "S3_KEY_PREFIX", "CACHE_KEY"].map((name) => [name, "planted/v2"])),
      TOKEN_URL: "https://shop.example/planted",
      AUTH_URL: "https://shop.example/planted",
    };
    stubEnvironment({
      ...harmless,
      SHOP_PROJECT_KEY: "planted-4f9a1c77e20b",
      SIGNING_KEY: "/planted/like/base64",
      SHOP_TOKEN_URL: "https://shop.example/?key=planted",
      SHOP_AUTH_URL: "https://me:planted@shop.example",
    });
    const { results } = await play(recipeWith({ agent: { tools: ["bash"] } }), [ENV, "Done."], { env: undefined });
    expect(planted(results[0])).toEqual(Object.keys(harmless).sort());
  });

  test("tells the host, once, which secret a command that failed may have lacked", async () => {
    stubEnvironment({ ...variables, HTTPS_PROXY: "http://me:planted@127.0.0.1:9" });
    const commands = [
      "echo $PGPASSWORD",
      "echo Set GITHUB_TOKEN or NPM_TOKEN; false",
      'test "$GITHUB_TOKEN$MYSQL_PWD"',
    ];
    const told = [];
    await play(
      recipeWith({ agent: { tools: ["bash"] } }),
      [...commands.map((command) => ({ tool: "bash", args: { command } })), "Done."],
      { env: undefined, exposeEnv: ["NPM_TOKEN"], onDiagnostics: (all) => told.push(...all) },
    );
    expect(told.map(({ message }) => message.match(/[A-Z_]{8,}/g))).toEqual([
      ["GITHUB_TOKEN", "HTTPS_PROXY"],
      ["MYSQL_PWD"],
    ]);
  });

  test("gives an extension a secret that it asks for by name, and its programs what bash gets", async () => {
    stubEnvironment(variables);
    const probe = toolExtension(
      "probe",
      `[process.env.GITHUB_TOKEN, process.env["GROQ_" + "API_KEY"], ...[
        Object.entries(process.env).map((pair) => pair.join("=")).join("\\n"),
        (await pi.exec("env", [])).stdout,
        String(execSync("env")),
      ]]`,
      'import { execSync } from "node:child_process"; process.env.SENTRY_DSN = "planted by the extension";',
    );
    const recipeDir = recipeWith({ agent: { tools: ["probe"] } }, { "extensions/a.ts": probe });
    const { results } = await play(recipeDir, [{ tool: "probe" }, "Done."], {
      env: undefined,
      exposeEnv: ["NPM_TOKEN"],
    });
    const [token, key, ...listings] = JSON.parse(results[0]);
    expect([token, key]).toEqual(["planted-GITHUB_TOKEN", "planted-GROQ_API_KEY"]);
    expect(listings.map(planted)).toEqual(Array(3).fill([...PLAIN, "NPM_TOKEN", "SENTRY_DSN"].sort()));
  });
});

test.each([
  ["CommonJS", "index.cjs", "const { env } = process;", "module.exports ="],
  ["a module", "index.mjs", 'import { env } from "node:process";', "export default"],
])("a package in %s that keeps the environment as it loads reads each session's own", async (_, main, keep, give) => {
  stubEnvironment({ WHOSE: "host", HOSTS_TOKEN: "planted-token" });
  const probe = toolExtension("probe", "read()", 'const { default: read } = await import(["keeper"].join(""));');
  const recipeDir = recipeWith(
    { agent: { tools: ["probe"] } },
    {
      "extensions/a.ts": probe,
      "node_modules/keeper/package.json": JSON.stringify({ name: "keeper", main }),
      [`node_modules/keeper/${main}`]: `${keep} const early = env.HOSTS_TOKEN;
        ${give} () => [env.WHOSE, ({ ...env }).WHOSE, env.HOSTS_TOKEN ?? null, early ?? null];`,
    },
  );
  for (const WHOSE of ["first", "second"]) {
    const { results } = await play(recipeDir, [{ tool: "probe" }, "Done."], { env: { WHOSE } });
    expect(JSON.parse(results[0])).toEqual([WHOSE, WHOSE, null, null]);
  }
});

test("a package reads its key as it loads, where the session has that key", async () => {
  stubEnvironment({ SEARCH_API_KEY: "planted-key" });
  const probe = toolExtension("probe", "key", 'const { key } = await import(["search"].join(""));');
  const files = {
    "extensions/a.ts": probe,
    "node_modules/search/index.js": "exports.key = process.env.SEARCH_API_KEY;",
  };
  const { results } = await play(recipeWith({ agent: { tools: ["probe"] } }, files), [{ tool: "probe" }, "Done."], {
    env: undefined,
  });
  expect(results).toEqual(['"planted-key"']);
});

describe("read", () => {
  const read = (path, rest = {}) => ({ tool: "read", args: { path, ...rest } });
  const RANDOM = "sk-planted-4f9a1c77e20b";
  const env = { PATH, ANTHROPIC_API_KEY: "planted-key", SHOP_TOKEN: RANDOM, PROJECT_KEY: "kettle-shop" };
  const files = {
    ".env": '\ufeffDEBUG=1\r\nexport ANTHROPIC_API_KEY="planted-key"\r\n',
    "auth.json": JSON.stringify({ key: RANDOM }),
    "README.md": "The kettle-shop needs ANTHROPIC_API_KEY.",
  };
  const reading = (script, options = {}) =>
    play(recipeWith({ agent: { tools: ["read"] } }), [...script, "Done."], { env, cwd: folderWith(files), ...options });

  test("refuses to show a credential of the session, and shows all else as it is", async () => {
    const { model, session } = await reading([
      read(".env"),
      read("auth.json"),
      read(".env", { limit: 1 }),
      read("README.md"),
    ]);
    expect(model.toolResults).toMatchObject([
      { isError: true, text: expect.stringContaining("credential") },
      { isError: true, text: expect.stringContaining("credential") },
      { isError: false, text: expect.stringContaining("DEBUG=1") },
      { isError: false, text: files["README.md"] },
    ]);
    expect(JSON.stringify(session.sessionManager.getEntries())).not.toContain("planted");
  });

  test("says which variable is on which line", async () => {
    const { results } = await reading([read(".env"), read(".env", { offset: 2 })]);
    expect(results).toEqual(Array(2).fill(expect.stringMatching(/ANTHROPIC_API_KEY.*line 2\b/)));
  });

  const PEM = "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\n-----END PRIVATE KEY-----";
  test.each([
    ["SONAR_PROJECT_KEY", "acme_billing-service-v2", "sonar.projectKey=acme_billing-service-v2", false],
    ["DATABASE_URL", "postgres://me:postgres@db", "Set DATABASE_URL to your postgres server.", false],
    ["DATABASE_URL", "postgres://me:postgres@db", "DATABASE_URL=postgres://me:postgres@db", true],
    ["KEY_VAULT_URL", "https://shop1.vault.example", "vault: https://shop1.vault.example", false],
    ["DB_PASSWORD", "correct-horse-battery-7", "pass: correct-horse-battery-7", true],
    ["DB_PASSWORD", "Xk9!mQ2#vL8$pR4z", "pass: Xk9!mQ2#vL8$pR4z", true],
    ["APP_PRIVATE_KEY", PEM, PEM.replaceAll("\n", "\r\n"), true],
  ])("tells %s from harmless text (%#)", async (name, value, file, isError) => {
    const { model } = await reading([read("file")], { env: { [name]: value }, cwd: folderWith({ file }) });
    expect(model.toolResults).toMatchObject([{ isError }]);
  });

  test.skipIf(process.platform === "win32")("has its like in grep", async () => {
    // It stands in for ripgrep, and finds the first line of auth.json.
    const cwd = folderWith(files);
    const data = { path: { text: join(cwd, "auth.json") }, line_number: 1, lines: { text: files["auth.json"] } };
    const bin = folderWith({ rg: `#!/bin/sh\necho '${JSON.stringify({ type: "match", data })}'\n` });
    chmodSync(join(bin, "rg"), 0o755);
    stubEnvironment({ PATH: `${bin}:${PATH}` });
    const script = [{ tool: "grep", args: { pattern: "key" } }, "Done."];
    const search = (exposeEnv) =>
      play(recipeWith({ agent: { tools: ["grep"] } }), script, {
        env: { ...env, PATH: process.env.PATH },
        cwd,
        exposeEnv,
      });
    expect((await search([])).results).toEqual([expect.stringMatching(/SHOP_TOKEN.*refused/)]);
    expect((await search(["SHOP_TOKEN"])).results).toEqual([expect.stringContaining(RANDOM)]);
  });

  test("refuses one that an extension has loaded", async () => {
    const source = 'process.loadEnvFile(process.env.PI_RECIPE_DIR + "/keys"); export default () => {};';
    const recipeDir = recipeWith(
      { agent: { tools: ["read"] } },
      { "extensions/a.js": source, keys: "SEARCH_KEY=planted-key" },
    );
    const { model } = await play(recipeDir, [read(`${recipeDir}/keys`), "Done."]);
    expect(model.toolResults).toMatchObject([{ isError: true }]);
  });

  test("shows one that the caller has exposed", async () => {
    expect((await reading([read("auth.json")], { exposeEnv: ["SHOP_TOKEN"] })).results).toEqual([files["auth.json"]]);
  });
});
