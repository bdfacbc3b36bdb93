import json

import pytest

from recipe_check import FarmslotLibrary, RecipeResolutionError, inspect_farmslot, inspect_farmslot_files

GRAPH = {
    "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
    "workflow": {"entry": "done", "nodes": {"done": {"action": "end", "status": "pass"}}},
}


def test_a_variant_has_its_own_entry(tmp_path):
    (tmp_path / "recipes/mobile").mkdir(parents=True)
    for path in ("recipes/pay.recipe.json", "recipes/mobile/pay.recipe.json"):
        (tmp_path / path).write_text(json.dumps(GRAPH))
    inspection = inspect_farmslot(tmp_path)
    assert inspection.libraries == (FarmslotLibrary(".", "."),)
    assert {(each.ref, each.platform) for each in inspection.references} == {("pay", None), ("pay", "mobile")}


def test_invalid_files_have_no_inspection():
    with pytest.raises(RecipeResolutionError) as raised:
        inspect_farmslot_files({"files": [{"path": "a.recipe.json", "content": "{"}]})
    assert [each.code for each in raised.value.report.diagnostics] == ["farmslot.json_malformed"]
