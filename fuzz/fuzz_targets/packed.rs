//! No packed file, even with valid checksums, causes a panic or a hang. Its entries read alike one by one and in a batch.
#![no_main]

#[path = "common/edits.rs"]
mod edits;

use std::sync::LazyLock;

use puzzlebase::{
    Distance,
    catalog::TableFile,
    cube::{self, Cube, Turn},
};

static FILES: LazyLock<[Vec<u8>; 3]> =
    LazyLock::new(|| ["cube-nibbles.direct", "cube-bytes.direct", "cube-cross.direct"].map(edits::golden));

/// Those of a walk by turns that each table has.
static CUBES: LazyLock<Vec<Cube>> = LazyLock::new(|| {
    let turns = (0..200usize).map(|step| if step.pow(2) % 7 < 3 { Turn::R } else { Turn::U });
    turns.scan(Cube::SOLVED, |cube, turn| Some(std::mem::replace(cube, cube.turned(turn)))).collect()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(Ok(file)) = edits::edited(&*FILES, input).map(|file| TableFile::from_bytes(&file)) else { return };
    let is_sound = file.verify().is_ok();
    let Ok(table) = cube::Table::try_from(file) else { return };
    let mut distances = vec![Distance::Unsolvable; CUBES.len()];
    let together = table.lookup_many(&CUBES, &mut distances).map(|()| distances).ok();
    let singly = CUBES.iter().map(|cube| table.lookup(cube).ok()).collect();
    assert!(together == singly || !is_sound);
});
