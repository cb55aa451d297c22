//! The table file: opening, verifying and packing, and lookups in the plain form and both packed ones, checked and not.
//!
//! `cargo bench --bench store -- [TABLE...]` measures the tables named, or the standard set.

mod common;

use std::{hint::black_box, ops::Range, path::Path, time::Instant};

use puzzlebase::{
    Control,
    build::Builder,
    catalog::{AnyTable, Catalog, STANDARD_SET, TableFile},
    cube::{self, Cube, Distance, Turn},
    klotski::{CommonCode, Distances, Groups, Index, LAYOUTS, ShortCode},
};
use xxhash_rust::xxh3::xxh3_64;

const BATCH: usize = 1 << 20;
/// Lookups that each wait for the one before; and fewer where each may decode a block of zstd.
const WAITING: usize = 200_000;
const WAITING_FOR_ZSTD: usize = 2000;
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

    /// Looks up the states in `range` in one batch, and sums the answers.
    fn batched(&self, table: &Table, range: Range<usize>) -> u64 {
        let (layouts, cubes) = (&self.layouts[range.clone()], &self.cubes[range.clone()]);
        let mut distances = vec![Distance::Unsolvable; range.len()];
        match table {
            Table::KlotskiIndex(_) => return range.map(|number| self.one(table, number)).sum(),
            Table::KlotskiGroups(table) => {
                return table.lookup_many(layouts).unwrap().iter().map(|case| u64::from(case.number())).sum();
            }
            Table::KlotskiDistances(table) => table.lookup_many(layouts, &mut distances).unwrap(),
            Table::Cube(table) => table.lookup_many(cubes, &mut distances).unwrap(),
        }
        distances.into_iter().map(|distance| u64::from(distance.value().unwrap_or_default())).sum()
    }

    /// Each answer chooses the next state, of two.
    fn waiting(&self, table: &Table, range: Range<usize>) -> u64 {
        range.fold(0, |last, number| self.one(table, number ^ (last as usize & 1)))
    }

    #[inline(always)]
    fn one(&self, table: &Table, number: usize) -> u64 {
        match table {
            Table::KlotskiIndex(index) => u32::from(index.rank(self.layouts[number])).into(),
            Table::KlotskiDistances(table) => table.lookup(self.layouts[number]).unwrap().unwrap_or_default().into(),
            Table::KlotskiGroups(table) => table.lookup(self.layouts[number]).unwrap().number().into(),
            Table::Cube(table) => table.lookup(&self.cubes[number]).unwrap().value().unwrap_or_default().into(),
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

/// The cells that all forms have, and the sum of a batch's answers.
fn measure(file: &TableFile, states: &States, waiting: usize) -> (String, u64) {
    let open = median(21, |_| AnyTable::try_from(TableFile::open(file.info().path()).unwrap()).unwrap());
    let table = Table::of(file.clone());
    file.warm();
    let verify = median(3, |_| file.verify().unwrap());
    let batch = median(5, |_| states.batched(&table, 0..BATCH));
    // Other states in each run, so that none is in the processor's cache.
    let one_by_one = median(5, |run| states.waiting(&table, run * waiting..(run + 1) * waiting));
    let cells = format!(
        "{:.1} | {:.0} | {:.2} | {:.0} | {:.1}",
        file.info().bytes() as f64 / 1e6,
        open * 1e6,
        verify,
        one_by_one * 1e9 / waiting as f64,
        batch * 1e9 / BATCH as f64,
    );
    (cells, states.batched(&table, 0..BATCH))
}

/// What the checks add to the time of warm batches of `count` states, each side at its best of many rounds.
fn cost_of_checks(path: &Path, states: &States, count: usize) -> String {
    let file = TableFile::open(path).unwrap();
    let tables = [file.unchecked(), file].map(Table::of);
    let round = |table| timed(|| (0..BATCH / count).map(|_| states.batched(table, 0..count)).sum::<u64>());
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
    println!("| Table | Form | MB | Open, µs | Verify, s | Waiting, ns | Batched, ns | Pack, s | Unpack, s |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut checks = String::new();
    for name in &names {
        let plain = Builder::new().build(&catalog.resolve(name).unwrap()).unwrap().file;
        let scratch = tempfile::tempdir_in(folder.path()).unwrap();
        let (cells, plain_sum) = measure(&plain, &states, WAITING);
        println!("| `{name}` | Plain | {cells} | | |");
        let level = if plain.info().bytes() <= 100_000_000 { 9 } else { 3 };
        for (form, level, waiting) in
            [("Packed".into(), None, WAITING), (format!("zstd {level}"), Some(level), WAITING_FOR_ZSTD)]
        {
            let [packed_path, plain_path] = [form.as_str(), "plain"].map(|name| scratch.path().join(name));
            let (pack, packed) = timed(|| plain.clone().pack(packed_path, level, &Control::new()).unwrap());
            let (unpack, restored) = timed(|| packed.clone().unpack(plain_path, &Control::new()).unwrap());
            let (cells, sum) = measure(&packed, &states, waiting);
            assert_eq!((restored.info().digest(), sum), (plain.info().digest(), plain_sum), "{name}, {form}");
            println!("| | {form} | {cells} | {pack:.2} | {unpack:.2} |");
        }
        let [many, few] = [BATCH, FEW].map(|count| cost_of_checks(plain.info().path(), &states, count));
        checks += &format!("| `{name}` | {many} | {few} |\n");
    }
    println!("\n| Table | Many: unchecked, ns | Checked | Cost | Few: unchecked, ns | Checked | Cost |");
    print!("|---|--:|--:|--:|--:|--:|--:|\n{checks}");
}
