use super::*;

const NET: &str = "      Y B O\n      R W B\n      R Y Y\nG Y B W O O B R Y G O R\nR O R G G W O R G O B W\n\
                   O B R G W R B Y O B G G\n      W B Y\n      Y Y G\n      W W W";
const WALLED: &str = "######\n#a**b#\n#a**b#\n#cdde#\n#cfge#\n#h  i#\n##--##";

#[test]
fn grids_are_joined_with_or_without_a_gap() {
    let chinese = "张曹曹马\n张曹曹马\n赵关关黄\n赵卒卒黄\n卒空空卒";
    let spaced = "10 2 2 3\n10 2 2 3\n4 5 5 6\n4 7 8 6\n9 0 0 11";
    let arrows = "^##^\nv##v\n^<>^\nvoov\no  o";
    let states = [
        GRID,
        "1A9BF0C00",
        WALLED,
        WALLED,
        "横刀立马",
        "heng dao li ma",
        &WALLED.replace(['#', '-'], "X"),
        chinese,
        spaced,
        arrows,
        "1442\n1442\n5669\n5889\nA00C",
        "4WVE1",
    ];
    for gap in ["\n", "\n\n"] {
        assert_eq!(layouts(states.join(gap)), states, "{gap:?}");
    }
}

#[test]
fn a_grid_may_be_spread_over_a_spreadsheets_cells() {
    assert_eq!(layouts("a;b;b;c\na;b;b;c\nd;e;e;f\nd;g;h;f\ni;;;j\n"), ["a b b c\na b b c\nd e e f\nd g h f\ni . . j"]);
}

#[test]
fn short_common_codes_are_not_rows() {
    let codes = ["1A9B", "1A9C", "1FFF", "4FEA", "DFFC", "1A", "D0FC"];
    assert_eq!(layouts(codes.join("\n")), codes);
    assert_eq!(texts(Records::new(GRID.as_bytes(), Puzzle::Klotski).form("common")).len(), 5);
}

#[test]
fn a_mistyped_grid_is_one_record() {
    for bad in ["abbc\nabbc\ndeef\ndghf", "abbc\nabbc\ndeeef\ndghf\ni..j", "abbc\nabbc\ndef\ndghf\ni..j"] {
        assert_eq!(layouts(format!("{bad}\n1A9BF0C00\n{GRID}")), [bad, "1A9BF0C00", GRID]);
    }
}

#[test]
fn nets_are_joined_with_or_without_a_gap() {
    let faces = NET.replace('R', "r").replace('B', "b").replace('W', "u").replace('Y', "d").replace('G', "f");
    let faces = faces.replace('O', "l").to_uppercase();
    let flush_left: Vec<&str> = faces.lines().map(str::trim).collect();
    let six_lines = "DBLRUBRDD\nBRDLRFBDL\nULLFFUFUR\nUBDDDFUUU\nFDBRLRLBR\nFLRLBUBFF";
    let (compact, flush_left) = (NET.replace(' ', ""), flush_left.join("\n"));
    let states = [NET, "R U F", &faces, &compact, A, &flush_left, six_lines, "R U F", B];
    for gap in ["\n", "\n\n"] {
        assert_eq!(cubes(states.join(gap)), states, "{gap:?}");
    }
}

#[test]
fn a_mistyped_net_is_one_record() {
    for bad in [NET.replacen("R W B", "R Q B", 1), NET.replacen("G G W", "G W", 1), NET[..NET.len() - 12].to_owned()] {
        assert_eq!(cubes(format!("{bad}\n{A}\n")), [&bad, A]);
    }
}

#[test]
fn short_scrambles_are_not_rows() {
    assert_eq!(cubes("R U F\n".repeat(40)), ["R U F"; 40]);
    assert_eq!(cubes("  R U F\n".repeat(40)), ["R U F"; 40]);
    assert_eq!(cubes("R U F D L B R U F\n".repeat(7)), ["R U F D L B R U F"; 7]);
}
