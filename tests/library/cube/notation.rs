use super::{any_moves, assert_refused};
use crate::common::seeded;
use proptest::prelude::*;
use puzzlebase::cube::{Faces, Form, Move, Sequence, Turn};

fn faces(text: &str) -> Faces {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn each_notation_means_its_moves() {
    for (text, meaning) in [
        ("F’ U‘ L` U´ Bʼ R′ D＇", "F' U' L' U' B' R' D'"),
        ("Ｒ\u{a0}Ｕ２，\u{200b}F²", "R U2 F2"),
        ("R2' U'2 Di R1 U3 F4 L5", "R2 U2 D' R U' L"),
        ("Rw Lw' 2Uw2 3Fw 3b 1r Dv", "r l' u2 z z' R y'"),
        ("2R 2L 2U' 2F2 3R 2-3Rw 1-2u", "M' M E S2 L' l' u"),
        ("X Y' Z2 m e s [r] [d2] [b']", "x y' z2 M E S x y2 z"),
        ("RUR'U'F2Rw2x", "R U R' U' F2 r2 x"),
        ("R,\tU; F' . D", "R U F' D"),
        ("[F,D][F,D]", "F D F' D' F D F' D'"),
        ("[R: [U, F2]]", "R U F2 U' F2 R'"),
        ("[R: U, F2]", "R U F2 U' F2 R'"),
        ("R: [U, F2]", "R U F2 U' F2 R'"),
        ("[R, U]' [R U] {F}", "U R U' R' R U F"),
        ("[(R, U), F]", "R U F U' R' F'"),
        ("(R U)2' (F)0 ((D)2 L)2", "U' R' U' R' D D L D D L"),
        ("(R)*2 (U) × 2 (F)^2 (D)x3 2(L) (B) x2", "R R U U F F D D D L L B x2"),
        ("R // one\r\nU # two\n/* three\n */ F", "R U F"),
        ("12. D2 L", "D2 L"),
        ("1) R U (2f)\n2) F\n#3 D", "R U F D"),
        ("Scramble: R U (2f*, 2q)", "R U"),
        ("R U (2 HTM) // done", "R U"),
        ("R (2F)", "R S"),
        ("B2 D2 F2 B2 D2 F2", "B2 D2 F2 B2 D2 F2"),
        ("2F 2B 2D 3F 3B 3D", "S S' E B' F' U'"),
        ("(3) \x1b[31mR\x1b[0m U", "R U"),
        ("['R', 'U']", "R U"),
        (r#"["R'", 'U2', "F"]"#, "R' U2 F"),
        (r#"moves = ("R", "U'");"#, "R U'"),
        ("`R U'`", "R U'"),
        ("\"R' U\"", "R' U"),
        ("", ""),
    ] {
        let sequence: Sequence = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(sequence.to_string(), meaning, "{text}");
        assert_eq!(faces(text), faces(meaning), "{text}");
    }
}

#[test]
fn slices_wide_moves_and_rotations_are_made_of_face_turns() {
    for (step, parts) in [
        ("r", "R M'"),
        ("l", "L M"),
        ("u", "U E'"),
        ("d", "D E"),
        ("f", "F S"),
        ("b", "B S'"),
        ("x", "r L'"),
        ("y", "u D'"),
        ("z", "f B'"),
    ] {
        assert_eq!(faces(step), faces(parts), "{step}");
    }
    assert_eq!(faces("M").to_string(), "UBUUBUUBURRRRRRRRRFUFFUFFUFDFDDFDDFDLLLLLLLLLBDBBDBBDB");
}

#[test]
fn errors_point_at_the_place() {
    assert_refused("F D 2'", &["column 5", "`2'`"]);
    assert_refused("R’ Q U", &["column 4", "`Q`"]);
    assert_refused("R U\nF 4Rw", &["line 2, column 3", "layers"]);
    assert_refused("R''", &["column 3"]);
    assert_refused("F [R, U", &["column 3", "not closed"]);
    assert_refused("(R U]", &["column 5", "`)`"]);
    assert_refused("R U)", &["column 4", "closes nothing"]);
    assert_refused("[R, U, F]", &["column 6", "two parts"]);
    assert_refused("R /* U", &["column 3", "comment"]);
    assert_refused("R \x07", &["\\u{7}"]);
    assert_refused("['R U', 'F']", &["one move in each item"]);
    assert_refused("[['R', 'U'], ['F']]", &["one move in each item"]);
    assert!("R U".parse::<Move>().is_err() && "M".parse::<Turn>().is_err() && "stickers".parse::<Form>().is_err());
}

#[test]
fn two_readings_are_both_given() {
    assert_refused("(R U)x2", &["ambiguous", "repeat", "rotation"]);
    assert_refused("F [R]", &["ambiguous", "turn R", "rotation [r]"]);
}

#[test]
fn limits_hold() {
    assert_eq!("((R U)1000)500".parse::<Sequence>().unwrap().len(), 1_000_000);
    assert_eq!(faces("((((R0)1000000)1000000)1000000)1000000"), Faces::SOLVED);
    assert_refused("((((R U)999)999)999)999", &["limit is 1000000"]);
    assert_refused("(R)99999999999999999999999", &["limit is 1000000"]);
    assert_refused(&"((R)999999)0".repeat(10_000), &["limit is 1000000"]);
    assert_refused(&format!("{}R2{}", "[".repeat(30), ", U2]".repeat(30)), &["limit is 1000000"]);
    assert_refused(&"(".repeat(100_000), &["64 levels"]);
    assert_refused(&"R2:".repeat(100_000), &["64 levels"]);
    assert_refused(&"R2 ".repeat(400_000), &["too long"]);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn printed_moves_read_back_with_or_without_spaces(moves in any_moves()) {
        let sequence = Sequence::from(moves);
        prop_assert_eq!(&sequence.to_string().parse::<Sequence>()?, &sequence);
        prop_assert_eq!(faces(&sequence.to_string().replace(' ', "")), Faces::SOLVED.after(&sequence));
    }

    #[test]
    fn brackets_expand_by_their_definitions(a in any_moves(), b in any_moves()) {
        let (a, b) = (Sequence::from(a), Sequence::from(b));
        let (undo_a, undo_b) = (a.inverse(), b.inverse());
        let moves = |text: String| text.parse::<Sequence>().unwrap();
        prop_assert_eq!(moves(format!("[{a}, {b}]")), moves(format!("{a} {b} {undo_a} {undo_b}")));
        prop_assert_eq!(moves(format!("[{a}: {b}]2'")), moves(format!("{a} {undo_b} {undo_a} {a} {undo_b} {undo_a}")));
    }

    #[test]
    fn any_text_is_a_cube_or_a_printable_error(text in r"([RUrxMwiv0-9'’é()\[\]{},:.*/#\- \n\x1b\x22`=|]|0x|E\+|U:|cp:|EDGES:|pieces:|orientation:|array\(|UUUUUUUUU|\PC){0,70}") {
        for form in [None, Some(Form::Moves), Some(Form::Net), Some(Form::Faces), Some(Form::Reid), Some(Form::DeepCubeA), Some(Form::Pieces), Some(Form::Pattern)] {
            match Faces::parse(&text, form) {
                Ok(read) => prop_assert_eq!(faces(&read.to_string()), read),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control), "{}", error),
            }
        }
    }
}
