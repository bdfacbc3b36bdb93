"""Checks that a Pi Recipe loads and does what was written.

Faults of a recipe are in its Report. A malformed snapshot or a bad option raises ValueError; an I/O failure, OSError.
"""

from ._check import check_recipe, check_recipe_files, fix_recipe_files, load_recipe_dir
from ._report import Diagnostic, Edit, Fix, Fixed, Place, Related, Report, Span
from ._types import CheckProfile, Edition, PackageKind, RecipeFile, RecipeFiles, Severity

__version__ = "0.1.0"

__all__ = [
    "CheckProfile",
    "Diagnostic",
    "Edit",
    "Edition",
    "Fix",
    "Fixed",
    "PackageKind",
    "Place",
    "RecipeFile",
    "RecipeFiles",
    "Related",
    "Report",
    "Severity",
    "Span",
    "__version__",
    "check_recipe",
    "check_recipe_files",
    "fix_recipe_files",
    "load_recipe_dir",
]
