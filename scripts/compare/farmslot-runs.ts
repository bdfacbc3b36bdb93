// Graphs end as they did in farmslot's own engine, and leave the same package. Usage: tsx farmslot-runs.ts FOLDER

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { checkRecipe } from "recipe-check";
import type * as Farm from "../../farmslot/index.js";
import { ROOT } from "../build/compile.js";
import { ensureBrowser } from "../setup/browser.js";
import { temporaryFolder, writeSnapshot } from "../setup/files.js";
import { serveFolder } from "../setup/static-server.js";

const farm: typeof Farm = await import(pathToFileURL(join(ROOT, "dist/farmslot.js")).href);

// biome-ignore lint/suspicious/noExplicitAny: recorded JSON
type Json = any;

/** Each fails there as it runs. Here the check finds that, and nothing runs. */
const FOUND_BY_THE_CHECK = (
  "command-cwd-parent file-parent json-operator-unknown json-path-bad output-bad-regex output-no-condition " +
  "output-source-later output-source-unknown switch-empty switch-match-with-next switch-number " +
  "template-output-field template-output-later template-output-unknown wait-too-long"
).split(" ");

/** The other differences of docs/farmslot.md: the status here, and a value that shows the difference. */
const DIFFERENCES: Record<string, [status: string, read: (trace: Json) => unknown, value: unknown]> = {
  "command-unquoted-template": ["pass", (trace) => trace[0].output.stdout, "a; echo b\n"],
  "greet-apostrophe": ["pass", (trace) => trace[0].output.stdout, "Hello, O'Brien!\n"],
  "params-redacted": ["pass", (trace) => trace[0].output.stdout, "<redacted>\n"],
  "counter-decoy": ["fail", (trace) => trace.at(-1).nodeId, "check_one"],
  "output-contains-wins": ["fail", (trace) => trace.at(-1).nodeId, "n1"],
  // As in later releases of farmslot.
  "output-group": ["pass", (trace) => trace[1].ok, true],
  "template-index": ["pass", (trace) => trace[0].output.stdout, "1\n"],
};

/** These are refused for how they are invoked, which no file shows. */
const REFUSED_BY_THE_PLAN = /^(untrusted-|greet-twice-no-guest)/;
const VOLATILE_KEYS = ["startedAt", "endedAt", "invocationDigest", "error", "harness"];

const read = (...path: string[]): Json => JSON.parse(readFileSync(join(...path), "utf8"));

/** Without times, wording, and what differs by machine. */
function comparable(value: Json, places: Record<string, string> = {}): Json {
  let text = JSON.stringify(value, function (this: Json, key, each) {
    if (key === "harness" && typeof each === "number") return each;
    const isMeasured = key === "durationMs" && "startedAt" in this;
    const isFolderSize = key === "sizeBytes" && this.path === "sub";
    const isReply = key === "output" && this.action === "ui.navigate";
    return VOLATILE_KEYS.includes(key) || isMeasured || isFolderSize || isReply ? undefined : each;
  });
  for (const [name, place] of Object.entries(places)) text = text.replaceAll(place, name);
  return JSON.parse(text);
}

const tally = new Map<string, number>();

