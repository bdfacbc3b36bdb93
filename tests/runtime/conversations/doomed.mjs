// Takes a conversation from its prompt, through an approval, to its end, and kills itself at a given step on the way.
// A step is the moment before each write to the session file, and before and after the tool has its effect.

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { killAt, options, script, inDialog, effects, onlyAnswers } = JSON.parse(process.argv[2]);
const append = fs.appendFileSync;
let steps = 0;
function step() {
  if (++steps === killAt) process.kill(process.pid, "SIGKILL");
}
fs.appendFileSync = (...write) => {
  step();
  append(...write);
};
syncBuiltinESMExports();

const { createRecipeSession } = await import("recipe-check/session");
const { scriptedModel } = await import("recipe-check/test-utils");
const tool = (name, execute) => ({ name, label: name, description: name, parameters: { type: "object" }, execute });
async function cancel() {
  step();
  append(effects, "x");
  step();
  return { content: [{ type: "text", text: "Cancelled 7." }] };
}
const handle = await createRecipeSession({
  ...options,
  modelOverride: scriptedModel(script),
  customTools: [tool("cancel", cancel), tool("look", async () => ({ content: [] }))],
  uiContext: inDialog ? { select: async () => "Approve" } : undefined,
});
let result = onlyAnswers ? { pending: handle.pending() } : await handle.prompt("Go.");
if (onlyAnswers) await new Promise((go) => process.once("message", go).send("ready"));
if (result.pending) result = await handle.resume(result.pending[0].id, { approved: true }).catch((error) => error);
await handle.dispose();
console.log(JSON.stringify({ steps, ending: result.status ?? result.code }));
process.exit();
