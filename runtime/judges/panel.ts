// A recipe's judges, ready to grade.

import type { Message } from "@earendil-works/pi-ai";
import type { EvalJudge, JudgeQuestion } from "recipe-check";
import { messageOf, UsageError } from "../errors.js";
import { SessionSecrets } from "../session/secrets.js";
import type { Conversation } from "./conversation.js";
import type { Grade, GradeOptions, Outcome } from "./grade.js";
import { maskEvents } from "./lookalikes.js";
import { matchConversation } from "./matching.js";
import { type ChatModel, type Classifier, type JudgeModels, type JudgeOptions, openModels } from "./models.js";
import { budgetOf, classifierTranscriptOf, REPAIR, systemPromptOf, type Transcript, transcriptOf } from "./prompt.js";
import { Fault, JudgeRequests } from "./requests.js";
import { type Finding, readVerdict, verdictOfScores } from "./verdict.js";

const REPAIRS = 2;

/** Why the judge is not asked about the conversation, if it is not. */
export function applyGate(
  judge: EvalJudge,
  conversation: Conversation,
): Exclude<Outcome, { status: "ok" }> | undefined {
  if (conversation.trajectory.length === 0 && conversation.system_instructions === undefined)
    return { status: "skipped", reason: "no_evidence", why: "the conversation is empty" };
  try {
    const { holds, why } = matchConversation(judge.on, conversation);
    return holds ? undefined : { status: "skipped", reason: "gate", why };
  } catch (error) {
    return { status: "error", fault: "evidence", error: `The gate cannot be decided: ${messageOf(error)}` };
  }
}

/** What the judge's model is shown, given the sizes of that model and its fallbacks. It is masked before it is cut. */
export function transcriptFor(
  { instructions }: EvalJudge,
  given: Conversation,
  models: Parameters<typeof budgetOf>[0],
): Transcript {
  const [trajectory, system_instructions] = maskEvents(given.trajectory, given.system_instructions);
  const conversation = { trajectory, system_instructions };
  if (instructions === undefined) return classifierTranscriptOf(conversation);
  return transcriptOf(conversation, budgetOf(models, systemPromptOf(instructions)));
}

async function askChat(
  model: ChatModel,
  instructions: string,
  text: string,
  requests: JudgeRequests,
): Promise<Finding> {
  const systemPrompt = systemPromptOf(instructions);
  const messages: Message[] = [{ role: "user", content: text, timestamp: Date.now() }];
  for (let repairs = 0; repairs <= REPAIRS; repairs++) {
    const reply = await requests.send((options) => model.ask({ systemPrompt, messages }, options));
    const finding = readVerdict(reply.content.map((part) => (part.type === "text" ? part.text : "")).join(""), text);
    if (finding) return finding;
    messages.push(reply, { role: "user", content: REPAIR, timestamp: Date.now() });
  }
  throw new Fault("reply", `The judge's reply is not JSON, also after ${REPAIRS} requests to repair it.`);
}

async function askClassifier(
  model: Classifier,
  written: Record<string, JudgeQuestion>,
  conversation: string,
  requests: JudgeRequests,
): Promise<Finding> {
  const questions = Object.fromEntries(
    Object.entries(written).map(([name, { instructions, criteria }]) => [
      name,
      { type: "bool", instructions, criteria } as const,
    ]),
  );
  const { answers } = await requests.send((options) =>
    model.ask({ state: { conversation }, questions }, { ...options, maxRetries: 0 }),
  );
  const scores = Object.entries(answers).map(([name, answer]) => [name, answer.type === "bool" && answer.probability]);
  return verdictOfScores(written, Object.fromEntries(scores));
}

export class JudgePanel {
  readonly #opened = new Map<string, JudgeModels & { judge: EvalJudge }>();

  private constructor(
    readonly judges: readonly EvalJudge[],
    /** Masks the credentials that the judges use. */
    readonly secrets: SessionSecrets,
  ) {}

  /** Throws if a judge lacks its model or its credential. It sends no request, and runs no code of the recipe. */
  static async open(judges: readonly EvalJudge[], options: JudgeOptions = {}): Promise<JudgePanel> {
    const panel = new JudgePanel(judges, new SessionSecrets(options.env ?? process.env));
    try {
      for (const judge of judges)
        panel.#opened.set(judge.name, { judge, ...(await openModels(judge, options, panel.secrets)) });
      return panel;
    } catch (error) {
      await panel.dispose();
      throw error;
    }
  }

  /** The models whose price is not known, so that `cost_usd` leaves them out. */
  get unpriced(): string[] {
    const models = [...this.#opened.values()].flatMap(({ chat, classifiers }) => [...chat, ...classifiers]);
    return [...new Set(models.filter(({ isPriced }) => !isPriced).map(({ spec }) => spec))];
  }

  /** The `provider/id` of a judge's model, and of its fallbacks. */
  modelsOf(name: string): string[] {
    const { chat, classifiers } = this.#named(name);
    return [...chat, ...classifiers].map(({ spec }) => spec);
  }

  /** Applies the judge's gate, but not its `sample`. It rejects only for an unknown name. */
  async grade(name: string, conversation: Conversation, options: GradeOptions = {}): Promise<Grade> {
    const { judge, chat, classifiers } = this.#named(name);
    const requests = new JudgeRequests(options);
    const { usage } = requests;
    const stopped = applyGate(judge, conversation);
    if (stopped) return this.secrets.data({ ...stopped, usage });
    let outcome: Outcome;
    let transcript: Transcript | undefined;
    try {
      transcript = transcriptFor(judge, this.secrets.data(conversation), chat);
      const { text } = transcript;
      const { questions, instructions = "" } = judge;
      const finding = questions
        ? await requests.withFallbacks(classifiers, (model) => askClassifier(model, questions, text, requests))
        : await requests.withFallbacks(chat, (model) => askChat(model, instructions, text, requests));
      outcome = { status: "ok", ...finding };
    } catch (error) {
      const fault = error instanceof Fault ? error.kind : transcript ? "reply" : "evidence";
      outcome = { status: "error", fault, error: messageOf(error) };
    }
    return {
      ...this.secrets.data(outcome),
      usage,
      model: requests.model,
      ...(transcript?.cut && { cut: transcript.cut }),
    };
  }

  async dispose(): Promise<void> {
    await Promise.all([...this.#opened.values()].map((opened) => opened.dispose()));
  }

  #named(name: string): JudgeModels & { judge: EvalJudge } {
    const opened = this.#opened.get(name);
    if (!opened) throw new UsageError(`There is no judge "${name}". They are ${[...this.#opened.keys()].join(", ")}.`);
    return opened;
  }
}
