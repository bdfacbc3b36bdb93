import shutil

import pytest
from recipes import EXAMPLE, MISSPELT, MODEL, SOUND, recipe

from recipe_check import Change, RecipeResolutionError, Span, diff_recipe_files, diff_recipes


def test_a_gained_tool():
    diff = diff_recipe_files(SOUND, recipe(agent=f"{MODEL}tools: [bash]\n"))
    (group,) = diff.groups
    assert (diff.widened, group.agents) == (True, ("agent",))
    assert group.changes == (
        Change("tool", "added", "bash", None, None, None, True, None, "agents/agent.yaml", Span(3, 9, 3, 13)),
    )


def test_an_invalid_version_raises():
    with pytest.raises(RecipeResolutionError, match="in the old version") as raised:
        diff_recipe_files(MISSPELT, SOUND)
    assert not raised.value.report.valid


@pytest.mark.parametrize(("content", "changed"), [(b"\xff\r\n", False), (b"\xfe\n", True)])
def test_folders_are_compared_by_their_bytes_but_for_line_ends(tmp_path, content, changed):
    for name, data in (("old", b"\xff\n"), ("new", content)):
        shutil.copytree(EXAMPLE, tmp_path / name)
        (tmp_path / name / "skills/cite-sources/data.bin").write_bytes(data)
    assert diff_recipes(tmp_path / "old", tmp_path / "new").changed is changed


def test_any_file_counts_but_for_documents(tmp_path):
    for name in ("old", "new"):
        shutil.copytree(EXAMPLE, tmp_path / name)
        for path in (".npmrc", "setup.js", "README.md"):
            (tmp_path / name / path).write_text(name)
        (tmp_path / name / "same.bin").write_bytes(b"\xff")
    (group,) = diff_recipes(tmp_path / "old", tmp_path / "new").groups
    found = [(change.name, change.widens, bool(change.code)) for change in group.changes]
    assert found == [(".npmrc", True, False), ("setup.js", False, True)]


@pytest.mark.parametrize(("content", "mode", "after"), [(b"echo\n", 0o755, "executable"), (b"echo\r\n", 0o644, None)])
def test_the_mode_and_line_ends_of_a_script_count(tmp_path, content, mode, after):
    for name, data in (("old", b"echo\n"), ("new", content)):
        shutil.copytree(EXAMPLE, tmp_path / name)
        (tmp_path / name / "run.sh").write_bytes(data)
    (tmp_path / "new/run.sh").chmod(mode)
    (group,) = diff_recipes(tmp_path / "old", tmp_path / "new").groups
    assert [(change.name, change.after, change.code) for change in group.changes] == [("run.sh", after, True)]
