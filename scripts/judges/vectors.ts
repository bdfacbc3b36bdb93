// The results of upstream's own modules. Each vector goes through our function, and through the command where it can.

import { isDeepStrictEqual } from "node:util";
import { checkRecipeFiles, type Matcher } from "recipe-check";
import { readConversation, sequenceHash } from "../../runtime/judges/conversation.js";
import { matchConversation } from "../../runtime/judges/matching.js";
import { transcriptOf } from "../../runtime/judges/prompt.js";
import { readVerdict, verdictOfScores } from "../../runtime/judges/verdict.js";
import { snapshotOf } from "../setup/files.js";
import { corpusFiles, jsonLines, judgeFile, judgeReplaying } from "./replay.js";

interface Evidence {
  trajectory: unknown[];
  max_units?: number;
  expected: "error" | { sequence_hash: string; prompt: string };
}

const files = corpusFiles("vectors-contract-3.json");
const read = (name: string) => JSON.parse(files[`${name}.json`] ?? "");
const { conversation, gates }: { conversation: Evidence; gates: { on: unknown; applies: unknown }[] } = read("gates");
const evidence: Evidence[] = read("evidence");
const { transcript, verdicts }: { transcript: string; verdicts: { reply: string; expected: unknown }[] } =
  read("verdicts");
const {
  thresholds,
  classifier,
}: {
  thresholds: Record<string, { threshold: number }>;
  classifier: { probabilities: Record<string, number>; expected: unknown }[];
} = read("classifier");
const PASS = '{"verdict": "pass"}';

function compare<Vector>(
  what: string,
  vectors: Vector[],
  both: (vector: Vector, index: number) => [() => unknown, unknown],
): void {
  let agreeing = 0;
  for (const [index, vector] of vectors.entries()) {
    const [ours, theirs] = both(vector, index);
    let found: unknown = "error";
    try {
      found = JSON.parse(JSON.stringify(ours() ?? "error"));
    } catch (error) {
      if (!(error as { code?: string }).code) throw error;
    }
    if (isDeepStrictEqual(found, theirs)) agreeing++;
    else console.log(`${what} ${index}: expected ${JSON.stringify(theirs)}, got ${JSON.stringify(found)}`);
  }
  console.log(`${what}: ${agreeing} of ${vectors.length} agree`);
  if (agreeing < vectors.length || agreeing === 0) process.exitCode = 1;
}

compare("gates", gates, ({ on, applies }) => [
  () => matchConversation(Array.isArray(on) ? (on as Matcher[]) : [], readConversation(conversation)).holds,
  applies,
]);
compare("evidence", evidence, (vector) => [
  () => {
    const given = readConversation(vector);
    const prompt = transcriptOf(given, vector.max_units ?? Infinity).text;
    return { events: given.trajectory, sequence_hash: sequenceHash(given), prompt };
  },
  vector.expected,
]);
compare("replies", verdicts, ({ reply, expected }) => [() => readVerdict(reply, transcript), expected]);
compare("classifier answers", classifier, ({ probabilities, expected }) => [
  () => verdictOfScores(thresholds, probabilities),
  expected,
]);

// The command takes only a valid recipe, and a regex that does not compile is an error of the check.
const codesOf = (on: unknown): string[] =>
  checkRecipeFiles(snapshotOf(judgeFile("a", { on })), { edition: "latest" })
    .diagnostics.map(({ code }) => code)
    .filter((code) => code.startsWith("judge."));
const valid = gates.filter(({ on }) => !codesOf(on).includes("judge.on.regex_invalid"));
const judges = Object.assign({}, ...valid.map(({ on }, index) => judgeFile(`g${index}`, { on })));
const input = (rows: object[]) => ({
  "in.jsonl": jsonLines(rows.map((row, index) => ({ custom_id: `${index}`, ...row }))),
});
const INPUT = ["--input", "in.jsonl"];

const gated = await judgeReplaying({ ...judges, ...input([conversation]) }, INPUT, () => PASS);
compare("gates, through the command", valid, ({ applies }, index) => [
  () => {
    const isOwn = ({ judge }: { judge: string }) => judge === `g${index}`;
    return gated.skipped.some(isOwn) ? false : gated.results.find(isOwn)?.result === "pass" || "error";
  },
  applies,
]);
const holding = gates.filter(({ applies }) => applies === true);
compare("gates that hold, and that the check lets pass", holding, ({ on }) => [
  () => codesOf(on).filter((code) => code !== "judge.on.tool_unknown"),
  // Of this list's choices, the first is no role.
  JSON.stringify(on).includes('"role":["x"') ? ["judge.on.never_matches"] : [],
]);

const uncut = evidence.filter(({ max_units }) => max_units === undefined);
const sent = new Set<string>();
const shown = await judgeReplaying({ ...judgeFile("a"), ...input(uncut) }, INPUT, (_, text) => sent.add(text) && PASS);
compare("evidence, through the command", uncut, ({ expected }, index) => [
  () =>
    shown.results[index]?.status === "ok" && expected !== "error"
      ? [shown.results[index].sequence_hash, sent.has(expected.prompt)]
      : shown.results[index]?.result,
  expected === "error" ? expected : [expected.sequence_hash, true],
]);

const askers = Object.assign({}, ...verdicts.map((_, index) => judgeFile(`v${index}`)));
const trajectory = JSON.parse(transcript.slice(transcript.indexOf("[")));
const replied = await judgeReplaying(
  { ...askers, ...input([{ trajectory }]) },
  INPUT,
  (judge) => verdicts[Number(judge.slice(1))]?.reply ?? "",
);
compare("replies, through the command", verdicts, ({ expected }, index) => [
  () => {
    const { result, reasoning } = replied.results.find(({ judge }) => judge === `v${index}`) ?? {};
    return result === "error" ? result : { verdict: result, reasoning };
  },
  expected,
]);
