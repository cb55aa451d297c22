//! Tables of sliding tiles and their solver, as whole processes, beside the plain prototype `tiles.cc` in the same run.
//!
//! `cargo bench --bench tiles -- FILE` needs g++, 6 GB of memory and 4 GB of disk. After its header, each line of FILE has the tab-separated
//! fields set (`korf100` or `korf50`), number, board, length and, in the second set, the nodes that Korf and Felner's search took.
//!
//! The peer is clausecker/24puzzle. `GENPDB` may be its `genpdb -q -j 2 -t`, which is given a list of tiles. `PARSEARCH` may be its
//! `parsearch -j 2 -d FOLDER CATALOGUE`, which is given a file of boards; run it once before, so that its tables are built.

mod common;

use std::{env, fs, path::Path, process::Command};

use serde_json::Value;

const SEVEN: &str = "1,2,3,4,5,6,7";
const EIGHT: &str = "8,9,10,11,12,13,14,15";
const SIX_OF_24: &str = "1,2,5,6,7,12";
const SEVEN_OF_24: &str = "1,2,5,6,7,10,11";
const EASIEST: usize = 8;

/// The boards of one set, from the easiest, each with its length.
fn boards<'a>(text: &'a str, set: &str) -> Vec<(&'a str, u64)> {
    let mut rows: Vec<Vec<&str>> = text.lines().map(|line| line.split('\t').collect()).collect();
    rows.retain(|row| row[0] == set);
    rows.sort_by_key(|row| row.get(4).and_then(|nodes| nodes.parse::<u64>().ok()));
    rows.iter().map(|row| (row[2], row[3].parse().expect("a length"))).collect()
}

fn lines(boards: &[(&str, u64)], separator: &str) -> String {
    boards.iter().map(|(board, _)| board.replace(' ', separator) + "\n").collect()
}

fn build(side: usize, tiles: &str) -> common::Run {
    let folder = common::scratch();
    let recipe = folder.path().join("part.toml");
    let text = format!("puzzle = 'tiles'\nwidth = {side}\nheight = {side}\ngoal = 'blank-first'\ntiles = [{tiles}]");
    fs::write(&recipe, text).expect("a scratch file");
    common::best_of(3, || {
        let mut command = common::puzzlebase(folder.path());
        command.args(["build", "--force"]).arg(&recipe);
        command
    })
}

/// Checks the lengths, and gives the seconds and the millions of nodes.
fn solve(folder: &Path, boards: &[(&str, u64)], runs: usize) -> (f64, f64) {
    let run = common::best_of(runs, || {
        let mut command = common::puzzlebase(folder);
        command.args(["--json", "tiles", "solve", "--goal", "blank-first"]).args(boards.iter().map(|(board, _)| board));
        command
    });
    let answers: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect();
    assert!(answers.iter().map(|answer| answer["length"].as_u64()).eq(boards.iter().map(|&(_, length)| Some(length))));
    (run.seconds, answers.iter().filter_map(|answer| answer["nodes"].as_f64()).sum::<f64>() / 1e6)
}

fn main() {
    let text = fs::read_to_string(common::arguments().first().expect("name a file of boards")).expect("it is readable");
    let scratch = common::scratch();
    let folder = scratch.path();
    let [program, input, recipe] = ["tiles", "boards.txt", "4x3.toml"].map(|name| folder.join(name));
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/tiles.cc");
    let flags = ["-O3", "-march=native", "-fopenmp", "-fno-strict-aliasing", source, "-o"];
    common::run(Command::new(env::var_os("CXX").unwrap_or_else(|| "g++".into())).args(flags).arg(&program));
    // Its seconds for each table and then for the boards, and its peak memory.
    let prototype = |side: usize, tables: &[&str], boards: &[(&str, u64)]| -> (Vec<f64>, u64) {
        fs::write(&input, lines(boards, " ")).expect("a scratch file");
        let stdin = fs::File::open(&input).expect("it was just written");
        let run = common::run(Command::new(&program).arg(side.to_string()).args(tables).stdin(stdin));
        let timed = run.stdout.lines().filter(|line| !line.starts_with("length"));
        (timed.filter_map(|line| line.split(' ').nth(1)?.parse().ok()).collect(), run.peak_bytes)
    };
    println!("One baseline is {:.2} s.", common::baseline());

    for (side, tiles) in [(4, EIGHT), (5, SIX_OF_24), (5, SEVEN_OF_24)] {
        let (seconds, peak_bytes) = prototype(side, &[tiles], &[]);
        let own = build(side, tiles);
        let [own_megabytes, megabytes] = [own.peak_bytes, peak_bytes].map(|bytes| bytes / 1_000_000);
        println!(
            "Build {tiles}: {:.2} s, {own_megabytes} MB; the prototype {:.2} s, {megabytes} MB",
            own.seconds, seconds[0]
        );
    }
    if let Some(mut peer) = common::peer("GENPDB") {
        println!("The peer builds {SIX_OF_24} in {:.1} s", common::run(peer.arg(format!("0,{SIX_OF_24}"))).seconds);
    }

    let fifteens = boards(&text, "korf100");
    let (seconds, nodes) = solve(folder, &fifteens, 4);
    let (its_seconds, _) = prototype(4, &[SEVEN, EIGHT], &fifteens);
    println!("Korf's 100: {seconds:.3} s, {nodes:.1} M nodes; the prototype {:.3} s", its_seconds[2]);

    let easiest = &boards(&text, "korf50")[..EASIEST];
    let built = common::run(common::puzzlebase(folder).args(["build", "--solver", "4G", "24-puzzle"]));
    let (seconds, nodes) = solve(folder, easiest, 2);
    println!("The 24-puzzle's tables: {:.1} s", built.seconds);
    println!(
        "Its {EASIEST} easiest: {seconds:.1} s, {:.1} baselines, {nodes:.0} M nodes",
        seconds / common::baseline()
    );
    if let Some(mut peer) = common::peer("PARSEARCH") {
        fs::write(&input, lines(easiest, ",")).expect("a scratch file");
        println!("The peer solves them in {:.1} s", common::run(peer.arg(&input)).seconds);
    }

    fs::write(&recipe, "puzzle = 'tiles'\nwidth = 4\nheight = 3").expect("a scratch file");
    let counted = common::best_of(3, || {
        let mut command = common::puzzlebase(folder);
        command.arg("count").arg(&recipe);
        command
    });
    println!("Count the 4x3: {:.2} s, {:.2} baselines", counted.seconds, counted.seconds / common::baseline());
}
