// A stored conversation in the place of its model, its MCP servers and its user. Each request must be what it was then.

import {
  type AssistantMessage,
  contentText,
  fauxAssistantMessage,
  getCurrentSystemMessage,
  getCurrentSystemPrompt,
  getCurrentTools,
  type Message,
} from "@earendil-works/pi-ai";
import { convertToLlm } from "@earendil-works/pi-coding-agent";
import type { CallToolResult, Tool } from "@earendil-works/pi-mcp";
import { matches } from "../conversations/ask.js";
import { readConversation, type StoredConversation } from "../conversations/read.js";
import type { StoredRecord } from "../conversations/records.js";
import type { Replayer, UserRequest } from "../conversations/types.js";
import { UsageError } from "../errors.js";
import type { InteractionOutcome } from "../interactions/types.js";
import { REDACTED } from "../masker.js";
import { mapLeaves, parseJson } from "../mcp/json.js";
import type { McpStandIn } from "../mcp/stand-in.js";

export interface ReplayOptions {
  /** Lets the system prompt and the tools' definitions differ. */
  ignoreInstructions?: boolean;
  /** The tools whose results may differ, written as in `ask`. */
  ignoreResults?: string[];
}

type Kept<Kind> = Extract<StoredRecord, { kind: Kind }>;

/** One agent's transcript, and how far the replay has come in it. */
interface Track {
  agent: string | undefined;
  messages: Message[];
  next: number;
  /** Pi's id of the session that follows it. */
  session?: string;
}

const AROUND = 60;

function take<Item>(items: Item[], fits: (item: Item) => boolean): Item | undefined {
  const index = items.findIndex(fits);
  return index < 0 ? undefined : items.splice(index, 1)[0];
}

function excerpts(was: string, is: string): string {
  let at = 0;
  while (at < was.length && was[at] === is[at]) at++;
  const [from, to] = [Math.max(0, at - AROUND), at + AROUND];
  const show = (text: string): string =>
    JSON.stringify(`${from > 0 ? "…" : ""}${text.slice(from, to)}${text.length > to ? "…" : ""}`);
  return `It was ${show(was)}, and is now ${show(is)}.`;
}

/** Each folder that is a whole path, or its start, becomes the text that goes with it. */
function moved(text: string, folders: [string | undefined, string][]): string {
  const known = new Map(folders.filter((pair): pair is [string, string] => (pair[0]?.length ?? 0) > 1));
  const choices = [...known.keys()]
    .sort((a, b) => b.length - a.length)
    .map((path) => path.replace(/\W/g, (sign) => (sign < "\x7f" ? `\\${sign}` : sign)));
  if (choices.length === 0) return text;
  return text.replace(
    new RegExp(`(?<![\\w./-])(?:${choices.join("|")})(?![\\w-])`, "g"),
    (path) => known.get(path) ?? path,
  );
}

/** The model is whichever the run was given. */
function instructionsIn(messages: Message[]): [string, string][] {
  const system = getCurrentSystemMessage(messages);
  const { model, ...sections } = system?.sections ?? {};
  const tools = getCurrentTools(messages).toSorted((a, b) => a.name.localeCompare(b.name));
  return [
    ["The list of tools", tools.map(({ name }) => name).join(", ")],
    ["The system prompt", system ? getCurrentSystemPrompt([{ ...system, sections } as Message]) : ""],
    ...tools.map(({ name, description, parameters }): [string, string] => [
      `The definition of "${name}"`,
      JSON.stringify({ description, parameters }),
    ]),
  ];
}

export class Replay implements Replayer {
  readonly ask: string[];
  readonly pause: boolean;
  /** As the user gave them, before a template was expanded. */
  readonly prompts: string[];
  readonly #stored: StoredConversation;
  readonly #dir: string | undefined;
  readonly #tracks: Track[];
  readonly #runs: StoredConversation["runs"];
  readonly #answers: Kept<"answer">[];
  readonly #calls: Kept<"mcp_call">[];
  #now = { cwd: "", dir: "" };

