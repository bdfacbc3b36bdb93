"""Checks that a Pi Recipe loads and does what was written.

Faults of a recipe are in its Report. A malformed snapshot or a bad option raises ValueError; an I/O failure, OSError.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._check import check_recipe, check_recipe_files, fix_recipe_files, load_recipe_dir
from ._report import Diagnostic, Edit, Fix, Fixed, Place, Related, Report, Span
from ._types import CheckProfile, Edition, JudgeSource, PackageKind, Policy, RecipeFile, RecipeFiles, Severity

if TYPE_CHECKING:
    from ._archive import load_recipe_archive
    from ._diff import Change, ChangeGroup, RecipeDiff, diff_recipe_files, diff_recipes
    from ._resolution import (
        JudgeDefinition,
        ParsedJudgeDefinition,
        RecipeResolutionError,
        Suggestion,
        credential_variables,
        inspect_farmslot,
        inspect_farmslot_files,
        inspect_recipe,
        inspect_recipe_files,
        judge_definition_schema,
        list_recipe_suggestions,
        parse_judge_definitions,
        parse_mission_judge_definitions,
        resolve_recipe,
        resolve_recipe_files,
    )
    from ._resolved import (
        AgentDefinition,
        AgentSummary,
        FarmslotInspection,
        FarmslotLibrary,
        FarmslotReference,
        FarmslotSource,
        Inspection,
        Judge,
        JudgeSummary,
        Manifest,
        McpPolicy,
        McpServer,
        McpServers,
        McpTools,
        Model,
        ModelConfig,
        PromptCommand,
        PromptPart,
        Resolution,
        SystemInstructions,
        SystemPrompt,
        ToolRecipe,
    )
    from ._templates import (
        TemplateCaseResult,
        TemplateManifest,
        TemplateVariable,
        check_template_cases,
        ensure_identity,
        parse_template_manifest,
        render_template,
        resolve_template_variables,
    )
else:
    _LATER_MODULES = ("resolved", "resolution", "templates", "diff", "archive")

    def __getattr__(name: str) -> object:
        # These modules take longer to load than a first check, so that waits until one of the names is used.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (import_module(f"._{each}", __name__) for each in _LATER_MODULES)
        return next(vars(module)[name] for module in modules if name in vars(module))


__version__ = "0.3.0"

__all__ = [
    "AgentDefinition",
    "AgentSummary",
    "Change",
    "ChangeGroup",
    "CheckProfile",
    "Diagnostic",
    "Edit",
    "Edition",
    "FarmslotInspection",
    "FarmslotLibrary",
    "FarmslotReference",
    "FarmslotSource",
    "Fix",
    "Fixed",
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
    "__version__",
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
