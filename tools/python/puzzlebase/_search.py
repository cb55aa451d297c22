"""Searching for any goal."""

import json
import math
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ._catalog import Goal, Path, _bytes, _folder, _goal, _require
from ._errors import InvalidInputError
from ._native import Cube, Searcher
from ._results import SearchResult, Solution
from ._spelling import as_pairs

State = str | Cube | Mapping[str, object] | Iterable[int]
Names = str | Iterable[str]

_OF_THE_GOAL = {"moves", "metric", "costs", "before", "after", "to", "then", "dir", "memory"}


class Search:
    """Finds ways to one goal, and keeps its tables open from one state to the next.

    `goal` is "cube" or anything that `build` takes; its table need not fit. `moves`, `metric` and `costs` replace
    its own. The moves `before` and `after` a solution are free, and `to` is a state to aim at. `then` lists more
    goals, to be reached in turn. The tables that the search makes are kept in `dir`, and take at most `memory`.
    """

    def __init__(
        self,
        goal: Goal,
        *,
        moves: Names | None = None,
        metric: str | None = None,
        costs: Mapping[str, int] | None = None,
        before: Names | None = None,
        after: Names | None = None,
        to: State | None = None,
        then: Sequence[Goal] = (),
        dir: Path | None = None,
        memory: int | str | None = None,
    ) -> None:
        later = [then] if isinstance(then, str) else then
        goals = [_goal(each, dir) for each in (goal, *later)]
        self._of_the_goal: dict[str, object] = {
            "moves": _listed(moves),
            "metric": metric,
            "costs": None if costs is None else as_pairs(costs),
            "before": _listed(before),
            "after": _listed(after),
            "to": None if to is None else _text(to),
            "memory": _bytes(memory),
        }
        self._searcher = Searcher(goals, _folder(dir), _request(self._of_the_goal))

    def run(
        self,
        state: State,
        *,
        form: str | None = None,
        all: bool = False,
        slack: int | None = None,
        max_length: int | None = None,
        limit: int | None = None,
        one_ending: bool = False,
        colour: Names | None = None,
        axis: Names | None = None,
        best: bool = False,
        inverse: bool = False,
        niss: bool = False,
        keep: int = 20,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> SearchResult:
        """One shortest solution, or those that the options ask for. They are the flags of the command's `search`."""
        _require("threads", threads, 1)
        request = {
            **self._of_the_goal,
            "form": form,
            "all": all,
            "slack": slack,
            "max_length": max_length,
            "limit": limit,
            "one_ending": one_ending,
            "colour": _listed(colour),
            "axis": _listed(axis),
            "best": best,
            "inverse": inverse,
            "niss": niss,
            "keep": keep,
            "time_limit": time_limit,
        }
        outcome = json.loads(self._searcher.run(_text(state), _request(request), threads))
        return SearchResult(
            length=outcome["length"],
            solutions=outcome["solutions"],
            complete=outcome["complete"],
            stopped=outcome["stopped"],
            lower_bound=outcome["lower_bound"],
            unreachable=outcome["unreachable"],
            details=[_solution(each) for each in outcome["details"]],
        )


def search(goal: Goal, state: State, **options: Any) -> SearchResult:
    """Find ways from one state to a goal. The options are those of `Search` and of `Search.run`."""
    of_the_goal = {name: options.pop(name) for name in _OF_THE_GOAL & options.keys()}
    return Search(goal, **of_the_goal).run(state, **options)


def _request(fields: Mapping[str, object]) -> str:
    """The JSON of the library's request, which checks the fields."""
    for name, value in fields.items():
        if isinstance(value, float) and not math.isfinite(value):
            raise InvalidInputError(f"`{name}` must be finite, not {value}")
    return json.dumps(fields, default=_plain)


def _plain(value: Any) -> object:
    """Python's own number or bool for one of NumPy's."""
    if not hasattr(value, "item"):
        raise TypeError(f"an option of a search cannot be a {type(value).__name__}")
    return value.item()


def _solution(detail: Mapping[str, Any]) -> Solution:
    return Solution(
        text=detail["text"],
        length=detail["length"],
        label=detail["label"],
        rotation=detail["rotation"],
        moves=detail["moves"],
        steps=[_solution(step) for step in detail["steps"]],
    )


def _listed(names: Names | None) -> str | None:
    return names if names is None or isinstance(names, str) else ",".join(names)


def _text(state: State) -> str:
    if isinstance(state, Mapping):
        return json.dumps(state)
    return str(state) if isinstance(state, str | Cube) else " ".join(str(operator.index(point)) for point in state)
