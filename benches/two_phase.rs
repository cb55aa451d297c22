//! The two-phase solver on one thread, and a peer on the same cubes: `cargo bench --bench two_phase`.
//!
//! `PUZZLEBASE_PEER_TWO_PHASE` is a command that takes a file with the facelets of a cube on each line. It solves each in at most
//! 20 turns, and prints last the mean milliseconds, without its start.

mod common;

use std::{fs, time::Instant};

use puzzlebase::{
    Result,
    catalog::{Catalog, Sample},
    cube::{Cube, Table},
    solve::{Options, TwoPhase},
};

const CUBES: usize = 10_000;
const CUBES_ON_SMALL_TABLES: usize = 500;

/// The mean milliseconds.
fn time(name: &str, solver: &TwoPhase, cubes: &[Cube], options: &Options) -> Result<f64> {
    let (mut turns, mut nodes, mut total, mut slowest) = (0, 0, 0.0, 0f64);
    for cube in cubes {
        let start = Instant::now();
        let outcome = solver.search(cube, options)?;
        let milliseconds = start.elapsed().as_secs_f64() * 1e3;
        let solution = outcome.solution().expect("nothing stopped the search");
        assert!(cube.after(solution).is_solved());
        turns += solution.len();
        nodes += outcome.nodes;
        total += milliseconds;
        slowest = slowest.max(milliseconds);
    }
    let [turns, nodes, mean] = [turns as f64, nodes as f64, total].map(|sum| sum / cubes.len() as f64);
    println!("{name}: {turns:.2} turns, {nodes:.0} nodes and {mean:.3} ms a cube, slowest {slowest:.0} ms");
    Ok(mean)
}

fn main() -> Result<()> {
    let folder = common::scratch();
    let catalog = Catalog::new(folder.path());
    // A sample fills in what its table ignores, so these are uniform among all cubes.
    let table: Table = catalog.get_or_build("cube-eo")?.into_typed()?;
    let cubes = table.sample(&Sample::new(CUBES).seed(1))?.map(|drawn| Ok(drawn?.state)).collect::<Result<Vec<_>>>()?;

    let start = Instant::now();
    let small = TwoPhase::new(None);
    small.solve(&Cube::SOLVED)?;
    println!("The small tables take {:.0} ms.", start.elapsed().as_secs_f64() * 1e3);
    let start = Instant::now();
    let large = TwoPhase::open(|name| catalog.get_or_build(name)?.into_typed())?;
    println!("The large ones take {:.0} ms.", start.elapsed().as_secs_f64() * 1e3);

    let limits = [("no limit", Options::new()), ("at most 21", Options::new().max_depth(21))];
    for (name, options) in &limits {
        time(&format!("small, {name}"), &small, &cubes[..CUBES_ON_SMALL_TABLES], options)?;
        time(&format!("large, {name}"), &large, &cubes, options)?;
    }
    let ours = time("large, at most 20", &large, &cubes, &Options::new().max_depth(20))?;

    if let Some(mut peer) = common::peer("PUZZLEBASE_PEER_TWO_PHASE") {
        let file = folder.path().join("cubes.txt");
        fs::write(&file, cubes.iter().map(|cube| format!("{cube}\n")).collect::<String>()).expect("a scratch file");
        let output = common::run(peer.arg(&file)).stdout;
        let theirs: f64 =
            output.lines().last().and_then(|line| line.parse().ok()).expect("the peer ends with its time");
        println!("The peer takes {theirs:.3} ms, {:.2} times ours.", theirs / ours);
    }
    Ok(())
}
