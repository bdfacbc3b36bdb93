import pickle
from pathlib import Path

import pytest

import recipe_check
from recipe_check import RecipeError, _resolved, check_recipe_files, resolve_recipe

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_every_result_class_is_exported():
    assert set(_resolved.__all__) - set(recipe_check.__all__) == {"JsonObject"}
    assert all(getattr(recipe_check, name) for name in recipe_check.__all__)


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: check_recipe_files({"files": []}, "prod"), "usage"),
        (lambda: resolve_recipe("file://elsewhere/recipe"), "usage"),
        (lambda: resolve_recipe(EXAMPLES / "research-brief", subagent_depth="all"), "usage"),
        (lambda: resolve_recipe(EXAMPLES / "broken"), "resolution"),
    ],
)
def test_errors_have_one_base_and_a_code(call, code):
    with pytest.raises(RecipeError) as raised:
        call()
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, str(error)) == (code, str(raised.value))
    assert isinstance(error, ValueError) == (code == "usage")


def test_delegation_has_each_agent_as_it_resolves_alone():
    recipe = EXAMPLES / "research-brief"
    assert resolve_recipe(recipe).delegation is None
    agents = resolve_recipe(recipe, subagent_depth=1).delegation.agents
    assert "reviewer" in [agent.agent_name for agent in agents]
    for agent in agents:
        alone = resolve_recipe(recipe, agent.agent_name)
        assert agent.to_dict().items() <= alone.to_dict().items()
        assert agent.system_prompt_override("base") == alone.system_prompt_override("base")
        assert "bash" in agent.host.reserved_tools
