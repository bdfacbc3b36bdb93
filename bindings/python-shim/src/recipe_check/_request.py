"""Writes requests to the core. docs/architecture.md says what each kind of record means."""

import json
import re
import sys
from collections.abc import Mapping
from typing import Any

from ._core import core

# Passing a text of this length costs more than another call, so it waits until the core asks. Lockfiles mostly do.
_LONG_TEXT = 1 << 16


def _stand_in(value: object) -> object:
    """Bytes are decoded as hosts do. All else that JSON cannot hold becomes a number,
    which is right nowhere, so the core names the entry."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return dict(value) if isinstance(value, Mapping) else 0


_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), skipkeys=True, default=_stand_in).encode


def _utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        # As JavaScript does.
        return re.sub("[\ud800-\udfff]", "\ufffd", text).encode()


def record(kind: bytes, name: str, body: str = "") -> bytes:
    first, second = _utf8(name), _utf8(body)
    return b"%b%d,%d,%b%b" % (kind, len(first), len(second), first, second)


def opening(operation: str, arguments: object, options: object, directory: str | None = None) -> bytes:
    """With a `directory`, the core will ask for that directory's files; without, the records are the whole snapshot."""
    first = record(b"Q", operation, _to_json(arguments) if arguments else "{}")
    second = _to_json(options) if options else "{}"
    return first + (record(b"O", ".", second) if directory is None else record(b"R", directory, second))


_PLAIN_CHECK = opening("check", None, None)


def options_of(
    profile: object, edition: object, kind: object, recipe_config: object, policy: object = None, path: object = None
) -> dict[str, object]:
    """Only those that are not the default, since writing none costs nothing."""
    options = {}
    if profile != "local":
        options["profile"] = profile
    if edition != "auto":
        options["edition"] = edition
    if kind != "recipe":
        options["kind"] = kind
    if recipe_config is not True:
        options["recipeConfig"] = recipe_config
    if policy is not None:
        options["policy"] = policy
    if path is not None:
        options["recipePath"] = path
    return options


def run_on_snapshot(snapshot: object, operation: str, arguments: object, options: object) -> Any:
    if operation != "check":
        # Other operations read every file, or are not worth a second call.
        return perform(*request_for(opening(operation, arguments, options), snapshot, sys.maxsize))
    return perform(*request_for(opening(operation, arguments, options) if options else _PLAIN_CHECK, snapshot))


def perform(request: bytes, withheld: dict[str, str]) -> Any:
    if not withheld:
        return core.perform(request)
    return core.perform(
        request, lambda wants: b"".join([record(b"T", path, withheld[path]) for path in wants["files"]])
    )


def request_for(start: bytes, snapshot: object, longest: int = _LONG_TEXT) -> tuple[bytes, dict[str, str]]:
    """The request, and the long texts that it leaves out. Only paths and text go as records of their own.
    Any other snapshot goes as JSON, so that the core alone says what is wrong with one."""
    withheld: dict[str, str] = {}
    records = [start]
    try:
        if _add_plain_records(records, snapshot, withheld, longest):
            return b"".join(records), withheld
    except UnicodeEncodeError:
        # A lone surrogate, which `record` replaces.
        pass
    return start + record(b"S", "", _to_json(snapshot)), {}


def _add_plain_records(records: list[bytes], snapshot: object, withheld: dict[str, str], longest: int) -> bool:
    if type(snapshot) is not dict:
        return False
    files = snapshot.get("files")
    directories = snapshot.get("directories", [])
    if type(files) is not list or type(directories) is not list:
        return False
    for file in files:
        if type(file) is not dict or "symlink" in file or "unreadable" in file:
            return False
        path = file.get("path")
        content = file.get("content")
        if type(path) is not str:
            return False
        name = path.encode()
        if type(content) is not str:
            if content is None:
                records.append(b"N%d,0,%b" % (len(name), name))
                continue
            if type(content) is not bytes:
                return False
            content = content.decode(errors="replace")
        if len(content) > longest:
            withheld[path] = content
            records.append(b"W%d,0,%b" % (len(name), name))
        else:
            # The text is a piece of its own, which spares a copy.
            text = content.encode()
            records += b"T%d,%d,%b" % (len(name), len(text), name), text
    for path in directories:
        if type(path) is not str:
            return False
        name = path.encode()
        records.append(b"D%d,0,%b" % (len(name), name))
    return True
