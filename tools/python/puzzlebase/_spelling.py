"""Recipes, definitions and patterns that are dicts, as the JSON that the library reads."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from ._errors import InvalidRecipeError


class CayleyGraph(Protocol):
    """What CayleyPy's graphs and their definitions have in common."""

    @property
    def generators(self) -> Any: ...


Generators = Iterable[Iterable[int]] | CayleyGraph


def generators_as_json(group: Generators) -> str:
    """The definition of some permutations, or of an object with CayleyPy's attributes."""
    source = getattr(group, "definition", group)
    keys = {key: getattr(source, key, None) for key in ("generators", "generator_names", "central_state")}
    if keys["generators"] is None:
        keys["generators"] = group
    return recipe_as_json(keys)


def as_json(data: Mapping[str, object]) -> str:
    return json.dumps(data, ensure_ascii=False, default=_plain)


def as_pairs(values: Mapping[str, object] | str) -> str:
    """A list such as "train=90,test=10"."""
    return values if isinstance(values, str) else ",".join(f"{name}={value}" for name, value in values.items())


def recipe_as_json(recipe: Mapping[str, object]) -> str:
    try:
        return as_json(recipe)
    except TypeError as error:
        raise InvalidRecipeError(f"in a recipe: {error}") from None


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    if isinstance(value, range):
        return list(value)
    if isinstance(value, os.PathLike):
        # Absolute, so that a file is never taken for the built-in puzzle of its name.
        return os.path.abspath(os.path.expanduser(os.fsdecode(value)))
    if hasattr(value, "tolist"):
        return value.tolist()
    if type(value).__module__ == __package__:
        return str(value)
    raise TypeError(f"expected text, a path, a number, a boolean, a list or a dict, not {type(value).__name__}")