  constructor(
    file: string,
    private readonly options: ReplayOptions,
    private readonly onFault: (message: string) => void,
  ) {
    const stored = readConversation(file);
    this.#stored = stored;
    const isBroken = (message: { role: string; stopReason?: string }): boolean =>
      message.stopReason === "error" || message.stopReason === "aborted";
    const last = stored.messages.findLast(({ role }) => role === "assistant");
    if (!last || stored.messages.some(isBroken))
      throw new UsageError(`${file} cannot be replayed: each of its turns must have finished, and it must have one.`);
    const identity = this.#kept("identity").at(-1);
    [this.ask, this.pause, this.#dir] = [identity?.ask ?? [], identity?.pause ?? false, identity?.dir];
    const given = this.#kept("prompt").map(({ text }) => text);
    const said = stored.messages.flatMap((message) => (message.role === "user" ? contentText(message.content) : []));
    // Pi keeps only the messages.
    this.prompts = [...said.slice(0, Math.max(0, said.length - given.length)), ...given];
    const owners = [stored, ...stored.runs.map(({ summary, messages }) => ({ agent: summary.agent_name, messages }))];
    this.#tracks = owners.map(({ agent, messages }) => ({ agent, messages: convertToLlm(messages), next: 0 }));
    this.#runs = [...stored.runs];
    this.#answers = [...new Map(this.#kept("answer").map((each) => [each.request.id, each])).values()];
    this.#calls = this.#kept("mcp_call");
  }

  readonly mcp: McpStandIn = {
    serves: () => true,
    listTools: (server) => {
      const listing = this.#listingOf(server);
      if (!listing) throw new Error("the stored conversation does not have its tools");
      return listing.tools as Tool[];
    },
    instructionsOf: (server) => this.#listingOf(server)?.instructions ?? "",
    callTool: (server, name, args) => {
      const [id, json] = [`${server}.${name}`, JSON.stringify(args)];
      const call = take(this.#calls, (each) => each.tool === id && this.#isSame(each.args, json));
      if (call?.result !== undefined) return parseJson(call.result) as CallToolResult;
      if (call) throw new Error(call.error?.replace(`${id} failed: `, "").replace(/\.$/, ""));
      this.onFault(`The stored conversation has no call of ${id} with ${json}.`);
      throw new Error("the stored conversation has no such call");
    },
  };

  /** What the conversation had, and the replay has not come to. */
  get unused(): string[] {
    const replies = this.#tracks.flatMap(({ agent, messages, next }) =>
      messages.slice(next).some(({ role }) => role === "assistant") ? [`a reply of "${agent ?? "the agent"}"`] : [],
    );
    return [
      ...replies,
      ...this.#answers.map(({ request }) => `the answer to ${JSON.stringify(request.message)}`),
      ...this.#calls.map(({ tool }) => `a call of ${tool}`),
    ];
  }

  placeIn(cwd: string, dir: string): void {
    this.#now = { cwd, dir };
  }

  readonly runIdOf = (agent: string, prompt: string): string | undefined =>
    take(this.#runs, ({ summary }) => summary.agent_name === agent && this.#isSame(summary.prompt, prompt))?.summary
      .agent_run_id;

  answerTo({ agent, tool, message }: UserRequest, wasInDialog = true): InteractionOutcome | undefined {
    const fits = ({ request }: Kept<"answer">): boolean =>
      request.agent === agent && request.tool === tool && this.#isSame(request.message, message);
    return this.#answers.find(fits)?.inDialog === wasInDialog ? take(this.#answers, fits)?.outcome : undefined;
  }

  /** Throws where the request is not the stored one. */
  replyTo(agent: string, messages: Message[], session = ""): AssistantMessage {
    const track = this.#trackOf(agent, messages, session);
    const at = track.messages.findIndex(({ role }, index) => role === "assistant" && index >= track.next);
    const before = track.messages.slice(0, at < 0 ? undefined : at);
    if (!this.options.ignoreInstructions) this.#compare(instructionsIn(before), instructionsIn(messages));
    this.#compare(this.#news(before), this.#news(messages));
    if (at < 0) throw new Error("The stored conversation has no further reply.");
    track.next = at + 1;
    const { content, stopReason } = track.messages[at] as AssistantMessage;
    // A call must not reach into the workspace of the stored run.
    const here: [string | undefined, string][] = [
      [this.#dir, this.#now.dir],
      [this.#stored.cwd, this.#now.cwd],
    ];
    const blocks = mapLeaves(content, (leaf) => (typeof leaf === "string" ? moved(leaf, here) : leaf));
    return fauxAssistantMessage(blocks, { stopReason });
  }

  #trackOf(agent: string, messages: Message[], session: string): Track {
    const opening = (all: Message[]): string => contentText(all.find(({ role }) => role === "user")?.content ?? "");
    const isFree = (track: Track, index: number): boolean =>
      track.session === undefined &&
      (index === 0 || (track.agent === agent && this.#isSame(opening(track.messages), opening(messages))));
    const track = this.#tracks.find((each) => each.session === session) ?? this.#tracks.find(isFree);
    if (!track || (track.agent ?? agent) !== agent)
      throw new Error(
        `The stored conversation has no run of it that begins with ${JSON.stringify(opening(messages))}.`,
      );
    track.session = session;
    return track;
  }

  /** What has been added since the last reply. */
  #news(messages: Message[]): [string, string][] {
    const added = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
    return added.flatMap((message): [string, string][] => {
      if (message.role === "user") return [["The prompt", contentText(message.content)]];
      if (message.role !== "toolResult") return [];
      const isIgnored = this.options.ignoreResults?.some((pattern) => matches(pattern, message.toolName));
      const text = `${message.isError ? "[error] " : ""}${isIgnored ? "" : contentText(message.content)}`;
      return [[`The result of "${message.toolName}"`, text]];
    });
  }

  #compare(stored: [string, string][], actual: [string, string][]): void {
    for (let index = 0; index < Math.max(stored.length, actual.length); index++) {
      const [[subject, was] = ["What the model is sent", ""], [, is] = ["", ""]] = [stored[index], actual[index]];
      if (!this.#isSame(was, is)) throw new Error(`${subject} differs. ${excerpts(this.#plain(was), this.#plain(is))}`);
    }
  }

  #plain(text: string): string {
    const folders = [this.#dir, this.#stored.cwd, this.#now.dir, this.#now.cwd];
    return moved(
      text,
      folders.map((folder) => [folder, "<folder>"]),
    ).replaceAll("\r\n", "\n");
  }

  /** A credential that was not stored may have been any text. */
  #isSame(stored: string, actual: string): boolean {
    return stored === actual || matches(this.#plain(stored), this.#plain(actual), REDACTED);
  }

  #kept<Kind extends StoredRecord["kind"]>(kind: Kind): Kept<Kind>[] {
    return this.#stored.records.filter((record): record is Kept<Kind> => record.kind === kind);
  }

  /** The last that was stored before the next call, since a call may change a server's tools. */
  #listingOf(server: string): Kept<"mcp_tools"> | undefined {
    const { records } = this.#stored;
    const listings = this.#kept("mcp_tools").filter((listing) => listing.server === server);
    const next = this.#calls[0] ? records.indexOf(this.#calls[0]) : records.length;
    const hasCalled = this.#calls.length < this.#kept("mcp_call").length;
    return (hasCalled && listings.findLast((listing) => records.indexOf(listing) < next)) || listings[0];
  }
}
