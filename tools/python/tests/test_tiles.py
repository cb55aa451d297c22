import pickle
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from pyarrow import parquet

import puzzlebase

HARDEST = [8, 6, 7, 2, 5, 4, 3, 0, 1]


def played(board, moves):
    board = list(board)
    for tile in moves:
        cell, blank = board.index(tile), board.index(0)
        assert abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1
        board[blank], board[cell] = tile, 0
    return board


@pytest.fixture(scope="module")
def eight(folder):
    return puzzlebase.build("8-puzzle", dir=folder)


def test_the_solver_takes_a_board_in_any_form(folder):
    solver = pickle.loads(pickle.dumps(puzzlebase.TileSolver(dir=folder)))
    found = solver.solve(HARDEST)
    assert (found.length, found.optimal, played(HARDEST, found.moves)) == (31, True, [1, 2, 3, 4, 5, 6, 7, 8, 0])
    square = np.array(HARDEST, np.uint8).reshape(3, 3)
    for board in ("867/254/3_1", square, square.astype(float), square.tolist(), str(square), repr(square)):
        assert solver.solve(board, threads=1) == found


def test_the_solver_takes_a_goal_and_a_metric_and_says_what_is_wrong(folder):
    solver = puzzlebase.TileSolver([[1, 2, 3], [0, 4, 5]], metric="multi", dir=folder)
    found = solver.solve([1, 2, 3, 4, 5, 0], width=3, fast=True, time_limit=60)
    assert (found.moves, found.length, found.goal) == ([5, 4], 1, "1 2 3 0 4 5")
    stuck = solver.solve("2 1 3 / 4 5 0")
    assert (stuck.length, "change places" in stuck.reason) == (None, True)
    for board, cause in [([1, 2, 3, 4, 5, 0], "width"), ([[1, 2, 2], [4, 5, 0]], "tile 2 is repeated")]:
        with pytest.raises(puzzlebase.InvalidInputError, match=cause):
            solver.solve(board)


def test_a_table_answers_boards_and_arrays(eight, tmp_path):
    assert [eight.query(board) for board in ("867254301", HARDEST, np.reshape(HARDEST, (3, 3)))] == [31] * 3
    boards = eight.sample_array(50, 12, seed=1)
    assert boards.shape == (50, 9)
    assert eight.query_many(boards).tolist() == [12] * 50
    for options in ({}, {"fmt": "%d", "delimiter": ","}):
        np.savetxt(tmp_path / "boards", boards, **options)
        assert [eight.query(board) for board in puzzlebase.read_states(tmp_path / "boards", "tiles")] == [12] * 50


def test_an_export_has_every_board_at_its_distance(folder, eight, tmp_path):
    command = [Path(sys.executable).with_name("puzzlebase"), "--dir", folder, "--quiet", "export", "8-puzzle"]
    subprocess.run([*command, "--out", tmp_path / "out"], check=True)
    data = parquet.read_table(tmp_path / "out" / "data").to_pydict()
    *_, distances = data.values()
    assert Counter(distances) == dict(enumerate(eight.histogram))
    assert [eight.query(board) for board in data["state"][::997]] == distances[::997]
