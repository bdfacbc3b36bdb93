import pickle

import pytest
from recipes import EXAMPLE, MISSPELT, MODEL, recipe

from recipe_check import (
    Model,
    RecipeResolutionError,
    check_recipe_files,
    credential_variables,
    inspect_recipe,
    inspect_recipe_files,
    judge_definition_schema,
    parse_judge_definitions,
    resolve_recipe,
    resolve_recipe_files,
)

FAMILY = recipe(base=f"{MODEL}tools: [read]\n", heir="from: base\nsystem_instructions: {content: Be brief.}\n")


def judge(name):
    return {"path": f"judges/{name}.yaml", "content": f"name: {name}\ninstructions: Judge.\nllm: {{model: gpt-5}}\n"}


def test_an_agent_after_inheritance():
    resolution = resolve_recipe_files(FAMILY, "heir")
    assert (resolution.agent.from_, resolution.agent.model) == ("base", Model("openai/gpt-5", None))
    assert resolution.tools == ("read",)
    assert resolution.provenance["tools"].path == "agents/base.yaml"
    assert resolution.system_prompt_override("Host.") == "Host.\n\nBe brief."
    assert resolution.to_dict()["agent"]["from"] == "base"
    assert pickle.loads(pickle.dumps(resolution)) == resolution


def test_several_agents_with_no_default_need_a_name():
    with pytest.raises(RecipeResolutionError, match="heir") as raised:
        resolve_recipe_files(FAMILY)
    assert raised.value.report.valid


@pytest.mark.parametrize("describe", [resolve_recipe_files, inspect_recipe_files])
def test_an_invalid_recipe_raises_an_error_that_pickles_with_its_report(describe):
    with pytest.raises(RecipeResolutionError) as raised:
        describe(MISSPELT)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (str(copy), copy.report) == (str(raised.value), check_recipe_files(MISSPELT))


def test_a_directory_resolves_to_absolute_paths(monkeypatch):
    monkeypatch.chdir(EXAMPLE.parent)
    resolution = resolve_recipe(EXAMPLE.name)
    paths = (resolution.manifest.path, *resolution.skill_paths, *resolution.prompt_paths, *resolution.extension_paths)
    assert len(paths) == 4
    assert all(path.startswith(str(EXAMPLE)) for path in paths)


def test_what_a_host_must_supply():
    inspection = inspect_recipe(EXAMPLE)
    assert (inspection.providers, inspection.mcp.required) == (("anthropic",), ("library",))
    assert [agent.name for agent in inspection.graph] == list(inspection.agents)


def test_judges_come_sorted_by_path():
    parsed = parse_judge_definitions([judge("tone"), judge("facts")])
    assert [each.source_path for each in parsed] == ["judges/facts.yaml", "judges/tone.yaml"]
    assert parsed[0].definition.to_dict()["name"] == "facts"


def test_one_faulty_judge_fails_all():
    with pytest.raises(ValueError, match=r"judges/bad\.yaml"):
        parse_judge_definitions([judge("tone"), {"path": "judges/bad.yaml", "content": "name: ["}])


def test_the_schema_of_a_judge_follows_the_edition():
    assert judge_definition_schema()["title"].endswith("judge, edition latest")
    assert judge_definition_schema("0.13")["title"].endswith("judge, edition 0.13")


def test_a_provider_has_its_own_variables():
    assert credential_variables("anthropic") == ("ANTHROPIC_API_KEY", "ANTHROPIC_OAUTH_TOKEN")
