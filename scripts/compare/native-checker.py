"""Answers each line of standard input, a snapshot, with the errors that upstream's checker finds."""

import json
import sys

from introspection_recipe_check import check_recipe_files

for line in sys.stdin.buffer:
    try:
        diagnostics = check_recipe_files(json.loads(line)).diagnostics
        errors = [f"{each.code} {each.path}: {each.message}" for each in diagnostics if each.severity == "error"]
    except ValueError as error:
        errors = [f"refused: {error}"]
    print(json.dumps(errors))
