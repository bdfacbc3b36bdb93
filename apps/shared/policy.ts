import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { core } from "../../bindings/node/core.js";
import { NO_FILES } from "../../bindings/shared/core.js";
import { UsageError } from "../../bindings/shared/errors.js";
import type { Options } from "../../bindings/shared/types.js";

/** As a symbol, it stays with options that are copied, and out of those that are sent or saved. */
const POLICY_FOLDER = Symbol("the folder from which a policy's paths run");

type WithPolicy = Options & { [POLICY_FOLDER]?: string };

/** The options that `--policy FILE` stands for. A faulty policy is refused at once, with the file's name. */
export function readPolicy(file: string | undefined): WithPolicy {
  if (file === undefined) return {};
  if (statSync(file).isDirectory()) throw new UsageError(`"${file}" is a folder, not a policy`);
  const policy = readFileSync(file, "utf8");
  // Decoded with losses, a name in "deny" would match nothing.
  if (/[\0\ufffd]/.test(policy)) throw new UsageError(`${file}: the policy is not UTF-8; save it in that encoding`);
  try {
    core().on(NO_FILES)({ operation: "locate", options: { policy } });
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${file}: ${error.message}`) : error;
  }
  return { policy, [POLICY_FOLDER]: realpathSync(dirname(file)) };
}

/** The options for the recipe in a folder. A policy's paths run from its own folder, wherever the command runs. */
export function optionsFor(options: WithPolicy, directory: string): Options {
  const folder = options[POLICY_FOLDER];
  if (folder === undefined) return options;
  return { ...options, recipePath: relative(folder, realpathSync(directory)).replaceAll(sep, "/") };
}
