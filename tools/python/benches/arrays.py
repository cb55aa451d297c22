"""Times each call on arrays, in milliseconds for 250,000 states: the best of five. The argument is one baseline, in seconds."""

import sys
import timeit
from collections.abc import Callable
from functools import partial

import puzzlebase

STATES = 250_000


def report(name: str, call: Callable[[], object]) -> None:
    seconds = min(timeit.repeat(call, number=1, repeat=5))
    print(f"{name:40} {1000 * seconds:7.1f} ms {seconds / float(sys.argv[1]):6.3f} baselines")


for name, draw in [("cube-corners", puzzlebase.faces_to_stickers), ("klotski-cells", puzzlebase.codes_to_grids)]:
    table = puzzlebase.build(name)
    states = table.sample_array(STATES)
    report(f"{name} sample_array", partial(table.sample_array, STATES))
    for method in (table.query_many, table.children, table.best_moves_many, table.class_ids):
        report(f"{name} {method.__name__}", partial(method, states))
    report(f"{name} walks", partial(table.walks, states[: STATES // 25], 25))
    report(f"{name} one_hot", partial(draw, states, one_hot=True))

for name in ("cube-nx108", "cube-h48h0"):
    table = puzzlebase.build(name)
    for depth in (3, 6):
        report(f"{name} sample_array of 1,000 at depth {depth}", partial(table.sample_array, 1000, depth))
