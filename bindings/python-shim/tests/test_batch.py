import threading

import pytest
from recipes import MISSPELT, MODEL, SOUND, recipe

from recipe_check import UsageError, check_many, check_recipe_files
from recipe_check._core import core

LONG = recipe(agent=MODEL + "# words\n" * 10_000 + "toolz: []\n")
NOISY = recipe(agent=MODEL + "".join(f"key{number}: é\n" for number in range(60)))
LINKED = {"files": [*SOUND["files"], {"path": "SYSTEM.md", "symlink": "nowhere.md"}]}
MIXED = [SOUND, MISSPELT, NOISY, LINKED, {"files": []}, recipe(agent=MODEL + "x: \ud800")] * 50 + [LONG, SOUND, LONG]


@pytest.mark.parametrize("workers", [None, 1, 3])
def test_a_batch_gives_the_reports_of_single_calls_in_order(workers):
    assert check_many(MIXED, workers=workers) == [check_recipe_files(snapshot) for snapshot in MIXED]


def test_the_options_hold_for_each_snapshot():
    options = {"edition": "0.27", "recipe_config": False, "policy": {"providers": {"allow": ["mistral"]}}}
    reports = check_many([SOUND, LONG], "ci", **options)
    assert reports == [check_recipe_files(snapshot, "ci", **options) for snapshot in (SOUND, LONG)]
    assert not reports[0].valid


def test_a_generator_runs_in_the_callers_thread():
    threads = set()

    def snapshots():
        for _ in range(500):
            threads.add(threading.current_thread())
            yield SOUND

    assert len(check_many(snapshots(), workers=2)) == 500
    assert threads == {threading.current_thread()}


def test_no_snapshots():
    assert check_many([]) == []


@pytest.mark.parametrize("workers", [1, 2])
def test_the_first_malformed_snapshot_is_named(workers):
    with pytest.raises(UsageError, match=r"^snapshots\[130\]: .*files"):
        check_many([SOUND] * 130 + [{"files": 3}] + [SOUND] * 200 + [None], workers=workers)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"snapshots": SOUND}, "call check_recipe_files"),
        ({"snapshots": None}, "list of snapshots"),
        ({"snapshots": [SOUND], "workers": 0}, "workers must be"),
        ({"snapshots": [], "profile": "strict"}, "^the profile must be"),
    ],
)
def test_wrong_arguments(arguments, message):
    with pytest.raises(UsageError, match=message):
        check_many(**arguments)


def test_an_instance_is_dropped_once_a_check_of_its_batch_has_needed_much_memory():
    check_recipe_files(SOUND)
    idle = len(core._idle)
    check_many(
        [SOUND, recipe(**{f"a{number}": "a: [" + "[a]," * 8_000 + "]" for number in range(80)}), SOUND], workers=1
    )
    assert len(core._idle) == idle - 1
