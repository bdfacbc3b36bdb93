// The recipe's `session` block, as Pi's settings.

import { type AgentSession, compact, type ExtensionAPI, SettingsManager } from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";

type Settings = ReturnType<SettingsManager["getSettings"]>;

interface SessionConfig extends Pick<Settings, "steeringMode" | "followUpMode" | "retry" | "images"> {
  toolExecution?: "parallel" | "sequential";
  compaction?: Settings["compaction"] & { instructions?: string };
  cache?: { retention?: "none" | "short" | "long"; warming?: Settings["cacheWarming"] };
}

export function sessionConfigOf(recipe: ResolvedRecipe): SessionConfig {
  return (recipe.sessionConfig ?? {}) as SessionConfig;
}

/** Settings that read no file, and do not trust the workspace. */
export function isolatedSettings(settings: Settings = {}): SettingsManager {
  return SettingsManager.inMemory(settings, { projectTrusted: false });
}

/** Always a copy, since Pi writes to a session's settings. */
export function settingsFor(recipe: ResolvedRecipe, host: SettingsManager | undefined): SettingsManager {
  const { toolExecution: _onAgent, cache, compaction, ...own } = sessionConfigOf(recipe);
  const { instructions: _forSummary, ...sizes } = compaction ?? {};
  const merged = isolatedSettings(host?.getSettings());
  merged.applyOverrides({
    ...own,
    ...(Object.keys(sizes).length > 0 && { compaction: sizes }),
    cacheWarming: cache?.warming,
  });
  // Pi forgets overrides when it reloads or saves.
  return isolatedSettings(merged.getSettings());
}

/** Pi has no setting for what a summary should keep, so this makes the summary in its place. */
export function instructCompaction(pi: ExtensionAPI, instructions: string, current: () => AgentSession): void {
  pi.on("session_before_compact", async ({ preparation, customInstructions, signal }, { model }) => {
    if (!model) return undefined;
    const { agent, thinkingLevel, settingsManager } = current();
    const focus = [instructions, customInstructions].filter(Boolean).join("\n\n");
    const [key, headers, env] = [undefined, undefined, undefined];
    const retry = settingsManager.getRetrySettings();
    return {
      compaction: await compact(
        preparation,
        model,
        key,
        headers,
        focus,
        signal,
        thinkingLevel,
        agent.streamFunction,
        env,
        retry,
      ),
    };
  });
}
