"""Compares two versions of a recipe."""

import hashlib
import os
import stat

from ._directory import RecipeDirectory, open_plain_file
from ._errors import RecipeResolutionError
from ._report import read_report
from ._request import options_of, run_on_snapshot
from ._resolution import _read
from ._resolved import RecipeDiff
from ._types import EditionOption, Location, PackageKind, RecipeFiles

_CHUNK_BYTES = 1 << 20


def diff_recipe_files(
    before: RecipeFiles | None,
    after: RecipeFiles,
    *,
    edition: EditionOption = "auto",
    kind: PackageKind = "recipe",
    recipe_config: bool = True,
) -> RecipeDiff:
    """What differs in effect, with credentials masked. `before` is None for a recipe that is new.

    Raises `RecipeResolutionError` rather than answer when either version cannot be resolved.
    """
    return _diff(after, {"before": before}, options_of("local", edition, kind, recipe_config))


def _diff(after: RecipeFiles, given: dict[str, object], options: dict[str, object]) -> RecipeDiff:
    answer = run_on_snapshot(after, "diff", given, options)
    if "problem" in answer:
        where = f"in the {answer['side']} version, " if "side" in answer else ""
        raise RecipeResolutionError(where + answer["problem"], read_report(answer["report"]))
    result: RecipeDiff = _read(RecipeDiff, answer["result"])
    return result


def diff_recipes(
    before: Location | None,
    after: Location,
    *,
    edition: EditionOption = "auto",
    kind: PackageKind = "recipe",
    recipe_config: bool = True,
) -> RecipeDiff:
    """As `diff_recipe_files`, for two directories."""
    options = options_of("local", edition, kind, recipe_config)
    old, now = None if before is None else _Survey(before, options), _Survey(after, options)
    if old is None:
        return _diff(now.snapshot, {"before": None}, options)
    executable = _compare_on_disk(old, now)
    return _diff(now.snapshot, {"before": old.snapshot, "executable": executable}, options)


class _Survey:
    """A directory with the text of the files that a check reads, and the files that it does not read."""

    def __init__(self, location: Location, options: object) -> None:
        recipe = RecipeDirectory(location)
        self.root = os.fsencode(recipe.root)
        self.unread = set(recipe.run("attachments", None, options))
        self.snapshot = recipe.snapshot()


def _compare_on_disk(old: _Survey, now: _Survey) -> dict[str, bool]:
    """Gives, for each file whose mode has changed, whether it is executable now.

    A file that is only compared may be large or binary, so it gets a text that stands in.
    """
    executable = {}
    old_files = {file["path"]: file for file in old.snapshot["files"]}
    for file in now.snapshot["files"]:
        path = file["path"]
        earlier = old_files.get(path)
        if earlier is None or any("symlink" in each or "unreadable" in each for each in (earlier, file)):
            continue
        old_path, new_path = os.path.join(old.root, path.encode()), os.path.join(now.root, path.encode())
        runs = _is_executable(new_path)
        if runs != _is_executable(old_path):
            executable[path] = runs
        if path not in old.unread and path not in now.unread:
            continue
        is_same = _hash_of(old_path) == _hash_of(new_path)
        # Only one of the two may have been read.
        text = earlier.get("content") or file.get("content") or ""
        stand_in = text if is_same else "" if text else "another text"
        if file.get("content") is None:
            earlier["content"], file["content"] = text, stand_in
        else:
            earlier["content"] = stand_in
    return executable


def _is_executable(path: bytes) -> bool:
    return bool(os.stat(path).st_mode & stat.S_IXUSR)


def _hash_of(path: bytes) -> str:
    """As in the core, CRLF counts as LF, except in shell scripts and binary files."""
    digest = hashlib.sha256()
    with open(path, "rb", opener=open_plain_file) as file:
        start = file.read(8000)
        is_exact = path.endswith((b".sh", b".bash")) or start.startswith(b"#!") or b"\0" in start
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            if not is_exact and chunk.endswith(b"\r") and file.peek(1).startswith(b"\n"):
                chunk = chunk[:-1]
            digest.update(chunk if is_exact else chunk.replace(b"\r\n", b"\n"))
    return digest.hexdigest()
