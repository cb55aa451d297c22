"""The cube and the Klotski codes. The Klotski figures are those of dnomd343/klotski."""

import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import puzzlebase
from puzzlebase import CommonCode, Cube, InvalidInputError, RawCode, ShortCode

SCRAMBLE = "R U2 F' L D B2 R' U"
CLASSIC = CommonCode("classic")


def test_a_layout_is_solved_for_any_goal_without_a_table():
    def ending(*arguments):
        way = puzzlebase.solve_layout(*arguments)
        return way and (way.length, way.place)

    assert ending("pennant") == ending(0x05F0A5000, 12) == (59, "bottom-left")
    assert ending("quzzle", None, "straight") == (93, "top-right")
    assert ending("classic", ["bottom", 1]) == ending("classic", "bottom,top") == (0, "top")
    assert ending("1AAEF0C00") is None
    assert puzzlebase.solve_layout("HAAIHAAIJBBKJNOKP@@Q").words[:2] == ["N down", "Q left"]
    for goal in ["middle", 3, []]:
        with pytest.raises(puzzlebase.InvalidInputError, match="place"):
            puzzlebase.solve_layout("classic", goal)


def test_every_form_of_a_cube_reads_back():
    cube = Cube(SCRAMBLE)
    assert cube.facelets == "DBLRUBRDDBRDLRFBDLULLFFUFURUBDDDFUUUFDBRLRLBRFLRLBUBFF"
    assert cube.faces == (20023641, 67642728, 86854243, 38550314, 74864842, 70232)
    for form in (cube, str(cube), cube.faces, np.array(cube.faces), cube.draw(), cube.reid, str(cube.deepcubea)):
        assert Cube(form) == cube
    assert eval(repr(cube)) == cube


def test_cubes_move_invert_and_mirror():
    cube = Cube().after(SCRAMBLE)
    assert not cube.is_solved
    assert cube.after(puzzlebase.invert(SCRAMBLE)).is_solved
    assert cube.inverse() == Cube(puzzlebase.invert(SCRAMBLE))
    assert cube.mirror() == Cube("L' U2 F R' D' B2 L U'")


def test_the_codes_convert():
    assert (str(CLASSIC), int(CLASSIC)) == ("1A9BF0C00", 0x1A9BF0C00)
    assert (str(CLASSIC.short_code), int(CLASSIC.short_code)) == ("4WVE1", 4091296)
    assert str(CLASSIC.raw_code) == "603EDF5CAFFF5E2"
    for code in (ShortCode("4wve1"), ShortCode(4091296), ShortCode(CLASSIC), RawCode(CLASSIC.short_code)):
        assert code.common_code == CommonCode(code) == CLASSIC
    for form in (CLASSIC.grid, CLASSIC.draw(), np.uint64(CLASSIC), "横刀立马"):
        assert CommonCode(form) == CLASSIC
    assert CommonCode(4091296, form="rank") == CLASSIC


def test_a_common_code_compares_as_its_number():
    other = CommonCode("4FEA134")
    assert sorted([other, CLASSIC]) == [0x1A9BF0C00, 0x4FEA13400]
    assert other != CLASSIC
    assert CLASSIC != "1A9BF0C00"
    assert {0x1A9BF0C00: "found"}[CLASSIC] == "found"


def test_layouts_mirror_and_move():
    layout = CommonCode("AC56CC400")
    assert (str(layout.mirror_horizontal()), str(layout.mirror_vertical())) == ("84D784C00", "6C635C400")
    assert (CLASSIC.is_horizontally_symmetric, CLASSIC.is_vertically_symmetric) == (True, False)
    slides = {(slide.start, slide.end, slide.shape) for slide in CLASSIC.moves("cells")}
    ends = [((3, 1), (4, 1)), ((3, 2), (4, 2)), ((4, 0), (4, 1)), ((4, 3), (4, 2))]
    assert slides == {(start, end, (1, 1)) for start, end in ends}
    slide = CLASSIC.moves()[0]
    assert CLASSIC.path_to(CLASSIC.after(slide)).moves == [slide]
    assert CLASSIC.path_to(layout) is None
    distance, furthest = CLASSIC.furthest()
    assert CLASSIC.path_to(furthest[0]).length == distance


def test_layouts_are_listed_by_rank():
    assert puzzlebase.layouts(4091296, 4091298)[0] == 0x1A9BF0C00
    assert len(puzzlebase.layouts(29_334_490)) == 8


@pytest.mark.parametrize("value", [Cube(SCRAMBLE + " x"), CLASSIC, CLASSIC.short_code, CLASSIC.raw_code], ids=repr)
def test_values_pickle_and_hash(value):
    assert {value} == {pickle.loads(pickle.dumps(value))}


@pytest.mark.parametrize("value", [Cube(), CLASSIC, CLASSIC.path_to(CLASSIC)], ids=repr)
def test_notebooks_get_a_picture(value):
    assert ElementTree.fromstring(value._repr_svg_()).tag == "{http://www.w3.org/2000/svg}svg"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Cube("R Q"), "column 3"),
        (lambda: Cube([1, 2, 3]), "six"),
        (lambda: Cube([0] * 6), "."),
        (lambda: Cube("R", form="short"), "moves, facelets"),
        (lambda: CommonCode("1A9BF"), "ambiguous"),
        (lambda: CommonCode(-1), "range"),
        (lambda: CommonCode(0x3A9BF0C00), "2x2"),
        (lambda: ShortCode(29_334_498), "range"),
        (lambda: CLASSIC.moves("leaps"), "steps"),
    ],
)
def test_a_bad_value_names_its_cause(make, cause):
    with pytest.raises(InvalidInputError, match=cause):
        make()


def test_a_value_of_the_wrong_type_is_a_type_error():
    for kind in (Cube, CommonCode, ShortCode):
        with pytest.raises(TypeError, match="float"):
            kind(1.5)


def test_slides_and_solutions_pickle():
    way = puzzlebase.solve_layout("HAAI/HAAI/JBBK/JNOK/P..Q", goal="bottom-left", metric="straight")
    again = pickle.loads(pickle.dumps(way))
    assert (again.words, again.moves, again.svg(columns=3)) == (way.words, way.moves, way.svg(columns=3))
    assert pickle.loads(pickle.dumps(way.moves[7])).route == way.moves[7].route


def test_cubes_multiply_rotate_and_read_their_own_numbers():
    cube = Cube("R U2 F'")
    assert Cube(cube.deepcubea, form="deepcubea") == Cube(cube.deepcubea) == cube
    assert Cube("R") * Cube("U2 F'") == cube
    assert cube.rotated("y") == Cube("F U2 L'") != cube.after("y")
    with pytest.raises(puzzlebase.InvalidInputError, match="no rotation"):
        cube.rotated("R")


def test_a_table_shows_its_depths_and_its_name_as_text(folder):
    table = puzzlebase.build({"name": "a&b", "puzzle": "cube", "oriented": ["edges"]}, dir=folder)
    chart = ElementTree.fromstring(table._repr_html_())
    assert chart.findtext(".//caption") == "a&b"
    assert [row.findtext("td") for row in chart.iter("tr")][1:4] == ["1", "2", "25"]
