"""Times a build on a local Dask cluster against local builds on the same cores.

python tools/python/benches/cluster.py [TABLE [MEMORY]]
"""

import sys
import tempfile
import time

from distributed import Client, LocalCluster

import puzzlebase


def timed(table, **options):
    # Beside the checkout, since the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=".") as folder:
        start = time.perf_counter()
        digest = puzzlebase.build(table, dir=folder, **options).digest
        return time.perf_counter() - start, digest


def main(table="cube-nx108", memory="256M"):
    runs = {"in memory": timed(table), f"on disk, under {memory}": timed(table, memory=memory)}
    with LocalCluster(threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        runs[f"Dask, {len(cluster.workers)} processes"] = timed(table, client=Client(cluster))
    assert len({digest for _, digest in runs.values()}) == 1, runs
    for how, (seconds, _) in runs.items():
        print(f"| `{table}` | {how} | {seconds:.2f} | {seconds / runs['in memory'][0]:.2f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