async function replay(
  name: string,
  folder: string,
  recipe: string,
  given: Farm.RunOptions,
  places: Record<string, string>,
) {
  const expected = comparable(read(folder, "expected.json"));
  const artifactsDir = join(root, "packages", name);
  const options = { ...given, artifactsDir, env: { PATH: process.env.PATH } };
  if (options.approvePlan?.startsWith("the digest"))
    options.approvePlan = (await farm.planGraph(recipe, options)).plan.digest;
  const found = await farm.runGraph(recipe, options).then(
    ({ status }) => {
      const files = {
        trace: "trace",
        summary: "summary",
        manifest: "artifact-manifest",
        invocation: "recipe-invocation",
        resolution: "recipe-resolution",
      };
      const parts = Object.entries(files).map(([key, file]) => [key, read(artifactsDir, `${file}.json`)]);
      return comparable({ status, ...Object.fromEntries(parts) }, places);
    },
    (error) => ({ refused: error.code ?? error.stack, wroteFiles: existsSync(artifactsDir) }),
  );
  const findings = () => checkRecipe(join(folder, "lib"), { kind: "farmslot" }).diagnostics;
  const difference = DIFFERENCES[name];
  let [verdict, agrees] = ["the same status and package", isDeepStrictEqual(found, expected)];
  if (FOUND_BY_THE_CHECK.includes(name)) {
    verdict = "failed there, and refused here by the check";
    agrees =
      expected.status === "fail" && found.refused === "RECIPE_INVALID" && !found.wroteFiles && findings().length > 0;
  } else if (difference) {
    verdict = "a listed difference";
    agrees = found.status === difference[0] && difference[1](found.trace) === difference[2];
  } else if (expected.refused && REFUSED_BY_THE_PLAN.test(name)) verdict = "the same refusal, for trust or parameters";
  else if (expected.refused)
    [verdict, agrees] = ["the same refusal, which the check reports", agrees && findings().length > 0];
  if (!agrees) {
    console.log(`${name}\n  recorded: ${JSON.stringify(expected)}\n  found:    ${JSON.stringify(found)}`);
    [verdict, process.exitCode] = ["DISAGREE", 1];
  }
  tally.set(verdict, (tally.get(verdict) ?? 0) + 1);
}

function unpack(name: string): string {
  writeSnapshot(join(root, name), read(corpus as string, `${name}.json`));
  return join(root, name);
}

async function replayProbes(top: string): Promise<void> {
  for (const name of readdirSync(top).filter((each) => existsSync(join(top, each, "case.json")))) {
    const [folder, projectRoot] = [join(top, name), join(top, name, "work")];
    const { recipe, params, trust, approve } = read(folder, "case.json");
    mkdirSync(projectRoot, { recursive: true });
    const sources = {
      manifests: [join(top, "core.action-manifest.json")],
      libraries: [{ name: "lib", path: join(folder, "lib") }],
    };
    await replay(
      name,
      folder,
      recipe,
      { ...sources, projectRoot, params, sourceTrust: trust, approvePlan: approve },
      { "<root>": folder },
    );
  }
}

/** With an `origin`, the example provider does the browser's actions. */
async function replayReal(top: string, origin?: string): Promise<void> {
  for (const name of readdirSync(join(top, "cases"))) {
    const folder = join(top, "cases", name);
    const text = readFileSync(join(folder, "case.json"), "utf8");
    const { recipe, manifest, library, params, page } = JSON.parse(text.replaceAll("<origin>", origin ?? ""));
    const example = origin && (await import(pathToFileURL(join(ROOT, "examples/farmslot-browser/provider.mjs")).href));
    const provider: Farm.Provider | undefined = example?.createProvider({ options: { url: `${origin}/${page}` } });
    const handlers = (await provider?.runtime.actions.adapters?.())?.filter(
      ({ action }) => action in read(top, manifest).actions,
    );
    const sources = {
      manifests: [join(top, manifest)],
      libraries: library ? [{ name: library, path: join(top, library) }] : [],
    };
    const options = { ...sources, projectRoot: top, params, handlers, sourceTrust: "trusted" as const };
    await replay(name, folder, join(top, recipe), options, { "<root>": top, ...(origin && { "<origin>": origin }) });
    await provider?.finalize?.();
  }
}

const [corpus] = process.argv.slice(2);
if (corpus === undefined) throw new Error("give the folder of the recorded runs");
const root = temporaryFolder();
await replayProbes(unpack("engine-probes"));
await replayReal(unpack("real-core"));
process.env.CHROME_PATH = ensureBrowser();
const site = await serveFolder(join(unpack("real-browser"), "site"));
await replayReal(join(root, "real-browser"), site.url.slice(0, -1));
await site.close();
rmSync(root, { recursive: true });
for (const [verdict, count] of tally) console.log(`${String(count).padStart(3)}  ${verdict}`);
