"""What the command exports, read back by pyarrow, fastparquet and Hugging Face `datasets`."""

import runpy
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import fastparquet
import numpy as np
import pytest
from pyarrow import parquet

import puzzlebase

COMMAND = Path(sys.executable).with_name("puzzlebase")
# The published depth counts of edge orientation.
EO_DEPTHS = [1, 2, 25, 202, 620, 900, 285, 13]


def export(folder, out, *flags, tables=("cube-eo",)):
    command = [COMMAND, "--dir", folder, "--quiet", "export", *tables, "--out", out, *flags]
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


@pytest.mark.parametrize(
    ("tables", "flags"),
    [
        # Every code is all digits, such as 000000002.
        (["klotski-index"], "--flat 0 --upright 1 --single 0 --place 0"),
        # Some distances are null, and some are not.
        (["klotski-steps"], "--sample 3 --seed 0"),
        (["klotski-steps"], "--unsolvable --sample 3 --seed 0"),
        (["cube-eo", "bounds.toml"], "--shard-rows 1000 --columns best,class --split train=9,test=1"),
        # The solved puzzle's scramble is empty, and another is `NA`.
        (["swap.tws"], "--sample 2 --seed 0"),
    ],
)
def test_every_format_is_the_same_in_datasets(folder, tmp_path, monkeypatch, tables, flags):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    datasets = pytest.importorskip("datasets")
    monkeypatch.chdir(tmp_path)
    Path("bounds.toml").write_text("puzzle = 'cube'\nsolved = ['UF', 'DB']\nmoves = ['R', 'U']\nbase = 0")
    Path("swap.tws").write_text("Set A 2 1\nSolved\nA\n1 2\nEnd\nMove NA\nA\n2 1\nEnd\n")
    for kind in ("parquet", "jsonl", "csv"):
        data = export(folder, tmp_path / kind, "--format", kind, *flags.split(), tables=tables)
        if kind == "parquet":
            rows = parquet.read_table(sorted(data.glob("train-*"))).to_pylist()
        if kind == "csv" and "faces" in rows[0]:
            rows = [{**row, "faces": " ".join(map(str, row["faces"]))} for row in rows]
        for streaming in (False, True):
            read = datasets.load_dataset(str(data.parent), split="train", cache_dir="cache", streaming=streaming)
            # As text, since 1.0 equals 1.
            assert repr(list(read)) == repr(rows), (kind, streaming)


@pytest.mark.parametrize(
    ("table", "flags"), [("cube-eo", "--columns best,class"), ("klotski-steps", "--sample 50 --seed 0")]
)
def test_parquet_keeps_to_what_old_readers_know(folder, tmp_path, table, flags):
    (shard,) = export(folder, tmp_path, *flags.split(), tables=[table]).iterdir()
    file, rows = parquet.ParquetFile(shard), parquet.read_table(shard).to_pandas()
    columns = [file.metadata.row_group(0).column(place) for place in range(file.metadata.num_columns)]
    assert {encoding for column in columns for encoding in column.encodings} <= {"PLAIN", "RLE", "RLE_DICTIONARY"}
    assert "uint" not in str(file.schema_arrow)
    with shard.open("rb") as stream:
        read = fastparquet.ParquetFile(stream).to_pandas()
    for name in rows:
        assert [*map(np.array2string, map(np.asarray, read[name].dropna()))] == [
            *map(np.array2string, map(np.asarray, rows[name].dropna().astype(read[name].dtype)))
        ], name


def test_an_archive_holds_the_same_files(folder, tmp_path):
    data = export(folder, tmp_path / "plain", "--shard-rows", "500")
    export(folder, tmp_path / "one", "--shard-rows", "500", "--archive")
    assert sorted(path.name for path in (tmp_path / "one").iterdir()) == ["README.md", "SHA256SUMS", "dataset.zip"]
    with zipfile.ZipFile(tmp_path / "one" / "dataset.zip") as archive:
        assert len(archive.namelist()) == 5 + 3
        assert all(archive.read(f"data/{shard.name}") == shard.read_bytes() for shard in data.iterdir())


@pytest.mark.parametrize("flags", [[], ["--archive"]])
def test_the_card_s_example_loads_the_rows(folder, tmp_path, monkeypatch, flags):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.chdir(tmp_path)
    export(folder, tmp_path / "out", *flags)
    example = Path("out/README.md").read_text().split("```python")[1].split("```")[0]
    Path("example.py").write_text(example.replace("path/to/this/folder", "out"))
    assert len(runpy.run_path("example.py")["rows"]) == sum(EO_DEPTHS)


def test_python_gives_a_state_the_split_that_the_export_does(folder, tmp_path, steps):
    data = export(folder, tmp_path, "--total", "500", "--split", "train=3,test=1", tables=["klotski-steps"])
    for split in ("train", "test"):
        (shard,) = data.glob(f"{split}-*")
        codes = parquet.read_table(shard)["common_code"].to_pylist()
        assert len(codes) > 50
        assert steps.splits(codes, {"train": 3, "test": 1})[split].all()
