"""Checks that a Pi Recipe loads and does what was written.

Faults of a recipe are in its Report. A malformed snapshot or a bad option raises UsageError; an I/O failure, OSError.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._check import check_recipe, check_recipe_files, fix_recipe_files, load_recipe_dir
from ._errors import RecipeError, RecipeResolutionError, UsageError
from ._report import Diagnostic, Edit, Fix, Fixed, Place, Related, Report, Span
from ._types import CheckProfile, Edition, JudgeSource, PackageKind, Policy, RecipeFile, RecipeFiles, Severity

if TYPE_CHECKING:
    from ._archive import load_recipe_archive
    from ._batch import check_many
    from ._diff import diff_recipe_files, diff_recipes
    from ._resolution import *
    from ._resolved import *
    from ._templates import *
else:
    _LATER_MODULES = ("batch", "diff", "resolved", "resolution", "templates", "archive")

    def __getattr__(name: str) -> object:
        # These modules take longer to load than a first check, so that waits until one of the names is used.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (import_module(f"._{each}", __name__) for each in _LATER_MODULES)
        return next(vars(module)[name] for module in modules if name in vars(module))


__version__ = "0.3.0"

__all__ = [
    "AgentDefinition",
    "AgentResolution",
    "AgentSummary",
    "Change",
    "ChangeGroup",
    "CheckProfile",
    "Delegation",
    "Diagnostic",
    "Edit",
    "Edition",
    "FarmslotInspection",
    "FarmslotLibrary",
    "FarmslotReference",
    "FarmslotSource",
    "Fix",
    "Fixed",
    "HostConduct",
    "Inspection",
    "Judge",
    "JudgeDefinition",
    "JudgeSource",
    "JudgeSummary",
    "Manifest",
    "McpPolicy",
    "McpServer",
    "McpServers",
    "McpTools",
    "Model",
    "ModelConfig",
    "PackageKind",
    "ParsedJudgeDefinition",
    "Place",
    "Policy",
    "PromptCommand",
    "PromptPart",
    "RecipeDiff",
    "RecipeError",
    "RecipeFile",
    "RecipeFiles",
    "RecipeResolutionError",
    "Related",
    "Report",
    "Resolution",
    "Severity",
    "Span",
    "Suggestion",
    "SystemInstructions",
    "SystemPrompt",
    "TemplateCaseResult",
    "TemplateManifest",
    "TemplateVariable",
    "ToolRecipe",
    "UsageError",
    "__version__",
    "check_many",
    "check_recipe",
    "check_recipe_files",
    "check_template_cases",
    "credential_variables",
    "diff_recipe_files",
    "diff_recipes",
    "ensure_identity",
    "fix_recipe_files",
    "inspect_farmslot",
    "inspect_farmslot_files",
    "inspect_recipe",
    "inspect_recipe_files",
    "judge_definition_schema",
    "list_recipe_suggestions",
    "load_recipe_archive",
    "load_recipe_dir",
    "parse_judge_definitions",
    "parse_mission_judge_definitions",
    "parse_template_manifest",
    "render_template",
    "resolve_recipe",
    "resolve_recipe_files",
    "resolve_template_variables",
]
