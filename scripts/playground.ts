// Builds the playground into build/playground and serves it on this machine. With --build-only: only builds.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "./build/compile.js";
import { buildPlayground } from "./build/playground.js";
import { serveFolder } from "./setup/static-server.js";

try {
  const { values } = parseArgs({
    options: { "build-only": { type: "boolean" }, port: { type: "string", default: "4173" } },
  });
  const site = join(ROOT, "build/playground");
  rmSync(site, { recursive: true, force: true });
  await buildPlayground(site);
  if (values["build-only"]) console.log(`The playground is in ${site}`);
  else {
    // Always the same port, because the browser keeps edits by origin.
    const { url } = await serveFolder(site, { port: Number(values.port) });
    console.log(`The playground is at ${url} (Ctrl+C stops it)`);
  }
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  console.error(code === "EADDRINUSE" ? `${message}; choose another with --port` : message);
  process.exitCode = 1;
}
