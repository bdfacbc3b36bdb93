from ._directory import RecipeDirectory
from ._report import Fixed, Report, read_report
from ._request import options_of, run_on_snapshot
from ._types import CheckProfile, EditionOption, Location, PackageKind, Policy, RecipeFiles


def check_recipe(
    directory: Location,
    profile: CheckProfile = "local",
    *,
    edition: EditionOption = "auto",
    kind: PackageKind = "recipe",
    recipe_config: bool = True,
    policy: Policy | None = None,
    recipe_path: str | None = None,
) -> Report:
    """Checks the recipe in a directory, given as a path or a `file://` URL.

    A platform passes the `edition` of its host. With `recipe_config` false, `package.json#recipeCheck` and comments
    that silence warnings are ignored. A `policy` is a mapping, or its text as YAML or JSON; `recipe_path` is the
    recipe's folder as the paths of the policy's rules name it.
    """
    options = options_of(profile, edition, kind, recipe_config, policy, recipe_path)
    return read_report(RecipeDirectory(directory).run("check", None, options))


def check_recipe_files(
    snapshot: RecipeFiles,
    profile: CheckProfile = "local",
    *,
    edition: EditionOption = "auto",
    kind: PackageKind = "recipe",
    recipe_config: bool = True,
    policy: Policy | None = None,
    recipe_path: str | None = None,
) -> Report:
    """Checks a recipe that is held in memory, with the options of `check_recipe`."""
    options = options_of(profile, edition, kind, recipe_config, policy, recipe_path)
    return read_report(run_on_snapshot(snapshot, "check", None, options))


def fix_recipe_files(
    snapshot: RecipeFiles,
    profile: CheckProfile = "local",
    *,
    edition: EditionOption = "auto",
    kind: PackageKind = "recipe",
    recipe_config: bool = True,
    policy: Policy | None = None,
    recipe_path: str | None = None,
    unsafe: bool = False,
) -> Fixed:
    """Applies the diagnostics' fixes in memory until none is left. With `unsafe`, those that are guesses too."""
    options = options_of(profile, edition, kind, recipe_config, policy, recipe_path)
    raw = run_on_snapshot(snapshot, "fix", {"unsafe": unsafe}, options)
    return Fixed(read_report(raw["before"]), read_report(raw["after"]), tuple(raw["files"]), raw["applied"])


def load_recipe_dir(location: Location, *, everything: bool = False) -> RecipeFiles:
    """A snapshot of a directory (a path or a `file://` URL), with the text of each file that a check may read.

    With `everything`, it has the text of all files, as a recipe that is to be copied needs.
    """
    recipe = RecipeDirectory(location)
    recipe.run("load", {"everything": everything}, None)
    return recipe.snapshot()
