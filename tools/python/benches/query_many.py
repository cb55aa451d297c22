"""The Python half of query_many.rs: prints the nanoseconds a state on one thread and on every core."""

import sys
import timeit
from functools import partial
from pathlib import Path

import numpy as np

import puzzlebase

name, folder, runs = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
table = puzzlebase.open(name, dir=folder)
states = np.fromfile(folder / "states", np.dtype((np.uint32, 6)) if name.startswith("cube") else np.uint64)
for threads in (1, None):
    query = partial(table.query_many, states, threads=threads)
    assert np.array_equal(query(), np.fromfile(folder / "answers", np.uint8))
    print(min(timeit.repeat(query, number=1, repeat=runs)) * 1e9 / len(states))
