// An OpenAI-compatible server, named on the command line, in place of every agent's model.

import type { Model } from "@earendil-works/pi-ai";
import { credentialVariables } from "../../../bindings/node/resolution.js";
import type { Fault } from "../../../runtime/doctor/types.js";
import { messageOf } from "../../../runtime/errors.js";
import type { RecipeSessionOptions } from "../../../runtime/session/types.js";
import { TrialError } from "./advice.js";
import { type ListedModel, sizesOf } from "./context-window.js";
import type { TrialOptions } from "./options.js";

/** A provider of its own, so that the server is never sent another provider's key. */
export const LOCAL = "local";
const KEY_VARIABLE = "LOCAL_API_KEY";
const LISTING_MS = 10_000;
const FIX_URL = "fix the URL: most end in /v1.";

const key = (): string => process.env[KEY_VARIABLE]?.trim() || "none";

/** What to do about a failed request to a model server, by its HTTP status; without one, there was no answer. */
export function mendFor(provider: string, status: string | undefined): string | undefined {
  const isLocal = provider === LOCAL;
  const address = isLocal ? "--base-url" : "the provider's URL";
  if (status === undefined) return `Check that the server is up and can be reached, or fix ${address}.`;
  if (status === "401" || status === "403")
    return `Set ${credentialVariables(provider).join(" or ")} to a key that it takes.`;
  if (status === "404") return `Fix the model's name, or ${address}${isLocal ? ": most end in /v1" : ""}.`;
  return status === "503" && isLocal ? "Wait until it has loaded its model." : undefined;
}

/** Empty if the server answers but has no such list. */
async function listModels(baseUrl: string, signal: AbortSignal | undefined): Promise<ListedModel[]> {
  const response = await fetch(`${baseUrl}/models`, {
    headers: { authorization: `Bearer ${key()}` },
    signal: AbortSignal.any([AbortSignal.timeout(LISTING_MS), ...(signal ? [signal] : [])]),
  }).catch((error: Error) => {
    const { code } = (error.cause ?? {}) as { code?: string };
    const reason = code ?? messageOf(error.cause ?? error);
    throw new TrialError(`Nothing answers at ${baseUrl} (${reason}).`, mendFor(LOCAL, undefined));
  });
  const { status } = response;
  const body = await response.json().catch(() => undefined);
  if ([401, 403, 503].includes(status))
    throw new TrialError(`${baseUrl} refuses the request (${status}).`, mendFor(LOCAL, String(status)));
  return Array.isArray(body?.data) ? body.data.map((model: ListedModel) => ({ ...model, id: String(model?.id) })) : [];
}

function onlyModel(listed: string[], baseUrl: string): string {
  if (listed.length > 1)
    throw new TrialError(`${baseUrl} has several models: ${listed.join(", ")}.`, "Choose one with --model.");
  if (listed[0] !== undefined) return listed[0];
  throw new TrialError(`${baseUrl} lists no model.`, `Name one with --model, or ${FIX_URL}`);
}

/** A fault if the server does not list the model. Only `doctor` asks: `run` tries anyway, since some take any name. */
export async function doubtAbout({ baseUrl, model }: TrialOptions): Promise<Fault | undefined> {
  if (baseUrl === undefined || model === undefined) return undefined;
  const listed = (await listModels(baseUrl, undefined)).map(({ id }) => id);
  if (listed.includes(model)) return undefined;
  if (listed.length === 0)
    return { cause: `${baseUrl}/models lists no model.`, mend: "Check the URL: most end in /v1." };
  return { cause: `${baseUrl} does not list it.`, mend: `Name one of ${listed.join(", ")}.` };
}

/** The session's options for those of the command line. */
export async function sessionOptionsFor(
  { baseUrl, contextWindow, ...options }: TrialOptions,
  signal?: AbortSignal,
): Promise<RecipeSessionOptions> {
  if (baseUrl === undefined) return options;
  const listed = await listModels(baseUrl, signal);
  const id =
    options.model ??
    onlyModel(
      listed.map((model) => model.id),
      baseUrl,
    );
  // A server of one model may take any name for it.
  const entry = listed.length === 1 ? listed[0] : listed.find((model) => model.id === id);
  const { compaction, ...sizes } = sizesOf(entry, contextWindow);
  const { SettingsManager } = await import("@earendil-works/pi-coding-agent");
  const modelOverride: Model<"openai-completions"> = {
    provider: LOCAL,
    id,
    name: id,
    api: "openai-completions",
    baseUrl,
    reasoning: false,
    input: ["text"],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    ...sizes,
    // What only OpenAI's own API is sure to take.
    compat: { supportsStore: false, supportsDeveloperRole: false, maxTokensField: "max_tokens" },
  };
  // Not through the option `env`, which would give `bash` every secret of this process.
  process.env[KEY_VARIABLE] = key();
  return {
    ...options,
    model: `${LOCAL}/${id}`,
    modelOverride,
    settingsManager: SettingsManager.inMemory({ compaction }),
  };
}
