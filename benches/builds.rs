//! Build times of whole processes, file and fsync included, in baselines.
//!
//! `cargo bench --bench builds -- [TABLE...]` times the tables named, or all that have a target, on
//! each kernel that this processor runs. `PUZZLEBASE_KERNEL` picks one kernel.

mod common;

use std::{env, fs};

use serde_json::Value;

/// Each table with the most baselines that its build should take.
const TARGETS: [(&str, f64); 11] = [
    ("klotski-index", 0.1),
    ("klotski-steps", 4.0),
    ("klotski-straight", 4.0),
    ("klotski-cells", 4.0),
    ("klotski-groups", 4.0),
    ("cube-corners", 0.25),
    ("cube-edges7a", 1.15),
    ("cube-xcross", 0.4),
    ("cube-phase1", 0.7),
    ("cube-block223", 5.0),
    ("cube-nx112", 11.0),
];

/// A build shorter than this is run twice more, and the best time counts.
const REPEAT_BELOW_SECONDS: f64 = 2.0;

fn main() {
    let mut tables = common::arguments();
    if tables.is_empty() {
        tables = TARGETS.map(|(table, _)| table.to_owned()).into();
    }
    let folder = common::scratch();
    // Compiles the command, if need be, before anything is timed.
    common::run(common::puzzlebase(folder.path()).arg("--version"));
    println!("One baseline is {:.2} s.\n", common::baseline());
    println!(
        "| Table | Kernel | Seconds | Baselines | Target | File, MB | Peak, MB | ns a state | Peak bits a state |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|");
    let kernels = kernels();
    for table in &tables {
        let digests: Vec<String> = kernels.iter().map(|kernel| measure(table, kernel)).collect();
        assert!(digests.iter().all(|digest| *digest == digests[0]), "the kernels disagree on {table}: {digests:?}");
    }
}

fn kernels() -> Vec<String> {
    if let Ok(kernel) = env::var("PUZZLEBASE_KERNEL") {
        return vec![kernel];
    }
    #[cfg(target_arch = "x86_64")]
    let wide = [("avx512", is_x86_feature_detected!("avx512bw")), ("avx2", is_x86_feature_detected!("avx2"))];
    #[cfg(not(target_arch = "x86_64"))]
    let wide = [];
    wide.into_iter().chain([("portable", true)]).filter(|&(_, runs)| runs).map(|(name, _)| name.to_owned()).collect()
}

/// Prints one row, and returns the table's digest.
fn measure(table: &str, kernel: &str) -> String {
    let folder = common::scratch();
    let build = || {
        fs::remove_dir_all(folder.path()).expect("the last run's table can be removed");
        let mut command = common::puzzlebase(folder.path());
        command.env("PUZZLEBASE_KERNEL", kernel).args(["--json", "build", table]);
        command
    };
    let mut run = common::best_of(1, build);
    if run.seconds < REPEAT_BELOW_SECONDS {
        let again = common::best_of(2, build);
        if again.seconds < run.seconds {
            run = again;
        }
    }
    let info: Value = serde_json::from_str(&run.stdout).expect("build prints one JSON object");
    let plan = common::run(common::puzzlebase(folder.path()).args(["--json", "build", "--dry-run", table]));
    let plan: Value = serde_json::from_str(&plan.stdout).expect("a dry run prints one JSON object");
    let states = plan["states"].as_f64().expect("a dry run counts the states");
    let target = TARGETS.iter().find(|(name, _)| *name == table).map(|(_, target)| target.to_string());
    println!(
        "| `{table}` | {kernel} | {:.3} | {:.2} | {} | {:.1} | {:.0} | {:.3} | {:.1} |",
        run.seconds,
        run.seconds / common::baseline(),
        target.unwrap_or_default(),
        info["bytes"].as_f64().expect("build gives the size") / 1e6,
        run.peak_bytes as f64 / 1e6,
        run.seconds * 1e9 / states,
        run.peak_bytes as f64 * 8.0 / states,
    );
    info["digest"].as_str().expect("build gives the digest").to_owned()
}
