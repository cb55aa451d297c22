//! Seeded random patterns of each built-in puzzle: the time and the bytes a state, and how right the forecast is.
//!
//! `cargo bench --bench patterns -- [PUZZLE...]` builds `PATTERNS` (8) of each, from the seed `SEED` (0) on, in whole processes.
//! *Pace* is the time, less that of an empty build, over the baseline's time for as many states. `RECIPES=1` prints each recipe.

mod common;

use std::{env, fs, path::Path, process::Command};

use puzzlebase::{
    Recipe,
    orbit::{Definition, Orbit},
};
use serde_json::Value;

const PUZZLES: [&str; 6] = ["2x2x2", "pyraminx", "skewb", "megaminx", "fto", "4x4x4"];
const BASELINE_STATES: f64 = 88_179_840.0;
/// Smaller patterns are over before they can be timed, and larger ones make the run long.
const STATES: std::ops::Range<u64> = 300_000..300_000_000;

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }
}

/// A few pieces, or a few sets of alike ones, with or without their orientations; or the orientations alone.
fn orbit_line(dice: &mut Dice, orbit: &Orbit) -> String {
    let slots = orbit.pieces();
    let mut pieces = vec![0; slots];
    let mut moduli = vec![usize::from(dice.below(5) > 0); slots];
    let modulus = usize::from(dice.below(3) == 0);
    let most_alike = [1, 1, 2, 4, 8][dice.below(5)];
    let mut free: Vec<usize> = (0..slots).collect();
    for label in 1..=dice.below(8) {
        for _ in 0..free.len().min(1 + dice.below(most_alike)) {
            let slot = free.swap_remove(dice.below(free.len()));
            pieces[slot] = label;
            moduli[slot] = modulus;
        }
    }
    format!("pattern.{} = {{ pieces = {pieces:?}, orientationMod = {moduli:?} }}\n", orbit.name())
}

fn random_recipe(dice: &mut Dice, puzzle: &str, definition: &Definition) -> String {
    let mut recipe = format!("puzzle = '{puzzle}'\nmetric = '{}'\n", ["htm", "htm", "qtm"][dice.below(3)]);
    if dice.below(4) == 0 {
        let moves: Vec<&str> = definition.default_moves().filter(|_| dice.below(2) == 0).collect();
        recipe += &format!("moves = {moves:?}\n");
    }
    let mut ignored = Vec::new();
    for orbit in definition.orbits() {
        if dice.below(3) == 0 {
            ignored.push(orbit.name());
        } else {
            recipe += &orbit_line(dice, orbit);
        }
    }
    recipe + &format!("ignore = {ignored:?}\n")
}

/// The first recipe from this seed that has a number of [`STATES`], and its forecast. That is made in a process of its own, since
/// the peak memory of a child is at least its parent's.
fn pattern(puzzle: &str, seed: u64) -> (String, Value) {
    let whole: Recipe = format!("puzzle = '{puzzle}'").parse().expect("a built-in puzzle");
    let mut dice = Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let folder = common::scratch();
    loop {
        let recipe = random_recipe(&mut dice, puzzle, whole.definition().expect("a permutation puzzle"));
        let said = build_command(folder.path(), &recipe)
            .args(["--dry-run", "--threads", "1"])
            .output()
            .expect("the command starts");
        if let Ok(forecast) = serde_json::from_slice::<Value>(&said.stdout)
            && forecast["states"].as_u64().is_some_and(|states| STATES.contains(&states))
        {
            return (recipe, forecast);
        }
    }
}

fn build_command(folder: &Path, recipe: &str) -> Command {
    let path = folder.join("pattern.toml");
    fs::write(&path, recipe).expect("a scratch file");
    let mut command = common::puzzlebase(folder);
    command.args(["--json", "build"]).arg(path);
    command
}

fn build(recipe: &str) -> common::Run {
    common::run(&mut build_command(common::scratch().path(), recipe))
}

fn main() {
    let number = |name: &str, default: u64| env::var(name).map_or(default, |text| text.parse().expect("a number"));
    let seeds = number("SEED", 0)..number("SEED", 0) + number("PATTERNS", 8);
    let mut puzzles = common::arguments();
    if puzzles.is_empty() {
        puzzles = PUZZLES.map(String::from).into();
    }
    let empty = (0..3).map(|_| build("puzzle = '2x2x2'\nmoves = 'R'").seconds).fold(f64::MAX, f64::min);
    println!("One baseline is {:.2} s, and an empty build {empty:.3} s.\n", common::baseline());
    println!("| Puzzle | Seed | States | Seconds | Pace | Bytes a state | Time / forecast | Memory / forecast |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for puzzle in &puzzles {
        for seed in seeds.clone() {
            let (recipe, forecast) = pattern(puzzle, seed);
            let run = build(&recipe);
            let info: Value = serde_json::from_str(&run.stdout).expect("build prints one JSON object");
            let histogram = info["histogram"].as_array().expect("build gives the histogram");
            let states: f64 = histogram.iter().filter_map(Value::as_f64).sum();
            println!(
                "| {puzzle} | {seed} | {states} | {:.2} | {:.2} | {:.2} | {:.2} | {:.2} |",
                run.seconds,
                (run.seconds - empty).max(0.0) / (states * common::baseline() / BASELINE_STATES),
                info["bytes"].as_f64().expect("build gives the size") / states,
                (run.core_seconds - empty) / forecast["seconds"].as_f64().expect("a forecast has a time"),
                run.peak_bytes as f64 / forecast["memory"].as_f64().expect("a forecast has memory"),
            );
            if env::var_os("RECIPES").is_some() {
                println!("{recipe}");
            }
        }
    }
}
