import dataclasses
import json
import pickle
import shutil
from pathlib import Path
from types import MappingProxyType

import pytest
from recipes import EXAMPLE, MISSPELT, MODEL, SOUND, recipe

import recipe_check
from recipe_check import Edit, Span, check_recipe, check_recipe_files, fix_recipe_files, load_recipe_dir


def test_a_sound_recipe():
    report = check_recipe_files(SOUND)
    assert (report.valid, report.diagnostics, report.resources["agents"]) == (True, (), 1)
    assert (report.edition, report.profile, report.recipe_dir, report.package_name) == ("latest", "local", ".", "demo")


def test_a_fault_is_in_the_report():
    report = check_recipe_files(MISSPELT)
    (diagnostic,) = report.diagnostics
    assert not report.valid
    assert (diagnostic.severity, diagnostic.code) == ("error", "agent.subagent_missing")
    assert (diagnostic.path, diagnostic.span) == ("agents/agent.yaml", Span(3, 13, 3, 21))
    assert diagnostic.fix.edits == (Edit("agents/agent.yaml", diagnostic.span, "reviewer"),)


def test_to_dict_keeps_absent_fields_and_to_json_leaves_them_out():
    report = check_recipe_files({"files": []})
    kept, written = report.to_dict(), json.loads(report.to_json())
    assert kept.keys() >= {"valid", "profile", "recipe_dir", "package_name", "diagnostics", "resources"}
    assert kept["diagnostics"][0].keys() >= {"severity", "code", "path", "message", "span", "help"}
    assert (kept["package_name"], kept["diagnostics"][0]["span"]) == (None, None)
    assert "package_name" not in written
    assert "span" not in written["diagnostics"][0]


def test_a_report_is_frozen_and_pickles():
    report = check_recipe_files(MISSPELT)
    assert pickle.loads(pickle.dumps(report)) == report
    with pytest.raises(dataclasses.FrozenInstanceError):
        report.valid = True


def test_options():
    report = check_recipe_files(SOUND, "ci", edition="0.13")
    assert (report.profile, report.edition, report.valid) == ("ci", "0.13", False)
    with pytest.raises(ValueError, match=r'profile must be .* not "prod"'):
        check_recipe_files(SOUND, "prod")


@pytest.mark.parametrize(
    ("snapshot", "named"),
    [
        ("recipes/mine", '"files" array'),
        ({"files": [{"path": "a"}, {"path": Path("b")}]}, r"files\[1\]\.path"),
        ({"files": [{"path": "a", "content": {1}}]}, r"files\[0\]\.content"),
        ({"files": [], "directories": {"a"}}, '"directories" must be an array'),
    ],
)
def test_a_value_that_json_cannot_hold_is_named(snapshot, named):
    with pytest.raises(ValueError, match=named):
        check_recipe_files(snapshot)


def test_any_mapping_and_a_tuple_will_do():
    snapshot = MappingProxyType({"files": tuple(map(MappingProxyType, MISSPELT["files"])), "directories": None})
    assert check_recipe_files(snapshot) == check_recipe_files(MISSPELT)


def test_a_lone_surrogate_counts_as_the_replacement_character():
    lone, replaced = (check_recipe_files(recipe(agent=f"{MODEL}x{each}: 1\n")) for each in "\udc80\ufffd")
    assert lone == replaced
    assert "x\ufffd" in lone.diagnostics[0].message


def test_a_guess_is_applied_only_on_request():
    assert fix_recipe_files(MISSPELT).files == ()
    fixed = fix_recipe_files(MISSPELT, unsafe=True)
    assert (fixed.applied, fixed.before.valid, fixed.after.valid) == (1, False, True)
    assert fixed.files == ({"path": "agents/agent.yaml", "content": f"name: agent\n{MODEL}subagents: [reviewer]\n"},)


def test_a_directory_by_path_or_url(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "my récipe")
    report = check_recipe(folder)
    assert (report.valid, report.recipe_dir) == (True, str(folder))
    assert load_recipe_dir(folder.as_uri()) == load_recipe_dir(str(EXAMPLE))
    assert check_recipe_files(load_recipe_dir(folder)) == dataclasses.replace(report, recipe_dir=".")


@pytest.mark.parametrize(
    "location",
    [
        "https://example.invalid/a",
        "git+ssh://example.invalid/a",
        "s3://a/b",
        "file://example.invalid/a",
        "file:////share/a",
    ],
)
def test_a_remote_location_is_refused(location):
    with pytest.raises(ValueError, match="must be a path"):
        load_recipe_dir(location)


def test_every_public_name_is_there():
    assert all(hasattr(recipe_check, name) for name in recipe_check.__all__)
    assert not hasattr(recipe_check, "replace")


LONG = "# padding\n" * 5000


@pytest.mark.parametrize(
    ("more", "codes"),
    [
        ({"README.md": LONG}, []),
        ({"agents/b.yaml": f"{LONG}name: b\n{MODEL}toosl: []\n"}, ["agent.key_unknown"]),
        (
            {"./agents//agent.yaml": f"{LONG}name: agent\n{MODEL}toosl: []\n"},
            ["agent.key_unknown", "snapshot.path_conflict"],
        ),
        ({"agents": LONG}, ["snapshot.path_conflict"]),
        ({"SYSTEM.md": f"{LONG}\udc80", "\udc80.md": LONG}, ["file.text_damaged"]),
    ],
)
def test_a_long_text_that_waits_to_be_asked_for_gives_the_same_report(more, codes):
    snapshot = {"files": [*SOUND["files"], *({"path": path, "content": text} for path, text in more.items())]}
    report = check_recipe_files(snapshot)
    assert sorted(diagnostic.code for diagnostic in report.diagnostics) == codes
    # Any other mapping goes to the core whole.
    assert report == check_recipe_files(MappingProxyType(snapshot))


def test_a_missing_folder_is_named_as_it_was_given(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        check_recipe(tmp_path / "nope")
    assert caught.value.filename == str(tmp_path / "nope")
