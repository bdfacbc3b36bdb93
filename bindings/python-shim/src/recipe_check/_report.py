"""A Report and its parts. Fields are in the order of the JSON."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from ._types import CheckProfile, Edition, RecipeFile, Severity


@dataclass(frozen=True, slots=True)
class Span:
    """1-based, in code points, end exclusive. Only LF ends a line."""

    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True, slots=True)
class Place:
    """A stretch of a file; with no span, the file or folder as a whole."""

    path: str
    span: Span | None


@dataclass(frozen=True, slots=True)
class Related:
    """Another place that bears on a diagnostic."""

    path: str
    span: Span | None
    message: str


@dataclass(frozen=True, slots=True)
class Edit:
    """Text that takes the place of a span."""

    path: str
    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class Fix:
    """A mend. It is safe when it has one possible meaning."""

    title: str
    safe: bool
    edits: tuple[Edit, ...]


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One fault. It has no span when it is about a file or folder as a whole."""

    severity: Severity
    code: str
    path: str
    span: Span | None
    message: str
    help: str | None = None
    related: tuple[Related, ...] = ()
    fix: Fix | None = None


@dataclass(frozen=True, slots=True)
class Report:
    """Valid when no diagnostic is an error. Mask the `redact` places wherever you show the recipe's files."""

    valid: bool
    edition: Edition
    edition_reason: str
    profile: CheckProfile
    recipe_dir: str
    package_name: str | None
    diagnostics: tuple[Diagnostic, ...]
    resources: dict[str, int]
    redact: tuple[Place, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Every field, absent ones as None or empty."""
        return asdict(self)

    def to_json(self) -> str:
        """The same text as the other surfaces give, in which absent fields are left out."""
        return json.dumps(asdict(self, dict_factory=_present_fields), ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True, slots=True)
class Fixed:
    """The outcome of applying fixes in memory. `files` are those that changed, with their new text."""

    before: Report
    after: Report
    files: tuple[RecipeFile, ...]
    applied: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def _present_fields(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in fields if (value if name in ("related", "redact") else value is not None)}


def read_report(raw: dict[str, Any]) -> Report:
    return Report(
        raw["valid"],
        raw["edition"],
        raw["edition_reason"],
        raw["profile"],
        raw["recipe_dir"],
        raw.get("package_name"),
        tuple(map(_read_diagnostic, raw["diagnostics"])),
        raw["resources"],
        tuple(map(read_place, raw["redact"])) if "redact" in raw else (),
    )


def read_place(raw: dict[str, Any]) -> Place:
    return Place(raw["path"], _span_of(raw))


def _read_diagnostic(raw: dict[str, Any]) -> Diagnostic:
    return Diagnostic(
        raw["severity"],
        raw["code"],
        raw["path"],
        _span_of(raw),
        raw["message"],
        raw.get("help"),
        tuple(map(_read_related, raw["related"])) if "related" in raw else (),
        _read_fix(raw["fix"]) if "fix" in raw else None,
    )


def _read_related(raw: dict[str, Any]) -> Related:
    return Related(raw["path"], _span_of(raw), raw["message"])


def _read_fix(raw: dict[str, Any]) -> Fix:
    edits = [Edit(edit["path"], Span(**edit["span"]), edit["text"]) for edit in raw["edits"]]
    return Fix(raw["title"], raw["safe"], tuple(edits))


def _span_of(place: dict[str, Any]) -> Span | None:
    return Span(**place["span"]) if "span" in place else None
