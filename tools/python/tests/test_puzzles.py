"""The tables of other permutation puzzles, and of the cube with moving centres."""

import io
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import puzzlebase
from puzzlebase import Cube, Estimate, Table

# The published depth counts, without the tips.
PYRAMINX_DEPTHS = [1, 8, 48, 288, 1728, 9896, 51808, 220111, 480467, 166276, 2457, 32]
# Five beads on a ring. C turns the ring, and S swaps the first two.
RING = {
    "name": "ring",
    "orbits": [{"orbitName": "BEADS", "numPieces": 5, "numOrientations": 1}],
    "defaultPattern": {"BEADS": {"pieces": [0, 1, 2, 3, 4], "orientation": [0] * 5}},
    "moves": {
        "C": {"BEADS": {"permutation": [4, 0, 1, 2, 3], "orientationDelta": [0] * 5}},
        "S": {"BEADS": {"permutation": [1, 0, 2, 3, 4], "orientationDelta": [0] * 5}},
    },
}
# Two alike beads: side by side in five places, or else apart, which only a swap brings about.
PAIR = {"BEADS": {"pieces": [0, 0, 1, 1, 1]}}
PAIR_DEPTHS = [1, 4, 2, 3]


@pytest.fixture(scope="module")
def pyraminx(folder: Path) -> Table:
    return puzzlebase.build("pyraminx", dir=folder)


@pytest.fixture(scope="module")
def pair(folder: Path) -> Table:
    return puzzlebase.build({"puzzle": RING, "pattern": PAIR}, dir=folder)


@pytest.fixture(scope="module")
def last_six(folder: Path) -> Table:
    return puzzlebase.build("cube-roux-lse", dir=folder)


def test_a_built_in_puzzle_answers_in_its_own_moves(pyraminx: Table) -> None:
    assert pyraminx.histogram == PYRAMINX_DEPTHS
    assert sorted(pyraminx.moves) == ["B", "B'", "L", "L'", "R", "R'", "U", "U'"]
    assert (pyraminx.query("R U' B l"), pyraminx.is_exact("R U' B")) == (3, True)
    assert pyraminx.best_moves("R U' B") == ["B'"]
    assert (pyraminx.solve("R U' B"), pyraminx.solutions("R U' B")) == ("B' U R'", ["B' U R'"])
    assert (pyraminx.solve(""), pyraminx.scramble("R R U' B")) == ("", "R' U' B")
    assert pickle.loads(pickle.dumps(pyraminx)).query("R U") == 2
    pyraminx.verify()


def test_samples_and_antipodes_read_back(pyraminx: Table) -> None:
    drawn, antipodes = pyraminx.sample(7, 20, seed=3), pyraminx.states_at(11)
    assert drawn == pyraminx.sample(7, 20, seed=3) != pyraminx.sample(7, 20, seed=4)
    assert (len(set(antipodes)), pyraminx.states_at(11, 5)) == (32, antipodes[:5])
    assert pyraminx.query_many(drawn + antipodes).tolist() == [7] * 20 + [11] * 32
    assert pyraminx.query_many(map(json.loads, drawn)).tolist() == [7] * 20
    assert pyraminx.query(f"{pyraminx.scramble(antipodes[0])} {pyraminx.solve(antipodes[0])}") == 0


def test_many_states_agree_with_one_at_a_time(pyraminx: Table) -> None:
    seeded = random.Random(1)
    texts = [" ".join(seeded.choices(pyraminx.moves, k=seeded.randrange(12))) for _ in range(100)]
    expected = [pyraminx.query(text) for text in texts]
    found = pyraminx.query_many(np.array(texts))
    assert (found.dtype, found.tolist()) == (np.uint8, expected)
    assert pyraminx.query_many(texts * 11, threads=2).tolist() == expected * 11
    assert pyraminx.query_many([]).shape == (0,)


def test_a_file_is_read_for_a_table(pyraminx: Table, last_six: Table, steps: Table) -> None:
    pattern, bad_lines = pyraminx.sample(5)[0], []
    file = io.StringIO("R U' b\nR Q\nB\n")
    states = list(puzzlebase.read_states(file, pyraminx, on_error=lambda line, _: bad_lines.append(line)))
    assert (states, bad_lines) == (["R U' b", "B"], [2])
    for text in (f"{pattern}\n" * 2, f"{json.dumps({'state': pattern})}\n" * 2):
        assert pyraminx.query_many(puzzlebase.read_states(io.StringIO(text), pyraminx)).tolist() == [5, 5]
    assert list(puzzlebase.read_states(io.StringIO("M U"), last_six)) == [Cube("M U")]
    assert list(puzzlebase.read_states(io.StringIO("1A9BF0C00"), steps)) == [0x1A9BF0C00]


def test_a_definition_and_a_pattern_are_files_or_dicts(pair: Table, tmp_path: Path) -> None:
    definition, pattern = tmp_path / "ring.json", tmp_path / "pair.json"
    definition.write_text(json.dumps(RING))
    pattern.write_text(json.dumps(PAIR))
    assert pair.histogram == PAIR_DEPTHS
    assert sum(puzzlebase.build(definition, dir=tmp_path).histogram) == 120
    for given in (pattern, {"BEADS": {"pieces": np.array([0, 0, 1, 1, 1]), "orientation": None}}):
        assert puzzlebase.build({"puzzle": definition, "pattern": given}, dir=tmp_path).digest == pair.digest
    pair.verify(deep=True)
    with pytest.raises(puzzlebase.InvalidRecipeError, match="not object"):
        puzzlebase.estimate({"puzzle": definition, "pattern": {"BEADS": object()}})


