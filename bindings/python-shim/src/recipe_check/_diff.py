"""Compares two versions of a recipe."""

import hashlib
import os
from dataclasses import asdict, dataclass
from typing import Any, Literal

from ._directory import RecipeDirectory, open_plain_file
from ._report import Span, read_report
from ._request import options_of, run_on_snapshot
from ._resolution import RecipeResolutionError, _read
from ._types import Edition, EditionOption, Location, RecipeFiles

_CHUNK_BYTES = 1 << 20


@dataclass(frozen=True, slots=True)
class Change:
    """One thing that differs in effect. Its place is in the old version if it is removed, and else in the new one."""

    subject: str
    kind: Literal["added", "removed", "changed"]
    name: str
    before: str | None
    after: str | None
    through: str | None
    widens: bool
    path: str
    span: Span | None


@dataclass(frozen=True, slots=True)
class ChangeGroup:
    """Changes with all the agents that have them. No agents, for changes to the recipe as a whole."""

    agents: tuple[str, ...]
    changes: tuple[Change, ...]


@dataclass(frozen=True, slots=True)
class RecipeDiff:
    """`editions` has the keys `new` and, unless the recipe is new, `old`."""

    changed: bool
    widened: bool
    editions: dict[str, Edition]
    groups: tuple[ChangeGroup, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def diff_recipe_files(
    before: RecipeFiles | None, after: RecipeFiles, *, edition: EditionOption = "auto", recipe_config: bool = True
) -> RecipeDiff:
    """What differs in effect, with credentials masked. `before` is None for a recipe that is new.

    Raises `RecipeResolutionError` rather than answer when either version cannot be resolved.
    """
    answer = run_on_snapshot(after, "diff", {"before": before}, options_of("local", edition, "recipe", recipe_config))
    if "problem" in answer:
        where = f"in the {answer['side']} version, " if "side" in answer else ""
        raise RecipeResolutionError(where + answer["problem"], read_report(answer["report"]))
    result: RecipeDiff = _read(RecipeDiff, answer["result"])
    return result


def diff_recipes(
    before: Location | None, after: Location, *, edition: EditionOption = "auto", recipe_config: bool = True
) -> RecipeDiff:
    """As `diff_recipe_files`, for two directories."""
    options = options_of("local", edition, "recipe", recipe_config)
    old = None if before is None else _load(before, options)
    return diff_recipe_files(old, _load(after, options), edition=edition, recipe_config=recipe_config)


def _load(location: Location, options: object) -> RecipeFiles:
    """A hash stands in for each file that is only compared, as it may be large or binary."""
    recipe = RecipeDirectory(location)
    unread = set(recipe.run("attachments", None, options))
    snapshot = recipe.snapshot()
    for file in snapshot["files"]:
        if file["path"] in unread:
            file["content"] = _hash_of(os.path.join(os.fsencode(recipe.root), file["path"].encode()))
    return snapshot


def _hash_of(path: bytes) -> str:
    """CRLF counts as LF, as it does in the core."""
    digest = hashlib.sha256()
    with open(path, "rb", opener=open_plain_file) as file:
        while chunk := file.read(_CHUNK_BYTES):
            if chunk.endswith(b"\r") and file.peek(1).startswith(b"\n"):
                chunk = chunk[:-1]
            digest.update(chunk.replace(b"\r\n", b"\n"))
    return digest.hexdigest()
