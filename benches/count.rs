//! Counts, as whole processes.
//!
//! `cargo bench --bench count -- [GROUP...]` counts those, or by default three of billions of states, each at its best of three.
//! `CAYLEYPY` may be a command that is given a size of LRX, and prints last the seconds that CayleyPy's search of it took.

mod common;

use serde_json::Value;

const COUNTS: [&str; 3] = ["lrx-13", "pancake-13", "cube --max-depth 8"];
/// The largest that CayleyPy counts in about a minute.
const PEER_SIZE: &str = "11";

fn count(arguments: &str, runs: usize) -> common::Run {
    let folder = common::scratch();
    let run = common::best_of(runs, || {
        let mut command = common::puzzlebase(folder.path());
        command.args(["--json", "count"]).args(arguments.split(' '));
        command
    });
    let growth: Value = serde_json::from_str(&run.stdout).expect("the command prints JSON");
    let states: u64 = growth["histogram"].as_array().into_iter().flatten().filter_map(Value::as_u64).sum();
    let baselines = run.seconds / common::baseline();
    let megabytes = run.peak_bytes / 1_000_000;
    println!("{arguments:<20} {states:>12} states {:>8.2} s {baselines:>7.2} baselines {megabytes:>6} MB", run.seconds);
    run
}

fn main() {
    println!("One baseline is {:.2} s.", common::baseline());
    let named = common::arguments();
    if !named.is_empty() {
        return named.iter().for_each(|group| drop(count(group, 1)));
    }
    for arguments in COUNTS {
        count(arguments, 3);
    }
    if let Some(mut peer) = common::peer("CAYLEYPY") {
        let own = count(&format!("lrx-{PEER_SIZE}"), 3);
        let peer = common::run(peer.arg(PEER_SIZE));
        let seconds: f64 =
            peer.stdout.lines().last().and_then(|line| line.parse().ok()).expect("it prints its seconds");
        println!(
            "CayleyPy takes {seconds:.1} s and {} MB: {:.0} times as long.",
            peer.peak_bytes / 1_000_000,
            seconds / own.seconds
        );
    }
}
