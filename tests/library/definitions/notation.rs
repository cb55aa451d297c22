use super::{assert_same, read};
use puzzlebase::{ErrorKind, orbit::Definition};

/// A ring of 101 beads, on which `Step` shifts by one, with these aliases.
fn ring(aliases: &[(&str, &str)]) -> Definition {
    let shifted: String = (1..=101).map(|slot| format!("{} ", slot % 101)).collect();
    let aliases: String = aliases.iter().map(|(name, moves)| format!("MoveAlias {name} {moves}\n")).collect();
    read(&format!("Set BEADS 101 1\nSolved\nEnd\nMoveTransformation Step\nBEADS\n{shifted}\nEnd\n{aliases}"))
}

#[test]
fn brackets_and_amounts_expand() {
    let megaminx = Definition::built_in("megaminx").unwrap();
    for (short, long) in [
        ("BL2'", "BL BL BL"),
        ("BL'2 U0 F1000000", "BL3"),
        ("(R U)2'", "U' R' U' R'"),
        ("[R, U]", "R U R' U'"),
        ("[F: [R, U]]2", "F R U R' U' R U R' U' F'"),
        ("(R U)*2 (F)x3", "R U R U F3"),
        ("Scramble: R’ /* a */ U² // b\nF′ # c", "R' U2 F'"),
        ("R,U (2f)", "R U"),
        ("RU'F2", "R U' F2"),
        ("DBR DL", "DR FL"),
        ("R++ D--' R--", "[R++: D++]"),
    ] {
        assert_same(&megaminx, short, long);
    }
    assert_eq!(megaminx.transformation("").unwrap(), megaminx.identity());
}

#[test]
fn the_longest_name_wins() {
    let puzzle = ring(&[("U", "Step"), ("U2", "Step7"), ("2U", "Step9"), ("V'", "Step4"), ("2f", "Step5"), ("x", "U")]);
    for (written, steps) in [
        ("U2", 7),
        ("U2'", 94),
        ("U22", 14),
        ("U23'", 80),
        ("U20", 20),
        ("U21", 21),
        ("U3", 3),
        ("2U2", 18),
        ("V'2", 8),
        ("(2f)", 5),
        ("(U2) x4", 11),
        ("(U2)x4", 28),
    ] {
        assert_same(&puzzle, written, &format!("Step{steps}"));
    }
}

#[test]
fn signs_find_the_names_of_cubing_js() {
    let puzzle = ring(&[("R_PLUSPLUS_", "Step2"), ("UR_PLUS_", "Step3"), ("_SLASH_", "Step5")]);
    for (written, meant) in
        [("R++", "Step2"), ("R--", "Step2'"), ("UR4+", "Step12"), ("UR2-", "Step6'"), ("/", "Step5")]
    {
        assert_same(&puzzle, written, meant);
    }
}

#[test]
fn a_bad_move_gets_its_column_and_a_remedy() {
    let megaminx = Definition::built_in("megaminx").unwrap();
    for (text, words) in [
        ("R Q", "column 3: `Q` is not a move; the moves are U F L BL"),
        ("R bl2", "did you mean `BL`?"),
        ("RBL2", "ambiguous"),
        ("R [U]", "ambiguous"),
        ("R 2", "goes straight after its move"),
        ("R''", "goes straight after its move"),
        ("R99999999999", "at most 1000000"),
        ("R\n(U", "line 2, column 1: the bracket `(` is not closed"),
        ("((R U)1000)1000", "too many moves"),
    ] {
        let error = megaminx.transformation(text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains(words), "{text}: {error}");
    }
}

#[test]
fn layers_have_their_usual_names() {
    let [small, large] = ["2x2x2", "4x4x4"].map(|name| Definition::built_in(name).unwrap());
    for (written, meant) in
        [("M", "2L 2R'"), ("3R", "2L'"), ("2-3Rw", "M'"), ("M R' L x", ""), ("Rw2U'Fw", "Rw2 U' Fw")]
    {
        assert_same(&large, written, meant);
    }
    assert_same(&small, "RUR'U' [r] Ri X", "R U R' U' x R' x");
}

#[test]
fn the_skewb_s_algorithms_are_read_unless_they_could_be_scrambles() {
    let skewb = Definition::built_in("skewb").unwrap();
    assert_same(&skewb, "r' R r R'", "R' UR R UR'");
    let error = skewb.transformation("R' F R F'").unwrap_err();
    assert!(error.to_string().contains("ambiguous") && error.remedy().is_some(), "{error}");
}
