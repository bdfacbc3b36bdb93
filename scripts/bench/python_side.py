"""Times both Python checkers on the snapshots that standard input holds by name; prints milliseconds per call."""

import json
import math
import statistics
import sys
import timeit
from collections.abc import Callable
from functools import partial

import introspection_recipe_check as native
from wasmtime import Engine, Store
from wasmtime.component import Component, Linker

import recipe_check

ROUNDS = 15
BATCH_SECONDS = 0.01


def side_by_side(*actions: Callable[[], object]) -> list[float]:
    calls = [math.ceil(BATCH_SECONDS / min(timeit.repeat(action, number=1, repeat=3))) for action in actions]
    pairs = list(zip(actions, calls, strict=True))
    rounds = [[timeit.timeit(action, number=count) / count for action, count in pairs] for _ in range(ROUNDS)]
    return [1000 * statistics.median(times) for times in zip(*rounds, strict=True)]


def empty_call(component_path: str) -> Callable[[], object]:
    engine = Engine()
    store = Store(engine)
    function = Linker(engine).instantiate(store, Component.from_file(engine, component_path)).get_func(store, "text")
    assert function is not None
    return partial(function, store, "")


def main() -> None:
    results = {
        name: side_by_side(
            partial(recipe_check.check_recipe_files, snapshot), partial(native.check_recipe_files, snapshot)
        )
        for name, snapshot in json.load(sys.stdin).items()
    }
    json.dump({"results": results, "empty": side_by_side(empty_call(sys.argv[1]))[0]}, sys.stdout)


main()
