import numpy as np
import pytest

import puzzlebase
from puzzlebase import CommonCode


def test_an_attempt_is_scored_in_any_form(folder, steps):
    scorer = puzzlebase.Scorer("cube", dir=folder)
    bad = scorer.score("R U", "U' Sure")
    assert (bad.legal, bad.first_illegal, bad.length, bad.optimal, bad.remaining) == (False, 2, 1, 2, 1)
    assert "Sure" in bad.reason
    assert scorer.score("R U", ["U'", "R'"], time_limit=60).solved
    assert puzzlebase.score("8-puzzle", [[1, 2, 3], [4, 5, 6], [0, 7, 8]], [7, 8], dir=folder).solved
    with pytest.raises(puzzlebase.InvalidInputError, match="Q"):
        scorer.score("Q", "R")

    solution = steps.solve("classic")
    for moves in (solution, solution.moves):
        found = puzzlebase.score(steps, CommonCode("classic"), moves)
        assert (found.solved, found.length, found.optimal) == (True, 81, 81)
    assert CommonCode("classic").after("G down") == CommonCode("classic").after("13-17")


def test_scrambles_cases_and_levels(folder, cross, steps):
    scrambles = puzzlebase.scrambles("cube", 3, given=cross, seed=1, dir=folder)
    assert [cross.query(scramble) for scramble in scrambles] == [0] * 3
    assert scrambles[:2] == puzzlebase.scrambles("cube", 2, given="cube-cross", seed=1, dir=folder)
    olls = puzzlebase.cases("cube-oll", given="cube-f2l", before=["U"], dir=folder)
    assert len(olls) == 57
    [left] = puzzlebase.scrambles("cube", given="cube-oll", case=olls[0], dir=folder)
    assert [sticker == "U" for sticker in puzzlebase.Cube(left).facelets] == [sticker == "U" for sticker in olls[0]]
    levels = puzzlebase.levels("klotski-steps", 3, depth=range(10, 31), dir=folder)
    assert [(level.distance, steps.query(level.state)) for level in levels] == [(10, 10), (20, 20), (30, 30)]
    with pytest.raises(puzzlebase.InvalidInputError, match="count"):
        puzzlebase.levels(steps, -1)


@pytest.mark.parametrize("name", ["cube-cross", "pyraminx", "klotski-steps", "8-puzzle"])
def test_steps_along_the_best_moves_solve_a_batch(folder, name):
    table = puzzlebase.build(name, dir=folder)
    states = table.sample_array(40, range(1, 7), seed=1)
    distances = table.query_many(states)
    assert [table.query(row) for row in states] == distances.tolist()
    assert [table.query(table.write(row)) for row in states] == distances.tolist()
    assert puzzlebase.score(table, table.write(states[0]), table.solve(states[0])).solved
    pictures = table.stickers(states)
    assert np.array_equal(table.stickers(states, one_hot=True).argmax(-1), pictures)

    for _ in range(6):
        best = table.best_moves_many(states)
        states, legal = table.step(states, np.where(best.any(1), best.argmax(1), puzzlebase.NO_MOVE))
        distances = np.maximum(distances, 1) - 1
        assert np.array_equal(table.query_many(states), distances)
        assert np.array_equal(legal, table.legal_moves(states))


def test_an_illegal_step_is_refused(steps):
    classic = np.array([int(CommonCode("classic"))], np.uint64)
    assert steps.legal_moves(classic).sum() == 8
    with pytest.raises(puzzlebase.InvalidInputError, match="0-1"):
        steps.step(classic, [0])
