//! Python's `query_many` against the same batch in Rust. `PYTHON` names an interpreter that has the package.

use std::{env, fs, path::Path, process::Command, time::Instant};

use puzzlebase::{
    Result,
    build::Builder,
    catalog::Catalog,
    cube::{self, Cube, Distance, Faces, Turn},
    klotski::{self, Distances, ShortCode},
};

const STATES: usize = 4_000_000;
const RUNS: usize = 5;

fn nanoseconds(mut batch: impl FnMut() -> Result<()>) -> f64 {
    let run = |_| {
        let start = Instant::now();
        batch().expect("every state is valid");
        start.elapsed().as_secs_f64()
    };
    (0..RUNS).map(run).fold(f64::INFINITY, f64::min) * 1e9 / STATES as f64
}

/// Times Python on the same states, checks that it gives the same answers, and prints a row.
fn compare(folder: &Path, table: &str, states: &[u8], distances: &[Distance], rust: f64) {
    let answers: Vec<u8> =
        distances.iter().map(|distance| distance.to_number().try_into().unwrap_or(u8::MAX)).collect();
    let (states_file, answers_file) = (folder.join("states"), folder.join("answers"));
    fs::write(&states_file, states).and_then(|()| fs::write(&answers_file, answers)).expect("the folder is writable");
    let mut python = Command::new(env::var_os("PYTHON").unwrap_or_else(|| "python3".into()));
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/query_many.py")).arg(table).arg(folder);
    let output = python.arg(RUNS.to_string()).output().expect("Python starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let times: Vec<f64> = String::from_utf8_lossy(&output.stdout).split_whitespace().flat_map(str::parse).collect();
    println!("| `{table}` | {rust:.1} | {:.1} | {:.2} | {:.1} |", times[0], times[0] / rust, times[1]);
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("target/tmp is writable");
    let folder = scratch.path();
    let build = |name| Builder::new().build(&Catalog::new(folder).resolve(name)?).map(|built| built.file);
    // Knuth's linear congruential generator, of which only the high bits are good.
    let mut state = 1_u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((state >> 32) * bound) >> 32
    };
    println!(
        "| Table | Rust, ns | Python on one thread, ns | Ratio | Python on every core, ns |\n|---|--:|--:|--:|--:|"
    );

    let table = Distances::try_from(build("klotski-steps")?)?;
    let ranks = (0..STATES).flat_map(|_| ShortCode::new(below(klotski::LAYOUTS.into()) as u32));
    let codes: Vec<u64> = ranks.map(|rank| table.index().unrank(rank).get()).collect();
    let mut distances = vec![Distance::Unsolvable; STATES];
    let rust = nanoseconds(|| table.lookup_values(&codes, &mut distances));
    compare(folder, "klotski-steps", bytemuck::cast_slice(&codes), &distances, rust);

    let table = cube::Table::try_from(build("cube-edges7a")?)?;
    let mut cube = Cube::SOLVED;
    let walk = |_| {
        cube = cube.after(&[(); 3].map(|()| Turn::ALL[below(18) as usize]));
        cube
    };
    let cubes: Vec<Cube> = (0..STATES).map(walk).collect();
    let faces: Vec<[u32; 6]> = cubes.iter().map(|&cube| Faces::from(cube).words()).collect();
    let mut distances = vec![Distance::Unsolvable; STATES];
    let checked = nanoseconds(|| table.lookup_many(&cubes, &mut distances));
    let rust = nanoseconds(|| table.lookup_faces(&faces, &mut distances));
    compare(folder, "cube-edges7a", bytemuck::cast_slice(&faces), &distances, rust);
    println!("\nCubes that are checked already, which only Rust has, take {checked:.1} ns.");
    Ok(())
}
