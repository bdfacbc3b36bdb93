"""The errors of bindings/shared/errors.ts, with the same codes."""

from typing import Any

from ._report import Report


class RecipeError(Exception):
    """The base of every error that this package raises on purpose. Its `code` is stable, and its wording is not."""

    code: str


class UsageError(RecipeError, ValueError):
    """The caller is at fault: a malformed snapshot or archive, or a bad option or argument."""

    code = "usage"


class RecipeResolutionError(RecipeError):
    """The recipe is invalid, or it is valid and has no such agent to run."""

    code = "resolution"

    def __init__(self, message: str, report: Report) -> None:
        super().__init__(message)
        self.report = report

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.report)
