"""Precomputed puzzle state spaces: Klotski distances, and pattern databases of the cube and other twisty puzzles.

>>> import puzzlebase
>>> table = puzzlebase.build("cube-cross")
>>> table.query("R U F")
2
"""

from ._catalog import build, count, estimate, open
from ._errors import (
    DamagedError,
    Error,
    FileError,
    InvalidInputError,
    InvalidRecipeError,
    NotBuiltError,
    TooLargeError,
    UnknownTableError,
    UnsupportedError,
    WrongTableError,
)
from ._files import read_states
from ._native import (
    NO_LAYOUT,
    NO_MOVE,
    CommonCode,
    Cube,
    KlotskiSolution,
    OptimalSolver,
    RawCode,
    ShortCode,
    Slide,
    Table,
    TwoPhaseSolver,
    codes_to_grids,
    faces_to_stickers,
    fresh_seed,
    grids_to_codes,
    invert,
    layouts,
    presets,
    solve_layout,
    stickers_to_faces,
)
from ._native import VERSION as __version__
from ._play import Scorer, cases, levels, score, scrambles
from ._results import CubeSolution, Estimate, Growth, Level, Score, SearchResult, Solution, TileSolution
from ._search import Search, search
from ._tiles import TileSolver

__all__ = [
    "NO_LAYOUT",
    "NO_MOVE",
    "CommonCode",
    "Cube",
    "CubeSolution",
    "DamagedError",
    "Error",
    "Estimate",
    "FileError",
    "Growth",
    "InvalidInputError",
    "InvalidRecipeError",
    "KlotskiSolution",
    "Level",
    "NotBuiltError",
    "OptimalSolver",
    "RawCode",
    "Score",
    "Scorer",
    "Search",
    "SearchResult",
    "ShortCode",
    "Slide",
    "Solution",
    "Table",
    "TileSolution",
    "TileSolver",
    "TooLargeError",
    "TwoPhaseSolver",
    "UnknownTableError",
    "UnsupportedError",
    "WrongTableError",
    "__version__",
    "build",
    "cases",
    "codes_to_grids",
    "count",
    "estimate",
    "faces_to_stickers",
    "fresh_seed",
    "grids_to_codes",
    "invert",
    "layouts",
    "levels",
    "open",
    "presets",
    "read_states",
    "score",
    "scrambles",
    "search",
    "solve_layout",
    "stickers_to_faces",
]
