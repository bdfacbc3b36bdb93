// Shell commands, each in a process group of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Script } from "./steps.js";
import type { ActionContext, Values } from "./types.js";

const MAX_OUTPUT_BYTES = 1 << 20;
const GRACE_MS = 1000;
/** Node would fire a timer with a longer delay at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

function signalGroup(group: number, signal: string | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

async function stopGroup(group: number, reason?: unknown): Promise<void> {
  const signal = typeof reason === "string" && Object.hasOwn(constants.signals, reason) ? reason : "SIGTERM";
  const deadline = performance.now() + GRACE_MS;
  signalGroup(group, signal);
  while (signalGroup(group, 0) && performance.now() < deadline) await sleep(5);
  signalGroup(group, "SIGKILL");
}

/** Keeps the start of a stream. It is cut after a line, so that no half of a secret remains. */
function collect(stream: Readable): () => { text: string; isCut: boolean } {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on("data", (chunk: Buffer) => {
    if (size <= MAX_OUTPUT_BYTES) chunks.push(chunk);
    size += chunk.length;
  });
  return () => {
    const [bytes, isCut] = [Buffer.concat(chunks), size > MAX_OUTPUT_BYTES];
    const end = isCut ? bytes.lastIndexOf("\n", MAX_OUTPUT_BYTES - 1) + 1 : size;
    return { text: bytes.toString("utf8", 0, end), isCut };
  };
}

function start({ text, variables }: Script, { cwd, env }: Setting) {
  try {
    const options = { cwd, env: { ...env, ...variables }, detached: true };
    return spawn("/bin/sh", ["-c", text], { ...options, stdio: ["ignore", "pipe", "pipe"] });
  } catch (error) {
    // Node's own message would quote a part of the value, which may be a secret.
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(`The command could not start (${code}). Pass a value in a file if it is long or has a NUL.`);
  }
}

type Setting = Pick<ActionContext, "env" | "signal"> & { cwd: string; timeoutMs?: number };

/** The commands of one run. */
export class Shell {
  /** Groups that outlive their command, as a server that a later node uses does. */
  readonly #background = new Set<number>();

  /** `truncated` names the streams of which only the start is kept. */
  async run(script: Script, setting: Setting): Promise<{ exitCode: number; stderr: string } & Values> {
    const { signal, timeoutMs } = setting;
    const child = start(script, setting);
    const readers = [collect(child.stdout), collect(child.stderr)];
    const group = child.pid;
    let stopped: Promise<void> | undefined;
    const stop = (): void => {
      if (group === undefined) return;
      // A process that left the group may still hold the pipes.
      stopped ??= stopGroup(group, signal.reason).then(() => {
        child.stdout.destroy();
        child.stderr.destroy();
      });
    };
    const timer = timeoutMs ? setTimeout(stop, Math.min(timeoutMs, MAX_TIMER_MS)) : undefined;
    signal.addEventListener("abort", stop);
    try {
      const [code] = await once(child, "close");
      if (stopped) {
        await stopped;
        throw new Error(`The command timed out after ${timeoutMs} ms.`);
      }
      for (const other of this.#background) if (!signalGroup(other, 0)) this.#background.delete(other);
      if (group !== undefined && signalGroup(group, 0)) this.#background.add(group);
      const streams = readers.map((read) => read());
      const truncated = ["stdout", "stderr"].filter((_, index) => streams[index]?.isCut);
      const [stdout = "", stderr = ""] = streams.map(({ text }) => text);
      return { exitCode: code ?? 1, stdout, stderr, ...(truncated.length > 0 && { truncated }) };
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
    }
  }

  async stopBackground(): Promise<void> {
    await Promise.all([...this.#background].map((group) => stopGroup(group)));
  }
}
