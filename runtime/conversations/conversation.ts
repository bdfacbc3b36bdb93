// One conversation, over the root and all its children: where it is kept, what it waits for, and the answers to that.

import { SessionManager } from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import { ConversationError } from "../errors.js";
import { isOn } from "../interactions/dialogs.js";
import { type Plan, standInOf } from "../session/plan.js";
import type { RecipeSessionOptions } from "../session/types.js";
import { idlePatterns, type Listings, matches, mayMeanServer, outcomeOf, refuseTypos } from "./ask.js";
import { openCalls, repair, restoreResults } from "./calls.js";
import { identityFor, isSameIdentity } from "./identity.js";
import { Journal } from "./journal.js";
import { type Identity, RECORD_TYPE, type StoredRecord } from "./records.js";
import { Store } from "./store.js";
import type { Answer, Replayer, UserRequest } from "./types.js";

/** Whether the host has said, in one way or another, that it will resume a turn. */
export function expectsPauses({ pause, sessionFile, env = process.env }: RecipeSessionOptions): boolean {
  return pause ?? (sessionFile !== undefined || isOn(env.PI_INTERRUPT_RESUME));
}

export class Conversation {
  readonly root: SessionManager;
  readonly journal: Journal;
  readonly canPause: boolean;
  readonly ask: string[];
  readonly replayer: Replayer | undefined;
  /** It outlives the session, so what a replay needs is worth keeping. */
  readonly isKept: boolean;
  /** Nothing new starts in any agent. Calls and requests that are under way come to their end. */
  isPausing = false;
  readonly #store: Store | undefined;
  readonly #identity: Identity | undefined;
  readonly #agents: ResolvedRecipe[];
  readonly #listings: Listings = new Map();
  /** The patterns that could have named an MCP tool, until the servers listed theirs. */
  #mistyped: string[] = [];
  /** The current turn is a resumed one, so the stored answers are being acted on. */
  #isGoingOn = false;
  /** The servers' lists of tools, which are not written until the first turn. */
  #unwrittenListings: StoredRecord[] | undefined = [];

  /** None for a session that neither keeps anything nor asks, which then costs nothing. */
  static of(plan: Plan, warn: (message: string) => void): Conversation | undefined {
    const { options } = plan;
    const { sessionFile, sessionManager, ask } = options;
    const isWanted =
      expectsPauses(options) || sessionFile || sessionManager || ask?.length || standInOf(options)?.replayer;
    return isWanted ? new Conversation(plan, warn) : undefined;
  }

  private constructor(
    plan: Plan,
    readonly warn: (message: string) => void,
  ) {
    const { options, cwd, secrets } = plan;
    const { sessionFile, sessionManager } = options;
    this.#agents = [...plan.agents.values()];
    refuseTypos(options.ask ?? [], this.#agents);
    const store = sessionFile ? Store.open(sessionFile, cwd, secrets) : sessionManager && Store.around(sessionManager);
    const root = store?.manager ?? sessionManager ?? SessionManager.inMemory(cwd);
    this.#store = store;
    this.root = root;
    this.isKept = Boolean(sessionFile || sessionManager);
    this.replayer = standInOf(options)?.replayer;
    this.replayer?.placeIn(cwd, plan.root.recipeDir);
    try {
      const branch = root.getBranch();
      restoreResults(branch);
      this.journal = new Journal(branch, cwd, (data) => root.appendCustomEntry(RECORD_TYPE, data));
      const identity = this.isKept ? identityFor(plan, this.journal.identity, warn) : undefined;
      this.ask = identity?.ask ?? options.ask ?? this.replayer?.ask ?? [];
      this.canPause = options.pause ?? this.replayer?.pause ?? (expectsPauses(options) || this.ask.length > 0);
      this.#identity = identity && { ...identity, pause: this.canPause };
      for (const pattern of idlePatterns(this.ask, this.#agents))
        if (!options.ask?.includes(pattern)) warn(`The conversation asks before "${pattern}", which no agent has.`);
      for (const transcript of this.#transcripts()) repair(transcript);
      this.isPausing = this.pending().length > 0;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  asksFor(...names: string[]): boolean {
    return this.ask.some((pattern) => names.some((name) => matches(pattern, name)));
  }

  /** Only now can a typo in the name of one of the server's tools be seen. */
  learnTools(server: string, names: string[]): void {
    this.#listings.set(server, names);
    const [before, unfit] = [this.#mistyped, idlePatterns(this.ask, this.#agents)];
    this.#mistyped = idlePatterns(this.ask, this.#agents, this.#listings).filter((each) => !unfit.includes(each));
    for (const pattern of this.#mistyped.filter((each) => !before.includes(each)))
      this.warn(`No MCP tool matches "${pattern}", so each that it may have meant needs approval.`);
  }

  /** Which tool a mistyped pattern meant is unknown, so it stands for all of the server's. */
  asksForAllOf(server: string): boolean {
    return this.#mistyped.some((pattern) => mayMeanServer(pattern, server));
  }

  /** A request whose answer was given but never acted on, as after a kill, is pending again. */
  pending(): UserRequest[] {
    const calls = this.#transcripts().flatMap(openCalls);
    const requests = calls.flatMap(({ record }) => (record.state === "held" && record.request) || []);
    const unanswered = requests.filter(({ id }) => !this.journal.answers.has(id));
    return structuredClone(unanswered.length > 0 || this.#isGoingOn ? unanswered : requests);
  }

  /** Keeps an answer, and tells whether it was the last that is needed. */
  answer(id: string, answer: Answer): boolean {
    const request = this.pending().find((each) => each.id === id);
    if (!request) {
      const cause = this.journal.answers.has(id) ? "has been answered already" : "is not pending";
      throw new ConversationError("request_not_pending", `The request "${id}" ${cause}.`);
    }
    this.journal.write({ kind: "answer", request, outcome: outcomeOf(request, answer), inDialog: false });
    this.sync();
    return this.pending().every((each) => this.journal.answers.has(each.id));
  }

  /** Keeps other sessions from writing. Throws if one is writing, or has written. */
  lock(): (() => void) | undefined {
    return this.#store?.lock();
  }

  /** Gives the function that ends the turn and releases the lock. */
  lockForTurn(): () => void {
    const release = this.lock();
    return () => {
      this.#isGoingOn = false;
      this.isPausing = this.pending().length > 0;
      release?.();
    };
  }

  /** Called as a turn begins. A resumed turn has no prompt. */
  begin(prompt: string | undefined): void {
    this.#isGoingOn = prompt === undefined;
    this.isPausing = false;
    if (this.#identity && !isSameIdentity(this.journal.identity, this.#identity)) this.journal.write(this.#identity);
    for (const record of this.#unwrittenListings ?? []) this.journal.write(record);
    this.#unwrittenListings = undefined;
    if (prompt !== undefined) this.keep({ kind: "prompt", text: prompt });
  }

  /** Writes a record that only a replay reads. Servers list their tools at each start, which is no reason to write. */
  keep(record: StoredRecord): void {
    if (!this.isKept) return;
    if (this.#unwrittenListings && record.kind === "mcp_tools") this.#unwrittenListings.push(record);
    else this.journal.write(record);
  }

  sync(): void {
    this.#store?.sync();
  }

  close(): void {
    this.#store?.close();
  }

  #transcripts(): SessionManager[] {
    return [this.root, ...this.journal.unfinishedRuns().map((run) => this.journal.transcriptOf(run))];
  }
}
