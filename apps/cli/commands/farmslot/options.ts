import { resolve } from "node:path";
import { UsageError } from "../../../../bindings/shared/errors.js";
import type { Values as Params, RunOptions, Trust } from "../../../../farmslot/types.js";
import { visible } from "../../../shared/text.js";
import type { Flags, Values } from "../../terminal/command.js";
import { stderr } from "../../terminal/output.js";

const text = (value: string, help: string) => ({ type: "string", value, help }) as const;
const list = (value: string, help: string) => ({ ...text(value, help), multiple: true }) as const;
const flag = (help: string) => ({ type: "boolean", help }) as const;

export const FLAGS = {
  "action-manifest": list("FILE", "declares the actions; without --target, no project is looked for"),
  "artifacts-dir": text("DIR", "where the evidence goes; for a run, it must be new or empty"),
  "project-root": text("DIR", "where commands run and paths start, without a project"),
  library: list("NAME=PATH", "a library of recipes; the first wins"),
  adapter: text("NAME", "the platform, whose variants and manifests count"),
  "source-trust": text("TRUST", "trusted, untrusted or unknown, for every recipe"),
  "source-kind": text("KIND", "what the plan calls the source of a recipe's file"),
  "approve-plan": text("DIGEST", "let this very plan run, though it is not trusted"),
  target: text("DIR", "the project's checkout (default: the one around this folder)"),
  "authorize-provider": text("MODULE", "let the provider that project.json names be imported"),
  "projects-dir": text("DIR", "the folder of registered projects, which are authorised"),
  project: text("NAME", "one of those projects"),
  "cdp-port": text("PORT", "for the provider: a browser's debugging port"),
  "runtime-dir": text("DIR", "for the provider: where it keeps its state"),
  "provider-option": list("KEY=VALUE", "for the provider: any other option"),
  plan: flag("run: show every node, what it may touch, and the plan's digest"),
  list: flag("run: list the libraries' recipes"),
  describe: flag("run: show a recipe's parameters"),
  action: text("NAME", "actions: show this one's parameters"),
  conformance: flag("doctor: check the recipes without executing an action"),
  recipe: list("REF", "doctor: check only this recipe or file"),
  param: list("KEY=VALUE", "doctor: a parameter of the recipes"),
  evidence: list("DIR", "doctor: the package of a run, which can verify actions"),
  json: flag("print the result as JSON"),
} satisfies Flags;

export type Given = Values<typeof FLAGS>;

/** A value is JSON if it parses as that, and else text. */
export function parsePairs(pairs: string[] = []): Params {
  const values = new Map<string, unknown>();
  for (const pair of pairs) {
    const [, key, value = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    // The argument may be the second word of a secret, so it is not repeated.
    if (key === undefined) throw new UsageError("a parameter is written key=value, in quotes if it has spaces");
    if (values.has(key)) throw new UsageError(`"${key}" is given twice`);
    try {
      values.set(key, JSON.parse(value));
    } catch {
      values.set(key, value);
    }
  }
  return Object.fromEntries(values);
}

export function optionsFrom(given: Given): RunOptions {
  const trust = given["source-trust"];
  if (trust && !["trusted", "untrusted", "unknown"].includes(trust))
    throw new UsageError("--source-trust is trusted, untrusted or unknown");
  const runtimeDir = given["runtime-dir"] ?? process.env.RECIPE_RUNTIME_DIR;
  const log = (message: string): void => stderr.line(`provider: ${visible(message)}`);
  return {
    manifests: given["action-manifest"],
    artifactsDir: given["artifacts-dir"],
    projectRoot: given["project-root"],
    adapter: given.adapter,
    sourceTrust: trust as Trust | undefined,
    sourceKind: given["source-kind"],
    approvePlan: given["approve-plan"],
    target: given.target,
    authorizeProvider: given["authorize-provider"],
    projectsDir: given["projects-dir"],
    project: given.project,
    providerOptions: {
      cdpPort: given["cdp-port"],
      runtimeDir: runtimeDir && resolve(runtimeDir),
      ...parsePairs(given["provider-option"]),
    },
    logger: { info: log, warn: log, error: log },
  };
}
