import pytest

from recipe_check import (
    Suggestion,
    TemplateVariable,
    check_template_cases,
    ensure_identity,
    list_recipe_suggestions,
    parse_mission_judge_definitions,
    parse_template_manifest,
    render_template,
    resolve_template_variables,
)

MANIFEST = "variables:\n  - {name: slug}\n  - {name: big, type: integer, default: '9223372036854775807'}\n"
FILES = {
    "template.yaml": MANIFEST,
    "template/package.json.tmpl": '{"name": {{ slug | json }}, "pi": {}}',
    "template/agents/agent.yaml": "name: agent\nai: {model: openai/gpt-5}\n",
    "template/.introspection/old.yaml": "name: old\n",
}
TEMPLATE = {"files": [{"path": path, "content": content} for path, content in FILES.items()]}


def test_from_a_manifest_to_a_named_recipe():
    assert parse_template_manifest(MANIFEST).variables[0] == TemplateVariable("slug", "string", None, None, (), None)
    values = resolve_template_variables(MANIFEST, {"slug": "old"})
    assert values == {"slug": "old", "big": 2**63 - 1}
    files = ensure_identity(render_template(TEMPLATE, values), "shop")["files"]
    assert {"path": "package.json", "content": '{"name": "shop", "pi": {}}'} in files
    assert {"path": ".introspection/shop.yaml", "content": "name: shop\n"} in files


def test_cases_are_named_and_checked():
    results = check_template_cases(
        TEMPLATE, [{"variables": {"slug": "a", "big": 1}}, {"name": "b", "variables": {"slug": ""}}]
    )
    assert [(each.name, each.valid) for each in results] == [("case 1", True), ("b", False)]


@pytest.mark.parametrize("value", [None, 1.5, object(), 2**63])
def test_a_value_of_another_type_is_refused(value):
    with pytest.raises(ValueError, match="must be a string, a boolean or a whole number"):
        render_template(TEMPLATE, {"slug": value})


def test_only_mission_judges_are_given():
    sources = [
        {"path": "a.yaml", "content": "name: a\ninstructions: Judge.\nllm: {model: gpt-5}\n"},
        {"path": "b.yaml", "content": "name: b\ntype: mission\nquestions: {done: {instructions: Ask.}}\n"},
    ]
    assert [each.source_path for each in parse_mission_judge_definitions(sources)] == ["b.yaml"]


def test_only_suggested_prompts_are_listed():
    files = {
        "package.json": '{"name": "demo", "pi": {}}',
        "prompts/plain.md": "---\nsuggest: false\n---\nNo.",
        "prompts/plan.md": "---\r\ndescription: Plan\r\nsuggest: [agent]\r\n---\r\nPlan {{ today }},\r\n{{today}}.\r\n",
    }
    found = list_recipe_suggestions({"files": [{"path": path, "content": text} for path, text in files.items()]})
    assert found == (Suggestion("plan", "Plan", None, "Plan {{ today }},\n{{today}}.", ("today",), ("agent",)),)
