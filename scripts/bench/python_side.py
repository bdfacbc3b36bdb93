"""Times both Python checkers on the snapshots or folders that standard input holds by name; prints milliseconds."""

import json
import math
import statistics
import sys
import timeit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import introspection_recipe_check as native

import recipe_check

ROUNDS = 15
BATCH_SECONDS = 0.01
CALLS_PER_THREAD = 100
BATCH_SNAPSHOTS = 1200

Action = Callable[[], object]


def side_by_side(*actions: Action) -> list[float]:
    calls = [math.ceil(BATCH_SECONDS / min(timeit.repeat(action, number=1, repeat=3))) for action in actions]
    pairs = list(zip(actions, calls, strict=True))
    rounds = [[timeit.timeit(action, number=count) / count for action, count in pairs] for _ in range(ROUNDS)]
    return [1000 * statistics.median(times) for times in zip(*rounds, strict=True)]


def in_batches(snapshots: list[Any]) -> list[float]:
    """For each snapshot: `check_many` on one thread, on two, and a loop over the native checker."""
    many = snapshots * math.ceil(BATCH_SNAPSHOTS / len(snapshots))
    totals = side_by_side(
        partial(recipe_check.check_many, many, workers=1),
        partial(recipe_check.check_many, many, workers=2),
        lambda: [native.check_recipe_files(snapshot) for snapshot in many],
    )
    return [total / len(many) for total in totals]


def gain_of_second_thread(action: Action) -> float:
    def two_batches(pool: ThreadPoolExecutor) -> None:
        list(pool.map(lambda _: timeit.timeit(action, number=CALLS_PER_THREAD), range(2)))

    with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(2) as two:
        alone, together = side_by_side(partial(two_batches, one), partial(two_batches, two))
    return alone / together


def main() -> None:
    given = json.load(sys.stdin)
    checks = {}
    for name, recipe in given["recipes"].items():
        snapshot = native.load_recipe_dir(recipe) if isinstance(recipe, str) else recipe
        checks[name] = partial(recipe_check.check_recipe_files, snapshot), partial(native.check_recipe_files, snapshot)
    figures = {
        "results": {name: side_by_side(*pair) for name, pair in checks.items()},
        "threads": {name: [gain_of_second_thread(check) for check in checks[name]] for name in given["threaded"]},
        "batch": in_batches([given["recipes"][name] for name in given["batched"]]),
    }
    json.dump(figures, sys.stdout)


main()
