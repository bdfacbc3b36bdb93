// Whether a package or a conformance report passed, and still speaks of the files that are there now.

import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { UsageError } from "recipe-check";
import type { Binding } from "./catalog.js";
import { messageOf } from "./errors.js";
import {
  type Change,
  changesBetween,
  filesBelow,
  type Hashes,
  hashFiles,
  hashInputs,
  type Inputs,
  relativeInputs,
} from "./inputs.js";
import { isInside } from "./paths.js";

export const SEAL_FILE = "recipe-check.json";

export interface Seal {
  version: 1;
  /** From the seal's folder if that is inside the project, so that the two can move together. */
  projectRoot: string;
  adapter?: string;
  inputs: Inputs;
  hashes: Hashes;
  /** A package's own files. */
  files?: Hashes;
  /** The packages that a report rests on, from the project's root. */
  evidence?: string[];
}

export function sealOf(folder: string, { projectRoot, adapter }: Binding, inputs: Inputs, hashes: Hashes): Seal {
  const root = isInside(projectRoot, folder) ? relative(folder, projectRoot) : projectRoot;
  return { version: 1, projectRoot: root, adapter, inputs: relativeInputs(projectRoot, inputs), hashes };
}

export interface Verification {
  verified: boolean;
  reason?: string;
  /** Of the inputs, by their paths from the project's root, and of a package's files, from its folder. */
  changes: Change[];
}

// biome-ignore lint/suspicious/noExplicitAny: the caller says what it expects
export const readJson = (...path: string[]): any => JSON.parse(readFileSync(join(...path), "utf8"));

/** What has changed since a seal was made in a folder. */
export function changesSince(seal: Seal, folder: string, root: string, env: NodeJS.ProcessEnv): Change[] {
  if (seal.version !== 1) throw new UsageError(`it is of version ${seal.version}, which needs a later recipe-check`);
  const own = seal.files ? filesBelow(folder).filter((file) => file !== join(folder, SEAL_FILE)) : [];
  const inputs = { ...seal.inputs, skipped: [...seal.inputs.skipped, folder] };
  return [
    ...changesBetween(seal.files ?? {}, hashFiles(folder, own)),
    ...changesBetween(seal.hashes, hashInputs(root, inputs, env)),
  ];
}

function faultOfPackage(folder: string, { files = {} }: Seal): string | undefined {
  const { status } = readJson(folder, "summary.json");
  const listed: { path: string }[] = readJson(folder, "artifact-manifest.json").artifacts;
  const missing = listed.find(({ path }) => !files[path]);
  return status !== "pass" ? `the run's status is ${status}` : missing && `the artifact ${missing.path} is missing`;
}

function faultOfReport(report: {
  status: string;
  checks: { status: string; evidence?: object }[];
}): string | undefined {
  const isProved = report.checks.every(({ status, evidence }) => status === "pass" && evidence);
  return report.status === "pass" && report.checks.length > 0 && isProved ? undefined : "the report did not pass";
}

/** `path` is a package's folder, or a conformance report. This finds what is stale; it is no signature. */
export function verifyEvidence(
  path: string,
  options: { projectRoot?: string; env?: NodeJS.ProcessEnv } = {},
): Verification {
  const isPackage = statSync(path).isDirectory();
  const folder = realpathSync(isPackage ? path : dirname(path));
  try {
    const report = isPackage ? undefined : readJson(path);
    const seal: Seal = report ? report.identity.seal : readJson(folder, SEAL_FILE);
    const root = realpathSync(options.projectRoot ?? resolve(folder, seal.projectRoot));
    const changes = changesSince(seal, folder, root, options.env ?? process.env);
    if (changes.length > 0) return { verified: false, reason: "it is stale, since files have changed", changes };
    const lost = seal.evidence?.find(
      (each) => !verifyEvidence(resolve(root, each), { ...options, projectRoot: root }).verified,
    );
    const reason = lost
      ? `its evidence ${lost} no longer verifies`
      : report
        ? faultOfReport(report)
        : faultOfPackage(folder, seal);
    return { verified: reason === undefined, reason, changes };
  } catch (error) {
    return { verified: false, reason: `it cannot be read as evidence: ${messageOf(error)}`, changes: [] };
  }
}
