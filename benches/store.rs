//! The table file: opening, verifying and packing, and lookups in the plain and the packed form, checked and not.
//!
//! `cargo bench --bench store -- [TABLE...]` measures the tables named, or the standard set.

mod common;

use std::{hint::black_box, ops::Range, path::Path, time::Instant};

use puzzlebase::{
    build::Builder,
    catalog::{AnyTable, Catalog, STANDARD_SET, TableFile},
    cube::{self, Cube, Distance, Turn},
    klotski::{CommonCode, Distances, Groups, Index, LAYOUTS, ShortCode},
};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

const BATCH: usize = 1 << 20;
/// Fewer, because each may decode a block.
const SINGLES: usize = 4000;
/// So few that their entries stay in cache, and that many blocks are never checked: the worst case for the checks.
const FEW: usize = 512;

/// Each kind of table as its own type, so that no lookup pays for a downcast.
enum Table {
    KlotskiIndex(Index),
    KlotskiDistances(Distances),
    KlotskiGroups(Groups),
    Cube(cube::Table),
}

impl Table {
    fn of(file: TableFile) -> Self {
        let table = AnyTable::try_from(file).unwrap();
        let typed = (table.downcast().cloned().map(Self::KlotskiIndex))
            .or_else(|| table.downcast().cloned().map(Self::KlotskiDistances))
            .or_else(|| table.downcast().cloned().map(Self::KlotskiGroups))
            .or_else(|| table.downcast().cloned().map(Self::Cube));
        typed.expect("the table is of Klotski, or of the cube in face turns")
    }
}

struct States {
    layouts: Vec<CommonCode>,
    cubes: Vec<Cube>,
}

impl States {
    fn random() -> Self {
        let (index, draw) = (Index::in_memory(), |number: usize| xxh3_64(&number.to_le_bytes()));
        let layout = |number| index.unrank(ShortCode::try_from((draw(number) % u64::from(LAYOUTS)) as u32).unwrap());
        let turn = |cube: Cube, number| cube.turned(Turn::ALL[(draw(number) % 18) as usize]);
        let cube = |number: usize| (60 * number..60 * (number + 1)).fold(Cube::SOLVED, turn);
        Self { layouts: (0..BATCH).map(layout).collect(), cubes: (0..BATCH).map(cube).collect() }
    }

