//! Using the rotations of a real solid changes none of a table's answers.

use puzzlebase::{build::Builder, catalog::AnyTable};

use crate::common::{dice::Dice, tables::entry};

/// A pattern of one orbit, in which only the first `count` pieces are followed, and are alike.
fn first(orbit: &str, count: usize, slots: usize) -> String {
    let [pieces, moduli] =
        [true, false].map(|is_first| (0..slots).map(|slot| u8::from((slot < count) == is_first)).collect::<Vec<_>>());
    format!("pattern.{orbit} = {{ pieces = {pieces:?}, orientationMod = {moduli:?} }}")
}

#[test]
fn rotations_change_no_answer() {
    for recipe in [
        "puzzle = '2x2x2'\nmoves = 'U R F D L B'\npattern.CORNERS.pieces = [0, 0, 0, 0, 1, 1, 1, 1]".to_owned(),
        "puzzle = 'pyraminx'\nignore = ['CORNERS']".to_owned(),
        "puzzle = 'pyraminx'".to_owned(),
        "puzzle = '2x2x2'".to_owned(),
        "puzzle = 'skewb'".to_owned(),
        format!("puzzle = 'megaminx'\nignore = ['EDGES', 'CENTERS']\n{}", first("CORNERS", 5, 20)),
        format!("puzzle = '4x4x4'\nignore = ['EDGES', 'CORNERS']\n{}", first("CENTERS", 4, 24)),
    ] {
        let [plain, reduced] = [false, true].map(|symmetry| {
            let entry = entry(&format!("{recipe}\nsymmetry = {symmetry}"));
            let file = Builder::new().build_in_memory("test", entry.recipe()).unwrap();
            assert_eq!(String::from_utf8_lossy(file.as_bytes()).contains(r#""symmetries":[{"#), symmetry, "{recipe}");
            AnyTable::try_from(file).unwrap()
        });
        assert_eq!(reduced.info().histogram(), plain.info().histogram(), "{recipe}");
        let moves = plain.moves().unwrap();
        let mut dice = Dice(1);
        for length in 0..200 {
            let scramble = (0..length % 20).map(|_| dice.pick(moves)).collect::<Vec<_>>().join(" ");
            let [a, b] = [&plain, &reduced].map(|table| table.lookup(&table.parse(&scramble, None).unwrap()).unwrap());
            assert_eq!(a, b, "{recipe}: {scramble}");
        }
    }
}
