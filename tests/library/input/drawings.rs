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
fn grids_are_read_as_spreadsheets_and_programs_write_them() {
    let rows = ["2, 1, 1, 3", "2, 1, 1, 3", "4, 5, 5, 6", "4, 7, 8, 6", "9, 0, 0, 10"];
    let each = |form: &str| rows.map(|row| form.replace("ROW", row)).join("\n");
    for grid in [
        "a;b;b;c\na;b;b;c\nd;e;e;f\nd;g;h;f\ni;;;j".to_owned(),
        "+----+\n|abbc|\n|abbc|\n|deef|\n|dghf|\n|i  j|\n+-  -+".to_owned(),
        "┌─────────┐\n│ a b b c │\n│ a b b c │\n│ d e e f │\n│ d g h f │\n│ i     j │\n└──     ──┘".to_owned(),
        "# # # # # #\n# a b b c #\n# a b b c #\n# d e e f #\n# d g h f #\n# i     j #\n# #     # #".to_owned(),
        "-1,-1,-1,-1,-1,-1\n".to_owned() + &each("-1, ROW, -1") + "\n-1,-1,0,0,-1,-1",
        each("| ROW |").replace(',', " |").replacen('\n', "\n|---|---|---|---|\n", 1),
        each("ROW"),
        "\"abbc\",\n\"abbc\",\n\"deef\",\n\"dghf\",\n\"i..j\"".to_owned(),
        format!("board = {{\n{}\n}}", each("{ROW},")),
        format!("int b[5][4] =\n{{\n{}\n}};", each("{ROW},")),
        each("[ROW]"),
        format!("{{\n{}\n}}", each("    {ROW},")),
        format!("int board[5][4] = {{\n{}\n}};", each("  {ROW}, // a row")),
        format!("board = np.array([\n{}\n], dtype=int)", each("  [ROW],")),
        format!("[{}]", each(" [ROW]").replace(',', "").trim()),
        format!("[\n{}\n];", each("  [ROW],")),
        format!("[{}]", each("[ROW],").replace('\n', "").trim_end_matches(',')),
        "['abbc',\n 'abbc',\n 'deef',\n 'dghf',\n 'i  j']".to_owned(),
    ] {
        assert_grids(&format!("{grid}\n{grid}\n"), 2);
    }
}

#[test]
fn a_row_between_bars_may_be_blank() {
    let grid = "| a b b c |\n| a b b c |\n|         |\n| d e f g |\n| h     i |";
    assert_eq!(layouts(format!("{grid}\n{grid}")), [grid; 2]);
}

#[test]
fn a_number_above_a_grid_is_its_caption() {
    for caption in ["1", "12.", "Level 3", "#4", "第5关", "Level 6:\n"] {
        assert_grids(&format!("{caption}\n{GRID}\n\n{caption}\n{WALLED}\n"), 2);
    }
    assert_eq!(layouts(format!("1\n2\n1A9BF0C0G\n{GRID}\n1")), ["1", "2", "1A9BF0C0G", GRID, "1"]);
}

#[test]
fn faces_are_read_as_people_and_programs_write_them() {
    let facelets = B.parse::<Faces>().unwrap().to_string();
    let faces = |order: [usize; 6], form: &dyn Fn(char, &str) -> String| {
        order.map(|face| form(b"URFDLB"[face].into(), &facelets[9 * face..][..9])).join("\n")
    };
    let letters = |face: &str| Vec::from_iter(face.chars());
    let net: Vec<String> = B.parse::<Faces>().unwrap().net().lines().map(|row| format!("'{row}'")).collect();
    for drawing in [
        faces([0, 1, 2, 3, 4, 5], &|name, face| format!("{name}: {face}")),
        faces([4, 1, 2, 3, 0, 5], &|name, face| format!("{name} {face}")),
        faces([0, 1, 2, 3, 4, 5], &|name, face| format!("{name} = {:?}", letters(face))),
        faces([5, 3, 2, 4, 1, 0], &|name, face| format!("{name}:\n{}\n{}\n{}", &face[..3], &face[3..6], &face[6..])),
        faces([0, 4, 2, 1, 5, 3], &|_, face| format!("{:?}", letters(face))),
        format!(
            "{{\n{}}}",
            faces([2, 0, 1, 3, 4, 5], &|name, face| format!("\"{name}\": \"{face}\",")).trim_end_matches(',')
        ),
        format!("[{}]", faces([0, 1, 2, 3, 4, 5], &|_, face| format!("\"{face}\",")).trim_end_matches(',')),
        format!("[{}]", net.join(",\n ")),
    ] {
        assert_cubes(&format!("{drawing}\n{A}\n{drawing}\n"), &[B, A, B]);
    }
    let cube: puzzlebase::cube::Cube = B.parse().unwrap();
    let (cp, co) = (cube.corner_permutation(), cube.corner_orientation());
    let (ep, eo) = (cube.edge_permutation(), cube.edge_orientation());
    let object = serde_json::json!({"id": 1, "cp": cp, "co": co, "ep": ep, "eo": eo});
    assert_cubes(
        &format!("cp = {cp:?}\nco = {co:?}\nep = {ep:?}\neo = {eo:?}\n{object:#}\n[{cp:?}, {co:?}, {ep:?}, {eo:?}]"),
        &[B; 3],
    );
    // An impossible cube is not six scrambles.
    let flipped = "UUUUURUUU\nRURRRRRRR\nFFFFFFFFF\nDDDDDDDDD\nLLLLLLLLL\nBBBBBBBBB";
    assert_eq!(cubes(flipped), [flipped]);
}

#[test]
fn short_common_codes_are_not_rows() {
    let codes = ["1A9B", "1A9C", "1FFF", "4FEA", "DFFC", "1A", "D0FC"];
    assert_eq!(layouts(codes.join("\n")), codes);
    assert_eq!(texts(Records::new(GRID.as_bytes(), Puzzle::Klotski).form("common")).len(), 5);
}

#[test]
fn a_long_line_with_blanks_starts_no_grid() {
    let odd = "aaaaaaaaaaaaaaaaaa      aaaaaaaaaaaaaaaaaa";
    assert_eq!(layouts(format!("{odd}\n{GRID}\n{odd}\n4WVE1")), [odd, GRID, odd, "4WVE1"]);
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
