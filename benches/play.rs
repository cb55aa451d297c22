//! The jobs around a goal, each from an empty folder and again with its tables kept: `cargo bench --bench play`.

mod common;

use std::fs;

const FREE: [&str; 4] = ["--before", "U", "--after", "U"];

fn time(name: &str, words: &[&str]) {
    let folder = common::scratch();
    let [cold, warm] = [(); 2].map(|()| common::run(common::puzzlebase(folder.path()).args(words)));
    let [empty, kept] = [&cold, &warm].map(|run| run.seconds / common::baseline());
    println!("| {name} | {empty:.2} | {kept:.2} | {:.0} |", cold.peak_bytes as f64 / 1e6);
}

fn main() {
    println!("One baseline is {:.2} s.", common::baseline());
    println!("| Job | Empty, baselines | Kept, baselines | Memory, MB |");
    let folder = common::scratch();
    let sheet = folder.path().join("cases.txt");
    for (name, goal, given) in [("21 PLLs", "cube", "cube-oll"), ("57 OLLs", "cube-oll", "cube-f2l")] {
        let cases = common::run(common::puzzlebase(folder.path()).args(["cases", goal, "--given", given]).args(FREE));
        fs::write(&sheet, cases.stdout).expect("a scratch file");
        let search = ["search", goal, "--all", "--input", sheet.to_str().expect("the path is text")];
        time(&format!("All shortest algorithms of the {name}"), &[&search[..], &FREE].concat());
    }
    time("100 Klotski levels", &["levels", "klotski-steps", "--count", "100", "--seed", "1"]);
    time("100 levels of the 15-puzzle", &["levels", "15-puzzle", "--count", "100", "--seed", "1"]);
    time("One scramble of the cube", &["scramble", "cube", "--seed", "1"]);
    time("10,000 scrambles of the cube", &["scramble", "cube", "--count", "10000", "--seed", "1"]);
}
