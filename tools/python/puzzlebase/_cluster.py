"""Builds and counts on a Dask cluster whose workers share a folder.

Every step can be run again without harm, so Dask's own retries are all the recovery there is.
"""

import functools
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, NamedTuple

from ._native import Entry, Plan

if TYPE_CHECKING:
    from distributed import Client, Worker

# More shards than threads, so that a slow or lost worker holds a level up only briefly.
_SHARDS_PER_THREAD = 2
# Dask pauses a worker at 80% of its limit.
_SHARE_OF_WORKER_MEMORY = 0.6
# A shared folder fails now and then, and Dask by itself repeats only the tasks of lost workers.
_RETRIES = 3


class _Job(NamedTuple):
    """What a worker needs to join the plan."""

    name: str
    recipe: str
    dir: str
    memory: int | None
    shards: int
    threads: int
    counts: bool


def build(
    entry: Entry,
    client: "Client",
    threads: int,
    memory: int | None,
    progress: Callable[[str, int, int], object] | None,
) -> None:
    with _started(entry, client, threads, memory, counts=False) as (plan, job):
        depth = 0
        while plan.needs(depth):
            _run_depth(client, job, depth, progress)
            depth += 1
        # Nothing else is running by now, so this step takes every core that its worker may use.
        client.submit(_assemble, job._replace(threads=0), pure=False, retries=_RETRIES).result()


def count(
    entry: Entry,
    client: "Client",
    threads: int,
    memory: int | None,
    furthest: int,
    each_depth: Callable[[int, int], object],
) -> tuple[list[int], bool, list[str]]:
    with _started(entry, client, threads, memory, counts=True) as (plan, job):
        depth = 0
        while plan.needs(depth):
            _run_depth(client, job, depth, None)
            each_depth(depth, plan.states_at(depth))
            depth += 1
        return plan.growth(furthest)


@contextmanager
def _started(
    entry: Entry, client: "Client", threads: int, memory: int | None, *, counts: bool
) -> Iterator[tuple[Plan, _Job]]:
    # Under a job queue the workers may take a while to come, and the shards are cut to fit them.
    client.wait_for_workers(1)
    memory = memory or _memory_of_a_task(client)
    wanted_shards = _SHARDS_PER_THREAD * sum(client.nthreads().values())
    with closing(Plan.start(entry, memory, wanted_shards, threads, counts)) as plan:
        folder = os.path.abspath(entry.path.parent)
        yield plan, _Job(entry.name, entry.recipe, folder, memory, plan.shards(), threads, counts)


def _run_depth(client: "Client", job: _Job, depth: int, progress: Callable[[str, int, int], object] | None) -> None:
    from distributed import as_completed

    tasks = client.map(functools.partial(_run, job, depth), range(job.shards), pure=False, retries=_RETRIES)
    try:
        for done, task in enumerate(as_completed(tasks), 1):
            task.result()
            if progress:
                progress(f"depth {depth}", done, job.shards)
    except BaseException:
        client.cancel(tasks)
        raise


def _memory_of_a_task(client: "Client") -> int | None:
    # `scheduler_info` may list only the first five workers.
    shares = [share for share in client.run(_memory_of_a_thread).values() if share]
    return int(_SHARE_OF_WORKER_MEMORY * min(shares)) if shares else None


def _memory_of_a_thread(dask_worker: "Worker") -> float:
    return float((dask_worker.memory_manager.memory_limit or 0) / dask_worker.state.nthreads)


@functools.lru_cache(maxsize=1)
def _join(job: _Job) -> Plan:
    return Plan.join(Entry.from_toml(job.name, job.recipe, job.dir), job.memory, job.shards, job.threads, job.counts)


def _run(job: _Job, depth: int, shard: int) -> None:
    _join(job).run(depth, shard)


def _assemble(job: _Job) -> None:
    _join(job).assemble()
