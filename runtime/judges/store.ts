// The verdicts that were paid for, so that a later run in the same folder does not pay again.

import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../errors.js";
import { type JudgeResult, REPORT_VERSION } from "./report.js";
import { VERDICTS } from "./verdict.js";

const KEY = ["judge", "custom_id", "definition_hash", "sequence_hash", "contract_version", "prompt_version"] as const;

type Identity = Pick<JudgeResult, (typeof KEY)[number]>;

function keyOf(identity: Identity, model: string | undefined): string {
  return JSON.stringify([...KEY.map((field) => identity[field]), model]);
}

/** A kill or a full disk may have cut a line short. Its verdict is then asked for again. */
function parsed(line: string): (JudgeResult & { schema_version?: number }) | undefined {
  try {
    return JSON.parse(line) ?? undefined;
  } catch {
    return undefined;
  }
}

export class VerdictStore {
  readonly #file: string;
  readonly #known = new Map<string, JudgeResult>();

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true });
    this.#file = join(folder, "results.jsonl");
    const lines = existsSync(this.#file) ? readFileSync(this.#file, "utf8").split("\n") : [""];
    for (const stored of lines.map(parsed)) {
      if (!stored) continue;
      const { schema_version, ...result } = stored;
      if (schema_version !== REPORT_VERSION || !VERDICTS.includes(result.result as never))
        throw new UsageError(`${this.#file} holds something else than this release's verdicts; name another folder.`);
      this.#known.set(keyOf(result, result.model), result);
    }
    // Also shows that the file can be written, before anything is paid for.
    appendFileSync(this.#file, lines.at(-1) === "" ? "" : "\n");
  }

  find(identity: Identity, models: readonly string[]): JudgeResult | undefined {
    return models.map((model) => this.#known.get(keyOf(identity, model))).find(Boolean);
  }

  add(result: JudgeResult): void {
    appendFileSync(this.#file, `${JSON.stringify({ schema_version: REPORT_VERSION, ...result })}\n`);
  }
}
