// Pi's shell tools, with the session's environment in place of the process's, and nothing left when it ends.

import { rmSync } from "node:fs";
import {
  type BashSpawnHook,
  type BashToolDetails,
  createBashToolDefinition,
  createPowerShellToolDefinition,
  type SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { copyEnvironment } from "../environment.js";
import { Jobs } from "./jobs.js";
import type { AnyTool } from "./types.js";

export const SHELL_TOOLS = ["bash", "powershell"];
/** Pi sets these for each command, and its prompt tells the model so. */
const SESSION_VARIABLES = ["PI_SESSION_ID", "PI_SESSION_FILE", "PI_PROVIDER", "PI_MODEL", "PI_REASONING_LEVEL"];

export class Shells {
  readonly #jobs = new Jobs();
  /** Pi writes a long output to a temporary file, which the model may read later. */
  readonly #logs = new Set<string>();
  #hasEnded = false;

  /** `env` is given what Pi would give a command. */
  tools(cwd: string, settings: SettingsManager, env: (pis: NodeJS.ProcessEnv) => NodeJS.ProcessEnv): AnyTool[] {
    const spawnHook: BashSpawnHook = (context) => ({
      ...context,
      env: copyEnvironment(
        env(context.env),
        Object.fromEntries(SESSION_VARIABLES.map((name) => [name, context.env[name]])),
      ),
    });
    const bash = { spawnHook, commandPrefix: settings.getShellCommandPrefix(), shellPath: settings.getShellPath() };
    const tools: AnyTool[] = [createBashToolDefinition(cwd, bash), createPowerShellToolDefinition(cwd, { spawnHook })];
    return tools.map((tool) => ({ ...tool, execute: this.#watched(tool) }));
  }

  end(): void {
    this.#hasEnded = true;
    this.#jobs.kill();
    for (const path of this.#logs) rmSync(path, { force: true });
    this.#logs.clear();
  }

  #watched(tool: AnyTool): AnyTool["execute"] {
    const noteLog = ({ details }: { details?: BashToolDetails }): void => {
      if (details?.fullOutputPath) this.#logs.add(details.fullOutputPath);
    };
    return async (id, input, signal, onUpdate, ctx) => {
      // A command that is stopped has no result, and names its log only in an update.
      const update: typeof onUpdate = (partial) => {
        noteLog(partial);
        onUpdate?.(partial);
      };
      try {
        const result = await this.#jobs.watch(() => tool.execute(id, input, signal, update, ctx));
        noteLog(result);
        return result;
      } finally {
        if (this.#hasEnded) this.end();
      }
    };
  }
}
