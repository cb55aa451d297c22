//! The optimal solver, and peers on the same cubes: `cargo bench --bench solver -- [FILE [TABLE...]]`.
//!
//! FILE has a scramble at the start of each line, after a header if it likes; without it, or given `seeded`,
//! the cubes are 20 scrambles of 17 turns. The tables, `cube-h48h7` unless named, are built in the usual folder
//! if they are missing, and set the metric. `RAYON_NUM_THREADS` sets the threads.
//!
//! `PUZZLEBASE_PEER_VCUBE` and `PUZZLEBASE_PEER_NISSY` are commands that take a file of scrambles and a count of
//! threads. They print each cube's shortest length on a line, in order, and then the count of nodes.

mod common;

use std::{fs, time::Instant};

use puzzlebase::{
    Result,
    build::Builder,
    catalog::Catalog,
    cube::{Cube, Faces, Metric, Sequence, Turn},
    solve::{Optimal, Options, Outcome},
};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

/// A scramble in which no two neighbouring turns share an axis.
fn scramble(seed: u64, length: usize) -> Sequence {
    let mut turns: Vec<Turn> =
        (0..250).map(|at: u64| Turn::ALL[xxh3_64(&(seed << 8 | at).to_le_bytes()) as usize % 18]).collect();
    turns.dedup_by_key(|turn| turn.face().index() % 3);
    turns.into_iter().take(length).collect()
}

fn read_scrambles(path: &str) -> Vec<Sequence> {
    let text = fs::read_to_string(path).unwrap_or_else(|why| panic!("cannot read {path}: {why}"));
    let scramble = |(number, line): (usize, &str)| match line.split('\t').next()?.parse() {
        Err(why) if number > 0 => panic!("line {}: {why}", number + 1),
        read => read.ok(),
    };
    text.lines().enumerate().filter_map(scramble).collect()
}

fn cube(scramble: &Sequence) -> Cube {
    Faces::SOLVED.after(scramble).try_into().expect("moves make a real cube")
}

fn length(cube: &Cube, outcome: &Outcome, metric: Metric) -> usize {
    let solution = outcome.solution().expect("nothing stopped the search");
    assert!(cube.after(solution).is_solved());
    metric.length(solution)
}

fn report(name: &str, seconds: f64, nodes: u64, cubes: usize) {
    let (baselines, millions) = (seconds / common::baseline(), nodes as f64 / 1e6);
    let (rate, each) = (millions / seconds, millions / cubes as f64);
    println!("{name}: {seconds:.2} s, {baselines:.1} baselines, {rate:.1} M nodes a second, {each:.2} M nodes a cube");
}

fn optimal(catalog: &Catalog, names: &[String], scrambles: &[Sequence]) -> Result<()> {
    let start = Instant::now();
    let files = names.iter().map(|name| catalog.resolve(name)?.file()).collect::<Result<Vec<_>>>()?;
    let solver = Optimal::open(&files, Optimal::metric_of(&files)?)?;
    let loading = start.elapsed().as_secs_f64();
    let solve = |(number, scramble)| {
        let outcome = solver.search(&cube(scramble), &Options::new())?;
        Ok((number, length(&cube(scramble), &outcome, solver.metric()), outcome.nodes, outcome.lookups))
    };
    let mut solved = scrambles.iter().enumerate().par_bridge().map(solve).collect::<Result<Vec<_>>>()?;
    let ours = start.elapsed().as_secs_f64();
    solved.sort();
    let (nodes, lookups) = solved.iter().fold((0, 0), |sums, each| (sums.0 + each.2, sums.1 + each.3));
    report(&names.join(", "), ours, nodes, scrambles.len());
    println!("  {loading:.2} s of it loading and verifying; {:.2} lookups a node", lookups as f64 / nodes as f64);

    let folder = common::scratch();
    let file = folder.path().join("scrambles.txt");
    fs::write(&file, scrambles.iter().map(|scramble| format!("{scramble}\n")).collect::<String>())
        .expect("a scratch file");
    for (name, variable) in [("vcube", "PUZZLEBASE_PEER_VCUBE"), ("nissy", "PUZZLEBASE_PEER_NISSY")] {
        let Some(mut peer) = common::peer(variable) else { continue };
        let run = common::run(peer.arg(&file).arg(rayon::current_num_threads().to_string()));
        let mut numbers: Vec<u64> =
            run.stdout.lines().map(|line| line.parse().expect("the peer prints numbers")).collect();
        let nodes = numbers.pop().expect("the peer counts its nodes");
        assert!(solved.iter().map(|each| each.1 as u64).eq(numbers), "{name} finds other lengths");
        report(name, run.seconds, nodes, scrambles.len());
        println!("  {:.2} times ours", run.seconds / ours);
    }
    Ok(())
}

fn main() -> Result<()> {
    let (arguments, catalog) = (common::arguments(), Catalog::from_env()?);
    let scrambles = match arguments.first().filter(|&file| file != "seeded") {
        Some(file) => read_scrambles(file),
        None => (0..20).map(|seed| scramble(seed, 17)).collect(),
    };
    let tables = if arguments.len() > 1 { arguments[1..].to_vec() } else { vec!["cube-h48h7".into()] };
    for name in &tables {
        Builder::new().build(&catalog.resolve(name)?)?;
    }
    optimal(&catalog, &tables, &scrambles)
}
