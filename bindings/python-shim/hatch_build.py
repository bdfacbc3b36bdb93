"""Builds the component when the package is installed from a checkout that has not been built."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ComponentHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        package = Path(self.root)
        built = [package / "src/recipe_check" / name for name in ("recipe-check.wasm", "_resolved.py")]
        # The project's own scripts install the package in editable form while they build it.
        if all(path.exists() for path in built) or (version == "editable" and "RECIPE_CHECK_BUILDING" in os.environ):
            return
        node = shutil.which("node")
        if node is None:
            raise RuntimeError("building recipe-check from source needs Node 20 or later on PATH; a wheel does not")
        subprocess.run([node, package.parents[1] / "scripts/bootstrap.mjs"], check=True)
