// Whether a package or a conformance report passed, and still speaks of the files that are there now.

import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Binding } from "./catalog.js";
import { messageOf } from "./errors.js";
import { type Change, changesBetween, filesBelow, type Hashes, hashFiles, hashInputs, type Inputs } from "./inputs.js";
import { existing, isInside } from "./paths.js";
import { digestOf } from "./values.js";

export const SEAL_FILE = "recipe-check.json";

/** The record of what a package or a report was made from. */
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

/** Its paths are from the project's root. */
export function sealOf(folder: string, { projectRoot, adapter }: Binding, inputs: Inputs, hashes: Hashes): Seal {
  const root = isInside(projectRoot, folder) ? relative(folder, projectRoot) : projectRoot;
  const below = (path: string): string => relative(projectRoot, path);
  const trees = inputs.trees.map(({ path, kind }) => ({ path: below(path), kind }));
  const portable = { ...inputs, files: inputs.files.map(below), trees, skipped: inputs.skipped.map(below) };
  return { version: 1, projectRoot: root, adapter, inputs: portable, hashes };
}

/** So that an edit of a seal, or of the report that holds one, is seen. */
export const withDigest = <Body>(body: Body): Body & { digest: string } => ({ ...body, digest: digestOf(body) });

export interface Verification {
  verified: boolean;
  reason?: string;
  /** Of the inputs, by their paths from the project's root, and of a package's files, from its folder. */
  changes: Change[];
}

// biome-ignore lint/suspicious/noExplicitAny: the caller says what it expects
export const readJson = (...path: string[]): any => JSON.parse(readFileSync(join(...path), "utf8"));

/** Of a package's folder, or of a conformance report. */
export function readSeal(path: string, isPackage: boolean): { seal: Seal; status?: string } {
  const { digest, ...body } = isPackage ? readJson(path, SEAL_FILE) : readJson(path);
  const seal: Seal | undefined = isPackage ? body : body.identity?.seal;
  if (seal?.version !== 1) throw new Error("it has no seal of version 1");
  if (digest !== digestOf(body)) throw new Error("it was edited after it was written");
  return { seal, status: body.status };
}

/** `path` is a package's folder, or a conformance report. This finds what is stale; it is no signature. */
export function verifyEvidence(
  path: string,
  options: { projectRoot?: string; env?: NodeJS.ProcessEnv } = {},
): Verification {
  const isPackage = statSync(existing(path)).isDirectory();
  const folder = realpathSync(isPackage ? path : dirname(path));
  try {
    const { seal, status } = readSeal(path, isPackage);
    const root = realpathSync(options.projectRoot ?? resolve(folder, seal.projectRoot));
    const own = isPackage ? filesBelow(folder).filter((file) => file !== join(folder, SEAL_FILE)) : [];
    const inputs = { ...seal.inputs, skipped: [...seal.inputs.skipped, folder] };
    const changes = [
      ...changesBetween(seal.files ?? {}, hashFiles(folder, own)),
      ...changesBetween(seal.hashes, hashInputs(root, inputs, options.env ?? process.env)),
    ];
    if (changes.length > 0) return { verified: false, reason: "it is stale, since files have changed", changes };
    const lost = seal.evidence?.find(
      (each) => !verifyEvidence(resolve(root, each), { ...options, projectRoot: root }).verified,
    );
    const outcome = isPackage ? readJson(folder, "summary.json").status : status;
    const reason = outcome !== "pass" ? `its status is ${outcome}` : lost && `its evidence ${lost} no longer verifies`;
    return { verified: reason === undefined, reason, changes };
  } catch (error) {
    return { verified: false, reason: `it cannot be read as evidence: ${messageOf(error)}`, changes: [] };
  }
}
