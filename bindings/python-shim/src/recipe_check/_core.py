"""The component, kept usable across threads, forks, traps and large calls."""

import contextlib
import json
import os
import re
import sys
import threading
from collections.abc import Callable
from typing import Any

from wasmtime import Config, Engine, Store, WasmtimeError
from wasmtime.component import Component, Linker

from ._errors import UsageError

COMPONENT_PATH = os.path.join(os.path.dirname(__file__), "recipe-check.wasm")

# More threads than this gain nothing, so their instances are not kept.
_MAX_IDLE_INSTANCES = os.cpu_count() or 1

# What an instance reserves to grow into, where address space is scarce. Past that, its memory moves.
_SMALL_RESERVATION = 1 << 24

_Supply = Callable[[dict[str, Any]], str]

_decode_reply = json.JSONDecoder().raw_decode


def _is_address_space_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def _make_engine() -> Engine:
    config = Config()
    # A pool of compiler threads does not survive a fork, and the child would wait for it for ever.
    config.parallel_compilation = False
    # By default an instance reserves over 4 GiB, which spares the code its checks of bounds.
    if _is_address_space_limited():
        config.memory_reservation = 0
        config.memory_reservation_for_growth = _SMALL_RESERVATION
        config.memory_guard_size = 1 << 16
    # With no folder to keep compiled code in, each process compiles its own.
    with contextlib.suppress(WasmtimeError):
        config.cache = True
    return Engine(config)


class _Instance:
    def __init__(self, engine: Engine, component: Component) -> None:
        self._store = Store(engine)
        function = Linker(engine).instantiate(self._store, component).get_func(self._store, "text")
        assert function is not None
        self._function: Callable[[Store, str], str] = function

    def call(self, request: str) -> str:
        try:
            return self._function(self._store, request)
        except UnicodeEncodeError:
            # As JavaScript does. One code point stands for another, so the request's lengths still hold.
            return self._function(self._store, re.sub("[\ud800-\udfff]", "\ufffd", request))

    def close(self) -> None:
        self._store.close()


class Core:
    """Compiles on first use. Each call has an instance to itself, and a fork waits for the calls under way."""

    def __init__(self, path: str) -> None:
        self._path = path
        # Every call passes it, and a fork holds it. Only its owner can release an RLock.
        self._gate = threading.RLock()
        # A lock for each call under way, held until that call ends.
        self._calls: set[contextlib.AbstractContextManager[Any]] = set()
        self._compiled: tuple[Engine, Component] | None = None
        self._idle: list[_Instance] = []
        self._inherited: list[object] = []
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._pause, after_in_parent=self._resume, after_in_child=self._restart)

    def perform(self, request: str, supply: _Supply | None = None) -> Any:
        """Runs one operation. For a directory, `supply` gives each next request, with what the core wants."""
        call = threading.RLock()
        with call:
            try:
                with self._gate:
                    self._calls.add(call)
                    instance = self._idle.pop() if self._idle else self._instantiate()
                reply = self._converse(instance, request, supply)
            finally:
                self._calls.discard(call)
        if "refused" in reply:
            raise UsageError(reply["refused"])
        return reply["ok"]

    def _converse(self, instance: _Instance, request: str, supply: _Supply | None) -> Any:
        # An instance that raises must not be used again.
        is_kept = False
        try:
            while True:
                reply = _decode_reply(instance.call(request))[0]
                if supply is None or "wants" not in reply:
                    break
                request = supply(reply["wants"])
            # Wasm memory never shrinks.
            is_kept = "isLarge" not in reply and len(self._idle) < _MAX_IDLE_INSTANCES
            return reply
        finally:
            if is_kept:
                self._idle.append(instance)
            else:
                instance.close()

    def _instantiate(self) -> _Instance:
        if self._compiled is None:
            engine = _make_engine()
            self._compiled = engine, Component.from_file(engine, self._path)
        return _Instance(*self._compiled)

    def _pause(self) -> None:
        """Ctrl-C can end this at any point, and Python then forks all the same."""
        self._gate.acquire()
        for call in self._calls.copy():
            with call:
                pass

    def _resume(self) -> None:
        with contextlib.suppress(RuntimeError):
            self._gate.release()

    def _restart(self) -> None:
        self._gate = threading.RLock()
        if self._calls:
            # A thread that the child lacks may hold the engine's locks, so the engine is neither used nor freed.
            self._inherited.append((self._compiled, self._idle))
            self._compiled, self._idle, self._calls = None, [], set()


core = Core(COMPONENT_PATH)