    /// Looks up the states in `range`, in one batch or one by one, and sums the answers.
    fn look_up(&self, table: &Table, range: Range<usize>, batched: bool) -> u64 {
        let (layouts, cubes) = (&self.layouts[range.clone()], &self.cubes[range]);
        let steps = |distance: Option<u16>| distance.map_or(1000, u64::from);
        let turns = |distance: Distance| distance.value().map_or(1000, u64::from);
        match table {
            Table::KlotskiIndex(index) => layouts.iter().map(|&layout| u64::from(u32::from(index.rank(layout)))).sum(),
            Table::KlotskiDistances(table) if batched => {
                let mut distances = vec![Distance::Unsolvable; layouts.len()];
                table.lookup_many(layouts, &mut distances).unwrap();
                distances.into_iter().map(Distance::value).map(steps).sum()
            }
            Table::KlotskiDistances(table) => layouts.iter().map(|&layout| steps(table.lookup(layout).unwrap())).sum(),
            Table::KlotskiGroups(table) if batched => {
                table.lookup_many(layouts).unwrap().iter().map(|case| u64::from(case.number())).sum()
            }
            Table::KlotskiGroups(table) => {
                layouts.iter().map(|&layout| u64::from(table.lookup(layout).unwrap().number())).sum()
            }
            Table::Cube(table) if batched => {
                let mut distances = vec![Distance::Unsolvable; cubes.len()];
                table.lookup_many(cubes, &mut distances).unwrap();
                distances.into_iter().map(turns).sum()
            }
            Table::Cube(table) => cubes.iter().map(|cube| turns(table.lookup(cube).unwrap())).sum(),
        }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

fn median<T>(runs: usize, mut work: impl FnMut(usize) -> T) -> f64 {
    let mut seconds: Vec<f64> = (0..runs).map(|run| timed(|| work(run)).0).collect();
    seconds.sort_by(f64::total_cmp);
    seconds[runs / 2]
}

/// The seconds that every core takes merely to add up as many bytes of memory.
fn bare_read(bytes: u64) -> f64 {
    let words = vec![1_u64; bytes as usize / 8];
    median(3, |_| words.par_chunks(1 << 19).map(|chunk| chunk.iter().sum::<u64>()).sum::<u64>())
}

/// The cells that both forms have, and the sum of a batch's answers.
fn measure(file: &TableFile, states: &States) -> (String, u64) {
    let open = median(21, |_| AnyTable::try_from(TableFile::open(file.info().path()).unwrap()).unwrap());
    let table = Table::of(file.clone());
    let verify = median(3, |_| file.verify().unwrap());
    let (batch, sum) = timed(|| states.look_up(&table, 0..BATCH, true));
    // Other states in each run, so that none is in the processor's cache.
    let single = median(3, |run| states.look_up(&table, run * SINGLES..(run + 1) * SINGLES, false));
    let cells = format!(
        "{:.1} | {:.0} | {:.1} | {:.1} | {:.0} | {:.0}",
        file.info().bytes() as f64 / 1e6,
        open * 1e6,
        file.info().plain_bytes() as f64 / verify / 1e9,
        verify / bare_read(file.info().plain_bytes()),
        single * 1e9 / SINGLES as f64,
        batch * 1e9 / BATCH as f64,
    );
    (cells, sum)
}

/// What the checks add to the time of warm batches of `count` states, each side at its best of many rounds.
fn cost_of_checks(path: &Path, states: &States, count: usize) -> String {
    let file = TableFile::open(path).unwrap();
    let tables = [file.unchecked(), file].map(Table::of);
    let round = |table| timed(|| (0..BATCH / count).map(|_| states.look_up(table, 0..count, true)).sum::<u64>());
    let mut best = [f64::MAX; 2];
    for _ in 0..11 {
        let [(unchecked, trusted_sum), (checked, sum)] = tables.each_ref().map(round);
        assert_eq!(sum, trusted_sum);
        best = [best[0].min(unchecked), best[1].min(checked)];
    }
    let [unchecked, checked] = best.map(|seconds| seconds * 1e9 / BATCH as f64);
    format!("{unchecked:.1} | {checked:.1} | {:+.0}%", 100.0 * (checked / unchecked - 1.0))
}

fn main() {
    let mut names = common::arguments();
    if names.is_empty() {
        names = STANDARD_SET.iter().map(|&name| name.to_owned()).collect();
    }
    let (folder, states) = (common::scratch(), States::random());
    let catalog =
        Catalog::new(std::env::var_os("PUZZLEBASE_DIR").map_or(folder.path().into(), std::path::PathBuf::from));
    println!(
        "| Table | Form | MB | Open, µs | Verify, GB/s | Verify, bare reads | Single, ns | Batched, ns | Convert, s |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut checks = String::new();
    for name in &names {
        let plain = Builder::new().build(&catalog.resolve(name).unwrap()).unwrap().file;
        let scratch = tempfile::tempdir_in(folder.path()).unwrap();
        let (pack, packed) =
            timed(|| plain.clone().pack(scratch.path().join("packed"), None, &puzzlebase::Control::new()).unwrap());
        let (unpack, restored) =
            timed(|| packed.clone().unpack(scratch.path().join("plain"), &puzzlebase::Control::new()).unwrap());
        assert_eq!(restored.info().digest(), plain.info().digest());
        let ((plain_cells, plain_sum), (packed_cells, packed_sum)) =
            (measure(&plain, &states), measure(&packed, &states));
        assert_eq!(plain_sum, packed_sum, "the two forms of {name} disagree");
        println!("| `{name}` | plain | {plain_cells} | {unpack:.2} |\n| | packed | {packed_cells} | {pack:.2} |");
        let [many, few] = [BATCH, FEW].map(|count| cost_of_checks(plain.info().path(), &states, count));
        checks += &format!("| `{name}` | {many} | {few} |\n");
    }
    println!("\n| Table | Many: unchecked, ns | Checked | Cost | Few: unchecked, ns | Checked | Cost |");
    print!("|---|--:|--:|--:|--:|--:|--:|\n{checks}");
}
