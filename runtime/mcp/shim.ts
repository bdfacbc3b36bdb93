// Puts `mcp` on the PATH of `bash`: a script in a private folder, which hands its arguments to this process. The shell
// thus never holds a server's address or credential, and cannot get round the policy.

import { randomUUID, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { json } from "node:stream/consumers";
import { pathKeyOf } from "../programs.js";
import type { Exit, Invocation } from "./command.js";

const MAX_REQUEST_BYTES = 16 * 1024 * 1024;

const client = (port: number, token: string): string => `
const { readFileSync } = require("node:fs");
const finish = ({ code, stdout, stderr }) => {
  const line = (text) => (text.endsWith("\\n") ? text : text + "\\n");
  if (stdout) process.stdout.on("error", () => {}).write(line(stdout));
  if (stderr) process.stderr.write(line(stderr));
  process.exitCode = code;
};
const textOf = (bytes, source) => {
  if (require("node:buffer").isUtf8(bytes)) return bytes.toString();
  throw new Error(source + " is not UTF-8 text, and JSON cannot carry it unchanged. Convert it, or encode it as base64.");
};
(async () => {
  const argv = process.argv.slice(2);
  const files = {};
  for (const arg of argv) {
    const path = /^[^-={][^=]*=@(?!@)(.*)$/s.exec(arg)?.[1];
    if (argv[0] === "call" && path !== undefined) files[arg] = textOf(readFileSync(path), path);
  }
  const { buffer, json } = require("node:stream/consumers");
  const stdin = argv.includes("-") || argv.includes("--json=-") ? textOf(await buffer(process.stdin), "standard input").replace(/^\\uFEFF/, "") : "";
  const body = Buffer.from(JSON.stringify({ argv, stdin, files }));
  if (body.length > ${MAX_REQUEST_BYTES}) throw new Error("the arguments are over 16 MiB");
  const headers = { authorization: "${token}", "content-length": body.length };
  const options = { host: "127.0.0.1", port: ${port}, method: "POST", agent: false, headers };
  const [response] = await require("node:events").once(require("node:http").request(options).end(body), "response");
  finish(await json(response));
})().catch((error) => finish({ code: 2, stderr: "mcp: " + error.message }));
`;

export interface Shim {
  addTo(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
  close(): Promise<void>;
}

/** As npm does for a program: one for `sh` and Git Bash, one for PowerShell and one for cmd.exe. */
export function launchers(node: string, script: string): Record<string, string> {
  const line = (quote: (path: string) => string): string => [node, script].map(quote).join(" ");
  const powerShell = `& ${line((path) => `'${path.replace(/['‘’]/g, "$&$&")}'`)} @args`;
  return {
    mcp: `#!/bin/sh\nexec ${line((path) => `'${path.replaceAll("'", "'\\''")}'`)} "$@"\n`,
    // Without a byte-order mark, Windows PowerShell reads a script in the local code page.
    "mcp.ps1": `\uFEFFif ($MyInvocation.ExpectingInput) { $input | ${powerShell} } else { ${powerShell} }\nexit $LASTEXITCODE\n`,
    // The folder is in the user's profile, whose name cmd.exe might not read as UTF-8.
    "mcp.cmd": `@"${node.replaceAll("%", "%%")}" "%~dp0${basename(script)}" %*\r\n`,
  };
}

export async function startShim(run: (invocation: Invocation, signal: AbortSignal) => Promise<Exit>): Promise<Shim> {
  const token = randomUUID();
  const serve = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const given = Buffer.from(request.headers.authorization ?? "");
    const isOurs = given.length === token.length && timingSafeEqual(given, Buffer.from(token));
    if (!isOurs || !(Number(request.headers["content-length"]) <= MAX_REQUEST_BYTES)) throw new Error("refused");
    const killed = new AbortController();
    response.once("close", () => killed.abort());
    response.end(JSON.stringify(await run((await json(request)) as Invocation, killed.signal)));
  };
  const server = createServer((request, response) => serve(request, response).catch(() => response.destroy()));
  const folder = await mkdtemp(join(tmpdir(), "recipe-mcp-"));
  const close = async (): Promise<void> => {
    server.close().closeAllConnections();
    await rm(folder, { recursive: true, force: true });
  };
  try {
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    const script = join(folder, "mcp.cjs");
    await writeFile(script, client((server.address() as AddressInfo).port, token), { mode: 0o600 });
    const files = Object.entries(launchers(process.execPath, script));
    await Promise.all(files.map(([name, text]) => writeFile(join(folder, name), text, { mode: 0o700 })));
  } catch (error) {
    await close();
    throw error;
  }
  return {
    addTo(env) {
      const key = pathKeyOf(env);
      // With no PATH, a shell has a default one, which ours must not take away.
      return { ...env, [key]: `${folder}${delimiter}${env[key] || "/usr/local/bin:/usr/bin:/bin"}` };
    },
    close,
  };
}
