"""What callers pass in."""

import os
from collections.abc import Mapping
from typing import Any, Literal, TypedDict

CheckProfile = Literal["local", "ci", "publish"]
Edition = Literal["0.13", "0.27", "latest"]
EditionOption = Literal["auto", "0.13", "0.27", "latest"]
PackageKind = Literal["recipe", "pi-package", "pi-project", "template", "farmslot"]
Severity = Literal["error", "warning"]
Unreadable = Literal["encoding", "permission", "special", "size"]
Location = str | os.PathLike[str]
# A mapping, or its text as YAML or JSON.
Policy = str | Mapping[str, Any]


class _Named(TypedDict):
    path: str


class RecipeFile(_Named, total=False):
    """A file by its path from the recipe's root. With no content, it exists and its text is not supplied.

    Bytes are decoded as hosts decode them.
    """

    content: str | bytes | None
    symlink: str | None
    unreadable: Unreadable | None


class _Files(TypedDict):
    files: list[RecipeFile]


class RecipeFiles(_Files, total=False):
    """A snapshot of a recipe. `directories` is needed for empty folders only."""

    directories: list[str]


class JudgeSource(TypedDict):
    path: str
    content: str


NO_FILES: RecipeFiles = {"files": []}
