"""Building, opening and querying."""

import random

import numpy as np
import pytest

import puzzlebase
from puzzlebase import CommonCode, Cube

# The published depth counts of the cross.
CROSS_DEPTHS = [1, 15, 158, 1394, 9809, 46381, 97254, 34966, 102]
TURNS = [face + amount for face in "URFDLB" for amount in ("", "2", "'")]
BOXED_IN = "abbc/abbc/ddee/ffgg/.hh."


def scrambles(count):
    seeded = random.Random(1)
    return [" ".join(seeded.choices(TURNS, k=seeded.randrange(25))) for _ in range(count)]


def test_a_table_is_built_from_a_name_a_file_or_a_dict(cross, folder, tmp_path):
    recipe = tmp_path / "mine.toml"
    recipe.write_text('puzzle = "cube"\nsolved = ["DF", "DR", "DB", "DL"]\n')
    keys = {"puzzle": "cube", "name": "typed", "solved": {"DF", "DR", "DB", "DL"}, "moves": None}
    for source, name in ((recipe, "mine"), (keys, "typed"), (cross.path, "cube-cross")):
        table = puzzlebase.build(source, dir=folder, threads=1, memory="1G")
        assert (table.name, table.histogram) == (name, CROSS_DEPTHS)
        assert puzzlebase.open(source, dir=folder, verify=True).digest == cross.digest
    assert cross.bytes == cross.path.stat().st_size
    cross.verify(deep=True)


def test_a_sound_table_is_kept_unless_forced(tmp_path):
    stages = []
    first = puzzlebase.build("cube-eo", dir=tmp_path, progress=lambda stage, done, total: stages.append(stage))
    inode = first.path.stat().st_ino
    assert stages
    assert puzzlebase.build("cube-eo", dir=tmp_path).path.stat().st_ino == inode
    assert puzzlebase.build("cube-eo", dir=tmp_path, force=True).path.stat().st_ino != inode


def test_presets_are_listed_and_estimated():
    assert {"cube-corners", "klotski-steps"} <= set(puzzlebase.presets())
    assert puzzlebase.estimate("cube-edges8").states == 5_109_350_400


def test_many_cubes_agree_with_one_at_a_time(cross):
    texts = scrambles(2000)
    faces = np.array([Cube(text).faces for text in texts], np.uint32)
    expected = [cross.query(text) for text in texts]
    assert cross.query("R U F") == 2
    for states in (
        faces,
        faces.astype(np.int64),
        faces.astype(">u4"),
        np.asfortranarray(faces),
        texts,
        np.array(texts),
    ):
        found = cross.query_many(states)
        assert (found.dtype, found.tolist()) == (np.uint8, expected)
    assert cross.query_many(faces[::-3]).tolist() == expected[::-3]
    assert cross.query_many(np.tile(faces, (70, 1)), threads=3).tolist() == expected * 70
    assert cross.query_many([]).shape == cross.query_many(faces[:0]).shape == (0,)


def test_every_layout_is_labelled_in_one_call(steps):
    counts = np.bincount(steps.query_many(puzzlebase.layouts()))
    assert counts[:139].tolist() == steps.histogram
    assert (counts[:139].sum(), counts[255]) == (28_913_089, 29_334_498 - 28_913_089)


def test_unsolvable_is_none_or_255(steps, folder):
    assert (steps.query("classic"), steps.query(BOXED_IN), steps.solve(BOXED_IN)) == (81, None, None)
    assert steps.query_many(["classic", BOXED_IN]).tolist() == [81, 255]
    only_r = puzzlebase.build({"puzzle": "cube", "moves": ["R"], "solved": ["corners"]}, dir=folder)
    assert (only_r.query("R2"), only_r.query("U"), only_r.solve("U")) == (1, None, None)
    assert only_r.query_many(["R2", "U"]).tolist() == [1, 255]


def test_distances_past_a_byte_are_not_wrapped(folder):
    # The layout that is furthest from the classic one is over 254 single cells from its own furthest.
    start = max(
        (CommonCode(code).furthest("cells")[1][0] for code in ("classic", "4FEA13400", "2A9FF4000")),
        key=lambda layout: layout.furthest("cells")[0],
    )
    distance, (far, *_) = start.furthest("cells")
    assert distance > 255
    table = puzzlebase.build({"puzzle": "klotski", "metric": "cells", "goal_layouts": [start]}, dir=folder)
    found = table.query_many([far, BOXED_IN])
    assert (found.dtype, found.tolist()) == (np.uint16, [distance, 65535])


def test_the_index_and_the_groups(folder):
    index, groups = (puzzlebase.build(name, dir=folder) for name in ("klotski-index", "klotski-groups"))
    assert index.query("classic") == 4091296
    assert index.query_many(puzzlebase.layouts(5, 9)).tolist() == [5, 6, 7, 8]
    assert groups.case("classic") == "169-0u-7472"
    assert groups.layout("169-0u-7472") == groups.members("classic")[7472] == 0x1A9BF0C00
    assert groups.connected("classic", groups.members("classic")[0])
    assert not groups.connected("classic", BOXED_IN)


