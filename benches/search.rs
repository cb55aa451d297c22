//! The search for any goal, and twsearch on the same cases: `cargo bench --bench search -- [FILE]`.
//!
//! FILE has one JSON object a line, with `definition` (a path from its folder `puzzles`), `moves` and `state`.
//! Without it the cases are of built-in puzzles, which no peer reads. `PUZZLEBASE_PEER_TWSEARCH` is the
//! command of cubing/twsearch in C++. Both get every core and 1 GiB, and list every shortest solution.

mod common;

use std::{fs, path::Path, time::Instant};

use puzzlebase::{
    Control,
    catalog::Catalog,
    cube::{Sequence, Turn},
    search::{Request, Search},
};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

const BUILT_IN: [[&str; 3]; 3] = [
    ["cube", "R,U,F", "R U R' U' R' F R2 U' R' U' R U R' F' U R2"],
    ["megaminx", "R,U", "R U2 R' U R2 U' R U2' R2' U R U2 R' U' R2 U R' U2 R"],
    ["fto", "U,R,F,L", "U R F' L U' F R' L' U F R"],
];
const CROSSES: u64 = 2000;

fn read_cases(path: &str) -> Vec<[String; 3]> {
    let text = fs::read_to_string(path).unwrap_or_else(|why| panic!("cannot read {path}: {why}"));
    let case = |line: &str| {
        let case: Value = serde_json::from_str(line).ok()?;
        let definition = Path::new(path).with_file_name("puzzles").join(case["definition"].as_str()?);
        let moves: Vec<&str> = case["moves"].as_array()?.iter().filter_map(Value::as_str).collect();
        Some([definition.display().to_string(), moves.join(","), case["state"].as_str()?.to_owned()])
    };
    text.lines().map(|line| case(line).unwrap_or_else(|| panic!("this is not a case: {line}"))).collect()
}

/// Seconds from an empty folder and with its tables kept, the peak memory in MB, and the count of solutions.
fn ours([goal, moves, state]: &[String; 3]) -> ([f64; 3], usize) {
    let folder = common::scratch();
    let words = ["--json", "search", goal, state, "--moves", moves, "--all", "--memory", "1G"];
    let [cold, warm] = [(); 2].map(|()| common::run(common::puzzlebase(folder.path()).args(words)));
    let answer: Value = serde_json::from_str(&cold.stdout).expect("the command prints JSON");
    ([cold.seconds, warm.seconds, cold.peak_bytes as f64 / 1e6], answer["solutions"].as_array().map_or(0, Vec::len))
}

/// The same figures for twsearch, which must agree on the count. Its cold run writes no table.
fn theirs([definition, moves, state]: &[String; 3], count: usize) -> Option<[f64; 3]> {
    let (folder, threads) = (common::scratch(), std::thread::available_parallelism().ok()?.to_string());
    let run = |writing: &str| {
        let mut peer = common::peer("PUZZLEBASE_PEER_TWSEARCH")?;
        peer.args(["-t", &threads, "-M", "1024", "--alloptimal", "--moves", moves, "--writeprunetables", writing]);
        Some(common::run(peer.arg("--cachedir").arg(folder.path()).args(["--scramblealg", state, definition])))
    };
    let cold = run("never")?;
    assert!(cold.stdout.contains(&format!("Found {count} solution")), "twsearch disagrees:\n{}", cold.stdout);
    let warm = run("always").and_then(|_| run("never"))?;
    Some([cold.seconds, warm.seconds, cold.peak_bytes as f64 / 1e6])
}

fn crosses() {
    let goal = Catalog::new("").resolve("cube-cross").expect("it is a preset");
    let request = Request { colour: Some("white".into()), slack: Some(1), ..Request::default() };
    let mut search = Search::new(&[goal], None, &request).expect("the goal is sound");
    let control = Control::new();
    let mut list = |seed: u64| {
        let turn = |at: u64| Turn::ALL[xxh3_64(&(seed << 8 | at).to_le_bytes()) as usize % 18];
        let scramble = (0..40).map(turn).collect::<Sequence>().to_string();
        let start = Instant::now();
        let count = search.run(&scramble, &request, &control).expect("the state is sound").solutions.len();
        (start.elapsed().as_secs_f64() * 1e3, count)
    };
    list(CROSSES);
    let (mut times, counts): (Vec<f64>, Vec<usize>) = (0..CROSSES).map(list).unzip();
    times.sort_by(f64::total_cmp);
    println!(
        "Every cross within one move of the best, of {CROSSES} cubes: {:.0} solutions in {:.2} ms on average; \
         the median is {:.2} ms, and the 99th percentile {:.2} ms.",
        counts.iter().sum::<usize>() as f64 / CROSSES as f64,
        times.iter().sum::<f64>() / CROSSES as f64,
        times[times.len() / 2],
        times[times.len() * 99 / 100]
    );
}

fn main() {
    let file = common::arguments().pop();
    let cases = file.as_deref().map_or_else(|| BUILT_IN.map(|case| case.map(str::to_owned)).to_vec(), read_cases);
    println!("| Puzzle | Moves | Empty, s | Kept, s | Memory, MB | twsearch: empty, s | Kept, s | Memory, MB |");
    for case in &cases {
        let (own, count) = ours(case);
        let figures = [Some(own), file.as_ref().and_then(|_| theirs(case, count))].into_iter().flatten();
        let cells: Vec<_> =
            figures.map(|[cold, warm, memory]| format!("{cold:.2} | {warm:.2} | {memory:.0}")).collect();
        let puzzle = Path::new(&case[0]).file_name().unwrap_or_default().display();
        println!("| {puzzle} | {} | {} |", case[1], cells.join(" | "));
    }
    crosses();
}
