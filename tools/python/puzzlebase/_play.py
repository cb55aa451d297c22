"""What games, trainers and benchmarks ask of a goal."""

import json
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from ._catalog import Goal, Path, _folder, _goal, _require
from ._native import CommonCode, Judge, KlotskiSolution, RawCode, ShortCode, draw_scrambles, list_cases, pick_levels
from ._results import Level, Score
from ._search import Names, State, _listed, _text
from ._tiles import Board, as_text

Attempt = str | KlotskiSolution | Iterable[object]
AnyState = State | Board | CommonCode | ShortCode | RawCode | int


class Scorer:
    """Scores attempts at one goal, and keeps its tables open from one to the next.

    `goal` is "cube", a `Table`, or anything that `build` takes; its table need not fit.
    """

    def __init__(self, goal: Goal, *, dir: Path | None = None) -> None:
        self._entry = _goal(goal, dir)
        self._judge = Judge(self._entry, _folder(dir))

    def score(
        self, state: AnyState, moves: Attempt, *, form: str | None = None, time_limit: float | None = None
    ) -> Score:
        """Make `moves` on `state` as far as they are legal, and say how good they are.

        `moves` is text in which each word is one move, or a list of moves. A bad attempt is an answer, and raises
        nothing. The search for each of the two distances gives up after `time_limit` seconds.
        """
        if isinstance(moves, KlotskiSolution):
            moves = moves.moves
        text = moves if isinstance(moves, str) else "\n".join(map(str, moves))
        found = json.loads(self._judge.score(self._written(state), text, form, time_limit))
        return Score(*(found[field.name] for field in fields(Score)))

    def _written(self, state: Any) -> str:
        if isinstance(state, str) or self._entry.is_twisty:
            return _text(state)
        return as_text(state) if isinstance(state, Iterable) else str(CommonCode(state))


def score(
    goal: Goal,
    state: AnyState,
    moves: Attempt,
    *,
    form: str | None = None,
    time_limit: float | None = None,
    dir: Path | None = None,
) -> Score:
    """Score one attempt. For many, keep a `Scorer`."""
    return Scorer(goal, dir=dir).score(state, moves, form=form, time_limit=time_limit)


def scrambles(
    puzzle: Goal,
    count: int = 1,
    *,
    given: Goal | None = None,
    case: State | None = None,
    before: Names | None = None,
    after: Names | None = None,
    seed: int | None = None,
    dir: Path | None = None,
) -> list[str]:
    """Random-state scrambles: by the WCA's rules for "cube", "2x2x2", "pyraminx" and "skewb".

    With `given`, that goal already holds. With a `case`, it sees that state, with random ones of the moves that are
    free `before` and `after` its algorithm. The same `seed` gives the same scrambles as the command.
    """
    _require("count", count, 0)
    held = None if given is None else _goal(given, dir)
    left = (None if case is None else _text(case), _listed(before), _listed(after))
    return draw_scrambles(_goal(puzzle, dir), held, left, count, seed, _folder(dir))


def cases(
    goal: Goal,
    *,
    given: Goal | None = None,
    before: Names | None = None,
    after: Names | None = None,
    dir: Path | None = None,
) -> list[str]:
    """One state for each case that remains of `goal` once `given` holds, less the solved one. A `Search` reads them.

    States that differ by the moves that are free `before` and `after` an algorithm are one case.
    """
    held = None if given is None else _goal(given, dir)
    return list_cases(_goal(goal, dir), held, _listed(before), _listed(after))


def levels(
    goal: Goal,
    count: int = 10,
    *,
    depth: int | range | None = None,
    apart: int = 6,
    seed: int | None = None,
    dir: Path | None = None,
) -> list[Level]:
    """Levels of rising difficulty for a goal such as "klotski-steps" or "15-puzzle", with distances in `depth`.

    Each is at least `apart` moves from every other, and from its mirror image.
    """
    _require("count", count, 0)
    _require("apart", apart, 1)
    return [Level(*level) for level in pick_levels(_goal(goal, dir), count, depth, apart, seed, _folder(dir))]