def test_solutions_and_best_moves_lead_to_the_goal(cross, steps):
    for cube in map(Cube, scrambles(20)):
        distance = cross.query(cube)
        assert cross.is_exact(cube)
        assert set(cross.best_moves(cube)) == {turn for turn in TURNS if cross.query(cube.after(turn)) < distance}
        for way in [cross.solve(cube), *cross.solutions(cube, 3)]:
            assert (len(way.split()), cross.query(cube.after(way))) == (distance, 0)

    layout, solution = CommonCode("classic"), steps.solve("classic")
    assert solution.moves[0] in steps.best_moves(layout)
    for slide in solution.moves:
        layout = layout.after(slide)
    assert (solution.length, solution.path[-1], steps.query(layout)) == (81, layout, 0)


def test_samples_take_a_range_a_colour_and_a_fresh_seed(cross, steps):
    assert len(set(steps.sample(range(137, 200), 14, distinct=True))) == 14
    assert set(cross.query_many(cross.sample(range(2, 4), 200))) == {2, 3}
    assert {cross.query(cube, neutral=True) for cube in cross.sample(5, 20, colour="all")} == {5}
    seed = puzzlebase.fresh_seed()
    assert steps.sample(count=5, seed=seed) == steps.sample(None, 5, seed=seed)
    assert seed != puzzlebase.fresh_seed()
    for depth in [range(3, 3), range(1, 8, 2), range(-1, 3), range(9, 12)]:
        with pytest.raises(puzzlebase.InvalidInputError, match="depth"):
            cross.sample(depth)


def test_samples_have_their_depth_and_follow_the_seed(cross, steps):
    for table, depth in ((cross, 6), (steps, 100)):
        drawn = table.sample(depth, 30, seed=7)
        assert table.query_many(drawn).tolist() == [depth] * 30
        assert drawn == table.sample(depth, 30, seed=7) != table.sample(depth, 30, seed=8)


def test_a_bad_batch_names_its_row_or_its_shape(cross, steps):
    faces = np.array([Cube().faces] * 100_000, np.uint32)
    faces[91234, 0] ^= 1
    for table, states, cause in (
        (cross, faces, "row 91234"),
        (cross, ["R", "R Q"], "row 1: column 3"),
        (cross, faces[:, :5], r"\(N, 6\)"),
        (cross, faces.astype(np.int64) + 2**32, "does not fit"),
        (steps, np.array([0x1A9BF0C00, 0x3A9BF0C00], np.uint64), "row 1"),
        (steps, np.array([-1]), "does not fit"),
        (steps, faces, "not a layout"),
    ):
        with pytest.raises(puzzlebase.InvalidInputError, match=cause):
            table.query_many(states)
    for states in ("R U", faces.astype(float), 7):
        with pytest.raises(TypeError):
            cross.query_many(states)


def test_a_damaged_entry_is_an_error_unless_the_table_is_unchecked(cross, tmp_path):
    content, damaged = bytearray(cross.path.read_bytes()), tmp_path / "damaged.pzb"
    content[128 : 128 + 95_040] = bytes(95_040)
    damaged.write_bytes(content)
    with pytest.raises(puzzlebase.DamagedError, match="checksum"):
        puzzlebase.open(damaged).query("R F")
    with pytest.raises(puzzlebase.DamagedError, match="checksum"):
        puzzlebase.open(damaged).query_many(["R F"])
    assert puzzlebase.open(damaged, unchecked=True).query("R F") == 0


def test_each_failure_has_its_exception(cross, tmp_path):
    content = bytearray(cross.path.read_bytes())
    content[len(content) // 2] ^= 1
    flipped = tmp_path / "flipped.pzb"
    flipped.write_bytes(content)
    for call, exception, cause in (
        (lambda: puzzlebase.open("cube-cross", dir=tmp_path), FileNotFoundError, r'build\("cube-cross"\)'),
        (lambda: puzzlebase.CommonCode("603EDF5CAFFF5E2"), puzzlebase.InvalidInputError, 'form="raw"'),
        (lambda: puzzlebase.open("cube-cros", dir=tmp_path), puzzlebase.UnknownTableError, "cube-cross"),
        (lambda: puzzlebase.open(flipped, verify=True), puzzlebase.DamagedError, "flipped.pzb"),
        (lambda: puzzlebase.build({"puzzle": "cube", "solved": ["UD"]}), puzzlebase.InvalidRecipeError, "UD"),
        (lambda: puzzlebase.build({"puzzle": "cube", "name": "../up"}), puzzlebase.InvalidRecipeError, "name"),
        (lambda: puzzlebase.build("cube-nx412", dir=tmp_path), puzzlebase.TooLargeError, "disk"),
        (lambda: puzzlebase.build("cube-eo", dir=flipped / "in"), puzzlebase.FileError, "flipped.pzb"),
        (lambda: puzzlebase.build("cube-eo", dir=tmp_path, memory="lots"), ValueError, "512M"),
        (lambda: cross.case("classic"), puzzlebase.WrongTableError, "klotski-groups"),
        (lambda: cross.sample(300), puzzlebase.InvalidInputError, "300"),
    ):
        with pytest.raises(exception, match=cause) as raised:
            call()
        assert isinstance(raised.value, puzzlebase.Error)
