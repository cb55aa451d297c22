use crate::{any_moves, any_turns, assert_refused, seeded};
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
    #![proptest_config(seeded())]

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
    fn the_picture_has_each_colour_where_the_net_has_its_letter(turns in any_turns()) {
        let faces = Faces::from(Cube::SOLVED.after(&turns));
        let (svg, net) = (faces.svg(), faces.net().replace([' ', '\n'], ""));
        let fills = svg.split("fill=\"").skip(1).map(|rest| &rest[..7]);
        let pairs: std::collections::HashSet<_> = fills.zip(net.chars()).collect();
        prop_assert_eq!((svg.matches("<rect").count(), pairs.len()), (54, 6));
    }
}
