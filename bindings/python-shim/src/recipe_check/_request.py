"""Writes requests to the core. docs/architecture.md says what each kind of record means."""

import json
import sys
from collections.abc import Mapping
from typing import Any

from ._core import core

# Passing a text of this length costs more than another call, so it waits until the core asks. Lockfiles mostly do.
_LONG_TEXT = 1 << 15


def _stand_in(value: object) -> object:
    """Bytes are decoded as hosts do. All else that JSON cannot hold becomes a number,
    which is right nowhere, so the core names the entry."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return dict(value) if isinstance(value, Mapping) else 0


_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), skipkeys=True, default=_stand_in).encode


def record(kind: str, name: str, body: str = "") -> str:
    return f"{kind}{len(name)},{len(body)},{name}{body}"


def opening(operation: str, arguments: object, options: object, directory: str | None = None) -> str:
    """With a `directory`, the core will ask for that directory's files; without, the records are the whole snapshot."""
    first = record("Q", operation, _to_json(arguments) if arguments else "{}")
    second = _to_json(options) if options else "{}"
    return first + (record("O", ".", second) if directory is None else record("R", directory, second))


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
    withheld: dict[str, str] = {}
    # Other operations read every file, or are not worth a second call.
    records = _plain_records(snapshot, withheld, _LONG_TEXT if operation == "check" else sys.maxsize)
    if records is None:
        records = [record("S", "", _to_json(snapshot))]
    records.insert(0, opening(operation, arguments, options))
    return core.perform(
        "".join(records), lambda wants: "".join([record("T", path, withheld[path]) for path in wants["files"]])
    )


def _plain_records(snapshot: object, withheld: dict[str, str], longest: int) -> list[str] | None:
    """Only paths and text. Any other snapshot goes as JSON, so that the core alone says what is wrong with one."""
    if type(snapshot) is not dict:
        return None
    files = snapshot.get("files")
    directories = snapshot.get("directories", [])
    if type(files) is not list or type(directories) is not list:
        return None
    records: list[str] = []
    for file in files:
        if type(file) is not dict or "symlink" in file or "unreadable" in file:
            return None
        path = file.get("path")
        content = file.get("content")
        if type(path) is not str:
            return None
        if type(content) is bytes:
            content = content.decode(errors="replace")
        if type(content) is str:
            # The core names a file as it has received it, which is not so for a path with a lone surrogate.
            if len(content) > longest and path.isascii():
                withheld[path] = content
                records.append(f"W{len(path)},0,{path}")
            else:
                # The text is a piece of its own, so that it is copied only once.
                records += f"T{len(path)},{len(content)},{path}", content
        elif content is None:
            records.append(f"N{len(path)},0,{path}")
        else:
            return None
    for path in directories:
        if type(path) is not str:
            return None
        records.append(f"D{len(path)},0,{path}")
    return records
