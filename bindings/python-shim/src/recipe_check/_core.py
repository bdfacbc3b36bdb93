"""The component, kept usable across threads, forks, traps and large calls."""

import contextlib
import json
import os
import struct
import sys
import threading
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from wasmtime import Config, Engine, Func, Instance, Memory, Module, Store, Trap, WasmtimeError

from ._errors import UsageError

COMPONENT_PATH = os.path.join(os.path.dirname(__file__), "recipe-check.wasm")

# More threads than this gain nothing, so their instances are not kept.
_MAX_IDLE_INSTANCES = os.cpu_count() or 1

# What an instance reserves to grow into, where address space is scarce. Past that, its memory moves.
_SMALL_RESERVATION = 1 << 24

_CORE_MODULE_SECTION = 1

# The mailbox of core/api/exports.ts.
_read_mailbox = struct.Struct("<4I").unpack_from
_write_length = struct.Struct("<I").pack_into

_Supply = Callable[[dict[str, Any]], bytes]

_decode_reply = json.JSONDecoder().raw_decode


def _is_address_space_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def _make_engine(may_move: bool) -> Engine:
    config = Config()
    # A pool of compiler threads does not survive a fork, and the child would wait for it for ever.
    config.parallel_compilation = False
    # By default an instance reserves over 4 GiB, which spares the code its checks of bounds.
    config.memory_may_move = may_move
    if may_move:
        config.memory_reservation = 0
        config.memory_reservation_for_growth = _SMALL_RESERVATION
        config.memory_guard_size = 1 << 16
    # With no folder to keep compiled code in, each process compiles its own.
    with contextlib.suppress(WasmtimeError):
        config.cache = True
    return Engine(config)


def _core_module_of(component: bytes) -> bytes:
    """After its header, a component is a run of sections: a byte for the kind, the size in LEB128, and the content."""
    at = 8
    while True:
        kind = component[at]
        size = shift = 0
        while shift == 0 or component[at] & 0x80:
            at += 1
            size |= (component[at] & 0x7F) << shift
            shift += 7
        at += 1 + size
        if kind == _CORE_MODULE_SECTION:
            return component[at - size : at]


class _Instance:
    """The component's core module. wasmtime's wrapper for components is a large share of a small check."""

    def __init__(self, engine: Engine, module: Module, may_move: bool) -> None:
        self._may_move = may_move
        self._store = Store(engine)
        exports = Instance(self._store, module, []).exports(self._store)
        memory, reserve, deliver = exports["memory"], exports["reserve"], exports["deliver"]
        assert isinstance(memory, Memory)
        assert isinstance(reserve, Func)
        assert isinstance(deliver, Func)
        # Each call would ask wasmtime for the function's type again, which takes half of an empty call.
        signature = SimpleNamespace(params=[], results=[])
        deliver.type = lambda store: signature  # type: ignore[method-assign, assignment, return-value]
        self._memory, self._reserve, self._deliver = memory, reserve, deliver
        self._mailbox: int = reserve(self._store, 0)
        self._view = memoryview(b"")
        self._address: int = _read_mailbox(self._current_view(), self._mailbox)[0]

    def call(self, request: bytes) -> str:
        length = len(request)
        view = self._view
        try:
            if self._address + length > len(view):
                self._reserve(self._store, length)
                view = self._current_view()
            view[self._address : self._address + length] = request
            _write_length(view, self._mailbox + 4, length)
            self._deliver(self._store)
        except Trap as trap:
            raise WasmtimeError(str(trap)) from None
        if self._may_move:
            view = self._current_view()
        self._address, _, start, length = _read_mailbox(view, self._mailbox)
        if start + length > len(view):
            view = self._current_view()
        return str(view[start : start + length], "utf-8")

    def _current_view(self) -> memoryview:
        """All of the memory, which a call of the core may have grown or moved."""
        if self._memory.data_len(self._store) != len(self._view):
            self._view.release()
            self._view = memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")
        return self._view

    def close(self) -> None:
        self._view.release()
        self._store.close()


class Core:
    """Compiles on first use. Each call has an instance to itself, and a fork waits for the calls under way."""

    def __init__(self, path: str) -> None:
        self._path = path
        # Every call passes it, and a fork holds it. Only its owner can release an RLock.
        self._gate = threading.RLock()
        # A lock for each call under way, held until that call ends.
        self._calls: set[contextlib.AbstractContextManager[Any]] = set()
        self._compiled: tuple[Engine, Module, bool] | None = None
        self._idle: list[_Instance] = []
        self._inherited: list[object] = []
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._pause, after_in_parent=self._resume, after_in_child=self._restart)

    def perform(self, request: bytes, supply: _Supply | None = None) -> Any:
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

    def _converse(self, instance: _Instance, request: bytes, supply: _Supply | None) -> Any:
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
            may_move = _is_address_space_limited()
            engine = _make_engine(may_move)
            with open(self._path, "rb") as component:
                self._compiled = engine, Module(engine, _core_module_of(component.read())), may_move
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
