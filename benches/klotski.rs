//! Klotski: rank, unrank, lookups and a solution beside dnomd343/klotski; builds and the export in
//! baselines. `cargo bench --bench klotski -- lookups builds export` picks parts.
//!
//! `PUZZLEBASE_PEER_KLOTSKI` is a command that times the peer and prints three lines, `rank NS`,
//! `unrank NS` and `solve NS`, for the work that `docs/benchmarks.md` describes.

mod common;

use std::{collections::HashMap, hint::black_box, path::Path, time::Instant};

use puzzlebase::{
    Distance,
    build::Builder,
    catalog::{Catalog, TableFile},
    klotski::{CommonCode, Distances, Groups, Index, LAYOUTS, ShortCode},
};
use xxhash_rust::xxh3::xxh3_64;

const LOOKUPS: usize = 2_000_000;
const SOLUTIONS: usize = 2_000;

/// Nanoseconds for each of `count` items in the fastest of five runs.
fn nanoseconds(count: usize, mut work: impl FnMut()) -> f64 {
    let mut run = || {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..5).map(|_| run()).fold(f64::MAX, f64::min) * 1e9 / count as f64
}

fn open<T: TryFrom<TableFile, Error = puzzlebase::Error>>(folder: &Path, name: &str) -> T {
    let entry = Catalog::new(folder).resolve(name).expect("it is a preset");
    let file = Builder::new().build(&entry).expect("the table builds").file;
    file.warm();
    file.try_into().expect("the table opens")
}

fn peer_times() -> HashMap<String, f64> {
    let output =
        common::peer("PUZZLEBASE_PEER_KLOTSKI").map(|mut peer| common::run(&mut peer).stdout).unwrap_or_default();
    let time =
        |line: &str| line.split_once(' ').and_then(|(work, time)| Some((work.into(), time.trim().parse().ok()?)));
    output.lines().map(|line| time(line).expect("the peer prints a word and a number")).collect()
}

fn lookups(folder: &Path) {
    let (index, steps): (Index, Distances) = (open(folder, "klotski-index"), open(folder, "klotski-steps"));
    let groups: Groups = open(folder, "klotski-groups");
    let peer = peer_times();
    let report = |work: &str, time: f64| match peer.get(work) {
        Some(theirs) => {
            println!("{work:<22}{time:>9.1} ns; the peer {theirs:.1} ns, {:.1} times as long", theirs / time)
        }
        None => println!("{work:<22}{time:>9.1} ns"),
    };

    let random = |number: usize| ShortCode::new((xxh3_64(&number.to_le_bytes()) % u64::from(LAYOUTS)) as u32);
    let ranks: Vec<ShortCode> = (0..LOOKUPS).filter_map(random).collect();
    let (mut layouts, mut again) = (vec![CommonCode::CLASSIC; LOOKUPS], vec![ranks[0]; LOOKUPS]);
    let unrank = || layouts.iter_mut().zip(black_box(&ranks)).for_each(|(layout, &rank)| *layout = index.unrank(rank));
    report("unrank", nanoseconds(LOOKUPS, unrank));
    let rank = || again.iter_mut().zip(black_box(&layouts)).for_each(|(rank, &layout)| *rank = index.rank(layout));
    report("rank", nanoseconds(LOOKUPS, rank));
    assert!(again == ranks);

    let solve = || {
        for _ in 0..SOLUTIONS {
            let solution = steps.solve(black_box(CommonCode::CLASSIC)).expect("the table is sound");
            assert_eq!(black_box(solution.expect("it is solvable").path()).len(), 82);
        }
    };
    report("solve", nanoseconds(SOLUTIONS, solve));

    let mut distances = vec![Distance::Unsolvable; LOOKUPS];
    let batched = || steps.lookup_many(black_box(&layouts), &mut distances).expect("the table is sound");
    report("distance, batched", nanoseconds(LOOKUPS, batched));
    // Each layout is chosen by the answer before it, so no two lookups overlap.
    let dependent = || {
        let mut place = 0;
        while place < LOOKUPS {
            let distance = steps.lookup(layouts[place]).expect("the table is sound");
            assert_eq!(distance, distances[place].value());
            place += 1 + usize::from(black_box(distance.unwrap_or(0)) >> 15);
        }
    };
    report("distance, dependent", nanoseconds(LOOKUPS, dependent));
    let cases = || assert_eq!(groups.lookup_many(black_box(&layouts)).expect("the table is sound").len(), LOOKUPS);
    report("case, batched", nanoseconds(LOOKUPS, cases));
    report("index in memory", nanoseconds(1, || drop(black_box(Index::in_memory()))));
}

fn process(folder: &Path, runs: usize, work: &str, arguments: &[&str]) {
    let run = common::best_of(runs, || {
        let mut command = common::puzzlebase(folder);
        command.args(arguments);
        command
    });
    let (seconds, megabytes) = (run.seconds, run.peak_bytes / 1_000_000);
    println!("{work:<22}{seconds:>7.2} s, {:.2} baselines, {megabytes} MB", seconds / common::baseline());
}

fn main() {
    let (parts, scratch) = (common::arguments(), common::scratch());
    let (is_wanted, folder) =
        (|part: &str| parts.is_empty() || parts.iter().any(|named| named == part), scratch.path());
    if is_wanted("builds") {
        println!("one baseline is {:.2} s", common::baseline());
        for table in ["klotski-index", "klotski-steps", "klotski-straight", "klotski-cells", "klotski-groups"] {
            process(folder, 2, table, &["build", "--force", table]);
        }
    }
    if is_wanted("export") {
        let (tables, out) = (["klotski-steps", "klotski-straight", "klotski-cells"], folder.join("dataset"));
        common::run(common::puzzlebase(folder).arg("build").args(tables));
        process(folder, 1, "export", &[&["export", "--out", &*out.to_string_lossy()][..], &tables].concat());
    }
    if is_wanted("lookups") {
        lookups(folder);
    }
}
