"""Compares two versions of a recipe."""

import hashlib
import os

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
    answer = run_on_snapshot(after, "diff", {"before": before}, options_of("local", edition, kind, recipe_config))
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
    if old:
        _stand_in(old, now)
    snapshot = old.snapshot if old else None
    return diff_recipe_files(snapshot, now.snapshot, edition=edition, kind=kind, recipe_config=recipe_config)


class _Survey:
    """A directory with the text of the files that a check reads, and the files that it does not read."""

    def __init__(self, location: Location, options: object) -> None:
        recipe = RecipeDirectory(location)
        self.root = os.fsencode(recipe.root)
        self.unread = set(recipe.run("attachments", None, options))
        self.snapshot = recipe.snapshot()


def _stand_in(old: _Survey, now: _Survey) -> None:
    """A file that is only compared may be large or binary, so it gets a text that stands in."""
    old_files = {file["path"]: file for file in old.snapshot["files"]}
    for file in now.snapshot["files"]:
        path = file["path"]
        earlier = old_files.get(path)
        if earlier is None or not (path in old.unread or path in now.unread):
            continue
        if any("symlink" in each or "unreadable" in each for each in (earlier, file)):
            continue
        is_same = _hash_of(os.path.join(old.root, path.encode())) == _hash_of(os.path.join(now.root, path.encode()))
        # Only one of the two may have been read.
        text = earlier.get("content") or file.get("content") or ""
        stand_in = text if is_same else "" if text else "another text"
        if file.get("content") is None:
            earlier["content"], file["content"] = text, stand_in
        else:
            earlier["content"] = stand_in


def _hash_of(path: bytes) -> str:
    """CRLF counts as LF, as it does in the core."""
    digest = hashlib.sha256()
    with open(path, "rb", opener=open_plain_file) as file:
        while chunk := file.read(_CHUNK_BYTES):
            if chunk.endswith(b"\r") and file.peek(1).startswith(b"\n"):
                chunk = chunk[:-1]
            digest.update(chunk.replace(b"\r\n", b"\n"))
    return digest.hexdigest()
