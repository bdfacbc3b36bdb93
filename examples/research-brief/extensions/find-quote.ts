import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";

const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

export default function (pi: ExtensionAPI) {
  pi.registerTool({
    name: "find_quote",
    label: "Find quote",
    description: "Tells whether a saved source holds a quotation word for word.",
    parameters: Type.Object({ path: Type.String(), quote: Type.String() }),
    async execute(_id, { path, quote }, _signal, _onUpdate, ctx) {
      const found = oneLine(await readFile(resolve(ctx.cwd, path), "utf8")).includes(oneLine(quote));
      return { content: [{ type: "text", text: found ? "Found." : `Not in ${path}.` }], details: { found } };
    },
  });
}
