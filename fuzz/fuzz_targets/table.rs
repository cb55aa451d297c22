//! No table file, even with valid checksums, causes a panic, a hang or a huge allocation.
//!
//! Random bytes would hardly get past the header, so the input picks a sound file and edits it. Each
//! edit is three bytes of position and a new byte. The checksums are then made valid again.
#![no_main]

#[allow(dead_code)]
#[path = "../../tests/library/common/format.rs"]
mod format;

use std::{fs, hint::black_box, sync::LazyLock};

use puzzlebase::{
    Result,
    build::Builder,
    catalog::{AnyTable, Catalog, Sample, TableFile},
    cube::{self, Cube, Distance, Metric},
    klotski::{CommonCode, Index, ShortCode},
    solve::{Optimal, Options},
};

const RECIPES: [&str; 5] = [
    "puzzle = 'cube'\noriented = ['edges']",
    "puzzle = 'cube'\nsolved = ['DF', 'DBL']\nmetric = 'qtm'\ngoal_moves = ['D']",
    "puzzle = 'cube'\noriented = ['corners']\nbase = 2",
    "puzzle = 'cube'\nmoves = ['R', 'U']\nsolved = ['edges']",
    "puzzle = 'klotski'\nkind = 'index'",
];

const GOLDEN: [&str; 11] = [
    "orbit-tiled",
    "orbit-flat",
    "orbit-listed",
    "orbit-overlays",
    "orbit-symmetry",
    "orbit-bounds",
    "orbit-bytes.packed",
    "orbit-parities.packed",
    "tiles-halves",
    "tiles-whole",
    "tiles-multi",
];

/// The golden tables of other puzzles, then each recipe's table, plain and packed.
static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let packed = folder.path().join("packed");
    let both = |recipe| {
        let entry = Catalog::new(folder.path()).entry_from_toml("fuzzed", recipe).unwrap();
        Builder::new().build(&entry).unwrap().file.pack(&packed, Some(1), &puzzlebase::Control::new()).unwrap();
        [fs::read(entry.path()).unwrap(), fs::read(&packed).unwrap()]
    };
    let golden = |name| fs::read(format!("{}/../tests/golden/format-1/{name}.pzb", env!("CARGO_MANIFEST_DIR")));
    GOLDEN.into_iter().map(|name| golden(name).unwrap()).chain(RECIPES.into_iter().flat_map(both)).collect()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, edits)) = input.split_first() else { return };
    // The Klotski files, which come last, are a thousand times as slow to check as the others.
    let choice =
        if choice < 254 { usize::from(choice) % (FILES.len() - 2) } else { FILES.len() - usize::from(!choice) - 1 };
    let mut file = FILES[choice].clone();
    for edit in edits.chunks_exact(4) {
        let position = usize::from(edit[0]) << 16 | usize::from(edit[1]) << 8 | usize::from(edit[2]);
        let mut digits = (0..file.len()).rev().filter(|&at| file[at].is_ascii_digit());
        // Many edits fall near the start, where the header is, and on the numbers of the recipe and the layout.
        let (at, byte) = match edit[0] {
            ..64 => (position % file.len().min(1024), edit[3]),
            64..128 => (digits.nth(position % 512).unwrap_or(0), b'0' + edit[3] % 10),
            128..160 => (file.len() - 1 - position % file.len().min(2048), edit[3]),
            _ => (position % file.len(), edit[3]),
        };
        file[at] = byte;
    }
    format::reseal(&mut file);
    let Ok(file) = TableFile::from_bytes(&file) else { return };
    let _ = black_box(file.verify());
    let Ok(table) = AnyTable::try_from(file) else { return };
    table.downcast().into_iter().for_each(use_cube_table);
    table.downcast().into_iter().for_each(use_index);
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
    black_box(table.sample(&Sample::new(1).depths(2..=2).seed(1))?.next());
    Ok(())
}

fn use_index(index: &Index) {
    for rank in (0..puzzlebase::klotski::LAYOUTS).step_by(100_003) {
        let layout = index.unrank(ShortCode::new(rank).unwrap());
        black_box((index.rank(layout), index.rank(CommonCode::CLASSIC), layout.board().to_string()));
    }
}
