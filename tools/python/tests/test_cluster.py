"""Builds on real worker processes, which talk over loopback."""

import errno
import os
import signal
import threading

import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import puzzlebase
import puzzlebase._cluster

TABLE = "cube-xcross"


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module")
def digest(folder):
    return puzzlebase.build(TABLE, dir=folder).digest


class Killer(WorkerPlugin):
    """Kills the first worker that starts a shard once `armed` exists, while that shard runs."""

    def __init__(self, armed, fired):
        self.armed, self.fired = armed, fired

    def transition(self, key, start, finish, **_):
        if finish == "executing":
            try:
                self.armed.rename(self.fired)
            except FileNotFoundError:
                return
            threading.Timer(0.003, os.kill, (os.getpid(), signal.SIGKILL)).start()


def files_in(folder):
    return [file for file in folder.rglob("*") if file.is_file() and file.stat().st_size]


def test_a_worker_killed_in_a_level_changes_nothing(client, digest, tmp_path):
    armed, fired, tables = tmp_path / "armed", tmp_path / "fired", tmp_path / "tables"
    client.register_plugin(Killer(armed, fired), name="killer")
    workers = set(client.run(os.getpid).values())

    def arm(stage, done, total):
        if (stage, done) == ("depth 6", total):
            armed.touch()

    table = puzzlebase.build(TABLE, dir=tables, client=client, progress=arm)
    client.unregister_worker_plugin("killer")
    client.wait_for_workers(2)
    assert fired.exists()
    assert len(workers - set(client.run(os.getpid).values())) == 1
    assert table.digest == digest
    assert files_in(tables) == [table.path]


def fail_once():
    """Makes the first call of each kind of step on this worker fail, as a shared folder now and then does."""
    join, failed = puzzlebase._cluster._join, set()

    def failing(job):
        step = "assemble" if job.threads == 0 else "run"
        if step not in failed:
            failed.add(step)
            raise OSError(errno.EIO, step)
        return join(job)

    puzzlebase._cluster._join = failing


def test_a_step_that_fails_is_run_again(client, folder, tmp_path):
    client.run(fail_once)
    table = puzzlebase.build("cube-cross", dir=tmp_path, client=client)
    client.restart()
    assert table.digest == puzzlebase.build("cube-cross", dir=folder).digest


def test_a_task_is_not_charged_for_the_cores_of_the_caller(client, digest, tmp_path, monkeypatch):
    monkeypatch.setenv("RAYON_NUM_THREADS", "128")
    with pytest.raises(puzzlebase.TooLargeError):
        puzzlebase.build(TABLE, dir=tmp_path, memory="100M")
    assert puzzlebase.build(TABLE, dir=tmp_path, memory="100M", client=client).digest == digest


def test_an_interrupted_build_is_resumed(client, digest, tmp_path):
    def interrupt(stage, done, total):
        if stage == "depth 7":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        puzzlebase.build(TABLE, dir=tmp_path, client=client, progress=interrupt)
    assert files_in(tmp_path)
    assert puzzlebase.build(TABLE, dir=tmp_path, client=client).digest == digest


def test_a_sound_table_is_kept_and_a_damaged_one_replaced(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recipe, stages = {"puzzle": "cube", "solved": ["DF", "DB", "DBL"]}, []

    def build(**options):
        stages.clear()
        return puzzlebase.build(
            recipe, dir="tables", client=client, progress=lambda *now: stages.append(now), **options
        )

    path = build().path
    sound = path.read_bytes()
    assert build().path == path
    assert not stages
    build(force=True)
    assert stages
    path.unlink()
    path.write_bytes(sound[:-1])
    assert build().path.read_bytes() == sound


def test_the_workers_need_no_definition_file(client, tmp_path):
    definition, stages = tmp_path / "three.tws", []
    definition.write_text("Set A 3 1\nSolved\nA\n1 2 3\nEnd\nMove L\nA\n2 1 3\nEnd\nMove R\nA\n1 3 2\nEnd\n")
    digest = puzzlebase.build(definition, dir=tmp_path / "alone").digest

    def remove_definition(stage, done, total):
        definition.unlink(missing_ok=True)
        stages.append(stage)

    table = puzzlebase.build(definition, dir=tmp_path / "shared", client=client, progress=remove_definition)
    assert (table.histogram, table.digest) == ([1, 2, 2, 1], digest)
    assert "depth 3" in stages


def test_a_table_with_moving_centres_is_the_same_from_a_cluster(client, folder, tmp_path):
    table = puzzlebase.build("cube-roux-lse", dir=tmp_path, client=client)
    assert table.digest == puzzlebase.build("cube-roux-lse", dir=folder).digest


def test_a_klotski_table_is_built_by_the_caller(client, tmp_path):
    assert puzzlebase.build("klotski-index", dir=tmp_path, client=client).query("classic") == 4091296


def test_a_task_fits_the_smallest_of_many_workers():
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "processes": False}
    with (
        LocalCluster(n_workers=7, threads_per_worker=2, memory_limit="100GB", **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        last = cluster.workers[6].memory_manager
        last.memory_limit //= 2
        assert puzzlebase._cluster._memory_of_a_task(client) == int(0.6 * (last.memory_limit / 2))


def test_a_count_runs_on_the_cluster_and_leaves_nothing(client, tmp_path):
    told = []
    growth = puzzlebase.count(
        "pancake-9", dir=tmp_path, client=client, furthest=3, each_depth=lambda *it: told.append(it)
    )
    assert growth == puzzlebase.count("pancake-9", dir=tmp_path, furthest=3)
    assert told == list(enumerate(growth.histogram))
    assert len(growth.furthest) == 3
    assert files_in(tmp_path) == []
