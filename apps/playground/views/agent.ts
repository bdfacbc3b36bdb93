// An agent after inheritance, each value with the place where it was written.

import type { McpTools, Resolution, SystemPrompt } from "../../../bindings/shared/resolution-types.js";
import { settingsOf } from "../../../bindings/shared/settings.js";
import type { Place } from "../../../bindings/shared/types.js";
import { type Child, html } from "./dom.js";

type Open = (place: Place) => void;

export function describeAgent(resolution: Resolution, open: Open): Child[] {
  const { agent, provenance } = resolution;
  const row = (label: string, values: string[], ...keys: string[]) => {
    const place = keys.map((key) => provenance[key]).find(Boolean);
    return (
      values.length > 0 &&
      html(
        "div",
        {},
        html("dt", {}, label),
        html("dd", { class: "values" }, ...values.map((value) => html("code", {}, value))),
        place && html("dd", { class: "source" }, origin(place, open)),
      )
    );
  };
  const { name, thinkingLevel } = resolution.modelConfig;
  const settings = (label: string, group: Parameters<typeof settingsOf>[1]) =>
    settingsOf(resolution, group)
      .filter(({ field }) => !/^modelConfig\.(name|thinkingLevel)$/.test(field))
      .map(({ key, value, field }) => row(label, [`${key}: ${JSON.stringify(value)}`], field));
  return [
    agent.description && html("p", { class: "description" }, agent.description),
    html(
      "dl",
      {},
      row("Model", name ? [name] : [], "modelConfig.name"),
      row("Thinking", thinkingLevel ? [thinkingLevel] : [], "modelConfig.thinkingLevel"),
      row("Tools", resolution.tools, "tools"),
      row("Skills", agent.skills, "skills"),
      row("Subagents", agent.subagents, "subagents"),
      ...resolution.mcpTools.map((tools) =>
        row("MCP", [mcpTools(tools)], `mcp.servers.${tools.server}.include`, `mcpTools.${tools.server}`),
      ),
      row("Extensions", resolution.extensionPaths, "extensions.include", "extensions.exclude"),
      ...settings("Model setting", "modelConfig"),
      ...settings("Session", "sessionConfig"),
    ),
    html("h3", {}, "System prompt"),
    ...describePrompt(resolution.systemPrompt, open),
    resolution.masked && html("p", { class: "note" }, "Text that may be a credential is masked."),
  ];
}

function describePrompt({ followsHostPrompt, parts }: SystemPrompt, open: Open): Child[] {
  return [
    followsHostPrompt && html("p", { class: "part host" }, "The host’s own prompt"),
    ...parts.map((part) => html("div", { class: "part" }, origin(part, open), html("p", {}, part.text))),
  ];
}

function origin(place: Required<Place>, open: Open): HTMLElement {
  const name = place.path.slice(place.path.lastIndexOf("/") + 1);
  return html("button", { class: "link", title: place.path, click: () => open(place) }, `${name}:${place.span.line}`);
}

function mcpTools({ server, include, exclude }: McpTools): string {
  return `${server}: ${include.join(", ") || "no tools"}${exclude.length > 0 ? ` but not ${exclude.join(", ")}` : ""}`;
}
