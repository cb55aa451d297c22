//! `export` of other puzzles than Klotski, run as a user runs it.

use std::{
    collections::HashSet,
    fs::{self, File},
};

use parquet::{
    file::reader::SerializedFileReader,
    record::{Field, Row},
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{Scratch, json_lines};

/// Four beads, of which neighbours swap: a distance is the number of pairs that are out of order.
const BEADS: &str = r#"{
  "orbits": [{"orbitName": "BEADS", "numPieces": 4, "numOrientations": 1}],
  "defaultPattern": {"BEADS": {"pieces": [0, 1, 2, 3]}},
  "moves": {
    "-a": {"BEADS": {"permutation": [1, 0, 2, 3]}},
    "_b_": {"BEADS": {"permutation": [0, 2, 1, 3]}},
    "c": {"BEADS": {"permutation": [0, 1, 3, 2]}}
  }
}"#;

impl Scratch {
    fn with_beads() -> Self {
        let scratch = Self::new();
        scratch.write("beads.json", BEADS);
        scratch.write("last.toml", "puzzle = 'beads.json'\npattern.BEADS.pieces = [0, 0, 0, 1]");
        scratch
    }

    /// Exports into a folder named after the format, and gives the path of the one shard.
    #[track_caller]
    fn export(&self, options: &str, format: &str) -> String {
        let _ = fs::remove_dir_all(self.path(format));
        self.ask(&format!("export {options} --format {format} --out {format}"));
        format!("{format}/data/train-00000-of-00001.{format}")
    }

    #[track_caller]
    fn rows(&self, options: &str) -> Vec<Value> {
        json_lines(&self.read(&self.export(options, "jsonl")))
    }

    /// What `query` says of a column of the last [`rows`](Self::rows).
    #[track_caller]
    fn queried(&self, table: &str, name: &str) -> Vec<Value> {
        let line = format!("query {table} --input jsonl/data/train-00000-of-00001.jsonl --column {name}");
        column(&self.ask(&line), "distance")
    }

    #[track_caller]
    fn assert_export_refused(&self, options: &str, said: &str) {
        self.run(&format!("export {options} --out refused")).assert_fails(1, &[said]);
    }
}

fn column(rows: &[Value], name: &str) -> Vec<Value> {
    rows.iter().map(|row| row.get(name).unwrap().clone()).collect()
}

fn histogram(rows: &[Value], name: &str) -> Vec<usize> {
    let depths: Vec<u64> = rows.iter().map(|row| row[name].as_u64().unwrap()).collect();
    (0..=*depths.iter().max().unwrap()).map(|depth| depths.iter().filter(|&&at| at == depth).count()).collect()
}

fn parquet_row(row: Row) -> Value {
    let cell = |(name, field): (String, Field)| match field {
        Field::Str(text) => (name, json!(text)),
        Field::Short(distance) => (name, json!(distance)),
        other => panic!("{name} is {other}"),
    };
    row.into_columns().into_iter().map(cell).collect()
}

#[test]
fn the_three_formats_hold_the_same_pyraminx_states() {
    let (scratch, options) = (Scratch::with_beads(), "pyraminx --depth ..4");
    let rows = scratch.rows(options);
    assert_eq!(histogram(&rows, "pyraminx"), [1, 8, 48, 288, 1728]);
    assert_eq!(column(&rows, "state").iter().collect::<HashSet<_>>().len(), rows.len());
    assert_eq!(scratch.queried("pyraminx", "state"), column(&rows, "pyraminx"));

    let shard = File::open(scratch.path(&scratch.export(options, "parquet"))).unwrap();
    let read = SerializedFileReader::new(shard).unwrap().into_iter().map(|row| parquet_row(row.unwrap()));
    assert_eq!(read.collect::<Vec<_>>(), rows);

    let shard = scratch.export(options, "csv");
    let line =
        |row: &Value| format!("\"{}\",{}\n", row["state"].as_str().unwrap().replace('"', "\"\""), row["pyraminx"]);
    assert_eq!(scratch.read(&shard), format!("state,pyraminx\n{}", rows.iter().map(line).collect::<String>()));
    let answers = scratch.ask(&format!("query pyraminx --input {shard} --column state"));
    assert_eq!(column(&answers, "distance"), column(&rows, "pyraminx"));

    let card = scratch.read("csv/README.md");
    assert!(card.contains("\n# Pyraminx states: pyraminx\n") && card.contains("tags:\n- pyraminx\n"), "{card}");
    assert!(card.contains("puzzlebase export pyraminx --out=../remade") && !card.contains("cube"), "{card}");
    assert_eq!(column(&scratch.rows("pyraminx --depth 11"), "pyraminx"), vec![json!(11); 32]);
}

