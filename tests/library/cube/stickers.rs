use super::{any_moves, any_turns, assert_refused};
use crate::common::seeded;
use proptest::{prelude::*, sample::Index};
use puzzlebase::cube::{Cube, Faces, Form, Turn};

const SCRAMBLE: &str = "R U2 F' L D B2 R' U";
const FACELETS: &str = "DBLRUBRDDBRDLRFBDLULLFFUFURUBDDDFUUUFDBRLRLBRFLRLBUBFF";
const REID: &str = "DL BR BL RD BU FD UF DB UL FR LF UR DLB LDF DRF RBU DBR UFR ULF UBL";

/// The solved cube's facelets, with the stickers of each cycle moved round it.
fn tampered(cycles: &[&[usize]]) -> String {
    let mut letters = Faces::SOLVED.to_string().into_bytes();
    cycles.iter().flat_map(|cycle| cycle.windows(2)).for_each(|pair| letters.swap(pair[0], pair[1]));
    String::from_utf8(letters).unwrap()
}

fn recoloured(text: &str, colours: &[char]) -> String {
    text.chars().map(|symbol| "URFDLB".find(symbol).map_or(symbol, |face| colours[face])).collect()
}

#[test]
fn each_form_means_the_same_cube() {
    let wanted: Faces = SCRAMBLE.parse().unwrap();
    let framed: Vec<String> = wanted.net().lines().map(|line| format!("| {line} |\r\n+-------+")).collect();
    for text in [
        FACELETS,
        &FACELETS.to_lowercase(),
        &format!("7. {FACELETS} // mine"),
        &format!("facelets: {FACELETS}"),
        &format!("{:?}", FACELETS.chars().map(String::from).collect::<Vec<_>>()),
        &recoloured(FACELETS, &['⬜', '🟥', '🟩', '🟨', '🟧', '🟦']),
        &recoloured(FACELETS, &['0', '1', '2', '3', '4', '5']),
        &framed.join("\r\n"),
        "DBLRUBRDD BRDLRFBDL ULLFFUFUR UBDDDFUUU FDBRLRLBR FLRLBUBFF",
        "YBORWBRYYGYBWOOBRYGORRORGGWORGOBWOBRGWRBYOBGGWBYYYGWWW",
        REID,
        &REID.to_lowercase().replace(' ', ", "),
        "[20023641, 67642728, 86854243, 38550314, 74864842, 70232]",
        "(20023641,\n67642728,\n86854243,\n38550314,\n74864842,\n70232)",
        "0x1318959 0x4082568 0X52D4A63 0x24c3b2a 0x47658ca 0x11258",
        "1318959 4082568 52d4a63 24c3b2a 47658ca 11258",
    ] {
        assert_eq!(text.parse::<Faces>().unwrap_or_else(|error| panic!("{text}: {error}")), wanted, "{text}");
    }
    assert_eq!(SCRAMBLE.parse::<Cube>().unwrap().reid(), REID);
}

#[test]
fn deepcubea_numbers_match_its_own_program() {
    // From the rotation tables of environments/cube3.py in forestagostinelli/DeepCubeA.
    let after_r = Cube::from(Turn::R).deepcubea();
    assert_eq!(after_r[..9], [0, 1, 2, 3, 4, 5, 51, 52, 53]);
    assert_eq!(after_r[15..18], [38, 37, 36]);
    assert_eq!(after_r[27..39], [33, 30, 27, 34, 31, 28, 35, 32, 29, 8, 7, 6]);
}

/// The cube after `R`, and its centres after `x`, from the moves of `3x3x3.kpuzzle.json` in cubing.js.
const PATTERN: &str = r#"{"EDGES": {"pieces": [0, 8, 2, 3, 4, 10, 6, 7, 5, 9, 1, 11], "orientation": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]},
  "CORNERS": {"pieces": [4, 0, 2, 3, 7, 5, 6, 1], "orientation": [2, 1, 0, 0, 1, 0, 0, 2]}}"#;
const ROTATED: &str = r#"{"CENTERS": {"orientation": [0, 3, 0, 1, 2, 2], "pieces": [2, 1, 5, 3, 0, 4]},
  "EDGES": {"pieces": [4, 8, 0, 9, 6, 10, 2, 11, 5, 7, 1, 3], "orientation": [1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0]},
  "CORNERS": {"pieces": [4, 0, 3, 5, 7, 6, 2, 1], "orientation": [2, 1, 2, 1, 1, 2, 1, 2]}}"#;
