"""Threads, forks and limits on memory, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

import pytest

# A thread stops in the middle of its call of the core.
HELD_CALL = """
import os, signal, threading
from concurrent.futures import ThreadPoolExecutor
from wasmtime import Func

entered, may_end = threading.Event(), threading.Event()
call = Func.__call__

def call_late(*arguments):
    if len(arguments) > 2:
        return call(*arguments)
    Func.__call__ = call
    entered.set()
    assert may_end.wait(60)
    return call(*arguments)

Func.__call__ = call_late
held = ThreadPoolExecutor(1).submit(recipe_check.check_recipe_files, recipes.SOUND)
assert entered.wait(60)
"""


def run_python(script):
    command = [sys.executable, "-c", f"import recipe_check, recipes\n{script}"]
    return subprocess.check_output(command, cwd=Path(__file__).parent, text=True, timeout=100).split()


def test_a_call_does_not_wait_for_that_of_another_thread():
    script = """
print(recipe_check.check_recipe_files(recipes.SOUND).valid, held.done())
may_end.set()
print(held.result().valid)
"""
    assert run_python(HELD_CALL + script) == ["True", "False", "True"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork")
def test_ctrl_c_while_a_fork_waits_harms_neither_the_call_nor_the_child():
    script = """
import sys
def interrupt(*_):
    raise KeyboardInterrupt
signal.signal(signal.SIGALRM, interrupt)
sys.unraisablehook = lambda _: None
signal.setitimer(signal.ITIMER_REAL, 1)
child = os.fork()
if child == 0:
    os._exit(0 if recipe_check.check_recipe_files(recipes.SOUND).valid else 1)
may_end.set()
print(held.result().valid, recipe_check.check_recipe_files(recipes.SOUND).valid, os.waitpid(child, 0)[1])
"""
    assert run_python(HELD_CALL + script) == ["True", "True", "0"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_threads_check_large_recipes_in_4_gb_of_address_space():
    script = """
import resource
from concurrent.futures import ThreadPoolExecutor
resource.setrlimit(resource.RLIMIT_AS, (4_000_000 << 10, 4_000_000 << 10))
large = recipes.recipe(agent=recipes.MODEL + "# words\\n" * 100_000)
print(*{report.valid for report in ThreadPoolExecutor(8).map(recipe_check.check_recipe_files, [large] * 32)})
"""
    assert run_python(script) == ["True"]
