//! Tables of the scheme `orbit-fibers`: each style, each encoding, and each thing that a layout can hold.

use puzzlebase::{
    catalog::TableFile,
    orbit::{Distance, Distance::*, Table},
};

use super::golden;

#[track_caller]
pub fn check(file: &str, digest: &str, answers: &[(&str, Distance)]) {
    check_version(1, file, digest, answers);
}

#[track_caller]
fn check_version(version: u32, file: &str, digest: &str, answers: &[(&str, Distance)]) {
    let table = Table::try_from(TableFile::open(golden(file)).unwrap()).unwrap();
    assert_eq!((table.info().scheme(), table.info().digest()), (("orbit-fibers", version), digest));
    for &(state, distance) in answers {
        assert_eq!(table.lookup(&table.parse(state).unwrap()).unwrap(), distance, "{state}");
    }
    table.verify_deep().unwrap();
}

#[test]
fn each_style_opens() {
    let answers = [("R U2", Exact(2)), ("R U R' U R U2 R'", Exact(7)), ("F", Unsolvable)];
    check("orbit-tiled.pzb", "004f2c8c51c9049da11f3ca5538aa66a", &answers);
    let answers = [("A B", Exact(2)), ("A B' A B", Exact(4)), ("y", Unsolvable)];
    check("orbit-flat.pzb", "d22e2744cda13885094e612367514cfa", &answers);
    let answers = [("y2", Exact(1)), ("y Fv y2'", Exact(3)), ("U", Unsolvable)];
    check("orbit-listed.pzb", "adf875e19fca8c40a84cfee6ac409e86", &answers);
}

#[test]
fn overlays_and_symmetries_open() {
    let answers = [("DBL DRB", Exact(0)), ("URF", Exact(1)), ("URF DFR' UFL DLF ULB' DBL", Exact(6))];
    check("orbit-overlays.pzb", "6f7b5522a007f2fc09842a008293e6b8", &answers);
    let answers = [("D", Exact(0)), ("M2 D", Exact(1)), ("F R S E' B2 M", Exact(4))];
    check("orbit-symmetry.pzb", "a0220e4bbcb128881919f71c3597b3cd", &answers);
}

#[test]
fn bounds_open() {
    let answers = [("R", AtLeast(1)), ("R U L R' U L'", Exact(6)), ("R U L R' U L' U R L U", AtLeast(8))];
    check("orbit-bounds.pzb", "1877791cf81b632b78cb554a1d9caab1", &answers);
}

#[cfg(feature = "compress")]
#[test]
fn packed_bytes_and_parities_open() {
    let answers = [("M2 U", Exact(3)), ("M' U M' U M' U M' U M' U' M U2 M U M' U", Exact(13)), ("R", Unsolvable)];
    check("orbit-bytes.packed.pzb", "1a616b9db6685f5ae974a17438687465", &answers);
    let odd = r#"{"A":{"pieces":[1,0,2,3,4]},"B":{"pieces":[0,1,2,3,4]},"C":{"pieces":[0,1,2,3]}}"#;
    let answers = [("X", Exact(1)), ("X Y Z' V X W", Exact(6)), (odd, Unsolvable)];
    check("orbit-parities.packed.pzb", "fca58ab91b34e224180fa18fa2dd814f", &answers);
}

/// A user's recipe with the same lines has goal rotations, or a derived turn among its moves.
#[test]
fn a_stored_recipe_keeps_its_own_defaults() {
    let answers = [("R2 L2", Exact(2)), ("L2 U2", Exact(2)), ("y", Unsolvable)];
    check("orbit-unrotated.pzb", "06ea5c58e431a9bf633f57a3967ff3bb", &answers);
    check("orbit-underived.pzb", "ecd1d76b5ea4855e2da528f2fdd61d56", &[("A", Exact(1)), ("B", Unsolvable)]);
}

#[test]
fn goal_rotations_open() {
    let answers = [("R2 L2", Exact(0)), ("R2", Exact(1)), ("L2 U2", Exact(2)), ("R", Unsolvable)];
    check("orbit-rotated.pzb", "2b9f888bcad869d15ff82c42a4e69f34", &answers);
    assert!(TableFile::open(golden("orbit-rotated.pzb")).unwrap().info().recipe().contains("\ngoal_rotations = [\""));
}

/// The distances are those that release 0.1.1 gives for the same recipes.
#[test]
fn whole_views_open() {
    let [short, long] = ["R U F2 L' D BL2", "F R U2' BR L FL2 U R' F D2 BL"];
    let answers = [("U", Exact(1)), (short, Exact(3)), (long, Exact(3))];
    check_version(2, "orbit-whole-flat.pzb", "a7832f85445f81799f612511364da919", &answers);
    let answers = [("U", Exact(1)), (short, Exact(4)), (long, Exact(5))];
    check_version(2, "orbit-whole-tiled.pzb", "e1eb0cf93c38068f3ddd92cd71c7363d", &answers);
}

/// The distances are those that the same recipes had as lists.
#[test]
fn glued_and_chained_tables_open() {
    let answers = [("X2", Exact(1)), ("X Y X' Y X3", Exact(5)), ("Y X Y X2 Y X' Y X3 Y X2 Y", Exact(11))];
    check_version(2, "orbit-glued.pzb", "b12c552a3e1084ebcdd3995394760810", &answers);
    check_version(2, "orbit-chained.pzb", "936b7f0901b34bd227e6ad56c2f438a2", &answers);
}

/// Signed reversals of six. The last state is the well-known one that takes seven.
#[test]
fn a_glued_table_with_symmetry_opens() {
    let answers = [("R1_3", Exact(1)), ("R0_0 R5_5", Exact(2)), ("5 4 3 2 1 0 11 10 9 8 7 6", Exact(7))];
    check_version(2, "orbit-glued-symmetry.pzb", "193ca91982bb81953309951a7f4b3532", &answers);
}

/// `L` shifts six points and `X`, which costs 2, swaps two.
#[test]
fn one_way_moves_and_costs_keep_their_meaning() {
    let answers = [("L'", Exact(1)), ("L", Exact(5)), ("X", Exact(2)), ("X L'", Exact(3))];
    check_version(2, "orbit-one-way.pzb", "4425ccebf9a51feb983b52128c933615", &answers);
}
