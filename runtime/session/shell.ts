// Pi's shell tools, with the session's environment in place of the process's.

import {
  type BashSpawnHook,
  createBashToolDefinition,
  createPowerShellToolDefinition,
  type SettingsManager,
} from "@earendil-works/pi-coding-agent";
import type { AnyTool } from "./types.js";

/** Pi sets these for each command, and its prompt tells the model so. */
const SESSION_VARIABLES = ["PI_SESSION_ID", "PI_SESSION_FILE", "PI_PROVIDER", "PI_MODEL", "PI_REASONING_LEVEL"];

export function shellTools(cwd: string, settings: SettingsManager, env: () => NodeJS.ProcessEnv): AnyTool[] {
  const spawnHook: BashSpawnHook = (context) => ({
    ...context,
    env: { ...env(), ...Object.fromEntries(SESSION_VARIABLES.map((name) => [name, context.env[name]])) },
  });
  const bash = { spawnHook, commandPrefix: settings.getShellCommandPrefix(), shellPath: settings.getShellPath() };
  return [createBashToolDefinition(cwd, bash), createPowerShellToolDefinition(cwd, { spawnHook })];
}
