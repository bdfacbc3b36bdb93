import { spawnSync } from "node:child_process";

/** An action that runs a program to its end. The extra certificates would add tens of milliseconds to each start of Node. */
export function program(command: string, args: string[], input?: string): () => void {
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  return () => {
    const { status, stderr } = spawnSync(command, args, { env, input, stdio: ["pipe", "ignore", "pipe"] });
    if (status !== 0 && status !== 1) throw new Error(`${command} ${args.join(" ")} failed: ${stderr}`);
  };
}
