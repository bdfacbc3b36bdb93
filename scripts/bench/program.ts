import { spawnSync } from "node:child_process";

/** An action that runs a program to its end. */
export function program(command: string, args: string[], input?: string): () => void {
  // Either variable would add milliseconds to each start.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, PYTHONDONTWRITEBYTECODE: undefined };
  return () => {
    const { status, stderr } = spawnSync(command, args, { env, input, stdio: ["pipe", "ignore", "pipe"] });
    if (status !== 0 && status !== 1) throw new Error(`${command} ${args.join(" ")} failed: ${stderr}`);
  };
}
