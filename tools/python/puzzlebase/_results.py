"""Plain records that calls return. Later releases may add fields."""

from dataclasses import dataclass, field

from ._chart import depth_chart


@dataclass(frozen=True)
class Estimate:
    """What building a table takes. Sizes are in bytes; `seconds` is a rough time on one core.

    `states` is only a bound above their number unless `states_are_exact`. The file is at most
    `bytes`, and about `least_bytes` at least.
    """

    states: int
    bytes: int
    memory: int
    work_bytes: int
    seconds: float
    states_are_exact: bool = field(default=False, kw_only=True)
    least_bytes: int = field(default=0, kw_only=True)


@dataclass(frozen=True)
class Growth:
    """How many states are at each distance from the goal.

    Each number of the `histogram` is exact, and they are all unless `complete` is false. `furthest` has the
    states at the last distance that were asked for.
    """

    histogram: list[int]
    complete: bool
    furthest: list[str]

    def _repr_html_(self) -> str:
        return depth_chart("Every state" if self.complete else "The first distances", self.histogram)


@dataclass(frozen=True)
class CubeSolution:
    """What a solver found.

    `solution` and `length` are None where a search was stopped before it knew any. No solution is
    shorter than `lower_bound`. `solutions` has every one that was asked for.
    """

    solution: str | None
    length: int | None
    optimal: bool
    lower_bound: int
    solutions: list[str]


@dataclass(frozen=True)
class TileSolution:
    """What the solver of sliding tiles found.

    `moves` has the tiles in the order in which they move. No solution is shorter than `lower_bound`. These and `length`
    are None for a board that cannot reach the `goal`, and `reason` then says why.
    """

    moves: list[int] | None
    length: int | None
    optimal: bool
    lower_bound: int | None
    goal: str
    reason: str | None


@dataclass(frozen=True)
class Solution:
    """One way to a goal.

    `text` can be made straight after the scramble: any `rotation`, free moves, the `moves` that `length`
    counts, free moves again, and the turns of a Pyraminx's tips.
    `label` names its colour or axis. A way through several goals has `steps`.
    """

    text: str
    length: int
    label: str
    rotation: str
    moves: str
    steps: "list[Solution]"


@dataclass(frozen=True)
class SearchResult:
    """What a search found.

    `solutions` are the texts of `details`, shortest first. `length` is that of the shortest, or None, and no
    solution is shorter than `lower_bound`. `stopped` says what cut the list short, unless it is `complete`.
    `unreachable` says why no solution exists, if none does.
    """

    length: int | None
    solutions: list[str]
    complete: bool
    stopped: str | None
    lower_bound: int
    unreachable: str | None
    details: list[Solution] = field(repr=False)


@dataclass(frozen=True)
class Score:
    """What came of an attempt.

    `first_illegal` counts from 1, and `reason` says what is wrong with that move; no later one is made. `length` is
    what the moves that were made cost. `optimal` is the state's distance, and `remaining` that after those moves.
    Either is None if there is no solution, or if its search was `stopped`. In Klotski and sliding tiles, `state` is
    the board to go on from, with each letter still on its block.
    """

    legal: bool
    first_illegal: int | None
    reason: str | None
    solved: bool
    length: int
    optimal: int | None
    remaining: int | None
    stopped: str | None
    state: str | None


@dataclass(frozen=True)
class Level:
    """A board to start a game from, as text, and the length of its shortest solution."""

    state: str
    distance: int
