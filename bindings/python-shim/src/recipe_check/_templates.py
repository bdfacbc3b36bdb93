"""Templates of recipes. Each call raises UsageError at the first fault; a check of the kind "template" reports all."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ._check import check_recipe_files
from ._report import Report
from ._request import run_on_snapshot
from ._resolution import _read
from ._resolved import TemplateManifest
from ._types import NO_FILES, RecipeFile, RecipeFiles


@dataclass(frozen=True, slots=True)
class TemplateCaseResult:
    name: str
    report: Report
    rendered: RecipeFiles

    @property
    def valid(self) -> bool:
        return self.report.valid


def parse_template_manifest(manifest_yaml: str) -> TemplateManifest:
    found = run_on_snapshot(NO_FILES, "template-manifest", {"manifest": manifest_yaml}, None)
    manifest: TemplateManifest = _read(TemplateManifest, found)
    return manifest


def resolve_template_variables(manifest_yaml: str, supplied: Mapping[str, str]) -> dict[str, object]:
    """Fills in defaults, and gives each value its variable's type."""
    arguments = {"manifest": manifest_yaml, "supplied": supplied}
    return dict(run_on_snapshot(NO_FILES, "template-variables", arguments, None))


def render_template(snapshot: RecipeFiles, variables: Mapping[str, object]) -> RecipeFiles:
    """The files of `template/`, or without a `template.yaml` all files, with the values put in."""
    # What JSON cannot hold would reach the core as a number, which here is a value.
    plain = {name: value if isinstance(value, str | int) else None for name, value in variables.items()}
    return _render(snapshot, {"variables": plain})


def ensure_identity(snapshot: RecipeFiles, slug: str, name: str | None = None) -> RecipeFiles:
    """Names the recipe's file in `.introspection`, its package and its npm lockfile after `slug`."""
    answer = run_on_snapshot(snapshot, "template-identity", {"slug": slug, "name": name}, None)
    changed = {made["from"]: made for made in answer}
    files = [_remade(file, changed.get(file["path"], {"path": file["path"]})) for file in snapshot["files"]]
    return {"files": files, "directories": list(snapshot.get("directories", []))}


def check_template_cases(snapshot: RecipeFiles, cases: Iterable[Mapping[str, Any]]) -> tuple[TemplateCaseResult, ...]:
    """Renders the template for each `{name, variables}`, and checks the recipe that comes of it."""

    def result_of(number: int, case: Mapping[str, Any]) -> TemplateCaseResult:
        rendered = _render(snapshot, {"supplied": {key: str(each) for key, each in case.get("variables", {}).items()}})
        return TemplateCaseResult(case.get("name", f"case {number}"), check_recipe_files(rendered), rendered)

    return tuple(result_of(number, case) for number, case in enumerate(cases, start=1))


def _render(snapshot: RecipeFiles, arguments: object) -> RecipeFiles:
    answer = run_on_snapshot(snapshot, "template-render", arguments, None)
    given = {file["path"]: file for file in snapshot["files"]}
    files = [_remade(given[made["from"]], made) for made in answer["files"]]
    return {"files": files, "directories": answer["directories"]}


def _remade(given: RecipeFile, made: dict[str, str]) -> RecipeFile:
    """Without `content`, it is a copy."""
    return {**given, "path": made["path"], "content": made.get("content", given.get("content"))}
