"""Prints the outlines of the Python package's types, as contract.test.ts defines them."""

import dataclasses
import json
import re
import typing

import recipe_check

SCALARS = {str: "string", int: "number", bool: "boolean"}


def outline(annotation):
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation in SCALARS:
        return SCALARS[annotation]
    if origin is typing.Literal:
        return "|".join(sorted(arguments))
    if origin in (list, tuple):
        return [outline(arguments[0])]
    if origin is dict:
        return {"*": outline(arguments[1])}
    if origin is not None:
        return outline(arguments[0])
    hints = typing.get_type_hints(annotation)
    return {name + "?" * is_optional(annotation, name, hint): outline(hint) for name, hint in hints.items()}


def is_optional(owner, name, hint):
    if typing.is_typeddict(owner):
        return name in owner.__optional_keys__
    has_default = owner.__dataclass_fields__[name].default is not dataclasses.MISSING
    return has_default or type(None) in typing.get_args(hint)


def camel_case(name):
    return re.sub("_(.)", lambda letter: letter[1].upper(), name)


parameters = typing.get_type_hints(recipe_check.check_recipe_files)
snapshot, report = parameters.pop("snapshot"), parameters.pop("return")
options = {f"{camel_case(name)}?": outline(hint) for name, hint in parameters.items()}
print(json.dumps({"snapshot": outline(snapshot), "options": options, "report": outline(report)}))
