// Past one of these, the answer is a `limit.*` error. docs/limits.md states them.

export const MAX_FILE_BYTES = 16 << 20;
/** Counts the files that are read, not the whole snapshot. */
export const MAX_TOTAL_BYTES = 64 << 20;
/** Memory for the trees of all those files together. */
export const MAX_TREE_BYTES = 384 << 20;
export const MAX_PATHS = 200_000;
export const MAX_PATH_LENGTH = 4096;
export const MAX_PATH_DEPTH = 64;
/** Collections within collections, in any syntax. */
export const MAX_NESTING = 128;
/** Values in one document, with its aliases written out. */
export const MAX_VALUES = 500_000;
/** Character comparisons spent on patterns, ignore rules, links and import paths, in one check. */
export const MAX_MATCH_STEPS = 30_000_000;
export const MAX_DIAGNOSTICS = 10_000;
/** Warnings that settings or comments turn off. They are still looked for, which takes time and memory. */
export const MAX_SILENCED = 500_000;
/** Memory for resolving all agents, to hold them to a policy or to compare them. */
export const MAX_REVIEW_BYTES = 256 << 20;
/** Agents in one `from` chain under edition 0.13, which has no limit of its own. */
export const MAX_CHAIN = 1000;
/** Imports between an extension and a module. */
export const MAX_IMPORT_DEPTH = 64;
/** An answer of `resolve` or `inspect`. Agents repeat their base's values, so a small recipe can stand for a huge one. */
export const MAX_ANSWER_BYTES = 64 << 20;
