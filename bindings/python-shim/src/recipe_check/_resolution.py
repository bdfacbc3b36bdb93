"""Resolves and inspects recipes, and reads judges."""

import copy
import os
from collections.abc import Iterable
from dataclasses import dataclass, fields, is_dataclass, replace
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin

from ._directory import RecipeDirectory
from ._errors import RecipeResolutionError
from ._report import Report, read_report
from ._request import options_of, run_on_snapshot
from ._resolved import AgentResolution, FarmslotInspection, Inspection, JsonObject, Resolution, Suggestion
from ._types import NO_FILES, CheckProfile, Edition, EditionOption, JudgeSource, Location, Policy, RecipeFiles

_Result = TypeVar("_Result", Resolution, Inspection, FarmslotInspection)
_Agent = TypeVar("_Agent", bound=AgentResolution)


def resolve_recipe(
    directory: Location,
    agent_name: str | None = None,
    *,
    profile: CheckProfile = "local",
    edition: EditionOption = "auto",
    recipe_config: bool = True,
    policy: Policy | None = None,
    recipe_path: str | None = None,
    mask: bool = False,
    subagent_depth: int | Literal["host"] | None = None,
) -> Resolution:
    """As `resolve_recipe_files`, for a directory. The manifest's path and the lists of paths are absolute."""
    recipe = RecipeDirectory(directory)
    options = options_of(profile, edition, "recipe", recipe_config, policy, recipe_path)
    resolution = _describe(Resolution, recipe.run("resolve", _arguments(agent_name, mask, subagent_depth), options))
    if delegation := resolution.delegation:
        agents = tuple(_with_absolute_paths(agent, recipe.root) for agent in delegation.agents)
        resolution = replace(resolution, delegation=replace(delegation, agents=agents))
    return _with_absolute_paths(resolution, recipe.root)


def _with_absolute_paths(agent: _Agent, root: str) -> _Agent:
    def absolute(path: str) -> str:
        return os.path.abspath(os.path.join(root, path))

    return replace(
        agent,
        manifest=replace(agent.manifest, path=absolute(agent.manifest.path)),
        skill_paths=tuple(map(absolute, agent.skill_paths)),
        prompt_paths=tuple(map(absolute, agent.prompt_paths)),
        extension_paths=tuple(map(absolute, agent.extension_paths)),
    )


def resolve_recipe_files(
    snapshot: RecipeFiles,
    agent_name: str | None = None,
    *,
    profile: CheckProfile = "local",
    edition: EditionOption = "auto",
    recipe_config: bool = True,
    policy: Policy | None = None,
    recipe_path: str | None = None,
    mask: bool = False,
    subagent_depth: int | Literal["host"] | None = None,
) -> Resolution:
    """What a host makes of one agent: by default the one named `agent`, or else the only one.

    Raises `RecipeResolutionError` rather than answer for an invalid recipe. Values are true; with `mask`, for output
    that people read, text that may be a credential becomes `[redacted]`. With `subagent_depth`, `delegation` has the
    agents that may run that many levels below, or for "host" as deep as hosts go.
    """
    options = options_of(profile, edition, "recipe", recipe_config, policy, recipe_path)
    return _describe(
        Resolution, run_on_snapshot(snapshot, "resolve", _arguments(agent_name, mask, subagent_depth), options)
    )


def inspect_recipe(
    directory: Location,
    *,
    profile: CheckProfile = "local",
    edition: EditionOption = "auto",
    recipe_config: bool = True,
    policy: Policy | None = None,
    recipe_path: str | None = None,
    mask: bool = False,
) -> Inspection:
    """As `inspect_recipe_files`, for a directory."""
    options = options_of(profile, edition, "recipe", recipe_config, policy, recipe_path)
    return _describe(Inspection, RecipeDirectory(directory).run("inspect", {"mask": mask}, options))


def inspect_recipe_files(
    snapshot: RecipeFiles,
    *,
    profile: CheckProfile = "local",
    edition: EditionOption = "auto",
    recipe_config: bool = True,
    policy: Policy | None = None,
    recipe_path: str | None = None,
    mask: bool = False,
) -> Inspection:
    """What a host must supply. Raises `RecipeResolutionError` rather than answer for an invalid recipe."""
    options = options_of(profile, edition, "recipe", recipe_config, policy, recipe_path)
    return _describe(Inspection, run_on_snapshot(snapshot, "inspect", {"mask": mask}, options))


