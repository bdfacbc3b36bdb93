"""The component, kept usable across threads, forks, traps and large calls."""

import contextlib
import json
import os
import re
import threading
from collections.abc import Callable
from typing import Any

from wasmtime import Config, Engine, Store, WasmtimeError
from wasmtime.component import Component, Linker

COMPONENT_PATH = os.path.join(os.path.dirname(__file__), "recipe-check.wasm")

# Wasm memory never shrinks, so an instance that has served a call of this size is dropped.
_LARGE_CALL_LENGTH = 1 << 22

_decode_reply = json.JSONDecoder().raw_decode


def _make_engine() -> Engine:
    config = Config()
    # A pool of compiler threads does not survive a fork, and the child would wait for it for ever.
    config.parallel_compilation = False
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
    """Compiles on first use. Threads take turns, and a fork waits for its turn, so no child inherits half a call."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._compiled: tuple[Engine, Component] | None = None
        self._instance: _Instance | None = None
        if hasattr(os, "register_at_fork"):
            lock = self._lock
            os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)

    def perform(self, request: str, supply: Callable[[dict[str, Any]], str] | None = None) -> Any:
        """Runs one operation. For a directory, `supply` gives each next request, with what the core wants."""
        with self._lock:
            instance = self._instance or self._instantiate()
            # Unset while the operation runs: an instance that raises must not be used again.
            self._instance = None
            try:
                size = 0
                while True:
                    text = instance.call(request)
                    size += len(request) + len(text)
                    reply = _decode_reply(text)[0]
                    if supply is None or "wants" not in reply:
                        break
                    request = supply(reply["wants"])
                if size < _LARGE_CALL_LENGTH:
                    self._instance = instance
            finally:
                if self._instance is None:
                    instance.close()
        if "refused" in reply:
            raise ValueError(reply["refused"])
        return reply["ok"]

    def _instantiate(self) -> _Instance:
        if self._compiled is None:
            engine = _make_engine()
            self._compiled = engine, Component.from_file(engine, self._path)
        return _Instance(*self._compiled)


core = Core(COMPONENT_PATH)
