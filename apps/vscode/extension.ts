import { resolve } from "node:path";
import { commands, type ExtensionContext, type LogOutputChannel, window, workspace } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { describeError } from "../shared/errors.js";
import { readPolicy } from "../shared/policy.js";

const NAME = "recipe-check";
const SETTINGS = "recipeCheck";
/** By name, not by language: VS Code and other extensions give files such as SKILL.md languages of their own. */
const FILES = "**/*.{yaml,yml,json,md,js,mjs,cjs,jsx,ts,mts,cts,tsx}";

let client: LanguageClient | undefined;
/** Restarts take turns, so that there is never a second server. */
let lastRestart = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
  const output = window.createOutputChannel(NAME, { log: true });
  const restart = () => {
    lastRestart = lastRestart
      .then(stop)
      .then(() => start(context.asAbsolutePath("dist/server.js"), output))
      .catch((error) => void window.showErrorMessage(`${NAME} is not running: ${describeError(error)}`));
    return lastRestart;
  };
  context.subscriptions.push(
    output,
    commands.registerCommand(`${SETTINGS}.restart`, restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTINGS) && restart()),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return lastRestart.then(stop);
}

async function start(module: string, outputChannel: LogOutputChannel): Promise<void> {
  const { profile, edition, kind, policy } = workspace.getConfiguration(SETTINGS);
  client = new LanguageClient(
    SETTINGS,
    NAME,
    // A module is run by VS Code's own Node.
    { module, transport: TransportKind.stdio, args: policyFlags(policy) },
    {
      documentSelector: [{ scheme: "file", pattern: FILES }],
      // With no kind named, the server takes Pi projects too.
      initializationOptions: { profile, edition, kind: kind === "recipe" ? undefined : kind },
      outputChannel,
    },
  );
  await client.start();
}

/** A faulty policy is refused here, since the client would answer the server's refusal by starting it again. */
function policyFlags(setting: string): string[] {
  if (!setting) return [];
  const file = resolve(workspace.workspaceFolders?.[0]?.uri.fsPath ?? "", setting);
  readPolicy(file);
  return [`--policy=${file}`];
}

async function stop(): Promise<void> {
  // A server that failed to start cannot be stopped.
  await client?.dispose().catch(() => {});
}
