"""Counting, and groups as Python's users hold them."""

from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest

import puzzlebase

LX = [[1, 2, 3, 4, 0], [1, 0, 2, 3, 4]]


def plain_distances(generators, goal):
    """To the goal, by relaxing every state until nothing changes."""
    distances = dict.fromkeys(permutations(goal), 99) | {tuple(goal): 0}
    for _ in range(20):
        for state in distances:
            children = (tuple(state[source] for source in generator) for generator in generators)
            distances[state] = min(distances[state], *(1 + distances[child] for child in children))
    return distances


def histogram(distances):
    return np.bincount(list(distances.values())).tolist()


def test_a_group_may_be_given_in_each_way(tmp_path):
    definition = SimpleNamespace(generators=LX, generator_names=["L", "(0,1)"], central_state=[0, 1, 2, 3, 4])
    graph = SimpleNamespace(definition=definition, generators=np.array(LX))
    wanted = histogram(plain_distances(LX, range(5)))
    for group in [LX, np.array(LX), tuple(map(tuple, LX)), {"generators": {"L": LX[0], "X": LX[1]}}, definition, graph]:
        assert puzzlebase.count(group, dir=tmp_path) == puzzlebase.Growth(wanted, True, [])
    assert list(tmp_path.iterdir()) == []
    assert puzzlebase.search(graph, [1, 0, 2, 3, 4], dir=tmp_path).solutions == ["g1"]


def test_a_state_may_be_a_bare_permutation(tmp_path):
    goal = [0, 0, 1, 2, 2]
    table = puzzlebase.build({"generators": LX, "central_state": goal}, dir=tmp_path)
    distances = plain_distances(LX, goal)
    assert {state: table.query(state) for state in distances} == distances
    assert table.query(np.array([0, 1, 2, 2, 0])) == distances[0, 1, 2, 2, 0]
    with pytest.raises(puzzlebase.InvalidInputError, match="rearrange"):
        table.query([0, 1, 2, 3, 4])


def test_each_depth_is_told_and_the_furthest_are_listed(tmp_path):
    told = []
    growth = puzzlebase.count(LX, furthest=99, each_depth=lambda *counted: told.append(counted), dir=tmp_path)
    distances = plain_distances(LX, range(5))
    assert told == list(enumerate(histogram(distances)))
    furthest = [" ".join(map(str, state)) for state in distances if distances[state] == len(told) - 1]
    assert sorted(growth.furthest) == furthest
    assert "<table>" in growth._repr_html_()


def test_the_cube_needs_a_depth(tmp_path):
    assert puzzlebase.count("cube", max_depth=3, dir=tmp_path) == puzzlebase.Growth([1, 18, 243, 3240], False, [])
    with pytest.raises(puzzlebase.TooLargeError, match="max_depth="):
        puzzlebase.count("cube", dir=tmp_path)
    with pytest.raises(puzzlebase.InvalidInputError, match="at least 0"):
        puzzlebase.count("cube", max_depth=-1, dir=tmp_path)


def test_a_list_that_is_no_permutation_gets_its_place(tmp_path):
    with pytest.raises(puzzlebase.InvalidRecipeError, match="`g1` has 1 again at place 2"):
        puzzlebase.count([[1, 2, 0], [0, 1, 1]], dir=tmp_path)


def test_a_search_takes_costs(tmp_path):
    assert puzzlebase.search("2x2x2", "R U F", costs={"F": 3}, dir=tmp_path).length == 5