def test_a_state_is_moves_or_a_pattern(pair: Table, folder: Path) -> None:
    apart = {"BEADS": {"pieces": np.array([0, 1, 0, 1, 1])}}
    assert pair.query_many(["S", "C2", apart, json.dumps(PAIR)]).tolist() == [0, 1, 2, 0]
    assert (pair.solve(apart), pair.scramble(apart)) == ("S C'", "C S")
    listed = sorted(json.loads(state)["BEADS"]["pieces"] for state in pair.states_at(2))
    assert listed == [[0, 1, 0, 1, 1], [1, 0, 1, 1, 0]]

    turning = puzzlebase.build({"puzzle": RING, "pattern": PAIR, "moves": ["C"]}, dir=folder)
    assert [turning.query(apart), turning.solve(apart), turning.scramble(apart)] == [None] * 3
    assert (turning.best_moves(apart), turning.query_many([apart]).tolist()) == ([], [255])


def test_a_table_of_bounds_still_solves(folder: Path) -> None:
    exact, bounds = (puzzlebase.build({"puzzle": RING, "base": base}, dir=folder) for base in (None, 0))
    depth = len(exact.histogram) - 1
    far = exact.states_at(depth)[0]
    assert (bounds.lower_bound(far), bounds.is_exact(far), bounds.query("S")) == (3, False, 1)
    with pytest.raises(puzzlebase.WrongTableError, match="at least 3"):
        bounds.query(far)
    assert len(bounds.solve(far).split()) == depth


def test_slice_moves_carry_the_centres(last_six: Table) -> None:
    assert sum(last_six.histogram) == 184_320
    assert sorted(last_six.moves) == ["M", "M'", "M2", "U", "U'", "U2"]
    cube = Cube("M U2")
    assert [last_six.query(state) for state in ("M U2", cube, cube.faces, cube.facelets, "R")] == [2, 2, 2, 2, None]
    assert (last_six.solve(cube), last_six.scramble(cube), last_six.best_moves(cube)) == ("U2 M'", "M U2", ["U2"])
    assert set(last_six.states_at(1)) == {Cube(move) for move in last_six.moves}

    drawn = last_six.sample(9, 20)
    assert [Cube(last_six.scramble(cube)) for cube in drawn] == drawn
    faces = np.array([cube.faces for cube in [*drawn, Cube("R")]], np.uint32)
    for states in (faces, faces.astype(np.int64), faces.tolist()):
        assert last_six.query_many(states).tolist() == [9] * 20 + [255]
    faces[7, 0] ^= 1
    with pytest.raises(puzzlebase.InvalidInputError, match="row 7"):
        last_six.query_many(faces)


def test_a_table_of_face_turns_has_the_same_members(cross: Table) -> None:
    assert (len(cross.moves), len(cross.states_at(8)), cross.scramble("R F")) == (18, 102, "R F")
    assert cross.query_many(cross.states_at(2, limit=9)).tolist() == [2] * 9


def test_neutral_answers_hold_the_puzzle_best(cross: Table, last_six: Table) -> None:
    for table, scramble, distances in ((cross, "D R", (2, 1)), (last_six, "S U", (None, 2))):
        assert (table.query(scramble), table.query(scramble, neutral=True)) == distances
        assert table.is_exact(scramble, neutral=True)
    assert cross.query(f"D R {cross.solve('D R', neutral=True)}") == 0
    assert last_six.solve("S U", neutral=True) == "y U' M'"


def test_what_a_table_cannot_take_is_named(pyraminx: Table, last_six: Table, steps: Table) -> None:
    for call, exception, cause in (
        (lambda: pyraminx.query_many(["R", "R Q"]), puzzlebase.InvalidInputError, "row 1.*Q"),
        (lambda: pyraminx.query({"EDGES": {"pieces": [0]}}), puzzlebase.InvalidInputError, "EDGES"),
        (lambda: pyraminx.query(Cube()), TypeError, "KPuzzle pattern"),
        (lambda: pyraminx.query_many(np.zeros((2, 6), np.uint32)), puzzlebase.InvalidInputError, r"\(N, 2, \d+\)"),
        (lambda: pyraminx.query_many(PAIR), TypeError, "for one, call query"),
        (lambda: pyraminx.states_at(-1), puzzlebase.InvalidInputError, "depth -1"),
        (lambda: pyraminx.sample(12), puzzlebase.InvalidInputError, "12"),
        (lambda: puzzlebase.OptimalSolver([last_six]), puzzlebase.WrongTableError, "centres fixed"),
        (lambda: steps.scramble("classic"), puzzlebase.WrongTableError, "permutation puzzle"),
        (lambda: steps.query("classic", neutral=True), puzzlebase.WrongTableError, "permutation puzzle"),
    ):
        with pytest.raises(exception, match=cause):
            call()


def test_an_estimate_brackets_the_file(pyraminx: Table) -> None:
    estimate = puzzlebase.estimate("pyraminx")
    assert (estimate.states, estimate.states_are_exact) == (933_120, True)
    assert 0 < estimate.least_bytes <= estimate.bytes
    assert pyraminx.bytes <= estimate.bytes
    assert Estimate(1, 2, 3, 4, 5.0).least_bytes == 0
