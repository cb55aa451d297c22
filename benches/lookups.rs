//! Lookups of checked cubes, beside bare random reads of the same file; and then those of other puzzles, beside the cube's.
//!
//! `cargo bench --bench lookups -- [TABLE...]` builds what it needs in the default table folder.
//! Latency (each lookup waits for the one before) and throughput (batched) are timed apart.

#[path = "common/awkward.rs"]
mod awkward;
mod common;

use std::{fs::File, hint::black_box, time::Instant};

use puzzlebase::{
    arrays::{Arrays, Number},
    build::Builder,
    catalog::{AnyTable, Catalog, Sample},
    cube::{Cube, Distance, Table, Turn},
    orbit,
};

const COUNT: usize = 1 << 21;
/// The measurements take turns, and the best round of each counts.
const ROUNDS: usize = 7;
/// How far ahead the bare reads prefetch.
const AHEAD: usize = 64;

fn main() -> puzzlebase::Result<()> {
    let mut tables = common::arguments();
    if tables.is_empty() {
        tables = vec!["cube-corners".to_owned(), "cube-edges7a".to_owned()];
    }
    let mut state = 1u64;
    let mut random = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 24) as usize
    };
    let mut cube = Cube::SOLVED;
    let cubes: Vec<Cube> = std::iter::repeat_with(|| {
        cube = cube.after(&[(); 12].map(|()| Turn::ALL[random() % 18]));
        cube
    })
    .take(COUNT)
    .collect();

    println!("| Table | Bare read, ns | Batched lookup, ns | Ratio | Bare, waiting, ns | Lookup, waiting, ns |");
    println!("|---|--:|--:|--:|--:|--:|");
    for name in tables {
        let file = Builder::new().build(&Catalog::from_env()?.resolve(&name)?)?.file;
        file.warm();
        let bytes = map(&File::open(file.info().path()).expect("the table was just opened"));
        let offsets: Vec<usize> = (0..COUNT).map(|_| random() % bytes.len()).collect();
        let table = Table::try_from(file)?;
        let expected = cubes.iter().map(|cube| table.lookup(cube)).collect::<Result<Vec<_>, _>>()?;
        let (resident, mut distances) = (table.resident()?, vec![Distance::Unsolvable; COUNT]);
        let expected_sum: usize = offsets.iter().map(|&offset| usize::from(bytes[offset])).sum();
        // Makes each read depend on the last, in a way that the compiler cannot see through.
        let zero = black_box(0);

        let mut best = [f64::MAX; 4];
        for _ in 0..ROUNDS {
            let times = [
                time(COUNT, || assert_eq!(bare_reads(&bytes, &offsets), expected_sum)),
                time(COUNT, || table.lookup_many(&cubes, &mut distances).expect("the table is plain")),
                time(COUNT / 8, || {
                    black_box(
                        offsets[..COUNT / 8].iter().fold(0, |last, offset| usize::from(bytes[offset + (last & zero)])),
                    );
                }),
                time(COUNT / 8, || {
                    let last = (0..COUNT / 8).fold(0, |last, i| {
                        resident.lower_bound(resident.locate(&cubes[i + (usize::from(last) & zero)]))
                    });
                    assert_eq!(Some(last.into()), expected[COUNT / 8 - 1].value());
                }),
            ];
            assert!(distances == expected);
            best = std::array::from_fn(|i| best[i].min(times[i]));
        }
        let [bare, batched, bare_waiting, waiting] = best;
        println!("| `{name}` | {bare:.1} | {batched:.1} | {:.2} | {bare_waiting:.0} | {waiting:.0} |", batched / bare);
    }
    puzzlebase::with_threads(1, other_puzzles)
}

/// Batches of random states, as rows of an array and as the table's own type.
fn other_puzzles() -> puzzlebase::Result<()> {
    println!("\n| Table | Rows, ns | States, ns |\n|---|--:|--:|");
    let catalog = Catalog::from_env()?;
    let sample = Sample::new(COUNT / 8).seed(1);
    for name in ["cube-edges7a", "2x2x2", "pyraminx", "skewb", "alike-centres", "megaminx-block"] {
        let entry = match awkward::recipe(name) {
            Some(recipe) => catalog.entry_from_toml(name, &recipe)?,
            None => catalog.resolve(name)?,
        };
        let file = Builder::new().build(&entry)?.file;
        file.warm();
        let table = AnyTable::try_from(file)?;
        let [rows, states] = match (table.downcast::<Table>(), table.downcast::<orbit::Table>()) {
            (Some(cubes), _) => {
                let states =
                    cubes.sample(&sample)?.map(|drawn| Ok(drawn?.state)).collect::<puzzlebase::Result<Vec<_>>>()?;
                [time_rows::<u32>(&table, &sample)?, time_states(cubes, &states)]
            }
            (_, Some(any)) => {
                let states =
                    any.sample(&sample)?.map(|drawn| Ok(drawn?.state)).collect::<puzzlebase::Result<Vec<_>>>()?;
                // Copies lie side by side in memory, as a solver's states do.
                [time_rows::<u8>(&table, &sample)?, time_states(any, &states.clone())]
            }
            _ => unreachable!("these are permutation puzzles"),
        };
        println!("| `{name}` | {rows:.0} | {states:.0} |");
    }
    Ok(())
}

fn time_rows<N: Number + Default>(table: &AnyTable, sample: &Sample) -> puzzlebase::Result<f64> {
    let arrays = Arrays::new(table)?;
    let mut distances = vec![u8::MAX; COUNT / 8];
    let mut rows = vec![N::default(); distances.len() * arrays.shape().iter().product::<usize>()];
    arrays.sample(sample, &mut rows)?;
    let round = |_| time(COUNT / 8, || arrays.distances(&rows, &mut distances).expect("the rows are states"));
    let best = (0..ROUNDS).map(round).fold(f64::MAX, f64::min);
    assert!(!distances.contains(&u8::MAX));
    Ok(best)
}

fn time_states<S: puzzlebase::Space>(table: &puzzlebase::Table<S>, states: &[S::State]) -> f64 {
    let mut distances = vec![Distance::Unsolvable; states.len()];
    let round = |_| time(states.len(), || table.lookup_many(states, &mut distances).expect("the table is plain"));
    let best = (0..ROUNDS).map(round).fold(f64::MAX, f64::min);
    assert!(!distances.contains(&Distance::Unsolvable));
    best
}

/// Nanoseconds for each of `count` items.
fn time(count: usize, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9 / count as f64
}

/// Maps the file as the library does, in huge pages where it can.
#[allow(unsafe_code)]
fn map(file: &File) -> memmap2::Mmap {
    // SAFETY: table files are replaced, never changed in place.
    let bytes = unsafe { memmap2::Mmap::map(file) }.expect("the table can be mapped");
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::HugePage);
    bytes
}

#[allow(unsafe_code)]
fn bare_reads(bytes: &[u8], offsets: &[usize]) -> usize {
    let read = |(index, &offset): (usize, &usize)| {
        let upcoming = bytes.as_ptr().wrapping_add(offsets[(index + AHEAD) % COUNT]);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch reads nothing and cannot fault.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(upcoming.cast());
        }
        let _ = upcoming;
        usize::from(bytes[offset])
    };
    offsets.iter().enumerate().map(read).sum()
}
