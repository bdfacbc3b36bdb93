import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";

export default function (pi: ExtensionAPI) {
  pi.registerTool({
    name: "refund",
    label: "Refund",
    description: "Pays an amount back for an order.",
    parameters: Type.Object({ order: Type.Integer(), euros: Type.Number({ exclusiveMinimum: 0 }) }),
    async execute(_id, { order, euros }, _signal, _onUpdate, ctx) {
      await appendFile(join(ctx.cwd, "refunds.csv"), `${order},${euros}\n`);
      return { content: [{ type: "text", text: `Refunded ${euros} EUR.` }], details: {} };
    },
  });
}
