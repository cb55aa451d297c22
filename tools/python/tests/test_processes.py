"""Threads, forks, pickles and Ctrl-C."""

import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import threading

import numpy as np
import pytest

import puzzlebase
from puzzlebase import Cube

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and signals")
PATIENCE_SECONDS = 120


def label(table, results):
    table.verify(deep=True)
    rebuilt = puzzlebase.build("cube-cross", dir=table.path.parent / "child", force=True)
    results.put((table.query_many(["R U F", "D"]).tolist(), rebuilt.digest))


@unix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_child_process_can_query_verify_and_build(cross, method):
    context = multiprocessing.get_context(method)
    results = context.Queue()
    child = context.Process(target=label, args=(cross, results), daemon=True)
    child.start()
    assert results.get(timeout=PATIENCE_SECONDS) == ([2, 1], cross.digest)
    child.join()


def test_a_pickle_holds_the_path_and_notices_another_table(cross, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(cross.path, "mine.pzb")
    pickled = pickle.dumps(puzzlebase.open("mine.pzb"))
    monkeypatch.chdir(tmp_path.parent)
    assert len(pickled) < 1000
    assert pickle.loads(pickled).digest == cross.digest

    puzzlebase.build("cube-eo", dir=tmp_path).path.replace(tmp_path / "mine.pzb")
    with pytest.raises(puzzlebase.WrongTableError, match="pickled"):
        pickle.loads(pickled)


def test_query_many_lets_other_threads_run(cross):
    faces = np.tile(np.array(Cube().faces, np.uint32), (1_000_000, 1))
    cross.query_many(faces[:1])
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: go.wait() and ran.append(True))
    interval = sys.getswitchinterval()
    # With this interval the other thread runs only when this one gives the GIL up.
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        for _ in range(50):
            if not ran:
                cross.query_many(faces)
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


@pytest.fixture
def ctrl_c():
    """A shell's background jobs start with SIGINT ignored, and Python then leaves it so."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@unix
@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_stops_a_build_and_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        puzzlebase.build(
            "cube-block223", dir=tmp_path, threads=1, progress=lambda *_: signal.raise_signal(signal.SIGINT)
        )
    assert [file.name for file in tmp_path.rglob("*") if file.is_file() and file.stat().st_size] == []


@unix
@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_stops_a_search_that_would_take_years(cross):
    solver = puzzlebase.OptimalSolver([cross])
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        solver.solve("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2")
