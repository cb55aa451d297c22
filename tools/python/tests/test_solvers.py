import pickle

import pytest

import puzzlebase
from puzzlebase import Cube

SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"


@pytest.fixture(scope="module")
def optimal(folder):
    return puzzlebase.OptimalSolver([puzzlebase.build(name, dir=folder) for name in ("cube-corners", "cube-eocross")])


def test_the_optimal_solver_finds_the_shortest(optimal):
    scramble = "R U F' R R' D2 L B L L"
    found = pickle.loads(pickle.dumps(optimal)).solve(scramble, threads=1)
    assert found == optimal.solve(scramble)
    assert (found.length, found.optimal, Cube(scramble).after(found.solution).is_solved) == (7, True, True)
    assert {"U2 R2 U2 R2 U2 R2", "R2 U2 R2 U2 R2 U2"} <= set(optimal.solve("(R2 U2)3", all=True).solutions)


def test_a_stopped_search_gives_its_bound(optimal):
    found = optimal.solve(SUPERFLIP, max_depth=9)
    assert (found.solution, found.optimal, found.lower_bound) == (None, False, 10)
    assert not optimal.solve(SUPERFLIP, time_limit=0.01).optimal


def test_a_table_that_is_no_lower_bound_is_refused(steps):
    with pytest.raises(puzzlebase.WrongTableError, match="klotski-steps"):
        puzzlebase.OptimalSolver([steps])


def test_the_two_phase_solver_solves_any_cube(folder, cross):
    solver = pickle.loads(pickle.dumps(puzzlebase.TwoPhaseSolver(dir=folder)))
    for cube in cross.sample(7, 10):
        found = solver.solve(cube)
        assert cube.after(found.solution).is_solved
        assert found.length <= 21
    assert [solver.solve(scramble).length for scramble in ("", "R U F")] == [0, 3]