def credential_variables(provider: str) -> tuple[str, ...]:
    """The environment variables, of which any one is a credential for a model provider."""
    return tuple(run_on_snapshot(NO_FILES, "credentials", {"provider": provider}, None))


def inspect_farmslot(directory: Location) -> FarmslotInspection:
    """As `inspect_farmslot_files`, for a directory."""
    return _describe(FarmslotInspection, RecipeDirectory(directory).run("inspect", {}, {"kind": "farmslot"}))


def inspect_farmslot_files(snapshot: RecipeFiles) -> FarmslotInspection:
    """Which of farmslot's libraries wins each reference. Raises `RecipeResolutionError` for invalid files."""
    return _describe(FarmslotInspection, run_on_snapshot(snapshot, "inspect", {}, {"kind": "farmslot"}))


@dataclass(frozen=True, slots=True)
class JudgeDefinition:
    """A judge file's values, with the defaults filled in."""

    value: JsonObject

    def to_dict(self) -> JsonObject:
        return copy.deepcopy(self.value)


@dataclass(frozen=True, slots=True)
class ParsedJudgeDefinition:
    source_path: str
    definition: JudgeDefinition


def parse_judge_definitions(
    sources: Iterable[JudgeSource], *, edition: EditionOption = "auto"
) -> tuple[ParsedJudgeDefinition, ...]:
    """Sorted by path. One faulty source or repeated name raises a UsageError that says where and why."""
    return _parse_judges({"sources": list(sources)}, edition)


def parse_mission_judge_definitions(sources: Iterable[JudgeSource]) -> tuple[ParsedJudgeDefinition, ...]:
    """The same for those of `type: mission`, which `parse_judge_definitions` leaves out."""
    return _parse_judges({"sources": list(sources), "missions": True}, "auto")


def _parse_judges(arguments: JsonObject, edition: EditionOption) -> tuple[ParsedJudgeDefinition, ...]:
    parsed = run_on_snapshot(NO_FILES, "judges", arguments, {"edition": edition})
    return tuple(ParsedJudgeDefinition(each["source_path"], JudgeDefinition(each["definition"])) for each in parsed)


def list_recipe_suggestions(snapshot: RecipeFiles) -> tuple[Suggestion, ...]:
    """The prompts whose front matter has `suggest`. The recipe need not be valid."""
    return tuple(_read(Suggestion, each) for each in run_on_snapshot(snapshot, "suggestions", None, None))


def judge_definition_schema(edition: Edition = "latest") -> JsonObject:
    """The JSON Schema of one judge file."""
    schema: JsonObject = run_on_snapshot(NO_FILES, "schema", {"name": "judge"}, {"edition": edition})
    return schema


def _arguments(agent_name: str | None, mask: bool, subagent_depth: int | str | None) -> JsonObject:
    depth = {} if subagent_depth is None else {"subagentDepth": subagent_depth}
    return {"agentName": agent_name, "mask": mask, **depth}


def _describe(result_type: type[_Result], answer: JsonObject) -> _Result:
    if "problem" in answer:
        raise RecipeResolutionError(answer["problem"], read_report(answer["report"]))
    result: _Result = _read(result_type, answer["result"] | {"report": answer["report"]})
    return result


def _read(annotation: Any, raw: Any) -> Any:
    """Turns JSON into the annotated type."""
    if raw is None or annotation is Any:
        return raw
    if annotation is Report:
        return read_report(raw)
    if isinstance(annotation, type) and is_dataclass(annotation):
        # The core spells a field in camelCase or in snake_case, as the host's own result does.
        values = {_bare(key): value for key, value in raw.items()}
        return annotation(*(_read(field.type, values.get(_bare(field.name))) for field in fields(annotation)))
    container, parameters = get_origin(annotation), get_args(annotation)
    if container is UnionType:
        return _read(parameters[0], raw)
    if container is tuple:
        return tuple(_read(parameters[0], item) for item in raw)
    if container is dict:
        return {key: _read(parameters[1], value) for key, value in raw.items()}
    return raw


def _bare(name: str) -> str:
    return name.replace("_", "").lower()
