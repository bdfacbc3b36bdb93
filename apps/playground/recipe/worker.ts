// The page's one worker. It has the browser checker's calls, and runs an operation as the command line does, with the
// core asking for each file that it needs.

import { answerWith } from "../../../bindings/browser/answering.js";
import { createChecker } from "../../../bindings/browser/index.js";
import { Core } from "../../../bindings/shared/core.js";
import { type Call, RequestWriter } from "../../../bindings/shared/request.js";
import type { Options, Place, Snapshot } from "../../../bindings/shared/types.js";
import type { HeldFile } from "./draft.js";

/** `lacking`: it stopped at these, whose bytes the page has yet to decode. `read`: all that it asked for. */
export type Asked = { lacking: string[] } | { read: string[]; result: unknown };

export interface PageCalls {
  /** All that may be a credential, in every file. */
  secrets(snapshot: Snapshot, options: Options): Place[];
  run(call: Call, files: readonly HeldFile[], leftOut: readonly string[]): Asked;
}

function run(core: Core, call: Call, files: readonly HeldFile[], leftOut: readonly string[]): Asked {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const request = new RequestWriter(call, ".");
  for (const { path } of files) request.add("P", path);
  // A stand-in for what such a folder held, so that the core asks for the folder if it needs it.
  for (const folder of leftOut) request.add("P", `${folder}/…`);
  request.add("D", "");
  const read: string[] = [];
  for (const steps = core.steps(request); ; ) {
    const step = steps.next();
    if (step.done) return { read, result: step.value };
    const wanted = step.value.files.map((path): HeldFile => byPath.get(path) ?? { path });
    const lacking = wanted.filter(({ content, original }) => content == null && original !== undefined);
    if (lacking.length > 0) return { lacking: lacking.map(({ path }) => path) };
    // Every file is listed already, so a folder needs only to be called complete.
    for (const folder of step.value.folders) {
      request.add("D", folder);
      read.push(folder);
    }
    for (const { path, content, unreadable } of wanted) {
      request.add(unreadable ? "U" : content == null ? "N" : "T", path, unreadable ?? content ?? "");
      read.push(path);
    }
  }
}

async function load(): Promise<PageCalls> {
  const response = await fetch(new URL("core.wasm", import.meta.url));
  if (!response.ok) throw new Error(`cannot load the checker's core: HTTP ${response.status}`);
  const wasm = await WebAssembly.compile(await response.arrayBuffer());
  const core = new Core(wasm);
  return {
    ...(await createChecker({ wasm })),
    run: (...args) => run(core, ...args),
    secrets: (snapshot, options) => core.on(snapshot)({ operation: "secrets", options }),
  };
}

answerWith(load());
