"""Checks many snapshots in few calls of the core, on several threads."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import Any

from ._core import core
from ._errors import UsageError
from ._report import Report, read_report
from ._request import opening, options_of, perform, request_for
from ._types import CheckProfile, EditionOption, PackageKind, Policy, RecipeFiles

# A few milliseconds of work: enough to hide the cost of a call, and little enough to share out evenly.
_CHUNK_REQUESTS = 64
_CHUNK_BYTES = 1 << 19

# Python's own part of the work holds the GIL, so more threads than this gain nothing.
_MAX_WORKERS = 8

# Requests that are whole, or a single one with the long texts that it leaves out.
_Chunk = tuple[list[bytes], dict[str, str]]


def check_many(
    snapshots: Iterable[RecipeFiles],
    profile: CheckProfile = "local",
    *,
    edition: EditionOption = "auto",
    kind: PackageKind = "recipe",
    recipe_config: bool = True,
    policy: Policy | None = None,
    recipe_path: str | None = None,
    workers: int | None = None,
) -> list[Report]:
    """The Report that `check_recipe_files` gives for each snapshot, in their order.

    `workers` is the number of threads, by default one for each core, up to 8. The snapshots are taken in the caller's
    thread, a few at a time. The first malformed one raises a UsageError that gives its index.
    """
    if isinstance(snapshots, dict | str | bytes) or not isinstance(snapshots, Iterable):
        raise UsageError("check_many takes a list of snapshots; for one snapshot, call check_recipe_files")
    if workers is not None and (type(workers) is not int or workers < 1):
        raise UsageError("workers must be a whole number, 1 or more")
    start = opening("check", None, options_of(profile, edition, kind, recipe_config, policy, recipe_path))
    # A bad option is no snapshot's fault, and is refused even if there are none.
    core.perform(start)
    reports: list[Report] = []
    for replies in _in_order(_chunks(start, snapshots), workers or min(_usable_cores(), _MAX_WORKERS)):
        for reply in replies:
            if "ok" not in reply:
                raise UsageError(f"snapshots[{len(reports)}]: {reply['refused']}")
            reports.append(read_report(reply["ok"]))
    return reports


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _chunks(start: bytes, snapshots: Iterable[RecipeFiles]) -> Iterator[_Chunk]:
    requests: list[bytes] = []
    size = 0
    for snapshot in snapshots:
        request, withheld = request_for(start, snapshot)
        if requests and (withheld or len(requests) == _CHUNK_REQUESTS or size >= _CHUNK_BYTES):
            yield requests, {}
            requests, size = [], 0
        if withheld:
            yield [request], withheld
        else:
            requests.append(request)
            size += len(request)
    if requests:
        yield requests, {}


def _answer(chunk: _Chunk) -> Any:
    requests, withheld = chunk
    if not withheld:
        return core.perform(b"".join([part for each in requests for part in (b"B0,%d," % len(each), each)]))
    try:
        return [{"ok": perform(requests[0], withheld)}]
    except UsageError as error:
        return [{"refused": str(error)}]


def _in_order(chunks: Iterator[_Chunk], workers: int) -> Iterator[Any]:
    """The answer to each chunk. Only a few are under way at once, so the snapshots need not all be in memory."""
    first = list(islice(chunks, 2))
    if workers == 1 or len(first) < 2:
        yield from map(_answer, chain(first, chunks))
        return
    with ThreadPoolExecutor(workers, "recipe-check") as pool:
        under_way: deque[Future[Any]] = deque()
        for chunk in chain(first, chunks):
            under_way.append(pool.submit(_answer, chunk))
            if len(under_way) > 2 * workers:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
