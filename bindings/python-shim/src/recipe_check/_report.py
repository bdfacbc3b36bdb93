"""A Report and its parts. Fields are in the order of the JSON."""

import json
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from ._short import problems, visible
from ._types import CheckProfile, Edition, RecipeFile, Severity

_Part = TypeVar("_Part")

# The decoded JSON becomes an instance's fields, as a frozen dataclass's constructor is several times slower.
_new = object.__new__
_set = object.__setattr__


@dataclass(frozen=True)
class Span:
    """1-based, in code points, end exclusive. Only LF ends a line."""

    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True)
class Place:
    """A stretch of a file; with no span, the file or folder as a whole."""

    path: str
    span: Span | None


@dataclass(frozen=True)
class Related:
    """Another place that bears on a diagnostic."""

    path: str
    span: Span | None
    message: str


@dataclass(frozen=True)
class Edit:
    """Text that takes the place of a span."""

    path: str
    span: Span
    text: str


@dataclass(frozen=True)
class Fix:
    """A fix. It is safe when it has one possible meaning."""

    title: str
    safe: bool
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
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
    choices: tuple[Fix, ...] = ()

    def __str__(self) -> str:
        """One line, as `--format short` prints it."""
        position = f":{self.span.line}:{self.span.column}" if self.span else ""
        text = f"{self.message} ({self.help})" if self.help else self.message
        return f"{visible(self.path)}{position}: {self.severity}[{self.code}]: {visible(text)}"


@dataclass(frozen=True)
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

    def __str__(self) -> str:
        """A line for each diagnostic and then the verdict, as `--format short` prints them."""
        errors = sum(diagnostic.severity == "error" for diagnostic in self.diagnostics)
        found = problems(errors, len(self.diagnostics) - errors)
        name = "the recipe" if self.recipe_dir == "." else visible(self.recipe_dir)
        profile = "" if self.profile == "local" else f"profile {self.profile}; "
        basis = f"({profile}edition {self.edition}, because {visible(self.edition_reason)})"
        verdict = f"{'Valid' if self.valid else 'Invalid'}: {found} in {name} {basis}"
        return "\n".join([*map(str, self.diagnostics), verdict])

    def to_dict(self) -> dict[str, Any]:
        """Every field, absent ones as None or empty."""
        return asdict(self)

    def to_json(self) -> str:
        """The same text as the other surfaces give, in which absent fields are left out."""
        return json.dumps(asdict(self, dict_factory=_present_fields), ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class Fixed:
    """The outcome of applying fixes in memory. `files` are those that changed, with their new text."""

    before: Report
    after: Report
    files: tuple[RecipeFile, ...]
    applied: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def _present_fields(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    optional_lists = ("related", "choices", "redact")
    return {name: value for name, value in fields if (value if name in optional_lists else value is not None)}


def read_report(raw: dict[str, Any]) -> Report:
    raw.setdefault("package_name", None)
    raw["diagnostics"] = tuple(map(_read_diagnostic, raw["diagnostics"]))
    if "redact" in raw:
        raw["redact"] = tuple([_read_placed(Place, place) for place in raw["redact"]])
    report = _new(Report)
    _set(report, "__dict__", raw)
    return report


def _read_diagnostic(raw: dict[str, Any]) -> Diagnostic:
    if "related" in raw:
        raw["related"] = tuple([_read_placed(Related, related) for related in raw["related"]])
    if "fix" in raw:
        raw["fix"] = _read_fix(raw["fix"])
    elif "choices" in raw:
        raw["choices"] = tuple(map(_read_fix, raw["choices"]))
    return _read_placed(Diagnostic, raw)


def _read_fix(raw: dict[str, Any]) -> Fix:
    raw["edits"] = tuple([_read_placed(Edit, edit) for edit in raw["edits"]])
    fix = _new(Fix)
    _set(fix, "__dict__", raw)
    return fix


def _read_placed(kind: type[_Part], raw: dict[str, Any]) -> _Part:
    span = None
    if "span" in raw:
        span = _new(Span)
        _set(span, "__dict__", raw["span"])
    raw["span"] = span
    part = _new(kind)
    _set(part, "__dict__", raw)
    return part