/// Kociemba's arrays for `R`.
const ARRAYS: &str = "cp = [4, 1, 2, 0, 7, 5, 6, 3], co = [2, 0, 0, 1, 1, 0, 0, 2],
  ep = [8, 1, 2, 3, 11, 5, 6, 7, 4, 9, 10, 0], eo = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]";

#[test]
fn arrays_and_patterns_are_cubes() {
    let wrapped = format!(r#"{{"patternData": {PATTERN}}}"#);
    let bare = ARRAYS.replace(|symbol: char| symbol.is_alphabetic() || symbol == '=', "");
    for (text, moves) in [(PATTERN, "R"), (&wrapped, "R"), (ROTATED, "x"), (ARRAYS, "R"), (&bare, "R")] {
        assert_eq!(text.parse::<Faces>().unwrap_or_else(|error| panic!("{text}: {error}")), moves.parse().unwrap());
    }
    assert_refused(&PATTERN.replace("[2, 1,", "[1, 1,"), &["twisted"]);
    assert_refused(&PATTERN.replace("EDGES", "WINGS"), &["`EDGES`"]);
    assert_refused(&PATTERN.replace("0, 8, ", ""), &["12 numbers"]);
    assert_refused(&PATTERN.replace("]}}", r#"], "orientationMod": [1, 0, 0, 0, 0, 0, 0, 0]}}"#), &["no whole cube"]);
    assert_refused(&ARRAYS.replace("eo", "oe"), &["`eo`"]);
    assert_refused(&format!("{ARRAYS}, center = [1, 0, 2, 3, 4, 5]"), &["centres"]);
}

#[test]
fn faces_come_in_other_orders_or_with_their_names() {
    let wanted: Faces = SCRAMBLE.parse().unwrap();
    let face = |name: char| &FACELETS[9 * "URFDLB".find(name).unwrap()..][..9];
    for order in ["ULFRBD", "UFRBLD", "UDLRFB", "FRBLUD"] {
        let text: String = order.chars().map(face).collect();
        assert_eq!(text.parse::<Faces>().unwrap(), wanted, "{order}");
        assert_eq!(recoloured(&text, &['y', 'g', 'r', 'w', 'b', 'o']).parse::<Faces>().unwrap(), wanted, "{order}");
        assert!(Faces::parse(&text, Some(Form::Facelets)).is_err());
    }
    let named: String = ["Back", "Left", "Up", "D", "front", "R"]
        .map(|name| format!("{name}: {} ", face(name.to_uppercase().remove(0))))
        .concat();
    assert_eq!(named.parse::<Faces>().unwrap(), wanted);
    assert_refused(&named.replace("Left", "Back"), &["face L", "0 times"]);
    assert_refused(&named.replace("Up: D", "Up: "), &["face U has 9 stickers", "8"]);
}

#[test]
fn an_impossible_cube_is_told_what_is_wrong() {
    assert_refused(&tampered(&[&[20, 9, 8]]), &["twisted clockwise"]);
    assert_refused(&tampered(&[&[8, 9, 20]]), &["twisted anticlockwise"]);
    assert_refused(&tampered(&[&[5, 10]]), &["flipped"]);
    assert_refused(&tampered(&[&[10, 19]]), &["swapped"]);
    assert_refused(&tampered(&[&[5, 10], &[8, 9, 20]]), &["twisted", "flipped"]);
    assert_refused(&tampered(&[&[10, 28]]), &["column 6", "edge at UR", "UD", "does not exist"]);
    assert_refused(&tampered(&[&[9, 20]]), &["column 9", "corner at URF", "does not exist"]);
    assert_refused(&tampered(&[&[10, 25]]), &["edge UF is at UR and UF", "UR is missing"]);
    assert_refused(&tampered(&[&[4, 9]]), &["centres of U and R"]);
    assert_refused(&FACELETS[1..], &["54", "53"]);
    assert_refused(&FACELETS.replacen('L', "Q", 1), &["column 3", "`Q`"]);
    assert_refused(&FACELETS.replacen('L', "?", 1), &["column 3", "`?`"]);
    assert_refused(&FACELETS.replacen('L', "U", 1), &["U has 10", "L has 8"]);
    assert_refused(&REID[3..], &["12 edges", "11"]);
    assert_refused(&REID.replace("BU ", "BX "), &["column 13", "`BX`"]);
    assert_refused("0 1 2 3 4", &["six numbers", "5"]);
    assert_refused("0 38347922 76695844 57521883 95869805 0x80000000", &["column 39", "bits 27 to 31"]);
    assert_refused("7 38347922 76695844 57521883 95869805 19173961", &["colour 7"]);
    assert_refused("0 3.8E+07 76695844 57521883 95869805 19173961", &["spreadsheet", "3.8E+07"]);
    assert_refused("1.2E+08", &["spreadsheet"]);
    let mut numbers = Cube::SOLVED.deepcubea();
    numbers.swap(0, 1);
    assert_refused(&format!("{numbers:?}"), &["column 2", "sticker 1"]);
}

#[test]
fn many_bare_letters_are_stickers_unless_called_moves() {
    let text = "R U ".repeat(30);
    assert_refused(&text, &["54", "moves"]);
    assert_eq!(Faces::parse(&text, Some(Form::Moves)).unwrap(), "(R U)30".parse().unwrap());
    assert_eq!("[R, U]".repeat(27).parse::<Faces>().unwrap(), "[R, U]3".parse().unwrap());
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn every_printed_form_reads_back(moves in any_moves()) {
        let faces = Faces::SOLVED.after(&moves);
        let cube = Cube::try_from(faces)?;
        for (text, form, wanted) in [
            (faces.to_string(), Form::Facelets, faces),
            (faces.net(), Form::Net, faces),
            (faces.coloured_net(), Form::Net, faces),
            (format!("{:?}", faces.words()), Form::Faces, faces),
            (format!("{:#x?}", faces.words()), Form::Faces, faces),
            (cube.reid(), Form::Reid, cube.into()),
            (format!("{:?}", cube.deepcubea()), Form::DeepCubeA, cube.into()),
            (format!("{:?}", cube.deepcubea().map(|sticker| sticker / 9)), Form::DeepCubeA, cube.into()),
        ] {
            prop_assert_eq!(text.parse::<Faces>()?, wanted, "{}", text);
            prop_assert_eq!(Faces::parse(&text, Some(form.to_string().parse()?))?, wanted, "{}", text);
        }
    }

    #[test]
    fn colours_in_any_scheme_are_named_by_their_centres(
        moves in any_moves(),
        colours in Just(vec!['W', 'y', 'R', 'o', 'G', 'b']).prop_shuffle(),
    ) {
        let faces = Faces::SOLVED.after(&moves);
        let held = Faces::from(Cube::try_from(faces)?);
        for text in [faces.to_string(), faces.net(), faces.net().replace([' ', '\n'], "")] {
            prop_assert_eq!(recoloured(&text, &colours).parse::<Faces>()?, held);
        }
    }

    #[test]
    fn one_wrong_sticker_is_always_noticed(turns in any_turns(), at in any::<Index>(), letter in "[URFDLB]") {
        let right = Cube::SOLVED.after(&turns).to_string();
        let (mut text, at) = (right.clone(), at.index(54));
        text.replace_range(at..=at, &letter);
        prop_assert_eq!(text.parse::<Cube>().is_ok(), text == right);
    }

    #[test]
    fn a_slip_in_any_form_gives_a_cube_or_a_printable_error(
        text in prop::sample::select(vec![FACELETS, REID, PATTERN, ROTATED, ARRAYS, "U: UUUUUUUUU R: RRRRRRRRR F: FFFFFFFFF"]),
        slips in prop::collection::vec((any::<Index>(), 0..9usize, "[ -~\né🟥ß]{0,2}"), 1..4),
    ) {
        let mut letters: Vec<char> = text.chars().collect();
        for (at, cut, added) in slips {
            let at = at.index(letters.len() + 1);
            letters.splice(at..letters.len().min(at + cut), added.chars());
        }
        match String::from_iter(letters).parse::<Faces>() {
            Ok(faces) => prop_assert!(Cube::try_from(faces).is_ok()),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control), "{}", error),
        }
    }

    #[test]
    fn the_picture_has_each_colour_where_the_net_has_its_letter(turns in any_turns()) {
        let faces = Faces::from(Cube::SOLVED.after(&turns));
        let (svg, net) = (faces.svg(), faces.net().replace([' ', '\n'], ""));
        let fills = svg.split("fill=\"").skip(1).map(|rest| &rest[..7]);
        let pairs: std::collections::HashSet<_> = fills.zip(net.chars()).collect();
        prop_assert_eq!((svg.matches("<rect").count(), pairs.len()), (54, 6));
    }
}
