// Builds the playground and serves it on this machine. With --build-only: builds it into build/playground.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "./build/compile.js";
import { buildPlayground } from "./build/playground.js";
import { temporaryFolder } from "./setup/files.js";
import { serveFolder } from "./setup/static-server.js";

try {
  const { values } = parseArgs({
    options: { "build-only": { type: "boolean" }, port: { type: "string", default: "4173" } },
  });
  if (values["build-only"]) {
    const site = join(ROOT, "build/playground");
    rmSync(site, { recursive: true, force: true });
    await buildPlayground(site);
    console.log(`The playground is in ${site}`);
  } else {
    // A folder of its own, which no later run replaces.
    const site = temporaryFolder("recipe-check-playground-");
    process.on("exit", () => rmSync(site, { recursive: true, force: true }));
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit());
    await buildPlayground(site);
    // Always the same port, because the browser keeps edits by origin.
    const { url } = await serveFolder(site, { port: Number(values.port) });
    console.log(`The playground is at ${url} (Ctrl+C stops it)`);
  }
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  console.error(code === "EADDRINUSE" ? `${message}; choose another with --port` : message);
  process.exitCode = 1;
}
