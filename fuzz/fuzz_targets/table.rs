//! No table file, even with valid checksums, causes a panic, a hang or a huge allocation.
#![no_main]

#[path = "common/edits.rs"]
mod edits;

use std::{hint::black_box, sync::LazyLock};

use puzzlebase::{
    Result,
    catalog::{AnyTable, Sample, TableFile},
    cube::{self, Cube, Distance, Metric},
    solve::{Optimal, Options},
};

/// Only small ones, which keeps a run quick. Those of Klotski have megabytes, and the tests scramble each of their sections.
const GOLDEN: [&str; 16] = [
    "cube-nibbles",
    "cube-nibbles.packed",
    "cube-bytes.direct",
    "cube-bounds",
    "orbit-tiled",
    "orbit-flat",
    "orbit-listed",
    "orbit-chained",
    "orbit-one-way",
    "orbit-overlays",
    "orbit-symmetry",
    "orbit-bounds",
    "orbit-bytes.packed",
    "tiles-halves",
    "tiles-whole",
    "tiles-multi",
];

static FILES: LazyLock<[Vec<u8>; GOLDEN.len()]> = LazyLock::new(|| GOLDEN.map(edits::golden));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(Ok(file)) = edits::edited(&*FILES, input).map(|file| TableFile::from_bytes(&file)) else { return };
    let Ok(table) = AnyTable::try_from(file) else { return };
    table.downcast().into_iter().for_each(use_cube_table);
    let _ = black_box(use_any_table(&table));
});

fn use_cube_table(table: &cube::Table) {
    let cubes = ["", "R U", "R U2 F' L D B2"].map(|moves| moves.parse::<Cube>().unwrap());
    let _ = black_box(table.lookup_many(&cubes, &mut [Distance::Unsolvable; 3]));
    for cube in &cubes {
        let _ = black_box((table.lookup(cube), table.solutions(cube, 2)));
    }
    if let Ok(solver) = Optimal::new(std::slice::from_ref(table), Metric::Htm) {
        let _ = black_box(solver.search(&cubes[1], &Options::new().max_depth(3)));
    }
}

fn use_any_table(table: &AnyTable) -> Result<()> {
    let moves = table.moves()?;
    let scrambles = (0..4).map(|length| Vec::from_iter(moves.iter().step_by(2).take(length).cloned()).join(" "));
    let numbered = table.states(0..200, 0..=Distance::MAX)?.flatten().take(3);
    let listed = table.states_at(1..=1).into_iter().flatten().take(2).flatten();
    let found = numbered.chain(listed).map(|(state, _)| state);
    for state in scrambles.filter_map(|moves| table.parse(&moves, None).ok()).chain(found) {
        let _ = black_box((table.lookup(&state), table.write(&state), table.scramble(&state)));
    }
    black_box(table.sample(&Sample::new(1).depths(1..=1).seed(1))?.next());
    Ok(())
}
