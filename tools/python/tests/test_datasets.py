"""What the command exports, read back by pyarrow."""

import os
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
from pyarrow import parquet

import puzzlebase

TARGET = Path(os.environ.get("CARGO_TARGET_DIR") or Path(__file__).parents[3] / "target")
# The published depth counts of edge orientation.
EO_DEPTHS = [1, 2, 25, 202, 620, 900, 285, 13]


def export(folder, out, *flags):
    # tools/test builds the command.
    command = [TARGET / "debug" / "puzzlebase", "--dir", folder, "--quiet", "export", "cube-eo", "--out", out, *flags]
    subprocess.run(command, check=True)
    return out / "data"


def test_an_export_reads_back_and_agrees_with_its_table(folder, tmp_path):
    data = parquet.read_table(export(folder, tmp_path / "parquet")).to_pydict()
    table = puzzlebase.open("cube-eo", dir=folder)
    assert list(data) == ["facelets", "faces", "cube_eo"]
    assert Counter(data["cube_eo"]) == dict(enumerate(EO_DEPTHS))
    assert table.query_many(np.array(data["faces"], np.uint32)).tolist() == data["cube_eo"]

    for kind in ("csv", "jsonl"):
        shards = sorted(export(folder, tmp_path / kind, "--format", kind).iterdir())
        assert [str(cube) for shard in shards for cube in puzzlebase.read_states(shard, "cube")] == data["facelets"]
