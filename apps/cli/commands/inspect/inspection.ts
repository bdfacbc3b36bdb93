import { credentialVariables } from "../../../../bindings/node/resolution.js";
import type { AgentSummary, Inspection, JudgeSummary } from "../../../../bindings/shared/resolution.js";
import { visible } from "../../../shared/text.js";
import { type Row, renderSections, shown } from "../../formats/rows.js";
import { displayPath, type Recipe } from "../../recipes/recipe.js";
import type { Colours } from "../../terminal/colours.js";

export function renderInspection(recipe: Recipe, inspection: Inspection, colours: Colours): string[] {
  const { name, version, edition, description, mcp } = inspection;
  const list = (label: string, value: string[]): Row[] => (value.length === 0 ? [] : [{ label, value }]);
  const sections = {
    "The host must supply": [
      ...inspection.providers.map((provider) => ({
        label: `a credential for ${provider}`,
        value: credentialVariables(provider).join(" or "),
      })),
      ...list("required MCP servers", mcp.required),
      ...list("optional MCP servers", mcp.optional),
      ...inspection.mcp_servers.flatMap(({ server, variables, template }) => [
        ...list(`variables for ${server}`, variables),
        ...(template ? list(`  or, if ${template.path} is named as the bindings`, template.variables) : []),
      ]),
      ...Object.entries(inspection.needs).map(([label, value]) => ({ label, value: shown(value) })),
    ],
    "Variables that extensions read": Object.entries(inspection.extension_env).flatMap(([path, names]) =>
      list(displayPath(recipe, path), names),
    ),
    Resources: Object.entries(inspection.resources).map(([label, count]) => ({ label, value: String(count) })),
    Judges: inspection.judges.map(judgeRow),
  };
  return [
    `${colours.bold(visible(`${name} ${version}`))}, edition ${edition}`,
    ...(description ? [visible(description)] : []),
    ...renderSections(sections, colours),
    "",
    `${colours.bold("Agents")} ${colours.dim("(each stands below the one that it inherits from)")}`,
    ...renderTree(recipe, inspection, colours),
  ];
}

function judgeRow({ name, type, provider, model, credential_env }: JudgeSummary): Row {
  const credentials = credential_env.length > 0 ? `, with ${credential_env.join(" or ")}` : "";
  return { label: name, value: provider === undefined ? type : `${provider}/${model}${credentials}` };
}

function renderTree(recipe: Recipe, { graph, default_agent }: Inspection, { cyan, dim }: Colours): string[] {
  const byBase = new Map<string | undefined, AgentSummary[]>();
  for (const agent of graph) {
    if (!byBase.get(agent.from)?.push(agent)) byBase.set(agent.from, [agent]);
  }
  const lines: string[] = [];
  const add = ({ name, path, model, subagents }: AgentSummary, branch: string, indent: string): void => {
    const own = byBase.get(name) ?? [];
    // Names that were masked may be alike.
    byBase.delete(name);
    const title = `${cyan(visible(name))}${name === default_agent ? " (default)" : ""}`;
    lines.push(`${branch}${title}  ${visible(model.name)}  ${dim(visible(displayPath(recipe, path)))}`);
    if (subagents.length > 0) {
      lines.push(`${indent}${own.length > 0 ? "│" : " "}  delegates to ${visible(subagents.join(", "))}`);
    }
    for (const agent of own) {
      const isLast = agent === own.at(-1);
      add(agent, indent + (isLast ? "└─ " : "├─ "), indent + (isLast ? "   " : "│  "));
    }
  };
  for (const agent of byBase.get(undefined) ?? []) add(agent, "  ", "  ");
  return lines;
}

/** A flowchart. Nodes get made-up ids, so that a name is never syntax. */
export function renderMermaid({ graph }: Inspection): string[] {
  const ids = new Map(graph.map(({ name }, index) => [name, `a${index}`]));
  const label = ({ name, model }: AgentSummary): string => [name, model.name].map(mermaidText).join("<br>");
  return [
    "flowchart TD",
    ...graph.map((agent) => `  ${ids.get(agent.name)}["${label(agent)}"]`),
    ...graph.flatMap(({ name, from, subagents }) => [
      ...(from === undefined ? [] : [`  ${ids.get(name)} -. inherits from .-> ${ids.get(from)}`]),
      ...subagents.map((subagent) => `  ${ids.get(name)} -- delegates to --> ${ids.get(subagent)}`),
    ]),
  ];
}

/** Labels may hold Markdown, HTML and directives, so all else than letters, digits and `-./` is a character code. */
function mermaidText(text: string): string {
  return visible(text).replace(/[^\p{L}\p{N}./-]/gu, (character) => `#${character.codePointAt(0)};`);
}
