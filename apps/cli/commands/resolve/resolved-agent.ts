import type { Resolution } from "../../../../bindings/shared/resolution.js";
import { settingsOf } from "../../../../bindings/shared/settings.js";
import type { Place } from "../../../../bindings/shared/types.js";
import { mcpToolName, mcpToolPrefix } from "../../../../runtime/mcp/names.js";
import { visible } from "../../../shared/text.js";
import { type Row, renderSections, shown } from "../../formats/rows.js";
import { displayPath, type Recipe } from "../../recipes/recipe.js";
import type { Colours } from "../../terminal/colours.js";

/** The values of an agent that have a row or a section of their own. Any other is shown as it is. */
const SHOWN_APART = new Set(
  "name from description tools toolPolicy skills subagents modelConfig sessionConfig mcp extensions systemInstructions".split(
    " ",
  ),
);

/** The name under which the model sees an MCP tool. Those that `*` selects are known only to their server. */
function shownAs(server: string, tool: string): Row {
  if (tool !== "*") return { label: `  ${tool} is shown as`, value: mcpToolName(server, tool) };
  return { label: "  each is shown as", value: `${mcpToolPrefix(server)}TOOL_HASH, which doctor lists` };
}

/** One agent for people: each value with the file and line that it came from. */
export function renderResolution(recipe: Recipe, resolution: Resolution, colours: Colours): string[] {
  const { agent, manifest, provenance, systemPrompt } = resolution;
  const at = ({ path, span }: Required<Place>): string => `${displayPath(recipe, path)}:${span.line}`;
  const originOf = (field: string): string | undefined => provenance[field] && at(provenance[field]);
  const row = (label: string, value: Row["value"] | undefined, field = label): Row[] =>
    value === undefined ? [] : [{ label, value, origin: originOf(field) }];

  const settings = (group: Parameters<typeof settingsOf>[1]): Row[] =>
    settingsOf(resolution, group).flatMap(({ key, value, field }) => row(key, shown(value), field));

  const servers = resolution.mcpTools.flatMap(({ server, required, include, exclude }): Row[] => {
    const { include: _include, exclude: _exclude, ...activation } = agent.mcp?.servers[server] ?? {};
    const field = `mcp.servers.${server}`;
    const origins = [`${field}.include`, `${field}.exclude`, `mcpTools.${server}`].map(originOf);
    const value =
      exclude.length > 0 ? [`all but ${exclude[0]}`, ...exclude.slice(1)] : include[0] === "*" ? "all" : include;
    return [
      {
        label: required ? `${server} (required)` : server,
        value,
        origin: [...new Set(origins)].filter(Boolean).join(", "),
      },
      ...Object.entries(activation).flatMap(([key, names]) => row(`  ${key}`, names, `${field}.${key}`)),
      ...(agent.mcp?.mode === "tools" ? include.map((tool) => shownAs(server, tool)) : []),
    ];
  });

  const files = (label: string, paths: string[]): Row[] =>
    paths.length === 0 ? [] : [{ label, value: paths.map((path) => displayPath(recipe, path)) }];

  const others = Object.entries(agent).filter(([key]) => provenance[key] && !SHOWN_APART.has(key));
  const sections = {
    Agent: [
      ...row("name", agent.name),
      ...row("from", agent.from),
      ...row("description", agent.description?.trim()),
      ...row("tools", resolution.tools),
      ...row("skills", agent.skills),
      ...row(
        "subagents",
        resolution.subagents.map(({ name }) => name),
      ),
      ...others.flatMap(([key, value]) => row(key, shown(value))),
    ],
    Model: settings("modelConfig"),
    Session: settings("sessionConfig"),
    "MCP tools": servers.length === 0 ? [] : [...row("mode", agent.mcp?.mode, "mcp.mode"), ...servers],
    Files: [
      ...files("skills", resolution.skillPaths),
      ...files("prompts", resolution.promptPaths),
      ...files("extensions", resolution.extensionPaths),
    ],
  };
  return [
    `${colours.bold(visible(`${manifest.name} ${manifest.version}`))}, edition ${resolution.edition}`,
    ...renderSections(sections, colours),
    "",
    colours.bold("System prompt"),
    ...(systemPrompt.followsHostPrompt ? [colours.dim("  the host's own prompt")] : []),
    ...systemPrompt.parts.flatMap((part) => [
      `  ${colours.dim(visible(at(part)))}`,
      ...part.text.split(/\r?\n/).map((line) => `  ${colours.gutter("│")} ${visible(line)}`.trimEnd()),
    ]),
  ];
}
