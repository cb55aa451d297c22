"""Solving boards of sliding tiles."""

import json
from collections.abc import Iterable
from typing import Any

from ._catalog import Path, _folder, _require
from ._native import TileSearcher
from ._results import TileSolution

Board = str | Iterable[Any]


def as_text(board: Board) -> str:
    """A board that is text, a flat list, rows or an array, as text that the library reads."""
    if isinstance(board, str):
        return board
    if not isinstance(board, Iterable):
        raise TypeError(f"a board is text, a list of numbers or of rows, or an array, not {type(board).__name__}")
    cells = [as_text(item) if isinstance(item, Iterable) else str(item) for item in board]
    return f"[{', '.join(cells)}]"


class TileSolver:
    """Finds shortest solutions of the 15-puzzle, or of any other board of up to 36 cells.

    `goal` is "blank-last", "blank-first" or a board. In the `metric` "multi", tiles that move together count 1.
    The first board of each size takes the strongest tables in `dir`, or builds some in a few seconds.
    """

    def __init__(self, goal: Board = "blank-last", *, metric: str = "single", dir: Path | None = None) -> None:
        self._arguments = (as_text(goal), metric, _folder(dir))
        self._searcher = TileSearcher(*self._arguments)

    def solve(
        self,
        board: Board,
        *,
        width: int | None = None,
        fast: bool = False,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> TileSolution:
        """A shortest solution; with `fast`, or after `time_limit` seconds, a good one. A flat list that is no square needs its `width`."""
        _require("threads", threads, 1)
        _require("width", width, 2)
        found = json.loads(self._searcher.solve(as_text(board), width, fast, time_limit, threads or 0))
        return TileSolution(*(found[key] for key in ("moves", "length", "optimal", "lower_bound", "goal", "reason")))

    def __getstate__(self) -> tuple[str, str, Any]:
        return self._arguments

    def __setstate__(self, arguments: tuple[str, str, Any]) -> None:
        self._arguments = arguments
        self._searcher = TileSearcher(*arguments)
