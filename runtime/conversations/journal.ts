// What a tree of agents keeps in the root's session: its runs with their own sessions, and the user's answers.

import { type SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import type { InteractionOutcome } from "../interactions/types.js";
import { restoreResults } from "./calls.js";
import { type Identity, type RunRecord, recordOf, type StoredRecord, stamped } from "./records.js";

export class Journal {
  identity: Identity | undefined;
  readonly runs = new Map<string, RunRecord>();
  /** The runs whose end their parent has not been told of. */
  readonly owed = new Set<string>();
  /** By the id of the request. */
  readonly answers = new Map<string, InteractionOutcome>();
  /** For each MCP server, what it last said of itself, as JSON. */
  readonly #listings = new Map<string, string>();
  /** Runs that the conversation went on without. They are written before any other record, which would hide that. */
  readonly #givenUp: string[] = [];
  readonly #entries = new Map<string, SessionEntry[]>();
  readonly #transcripts = new Map<string, SessionManager>();

  constructor(
    branch: SessionEntry[],
    private readonly cwd: string,
    private readonly append: (data: object) => void,
  ) {
    let [wasPrompted, hasMovedOn] = [false, false];
    for (const entry of branch) {
      const record = recordOf(entry);
      const role = entry.type === "message" ? entry.message.role : undefined;
      wasPrompted ||= role === "user";
      hasMovedOn ||= wasPrompted && role === "assistant";
      if (record?.kind === "entry" || record?.kind === "run") [wasPrompted, hasMovedOn] = [false, false];
      if (record?.kind !== "entry") this.#note(record);
      else if (this.#entries.has(record.run)) this.#entries.get(record.run)?.push(record.entry);
      else this.#entries.set(record.run, [record.entry]);
    }
    // No process works on these any more, and Pi by itself may have gone on without them.
    const status = hasMovedOn ? "interrupted" : "paused";
    for (const [id, run] of this.runs) {
      if (run.summary.status !== "running" && run.summary.status !== "paused") continue;
      this.runs.set(id, { ...run, summary: { ...run.summary, status } });
      if (hasMovedOn) this.#givenUp.push(id);
    }
  }

  write(record: StoredRecord): void {
    if (record.kind === "owed" && this.owed.has(record.run) === record.owed) return;
    if (record.kind === "mcp_tools" && this.#listings.get(record.server) === listingOf(record)) return;
    for (const id of this.#givenUp.splice(0)) this.append(stamped(this.runs.get(id) as RunRecord));
    this.append(stamped(record));
    this.#note(record);
  }

  /** The session of a run. Each entry that it gains is added to the root's. */
  transcriptOf(run: string): SessionManager {
    let manager = this.#transcripts.get(run);
    if (manager) return manager;
    manager = SessionManager.inMemory(this.cwd, undefined, this.#entries.get(run));
    manager._persist = (entry) => this.write({ kind: "entry", run, entry });
    restoreResults(manager.getBranch());
    this.#transcripts.set(run, manager);
    return manager;
  }

  /** The runs whose turn can go on, because that of each run above them can too. */
  unfinishedRuns(): string[] {
    const live = new Set(["root"]);
    // A run comes after its parent.
    for (const [id, { parent, summary }] of this.runs)
      if (live.has(parent) && (summary.status === "paused" || summary.status === "running")) live.add(id);
    return [...live].slice(1);
  }

  #note(record: StoredRecord | undefined): void {
    if (record?.kind === "identity") this.identity = record;
    else if (record?.kind === "run") this.runs.set(record.summary.agent_run_id, record);
    else if (record?.kind === "answer") this.#noteAnswer(record.request.id, record.outcome);
    else if (record?.kind === "owed") this.owed[record.owed ? "add" : "delete"](record.run);
    else if (record?.kind === "mcp_tools") this.#listings.set(record.server, listingOf(record));
  }

  /** Requests whose answers were never acted on are all asked again, so one new answer voids the other old ones. */
  #noteAnswer(id: string, outcome: InteractionOutcome): void {
    if (this.answers.has(id)) this.answers.clear();
    this.answers.set(id, outcome);
  }
}

function listingOf({ instructions, tools }: StoredRecord & { kind: "mcp_tools" }): string {
  return JSON.stringify([instructions, tools]);
}
