import type { Catalogue, FieldEntry } from "../../bindings/shared/catalogue.js";
import { describeAccepted } from "../../bindings/shared/rule-manual.js";
import { markdownTable, page, prose } from "./markdown.js";

const TABLES: Record<string, string> = {
  manifest: "package.json",
  agent: "An agent",
  judge: "A judge",
  "calibration row": "A labelled row of a judge",
  "eval row": "A row of an eval suite",
  binding: "A binding: .pi/mcp.local.json and its example",
  "mcp-manifest": "An MCP manifest",
  resources: "runtime.resources in .introspection/\\*.yaml",
  skill: "A skill's front matter",
  "tool recipe": "A tool recipe's further front matter",
  prompt: "A prompt's front matter",
  "pi-package": "package.json of a plain Pi package",
  theme: "A theme of a plain Pi package",
  template: "template.yaml",
  policy: "A policy",
  "farmslot-recipe": "A recipe of farmslot",
  "farmslot-parameter": "A parameter schema of farmslot",
  "farmslot-actions": "An action manifest of farmslot",
  "farmslot-library": "recipe-library.json",
  "farmslot-project": "recipe in farmslot's project.json",
};

function row(field: FieldEntry, fields: FieldEntry[]): string[] {
  const item = fields.find(({ path }) => path === `${field.path}[]`);
  const notes = [
    item && !/mapping|object/.test(item.accepts) ? `each ${describeAccepted(item)}` : "",
    field.requiredIn.length > 0 ? `required${field.alternative ? `, or \`${field.alternative}\`` : ""}` : "",
    field.default ? `default \`${field.default}\`` : "",
  ];
  const value = [describeAccepted(field), ...notes].filter((note) => note !== "").join("; ");
  const editions = field.editions.length === 3 ? "all" : field.editions.join(", ");
  return [`\`${field.path}\``, prose(value), editions, prose(field.description)];
}

export function fieldPage({ fields }: Catalogue): string {
  const unlisted = fields.find(({ table }) => !(table in TABLES));
  if (unlisted) throw new Error(`the field reference has no heading for the table ${unlisted.table}`);
  const sections = Object.entries(TABLES).flatMap(([table, title]) => {
    const own = fields.filter((field) => field.table === table);
    const rows = own
      .filter(({ isNamed, accepts }) => isNamed && accepts !== "left out")
      .map((field) => row(field, own));
    return [`## ${title}`, markdownTable(["Field", "Value", "Editions", "Meaning"], rows)];
  });
  return page(
    "# Fields",
    "Every field that the checker knows. `[]` is an item of a list, `*` is any key, and a name in brackets is the " +
      "`type` or `provider` that the field goes with.",
    ...sections,
  );
}
