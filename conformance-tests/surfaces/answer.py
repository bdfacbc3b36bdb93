"""Answers each line of standard input, a question in the JavaScript API's terms, with the Python API."""

import json
import os
import re
import sys

import recipe_check

NOBODY = 65534


def snake_case(name):
    return re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", name)


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def answer(question):
    function = getattr(recipe_check, snake_case(question["call"]))
    options = {snake_case(name): value for name, value in question.get("options", {}).items()}
    try:
        before = [question["before"]] if "before" in question else []
        result = function(*before, question.get("directory", question.get("snapshot")), **options)
    except recipe_check.RecipeResolutionError as error:
        return compact({"refused": str(error), "report": json.loads(error.report.to_json())})
    except ValueError as error:
        return compact({"refused": str(error)})
    except OSError as error:
        return compact({"errno": error.errno})
    if isinstance(result, recipe_check.Report):
        return result.to_json()
    return compact(result if isinstance(result, dict) else result.to_dict())


def give_up_root():
    """Root may read any file. What Python itself still has to read comes first."""
    recipe_check.check_recipe_files({"files": []})
    _ = recipe_check.load_recipe_archive  # The last of the modules that load on first use.
    "".encode("utf-16-be")
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)


if "--unprivileged" in sys.argv and os.getuid() == 0:
    give_up_root()
for line in sys.stdin.buffer:
    sys.stdout.buffer.write(f"{answer(json.loads(line))}\n".encode())
