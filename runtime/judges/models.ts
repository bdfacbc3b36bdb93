// The models of one judge, each with a credential. No code of the recipe is loaded.

import {
  type Api,
  type AssistantMessage,
  type ClassifierContext,
  type ClassifierOptions,
  type ClassifierResult,
  type Context,
  clampThinkingLevel,
  type Model,
  type ModelThinkingLevel,
  normalizeContext,
  type SimpleStreamOptions,
} from "@earendil-works/pi-ai";
import { createExtensionRuntime } from "@earendil-works/pi-coding-agent";
import type { EvalJudge, ResolvedRecipe } from "recipe-check";
import { copyEnvironment } from "../environment.js";
import { RecipeCredentialError, RecipeModelError, SessionError, UsageError } from "../errors.js";
import { ModelCatalogue } from "../model/catalogue.js";
import { type ModelName, modelNamesOf } from "../model/names.js";
import { withRequestSettings } from "../model/requests.js";
import type { Plan } from "../session/plan.js";
import type { SessionSecrets } from "../session/secrets.js";
import type { RecipeSessionOptions } from "../session/types.js";

/** These mean what they do for a session, so one object can serve both. */
export interface JudgeOptions extends Pick<RecipeSessionOptions, "env" | "credentials" | "model" | "modelOverride"> {
  /** Lets a judge's `llm.local` send the key that it names to a server off this machine. */
  trustJudgeUrls?: boolean;
}

export interface JudgeModel {
  spec: string;
  /** Pi writes 0 for a price that it does not know. */
  isPriced: boolean;
}

export interface ChatModel extends JudgeModel {
  contextWindow: number;
  maxTokens: number;
  ask(context: Context, options: SimpleStreamOptions): Promise<AssistantMessage>;
}

export interface Classifier extends JudgeModel {
  ask(context: ClassifierContext, options: ClassifierOptions): Promise<ClassifierResult>;
}

/** The judge's model and then its fallbacks, in the list that suits its kind. */
export interface JudgeModels {
  chat: ChatModel[];
  classifiers: Classifier[];
  dispose(): Promise<void>;
}

/** What is assumed of a model that Pi does not list. */
export const UNLISTED_SIZES = { contextWindow: 128_000, maxTokens: 16_384 };
export const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** The judge's own server takes the place of its provider, and gets only the key that the judge names. */
function withOwnServer({ name, local, modelConfig }: EvalJudge, options: JudgeOptions): JudgeOptions {
  if (!local || options.model || options.modelOverride) return options;
  const { baseUrl, keyVariable } = local;
  if (!options.trustJudgeUrls && !LOOPBACK.includes(new URL(baseUrl).hostname))
    throw new SessionError(
      "judge_url_untrusted",
      `The judge "${name}" would send ${keyVariable} and the conversations to ${baseUrl}.`,
      'Pass "trustJudgeUrls" to allow that.',
    );
  const key = (options.env ?? process.env)[keyVariable];
  if (!key?.trim()) throw new RecipeCredentialError("local", [keyVariable], false);
  const id = modelConfig.name.slice(modelConfig.name.indexOf("/") + 1);
  const modelOverride: Model<"openai-completions"> = {
    provider: "local",
    id,
    name: id,
    api: "openai-completions",
    baseUrl,
    reasoning: modelConfig.thinkingLevel !== undefined,
    input: ["text"],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    ...UNLISTED_SIZES,
    compat: { supportsStore: false, supportsDeveloperRole: false, maxTokensField: "max_tokens" },
  };
  return { model: `local/${id}`, modelOverride, env: { LOCAL_API_KEY: key } };
}

/** A judge in the form of an agent, with only the fields that choosing and asking a model read. */
export function asAgent({ name, modelConfig }: EvalJudge): ResolvedRecipe {
  return { agentName: name, modelSpec: modelConfig.name, modelConfig } as ResolvedRecipe;
}

export function isPriced({ cost }: Pick<Model<Api>, "cost">): boolean {
  return cost.input > 0 || cost.output > 0;
}

async function chatModelsOf(judge: EvalJudge, catalogue: ModelCatalogue, isStandIn: boolean): Promise<ChatModel[]> {
  const { runtime } = catalogue;
  const agent = asAgent(judge);
  const send = withRequestSettings((...request) => runtime.streamSimple(...request), agent);
  return (await catalogue.modelsFor(agent)).map((model) => {
    const level = clampThinkingLevel(model, (judge.modelConfig.thinkingLevel ?? "off") as ModelThinkingLevel);
    const thinking = level === "off" ? {} : { reasoning: level };
    return {
      spec: `${model.provider}/${model.id}`,
      isPriced: isStandIn || isPriced(model),
      contextWindow: model.contextWindow,
      maxTokens: model.maxTokens,
      ask: async (context, options) =>
        (await send(model, normalizeContext(context), { ...options, ...thinking })).result(),
    };
  });
}

/** A chat model on a server of the caller's can classify only if that is llama.cpp's, which tells probabilities. */
async function classifierOf(name: ModelName, catalogue: ModelCatalogue, options: JudgeOptions): Promise<Classifier> {
  const { spec, provider, id } = name;
  const { runtime } = catalogue;
  const { modelOverride: given } = options;
  if (given && "standIn" in given) throw new UsageError('A scripted model cannot answer a judge with "questions".');
  if (given?.provider === provider) {
    const [served] = await catalogue.modelsFor({ modelSpec: spec, modelConfig: { name: spec } } as ResolvedRecipe);
    const { classify } = await import("@earendil-works/pi-ai/api/llama-cpp-classify");
    const { compat: _chat, ...rest } = served;
    const model = { ...rest, type: "classifier", api: "llama-cpp-classify" } as const;
    const apiKey = (await runtime.getAuth(served))?.auth.apiKey;
    return { spec, isPriced: isPriced(model), ask: (context, each) => classify(model, context, { ...each, apiKey }) };
  }
  await catalogue.authorise(spec, provider);
  const model = runtime.getModelOfType("classifier", provider, id);
  if (!model)
    throw new RecipeModelError(spec, 'a judge with "questions" needs a classifier, and Pi lists none of that name');
  return { spec, isPriced: isPriced(model), ask: (context, each) => runtime.classify(model, context, each) };
}

export async function openModels(judge: EvalJudge, given: JudgeOptions, secrets: SessionSecrets): Promise<JudgeModels> {
  const options = withOwnServer(judge, given);
  const plan = { options, env: copyEnvironment(options.env ?? process.env), secrets };
  const catalogue = await ModelCatalogue.open(plan as Plan, createExtensionRuntime());
  const models: JudgeModels = { chat: [], classifiers: [], dispose: () => catalogue.runtime.dispose() };
  try {
    if (judge.questions)
      for (const name of modelNamesOf(asAgent(judge), options.model))
        models.classifiers.push(await classifierOf(name, catalogue, options));
    else models.chat = await chatModelsOf(judge, catalogue, "standIn" in (options.modelOverride ?? {}));
    return models;
  } catch (error) {
    await models.dispose();
    throw error;
  }
}
