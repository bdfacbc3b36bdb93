"""What a long-running service relies on."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from recipes import MISSPELT, MODEL, SOUND, recipe
from wasmtime import WasmtimeError, wat2wasm

from recipe_check import check_recipe_files
from recipe_check._core import Core, core

IS_FULL = os.environ.get("FULL_TESTS") == "1"
SNAPSHOTS = [SOUND, MISSPELT, *(recipe(agent=f"{MODEL}key{number}: é\n" * number) for number in range(1, 9))]

# Stands in for the core, which no known input traps. It counts its calls, and traps on an empty request.
TRAPPING_COMPONENT = r"""(component
  (core module
    (memory (export "memory") 100)
    (data (i32.const 0) "\20\00\00\00\00\00\00\00\10\00\00\00\08\00\00\00{\"ok\":0}")
    (func (export "reserve") (param i32) (result i32) (i32.const 0))
    (func (export "deliver")
      (if (i32.eqz (i32.load (i32.const 4))) (then unreachable))
      (i32.store8 (i32.const 22) (i32.add (i32.load8_u (i32.const 22)) (i32.const 1))))))
"""


@pytest.fixture
def counting_core(tmp_path):
    path = tmp_path / "trapping.wasm"
    path.write_bytes(wat2wasm(TRAPPING_COMPONENT))
    return Core(str(path))


def check_in_turn(numbers):
    return [check_recipe_files(SNAPSHOTS[number % len(SNAPSHOTS)]) for number in numbers]


def run_python(script, **variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    command = [sys.executable, "-c", f"import recipe_check, recipes\n{script}"]
    return subprocess.check_output(command, cwd=Path(__file__).parent, env=inherited | variables, text=True).strip()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_8_threads_and_4_forked_workers_give_the_reports_of_one_thread():
    shares = [range(start, 10_000 if IS_FULL else 2_400, 12) for start in range(12)]
    with ThreadPoolExecutor(8) as threads:
        from_threads = threads.map(check_in_turn, shares[:8])
        # The workers are forked while the threads are in the middle of their calls.
        with multiprocessing.get_context("fork").Pool(4) as workers:
            from_workers = workers.map_async(check_in_turn, shares[8:], chunksize=1).get(timeout=60)
    assert [*from_threads, *from_workers] == [check_in_turn(share) for share in shares]


def test_a_trap_costs_one_call(counting_core):
    assert [counting_core.perform(b"a") for _ in range(2)] == [1, 2]
    with pytest.raises(WasmtimeError, match="unreachable"):
        counting_core.perform(b"")
    assert [counting_core.perform(b"a") for _ in range(2)] == [1, 2]


def test_an_instance_is_dropped_once_it_has_needed_much_memory():
    many_values = "a: [" + "[a]," * 240_000 + "]"
    check_recipe_files(recipe(a=many_values[:400]))
    idle = len(core._idle)
    check_recipe_files(recipe(a=many_values, b=many_values))
    assert len(core._idle) == idle - 1


def test_memory_is_flat_over_many_calls():
    script = f"""
import resource, sys
def peak_after(calls):
    for _ in range(calls):
        recipe_check.check_recipe_files(recipes.MISSPELT)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
warm = peak_after(1_000)
print(peak_after({100_000 if IS_FULL else 20_000}) - warm)
"""
    assert int(run_python(script)) < 2 << 20


def test_the_first_call_compiles_and_the_next_process_finds_the_code(tmp_path):
    def compiled_code():
        return {path: path.stat().st_ino for path in tmp_path.rglob("*") if path.is_file() and not path.suffix}

    run_python("", HOME=str(tmp_path))
    assert compiled_code() == {}
    run_python("recipe_check.check_recipe_files(recipes.SOUND)", HOME=str(tmp_path))
    cached = compiled_code()
    assert len(cached) == 1
    run_python("recipe_check.check_recipe_files(recipes.SOUND)", HOME=str(tmp_path))
    assert compiled_code() == cached


def test_a_home_that_cannot_be_written(tmp_path):
    # Not even root can make a folder inside a file.
    home = tmp_path / "file"
    home.touch()
    assert run_python("print(recipe_check.check_recipe_files(recipes.SOUND).valid)", HOME=str(home)) == "True"
