"""What a recipe resolves to. Settings that a host hands on as they are stay dictionaries, with the host's keys."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from ._report import Place, Report, Span
from ._types import Edition

JsonObject = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Manifest:
    """`resources` holds the patterns as written, and `needs` the other keys of `pi`, such as `runtime`."""

    name: str
    version: str
    description: str | None
    path: str
    resources: dict[str, tuple[str, ...]]
    mcp: JsonObject
    evals: JsonObject
    needs: JsonObject


@dataclass(frozen=True, slots=True)
class Model:
    """It has no name in a base that leaves the model to those that inherit from it."""

    name: str | None
    thinking_level: str | None


@dataclass(frozen=True, slots=True)
class ModelConfig(Model):
    fallbacks: tuple[str, ...] | None
    stream_options: JsonObject | None
    openrouter: JsonObject | None
    anthropic: JsonObject | None
    vercel_ai_gateway: JsonObject | None


@dataclass(frozen=True, slots=True)
class McpPolicy:
    mode: str
    servers: dict[str, JsonObject]


@dataclass(frozen=True, slots=True)
class McpTools:
    """What both the package and the agent allow of one server: exact names, or `*` for all but those excluded."""

    server: str
    required: bool
    include: tuple[str, ...]
    exclude: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class McpServer:
    """A server that the package declares. `base_url` and `tools` are from the last MCP manifest that describes it."""

    server: str
    required: bool
    discovery: Literal["require", "defer"]
    url_variable: str
    token_variable: str
    base_url: str | None
    tools: tuple[JsonObject, ...] | None


@dataclass(frozen=True, slots=True)
class SystemInstructions:
    mode: Literal["append", "replace"]
    content: str


@dataclass(frozen=True, slots=True)
class AgentSummary:
    name: str
    path: str
    from_: str | None
    description: str | None
    model: Model
    subagents: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class AgentDefinition(AgentSummary):
    """An agent after inheritance."""

    model_config: ModelConfig
    session_config: JsonObject | None
    tools: tuple[str, ...]
    tool_policy: JsonObject | None
    mcp: McpPolicy | None
    skills: tuple[str, ...]
    skills_declared: bool
    subagents_declared: bool
    extensions: JsonObject | None
    system_instructions: SystemInstructions | None
    phases: tuple[str, ...] | None
    preprocess: Any
    resources: JsonObject | None


@dataclass(frozen=True, slots=True)
class Judge:
    """`definition` has the file's values, with the defaults filled in."""

    name: str
    path: str
    type: Literal["online", "mission"]
    definition: JsonObject


@dataclass(frozen=True, slots=True)
class PromptCommand:
    """A prompt template, which is run as `/name`."""

    name: str
    path: str
    description: str | None
    argument_hint: str | None


@dataclass(frozen=True, slots=True)
class ToolRecipe:
    """A selected skill that is a tool recipe. Its file is among `skill_paths` too."""

    name: str
    path: str
    description: str
    requires_tools: tuple[str, ...]
    uses: int
    wins: int
    hidden: bool


@dataclass(frozen=True, slots=True)
class PromptPart:
    path: str
    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class SystemPrompt:
    """`text` is the parts, with a blank line between them."""

    follows_host_prompt: bool
    text: str
    parts: tuple[PromptPart, ...]


@dataclass(frozen=True, slots=True)
class Resolution:
    """What a host makes of one agent. When `masked`, text that may be a credential was replaced by `[redacted]`."""

    edition: Edition
    masked: bool
    report: Report
    manifest: Manifest
    agent_name: str
    agent: AgentDefinition
    subagents: tuple[AgentDefinition, ...]
    model_spec: str
    thinking_level: str | None
    model_config: ModelConfig
    session_config: JsonObject | None
    tools: tuple[str, ...]
    mcp: McpPolicy | None
    mcp_tools: tuple[McpTools, ...]
    mcp_servers: tuple[McpServer, ...]
    skill_paths: tuple[str, ...]
    prompt_paths: tuple[str, ...]
    extension_paths: tuple[str, ...]
    system_prompt: SystemPrompt
    prompt_commands: tuple[PromptCommand, ...]
    tool_recipes: tuple[ToolRecipe, ...]
    judges: tuple[Judge, ...]
    provenance: dict[str, Place]

    def system_prompt_override(self, base: str | None = None) -> str | None:
        """The whole system prompt, given the host's own."""
        text = self.system_prompt.text
        if not self.system_prompt.follows_host_prompt:
            return text
        return "\n\n".join(filter(None, (base, text))) if self.agent.system_instructions else base

    def to_dict(self) -> JsonObject:
        return asdict(self, dict_factory=_with_plain_names)


@dataclass(frozen=True, slots=True)
class McpServers:
    required: tuple[str, ...]
    optional: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class JudgeSummary:
    """A judge, with the model that grades for it if it names one."""

    name: str
    path: str
    type: Literal["online", "mission"]
    provider: str | None
    model: str | None
    credential_env: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Inspection:
    """What a host must supply to run a recipe. `graph` has each agent, with whom it inherits from and delegates to."""

    edition: Edition
    masked: bool
    report: Report
    name: str
    version: str
    description: str | None
    agents: tuple[str, ...]
    default_agent: str | None
    providers: tuple[str, ...]
    credential_env: tuple[str, ...]
    mcp: McpServers
    mcp_env: tuple[str, ...]
    needs: JsonObject
    resources: dict[str, int]
    graph: tuple[AgentSummary, ...]
    judges: tuple[JudgeSummary, ...]

    def to_dict(self) -> JsonObject:
        return asdict(self, dict_factory=_with_plain_names)


@dataclass(frozen=True, slots=True)
class FarmslotLibrary:
    """One that lies outside the files has no `path`."""

    name: str
    path: str | None


@dataclass(frozen=True, slots=True)
class FarmslotSource:
    """A recipe's file in a library. One that every platform has has no `platform`."""

    library: str
    path: str
    platform: str | None


@dataclass(frozen=True, slots=True)
class FarmslotReference(FarmslotSource):
    """The recipe that a reference comes to, and those of later libraries whose place it takes."""

    ref: str
    shadows: tuple[FarmslotSource, ...]


@dataclass(frozen=True, slots=True)
class FarmslotInspection:
    report: Report
    libraries: tuple[FarmslotLibrary, ...]
    references: tuple[FarmslotReference, ...]


def _with_plain_names(fields: list[tuple[str, Any]]) -> JsonObject:
    """Only an attribute has to keep clear of Python's keywords."""
    return {name.removesuffix("_"): value for name, value in fields}