#[test]
fn further_tables_answer_for_the_scramble() {
    let scratch = Scratch::with_beads();
    assert_eq!(histogram(&scratch.rows("beads.json"), "beads"), [1, 3, 5, 6, 5, 3, 1]);

    let mut rows = scratch.rows("last.toml beads.json");
    rows.sort_by_key(|row| row["last"].as_u64());
    assert_eq!(column(&rows, "scramble"), ["", "c", "c _b_", "c _b_ -a"]);
    assert_eq!(column(&rows, "beads"), [0, 1, 2, 3]);
    assert_eq!(rows[3]["state"], r#"{"BEADS":{"pieces":[1,0,0,0],"orientation":[0,0,0,0]}}"#);

    let rows = scratch.rows("beads.json last.toml --depth 1..");
    assert_eq!(histogram(&rows, "last"), [5, 6, 6, 6]);
    // A spreadsheet would take `-a` for a formula.
    assert!(column(&rows, "scramble").contains(&json!("(-a)")));
    assert_eq!(scratch.queried("beads.json", "scramble"), column(&rows, "beads"));
}

#[test]
fn a_further_table_holds_the_puzzle_its_own_way() {
    let scratch = Scratch::with_beads();
    scratch.write("left.toml", "puzzle = '2x2x2'\nmoves = ['L2', 'D2']");
    scratch.write("right.toml", "puzzle = '2x2x2'\nmoves = ['R2', 'U2']");
    let rows = scratch.rows("left.toml right.toml --depth 1");
    assert_eq!(column(&rows, "right"), [1, 1]);
}

#[test]
fn roux_rows_are_cubes_that_every_table_reads() {
    let scratch = Scratch::with_beads();
    let rows = scratch.rows("cube-roux-lse cube-eo --sample 5 --seed 2 --depth 1..6");
    assert_eq!(histogram(&rows, "cube_roux_lse"), [0, 5, 5, 5, 5, 5, 5]);
    for name in ["facelets", "faces", "scramble"] {
        assert_eq!(scratch.queried("cube-roux-lse", name), column(&rows, "cube_roux_lse"), "{name}");
        assert_eq!(scratch.queried("cube-eo", name), column(&rows, "cube_eo"), "{name}");
    }
    let keeps_to_its_moves = |row: &Value| row["scramble"].as_str().unwrap().chars().all(|it| "MU2' ".contains(it));
    assert!(rows.iter().all(keeps_to_its_moves));

    let rows = scratch.rows("cube-roux-lse --depth ..3");
    assert_eq!(histogram(&rows, "cube_roux_lse"), [1, 6, 18, 54]);
    assert_eq!(scratch.queried("cube-roux-lse", "facelets"), column(&rows, "cube_roux_lse"));

    scratch.write("pair.toml", "puzzle = 'cube'\nmetric = 'stm'\nsolved = ['UF', 'DB', 'U']");
    let rows = scratch.rows("cube-eo pair.toml");
    assert!(rows[0].get("scramble").is_none());
    assert_eq!(scratch.queried("pair.toml", "facelets"), column(&rows, "pair"));
}

#[test]
fn one_depth_is_in_the_order_of_the_whole_table() {
    let scratch = Scratch::with_beads();
    let whole = scratch.rows("cube-eo");
    for depth in [2, 5] {
        let at_depth = whole.iter().filter(|row| row["cube_eo"] == depth);
        assert!(scratch.rows(&format!("cube-eo --depth {depth}")).iter().eq(at_depth), "{depth}");
    }
}

#[test]
fn a_table_of_bounds_lists_the_depths_that_were_searched() {
    let scratch = Scratch::with_beads();
    scratch.write("bounds.toml", "puzzle = 'beads.json'\nbase = 2");
    let rows = scratch.rows("bounds.toml --depth ..4");
    assert_eq!(histogram(&rows, "bounds"), [1, 3, 5, 6, 5]);
    assert_eq!(column(&rows, "bounds_exact"), [true; 20]);
    assert_eq!(scratch.queried("beads.json", "state"), column(&rows, "bounds"));
    scratch.assert_export_refused("bounds.toml --depth 3..", "only bounds beyond depth 4");
}

#[test]
fn a_table_of_bounds_exports_only_what_its_moves_reach() {
    let scratch = Scratch::with_beads();
    // Two moves of order 2 make a dihedral group. The indexes have 72 and 24 entries.
    let recipe = "puzzle = 'cube'\nplaced = ['edges', 'corners']\nmoves = ['R2', 'U2']\n";
    let beads = "puzzle = 'beads.json'\nmoves = ['(-a c)', '(-a _b_ c)']\n";
    for (recipe, column_name, states) in [(recipe, "facelets", 12), (beads, "state", 8)] {
        scratch.write("exact.toml", recipe);
        scratch.write("bounds.toml", &format!("{recipe}base = 0"));
        assert_eq!(scratch.ask("export bounds.toml --out none --dry-run")[0]["rows"], states);
        assert_eq!(scratch.rows("bounds.toml").len(), states);
        assert!(scratch.queried("exact.toml", column_name).iter().all(Value::is_u64));
    }
}

#[test]
fn bounds_that_cannot_solve_one_state_answer_the_next() {
    let scratch = Scratch::with_beads();
    scratch.write("bounds.toml", "puzzle = 'cube'\nplaced = ['edges', 'corners']\nmoves = ['R2', 'U2']\nbase = 0");
    // It has an entry, but is none of the 12 states.
    scratch.write("states.txt", "UUUUUUUUURLRRRRRRRFFFFFBFFFDDDDDDDDDLRLLLLLLLBBBFBBBBB\nR2\n");
    let output = scratch.run("query bounds.toml --solve --input states.txt --json");
    let answers = output.records();
    assert!(answers[0]["error"].as_str().unwrap().contains("unsolvable"), "{answers:?}");
    assert_eq!((&answers[1]["solution"], output.status), (&json!("R2"), Some(1)));
}

#[cfg(unix)]
#[test]
fn a_definition_s_dataset_is_remade_from_its_folder_alone() {
    use {crate::BINARY, std::process::Command};

    let scratch = Scratch::with_beads();
    // Its name is a preset's, but its puzzle is not.
    scratch.write("skewb.json", BEADS);
    scratch.export("skewb.json last.toml --sample 3 --seed 1", "csv");
    let card = scratch.read("csv/README.md");
    assert!(card.contains("tags:\n- permutation-puzzle\n") && card.contains("\n\n    -a _b_ c\n"), "{card}");
    assert!(card.contains("is in recipes/skewb.toml") && !card.contains("orbitName"), "{card}");

    for name in ["beads.json", "skewb.json", "last.toml"] {
        fs::remove_file(scratch.path(name)).unwrap();
    }
    let manifest: Value = serde_json::from_str(&scratch.read("csv/manifest.json")).unwrap();
    let line = manifest["command"].as_str().unwrap().replacen("puzzlebase", "\"$0\" -q --threads 1 --dir ../fresh", 1);
    let remade = Command::new("sh").args(["-c", &line, BINARY]).current_dir(scratch.path("csv")).output();
    assert!(remade.as_ref().unwrap().status.success(), "{remade:?}");
    assert_eq!(scratch.read("remade/SHA256SUMS"), scratch.read("csv/SHA256SUMS"));
}

#[test]
fn tables_of_different_puzzles_are_refused() {
    let scratch = Scratch::with_beads();
    scratch.write("other.json", &BEADS.replace("BEADS", "PEARLS"));
    scratch.assert_export_refused("beads.json other.json", "beads and other have different definitions");
    scratch.assert_export_refused("beads.json cube-eo", "one puzzle");
    scratch.assert_export_refused("klotski-index beads.json", "one puzzle");
    scratch.assert_export_refused("beads.json --symmetric", "for Klotski");
}

#[test]
fn no_pattern_or_image_of_one_is_in_two_splits() {
    let scratch = Scratch::with_beads();
    scratch.export("cube-cross --sample 300 --split train=60,val=20,test=20 --columns best,class", "jsonl");
    let (mut classes, mut total) = (Vec::new(), 0);
    for split in ["train", "val", "test"] {
        let shard = format!("jsonl/data/{split}-00000-of-00001.jsonl");
        let rows = json_lines(&scratch.read(&shard));
        let answers = scratch.ask(&format!("query cube-cross --best --input {shard} --column facelets"));
        let best = |answer: &Value| {
            answer["best"].as_array().unwrap().iter().flat_map(Value::as_str).collect::<Vec<_>>().join(" ")
        };
        assert!(answers.iter().map(best).eq(rows.iter().map(|row| row["best"].as_str().unwrap())));
        assert!(scratch.read("jsonl/README.md").contains(&format!("path: data/{split}-*.jsonl")));
        classes.push(column(&rows, "class").into_iter().collect::<HashSet<_>>());
        total += rows.len();
    }
    // The cross has 1, 15 and 158 states at the first depths, and 102 at the last.
    assert_eq!(total, 1 + 15 + 158 + 5 * 300 + 102);
    assert_eq!(classes.iter().flatten().collect::<HashSet<_>>().len(), classes.iter().map(HashSet::len).sum::<usize>());
    assert!(classes[0].len() > 2 * classes[1].len());
}

#[test]
fn whole_cubes_have_their_shortest_lengths() {
    let scratch = Scratch::with_beads();
    scratch.ask("build cube-corners");
    let rows = scratch.rows("cube --sample 20 --depth 0..5 --columns best,class");
    let solved = scratch.ask("cube solve --input jsonl/data/train-00000-of-00001.jsonl --column facelets");
    assert_eq!(column(&rows, "length"), column(&solved, "length"));
    assert_eq!(histogram(&rows, "length"), [1, 18, 20, 20, 20, 20]);
    assert_eq!(column(&rows[1..19], "class").iter().collect::<HashSet<_>>().len(), 2);
    for (row, answer) in rows.iter().zip(&solved).skip(1) {
        let first = answer["solution"].as_str().unwrap().split(' ').next();
        assert!(row["best"].as_str().unwrap().split(' ').any(|turn| Some(turn) == first), "{row}");
    }
}

#[test]
fn a_total_is_of_different_states_and_is_spread_over_the_depths() {
    let scratch = Scratch::with_beads();
    // Edge orientation has 1, 2, 25, 202, 620, 900, 285 and 13 states at its depths.
    for (options, depths) in [
        ("--total 441", [1, 2, 25, 100, 100, 100, 100, 13]),
        ("--total 2048", [1, 2, 25, 202, 620, 900, 285, 13]),
        ("--total 33 --depth 6..", [0, 0, 0, 0, 0, 0, 20, 13]),
        ("--sample 250", [1, 2, 25, 202, 250, 250, 250, 13]),
    ] {
        let rows = scratch.rows(&format!("cube-eo {options}"));
        assert_eq!(histogram(&rows, "cube_eo"), depths, "{options}");
        assert_eq!(column(&rows, "facelets").iter().collect::<HashSet<_>>().len(), rows.len());
    }
    scratch.assert_export_refused("cube-eo --total 2049", "only 2048");
}

#[test]
fn a_card_gives_the_depths_of_each_split() {
    let scratch = Scratch::new();
    scratch.export("pyraminx --total 600 --depth 3..5 --split train=3,test=1 --seed 1", "jsonl");
    let [train, test] = ["train", "test"].map(|split| {
        histogram(&json_lines(&scratch.read(&format!("jsonl/data/{split}-00000-of-00001.jsonl"))), "pyraminx")
    });
    let card = scratch.read("jsonl/README.md");
    assert!((3..=5).all(|depth| card.contains(&format!("| {depth} | {} | {} |", train[depth], test[depth]))), "{card}");
}

#[test]
fn the_size_is_told_within_a_quarter() {
    let scratch = Scratch::with_beads();
    let exports = [
        "cube-cross",
        "cube-cross --sample 3000",
        "cube-cross --depth 4..5 --format csv",
        "pyraminx --depth ..6",
        "cube-eo",
        "pyraminx --sample 3",
    ];
    for (number, options) in exports.iter().enumerate() {
        let bytes = |flag| scratch.ask(&format!("export {options} --out {number}{flag}"))[0]["bytes"].as_f64().unwrap();
        let ratio = bytes(" --dry-run") / bytes("");
        assert!((0.75..1.25).contains(&ratio), "{options}: {ratio}");
    }
}

#[test]
fn a_card_says_which_symmetries_make_its_classes() {
    let scratch = Scratch::with_beads();
    for (table, used) in [
        ("pyraminx", "11 rotations and 12 mirrors"),
        ("beads.json", "1 rotation and no mirror"),
        ("last.toml", "no rotation and no mirror"),
    ] {
        scratch.ask(&format!("export {table} --depth 1 --columns class --out of-{table}"));
        assert!(scratch.read(&format!("of-{table}/README.md")).contains(used));
    }
}

#[test]
fn a_dataset_can_hold_its_tables() {
    let scratch = Scratch::new();
    scratch.export("cube-cross cube-eo --sample 2 --seed 1 --with-tables", "csv");
    let manifest: Value = serde_json::from_str(&scratch.read("csv/manifest.json")).unwrap();
    assert!(manifest["command"].as_str().unwrap().contains("--with-tables"));
    for table in manifest["tables"].as_array().unwrap() {
        let path = table["path"].as_str().unwrap();
        let info = scratch.ask(&format!("info csv/{path}")).remove(0);
        assert_eq!((&info["digest"], &info["packed"]), (&table["digest"], &json!(true)));
        let sha256 = Sha256::digest(fs::read(scratch.path(&format!("csv/{path}"))).unwrap());
        assert!(scratch.read("csv/SHA256SUMS").contains(&format!("{sha256:x}  {path}\n")));
        assert!(scratch.read("csv/README.md").contains(path));
    }
    assert_eq!(fs::read_dir(scratch.path("csv/tables")).unwrap().count(), 2);
}
