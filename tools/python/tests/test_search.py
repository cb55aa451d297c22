import numpy as np
import pytest

import puzzlebase
from puzzlebase import Cube, Search, search

SCRAMBLE = "D2 F2 U' B2 U F2 D' L2 F2 U2 L' B D' R U2 F' L2 D B' R2 U"


def test_every_white_cross_reaches_the_goal(folder, cross):
    found = search("cube-cross", SCRAMBLE, colour="white", slack=1, dir=folder)
    assert (found.length, found.complete, len(found.solutions)) == (5, True, 19)
    assert {(each.label, each.length) for each in found.details} == {("white down", 5), ("white down", 6)}
    assert all(cross.query(f"{SCRAMBLE} {text}") == 0 for text in found.solutions)
    cut = search("cube-cross", Cube(SCRAMBLE), colour=["white"], slack=1, limit=3, threads=1, dir=folder)
    assert (cut.solutions, cut.complete, cut.stopped) == (found.solutions[:3], False, "limit")


def test_one_search_serves_many_states(folder):
    algorithms = Search("cube", moves=["R", "U", "F"], before="U", after="U", dir=folder)
    # With U free, the Sune can be made from the front as well as from the right.
    sunes = algorithms.run("R U2 R' U' R U' R' U", all=True).details
    assert {each.moves for each in sunes} == {"R U R' U R U2 R'", "F U F' U F U2 F'"}
    assert algorithms.run("F R U R' U' F'").length == 6
    lost = algorithms.run("L")
    assert (lost.length, lost.solutions, lost.complete) == (None, [], True)
    assert "cannot bring them home" in lost.unreachable


def test_a_goal_may_be_a_recipe_and_a_state_a_pattern(folder):
    goal = {"puzzle": "pyraminx", "ignore": ["CORNERS"]}
    assert search(goal, "R U", to="R L", dir=folder).solutions == ["U' L"]
    state = {"EDGES": {"pieces": [0, 1, 2, 3, 4, 5], "orientation": [1, 0, 0, 0, 0, 0]}}
    assert "not oriented" in search(goal, state, dir=folder).unreachable


def test_steps_solve_the_cube(folder):
    found = search("cube-eo", SCRAMBLE, then=["cube-dr", "cube-htr", "cube"], axis="all", keep=3, limit=2, dir=folder)
    assert [len(line.steps) for line in found.details] == [4, 4]
    assert all(Cube(f"{SCRAMBLE} {text}") == Cube("") for text in found.solutions)


def test_numbers_may_be_those_of_numpy(folder):
    found = search("cube-eo", "F", slack=np.uint8(0), limit=np.int64(5), time_limit=np.float32(60), dir=folder)
    assert found.solutions == ["F", "F'"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"slack": -1}, "slack"),
        ({"max_length": 256}, "max_length"),
        ({"limit": 0}, "limit"),
        ({"keep": 0}, "keep"),
        ({"threads": 0}, "threads"),
        ({"colour": "pink"}, "pink"),
        ({"time_limit": -1}, "time limit"),
        ({"time_limit": float("nan")}, "time_limit"),
        ({"colour": "all", "axis": "all"}, "colours and axes"),
    ],
)
def test_a_bad_option_is_refused(folder, options, words):
    with pytest.raises(puzzlebase.InvalidInputError, match=words):
        search("cube-cross", "R", dir=folder, **options)
