import { Edition } from "../../base/editions";
import {
  APPENDS_INSTRUCTIONS,
  DEMANDS_KEBAB_NAMES,
  HAS_SERVERS_BEHIND_TOOLS,
  HAS_TOOL_MODES,
  MERGES_MCP,
} from "../../base/hosts";
import { anyString, anything, choice, field, listOf, mapping, mappingOf, oneOf, text, texts } from "../build";
import { table } from "../codes";
import { EXACT_NAME, Format, KEBAB, MEMORY_SIZE, NOT_BLANK, SELECTOR } from "../formats";
import { Merge, Role, Shape } from "../shape";
import { aiBlock, modelBlock } from "./model";
import { sessionBlock } from "./session";

const INCLUDE = 'the tools to allow, or "*" for all';
const EXCLUDE = "tools to take away again";
const DEFER = "tools that stay hidden until the model searches for them";
const EAGER = "tools that are shown at once, though deferred";

function names(key: string, role: Role): Shape {
  return texts(role).unique(`agent.${key}_duplicate`, Edition.Later);
}

function toolSelectors(format: Format): Shape {
  return listOf(text().means(Role.ToolReference).like(format)).unique();
}

function tools(): Shape {
  const selection = mapping([
    field("mode", "how the tools are offered to the model", choice("tools codemode cli")).defaultsTo('"tools"'),
    field("include", INCLUDE, toolSelectors(SELECTOR)),
    field("exclude", EXCLUDE, toolSelectors(EXACT_NAME)),
    field("defer", DEFER, toolSelectors(SELECTOR)),
    field("eager", EAGER, toolSelectors(SELECTOR)),
  ]);
  return oneOf([
    names("tools", Role.ToolReference),
    field("", "write a list of names", selection).only(HAS_TOOL_MODES),
  ]).code("agent.tools_invalid");
}

function serverSelectors(format: Format, role: Role = Role.ServerToolReference): Shape {
  const selector = text().means(role).like(format, "agent.mcp_selector_invalid");
  return listOf(selector).unique("agent.mcp_selector_duplicate", Edition.Later);
}

function serverSelection(): Shape {
  return mapping([
    field("include", INCLUDE, serverSelectors(SELECTOR)).mistakenAs("allow tools"),
    field("exclude", EXCLUDE, serverSelectors(EXACT_NAME)).mistakenAs("deny"),
    field("defer", DEFER, serverSelectors(SELECTOR)).only(Edition.Later),
    field("eager", EAGER, serverSelectors(SELECTOR)).only(Edition.Later),
    field(
      "behind",
      "the agent's own tools that call this server for it",
      serverSelectors(EXACT_NAME, Role.ToolReference).within(1),
    ).only(HAS_SERVERS_BEHIND_TOOLS),
  ])
    .means(Role.ServerReference)
    .merges(Merge.ByKey);
}

function mcp(): Shape {
  const servers = mappingOf(serverSelection()).keysLike(NOT_BLANK, "agent.mcp_server_invalid").merges(Merge.ByKey);
  return mapping([
    field(
      "mode",
      'whether MCP tools are registered, or run through the "mcp" shell command',
      choice("cli tools").orIn(Edition.Latest, "codemode"),
    )
      .only(Edition.Later)
      .defaultsTo('"cli"')
      .invalid("agent.mcp_mode_invalid"),
    field("servers", "the package's servers that this agent uses, by id", servers.code("agent.mcp_invalid"))
      .only(Edition.Later)
      .required()
      .invalid("agent.mcp_servers_invalid")
      .unknownKeys("agent.mcp_key_unknown"),
  ])
    .others(
      field("", 'servers now stand under "mcp.servers"', serverSelection()).only(Edition.Early).resolvesTo("servers.*"),
    )
    .keysLike(NOT_BLANK, "agent.mcp_server_invalid")
    .merges(Merge.ByKey, MERGES_MCP)
    .code("agent.mcp_invalid")
    .unknownKeys("agent.mcp_key_unknown");
}

function instructions(): Shape {
  return mapping([
    field("mode", "whether the content follows SYSTEM.md or takes its place", choice("append replace"))
      .merges(Merge.First)
      .defaultsTo('"append"'),
    field("content", "the agent's own instructions", anyString().means(Role.Prose))
      .required()
      .merges(Merge.Append)
      .mistakenAs("text prompt"),
  ])
    .merges(Merge.ByKey, APPENDS_INSTRUCTIONS)
    .restartedBy(APPENDS_INSTRUCTIONS, "mode", "replace")
    .shorthandFor("content")
    .code("agent.system_instructions_invalid")
    .unknownKeys("agent.system_instructions_key_unknown");
}

function extensionSelection(): Shape {
  return mapping([
    field("include", "the extensions to load, by name; all when left out", texts()),
    field("exclude", "extensions not to load", texts()),
  ])
    .merges(Merge.ByKey)
    .code("agent.extensions_invalid");
}

function preprocess(): Shape {
  const withOptions = mapping([
    field("builder", "the name of the builder", anyString()).required(),
    field("options", "passed to the builder", mappingOf(anything())),
  ]);
  return oneOf([anyString(), withOptions]).code("agent.preprocess_invalid");
}

export const AGENT = table(
  "agent",
  mapping([
    field(
      "name",
      'the name that others call this agent by; "agent" is the default one',
      text().like(KEBAB, "", DEMANDS_KEBAB_NAMES),
    ).merges(Merge.Own),
    field("from", "the agent to inherit from", text().means(Role.AgentReference))
      .merges(Merge.Own)
      .mistakenAs("extends inherits base"),
    field(
      "description",
      "what this agent is for, as shown to agents that may delegate to it",
      anyString().means(Role.Prose),
    ).harmless(),
    field("ai", "the model and its settings", aiBlock("agent")).excludes("model", "agent.ai_model_conflict"),
    field("model", 'the model and its settings, in the form older than "ai"', modelBlock()).dated(),
    field("session", "queueing, retries, compaction and caching", sessionBlock()),
    field("tools", "the only tools that this agent may call", tools()),
    field("mcp", "which of the package's MCP tools this agent may call", mcp()),
    field("skills", "the skills that this agent is told of, by name", names("skills", Role.SkillReference)),
    field("subagents", "the agents that this one may delegate to", names("subagents", Role.AgentReference)).mistakenAs(
      "agents",
    ),
    field("system_instructions", "what this agent adds to the system prompt", instructions()).mistakenAs(
      "instructions system_prompt system",
    ),
    field("systemInstructions", 'an old name of "system_instructions"', instructions())
      .only(Edition.Early)
      .resolvesTo("systemInstructions"),
    field("prompt", 'an old short form of "system_instructions.content"', text().means(Role.Prose))
      .only(Edition.Early)
      .resolvesTo("systemInstructions.content"),
    field("extensions", "selects extensions; hosts after 0.13 load them all", extensionSelection()).only(Edition.Early),
    field("phases", "the names of the stages of this agent's work", names("phases", Role.None))
      .harmless()
      .only(Edition.Latest),
    field("preprocess", "a builder that prepares the input", preprocess()).only(Edition.Latest),
    field(
      "resources",
      "what this agent's sandbox needs",
      mapping([field("memory", "the memory to reserve", anyString().like(MEMORY_SIZE))]),
    )
      .only(Edition.Latest)
      .code("agent.resources_invalid"),
  ])
    .invalid("agent.invalid")
    .unknownKeys("agent.key_unknown"),
);
