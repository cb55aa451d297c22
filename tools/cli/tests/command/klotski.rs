//! The Klotski commands and `export`, run as a user runs them.

use std::{
    collections::{BTreeMap, HashSet},
    fs::{self, File},
    path::Path,
    process::{Command, Stdio},
};

use parquet::file::reader::{FileReader, SerializedFileReader};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::{TempDir, tempdir};

use crate::{BINARY, Ending, TABLES, json_lines};

const CLASSIC: &str = "1A9BF0C00";
const STUCK: &str = "1AAEF0C00";

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.current_dir(folder).env("PUZZLEBASE_DIR", &*TABLES).args(line.split(' '));
    command
}

#[track_caller]
fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn ask(line: &str) -> Vec<Value> {
    json_lines(&printed(command(&TABLES, line).arg("--json")))
}

#[track_caller]
fn assert_refused(folder: &Path, line: &str, status: i32, said: &str) {
    Ending::from(command(folder, line).output().unwrap()).assert_fails(status, &[said]);
}

#[test]
fn show_gives_every_code_and_all_of_them_read_back() {
    let shown = ask("klotski show classic").remove(0);
    assert_eq!(
        [&shown["common_code"], &shown["short_code"], &shown["rank"]],
        [&json!(CLASSIC), &json!("4WVE1"), &json!(4_091_296)]
    );
    let text = printed(&mut command(&TABLES, "klotski show classic"));
    let drawing = text.split("\n\n").next().unwrap();
    for state in [&text, drawing, shown["grid"].as_str().unwrap(), &shown.to_string(), "169-0u-7472"] {
        assert_eq!(printed(command(&TABLES, "klotski show").arg(state)), text, "{state}");
    }
    assert_eq!(ask("klotski show --from raw 603EDF5CAFFF5E2"), [shown]);
}

#[test]
fn a_printed_solution_plays_to_the_goal() {
    let text = printed(&mut command(&TABLES, "klotski solve classic"));
    let [heading, _, moves] = text.split("\n\n").collect::<Vec<_>>()[..3] else { panic!("{text}") };
    assert_eq!((heading, moves.trim().lines().count()), ("1A9BF0C00: 81 steps (goal: bottom)", 81));
    let end: Value =
        serde_json::from_str(&printed(command(&TABLES, "klotski show classic --json --play").arg(moves))).unwrap();
    assert_eq!(end["common_code"], ask("klotski solve classic")[0]["path"][81]);
    assert!(end["common_code"].as_str().unwrap().starts_with('D'));
}

#[test]
fn having_no_solution_is_an_answer() {
    for (line, goal) in [
        (STUCK.into(), "bottom"),
        (format!("classic --to {STUCK}"), STUCK),
        (format!("{STUCK} --goal 12,9"), "9,bottom-left"),
    ] {
        let wanted = json!({"distance": null, "path": null, "moves": null, "goal": goal});
        assert_eq!(ask(&format!("klotski solve {line}")), [wanted]);
    }
    assert_eq!(
        ask(&format!("query klotski-steps {STUCK} --best")),
        [json!({"distance": null, "exact": true, "best": []})]
    );
    assert_eq!(ask(&format!("klotski connected classic {STUCK}"))[0]["connected"], false);
}

#[test]
fn a_goal_of_its_own_needs_no_table() {
    let folder = tempdir().unwrap();
    let solve = |line: &str| printed(&mut command(folder.path(), &format!("klotski solve --dir tables {line}")));
    assert!(solve("pennant --svg way.svg").starts_with("05F0A5000: 59 steps (goal: bottom-left)\n"));
    assert!(
        solve("068277000 --goal top-right --metric straight")
            .starts_with("068277000: 93 straight moves (goal: top-right)")
    );
    assert!(solve("pennant --goal top-left").starts_with("05F0A5000: 0 steps (goal: top-left)"));
    assert!(files(folder.path()).keys().eq(["way.svg"]));

    let mixed = ask("klotski solve quzzle century 05F0A5000");
    assert!(mixed.iter().map(|answer| &answer["goal"]).eq(["top-right", "bottom", "bottom"]));
    assert_eq!([&mixed[0]["distance"], &mixed[1]["distance"]], [84, 99]);
    assert_eq!(ask("klotski solve pennant --table klotski-steps")[0], mixed[2]);
    assert_refused(&TABLES, "klotski solve classic --goal 3", 2, "no place of the 2x2");
    assert_refused(&TABLES, "klotski solve classic --goal top --to classic", 2, "cannot be used");
}

#[test]
fn own_labels_are_printed_and_json_keeps_the_letter_too() {
    let grid = "HAAIHAAIJBBKJNOKP@@Q";
    for line in ["klotski solve", "klotski solve --goal bottom", "query klotski-steps --solve"] {
        let text = printed(&mut command(&TABLES, &format!("{line} {grid}")));
        assert!(text.contains("J N O K\nP . . Q\n\n  1. N down\n  2. Q left\n"), "{text}");
        let answer = &ask(&format!("{line} {grid}"))[0];
        assert_eq!(answer["labels"]["G"], "N");
        let as_released = json!({
            "block": "G", "common_code": "1A98FCC00", "from": 13, "route": ["down"], "shape": "single", "to": 17
        });
        assert_eq!(answer["moves"][0], as_released);
        assert_eq!(ask(&format!("{line} classic"))[0].get("labels"), None);
    }
    let shown = printed(&mut command(&TABLES, &format!("klotski show {grid}")));
    assert!(shown.starts_with("H A A I"));
    assert_eq!(printed(command(&TABLES, "klotski show").arg(&shown)), shown);
}

#[test]
fn the_furthest_layout_is_that_far() {
    let far = ask("klotski furthest classic --metric straight").remove(0);
    let to = far["layouts"][0].as_str().unwrap();
    assert_eq!(ask(&format!("klotski solve classic --metric straight --to {to}"))[0]["distance"], far["distance"]);
    assert_eq!(ask(&format!("klotski connected classic {to}"))[0]["connected"], true);
}

#[test]
fn each_kind_of_table_answers_a_query() {
    assert_eq!(ask("query klotski-index classic"), [json!({"rank": 4_091_296, "short_code": "4WVE1"})]);
    assert_eq!(ask("query klotski-groups 4FEA134")[0]["case"], "164-0x-30833");
    let hints = ask("query klotski-steps classic --best").remove(0);
    let next = hints["best"][0]["common_code"].as_str().unwrap();
    assert_eq!(
        (&hints["distance"], &ask(&format!("query klotski-steps {next}"))[0]["distance"]),
        (&json!(81), &json!(80))
    );
    let drawn = ask("sample klotski-steps --depth 100 --seed 4").remove(0);
    assert_eq!(ask(&format!("query klotski-steps {}", drawn["state"].as_str().unwrap()))[0]["distance"], 100);
    assert_refused(&TABLES, "query klotski-groups classic --best", 1, "klotski-steps");
    assert_refused(&TABLES, "sample klotski-steps --depth 139", 1, "0 to 138");
}

#[test]
fn a_sample_follows_its_seed_and_names_a_fresh_one() {
    // A seed draws the same on every machine.
    assert_eq!(
        printed(&mut command(&TABLES, "sample klotski-steps --depth 100 --count 3 --seed 4")),
        "CE88FD400\nA8FF29400\n1E9DCD000\n"
    );
    for line in ["klotski-steps --distinct", "cube-cross --depth 4..5 --colour white --no-scramble"] {
        let output = command(&TABLES, &format!("sample {line} --count 9 --seed random")).output().unwrap();
        let notice = String::from_utf8(output.stderr).unwrap();
        let again = format!("sample {line} --count 9 --seed {}", notice.split_whitespace().last().unwrap());
        assert_eq!(printed(&mut command(&TABLES, &again)).as_bytes(), output.stdout);

        let fresh = ask(&format!("sample {line} --seed random")).remove(0);
        assert!(!notice.contains(&fresh["seed"].to_string()));
        assert_eq!(ask(&format!("sample {line} --seed {}", fresh["seed"]))[0]["state"], fresh["state"]);
    }
    assert_refused(&TABLES, "sample klotski-steps --colour white", 1, "no colours");
    assert_refused(&TABLES, "sample cube-cross --colour pink", 2, "not a colour");
    assert_refused(&TABLES, "sample cube-cross --seed soon", 2, "`random`");
}

#[test]
fn every_layout_at_a_distance_is_listed() {
    let listed = printed(&mut command(&TABLES, "sample klotski-steps --depth 138 --all"));
    assert_eq!(listed, printed(&mut command(&TABLES, "klotski list --distance 138..")));
    assert_eq!(listed.lines().count(), 6);
}

#[test]
fn list_filters_and_counts() {
    assert_eq!(
        printed(&mut command(&TABLES, "klotski list --distance 138.. --no-twins")),
        "4FEA13400\n4FEAD0400\n4FEAD4000\n"
    );
    for (filters, count) in [
        ("--group classic", 25_955),
        ("--unsolvable", 421_409),
        ("--place top-left,2", 2 * 2_942_906),
        ("--distance 100-101", 799 + 717),
    ] {
        assert_eq!(ask(&format!("klotski list --count {filters}")), [json!({"count": count})], "{filters}");
    }
    assert_eq!(ask("klotski groups --size 964656..").len(), 1);
    assert_refused(&TABLES, "klotski list --distance 9..3", 2, "low end first");
}

#[test]
fn a_picture_is_written_for_one_layout() {
    let folder = tempdir().unwrap();
    printed(&mut command(folder.path(), "klotski solve classic --svg way.svg --title <b>"));
    let svg = fs::read_to_string(folder.path().join("way.svg")).unwrap();
    assert!(svg.matches("<g ").count() == 82 && svg.contains(">&lt;b&gt;<"));
    printed(&mut command(folder.path(), "klotski solve classic --svg phone.svg --columns 3"));
    assert!(fs::read_to_string(folder.path().join("phone.svg")).unwrap().contains(" width=\"304\" "));
    assert_refused(folder.path(), "klotski show classic 4FEA134 --svg two.svg", 1, "one layout at a time");
}

/// Every file under `folder`, by its path from there.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match entry.path().is_dir() {
            true => {
                found.extend(files(&entry.path()).into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)))
            }
            false => drop(found.insert(name, fs::read(entry.path()).unwrap())),
        }
    }
    found
}

/// Exports into `out`, and checks that `SHA256SUMS` covers exactly the other files.
#[track_caller]
fn export(options: &str) -> (TempDir, BTreeMap<String, Vec<u8>>) {
    let folder = tempdir().unwrap();
    printed(&mut command(folder.path(), &format!("export --out out {options}")));
    let mut files = files(&folder.path().join("out"));
    let sums = String::from_utf8(files.remove("SHA256SUMS").unwrap()).unwrap();
    let wanted: HashSet<_> = files.iter().map(|(path, bytes)| format!("{:x}  {path}", Sha256::digest(bytes))).collect();
    assert_eq!(sums.lines().map(String::from).collect::<HashSet<_>>(), wanted);
    (folder, files)
}

fn lines(files: &BTreeMap<String, Vec<u8>>) -> Vec<&str> {
    files
        .iter()
        .filter(|(path, _)| path.starts_with("data/"))
        .flat_map(|(_, bytes)| str::from_utf8(bytes).unwrap().lines())
        .collect()
}

fn json_rows(files: &BTreeMap<String, Vec<u8>>) -> Vec<Value> {
    lines(files).into_iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_three_formats_hold_the_same_rows() {
    let options = "klotski-steps klotski-groups --flat 1 --upright 4 --single 4 --symmetric --shard-rows 100";
    let rows = json_rows(&export(&format!("{options} --format jsonl")).1);
    let classic = json!({
        "rank": 4_091_296, "common_code": CLASSIC, "short_code": "4WVE1", "grid": "^##^v##v^<>^voovo..o",
        "klotski_steps": 81, "klotski_groups": "169-0u-7472", "klotski_groups_size": 25_955,
    });
    assert!(rows.contains(&classic) && rows.iter().any(|row| row["klotski_steps"].is_null()));
    assert_eq!(json!(rows.len()), ask("klotski list --count --flat 1 --upright 4 --single 4 --symmetric")[0]["count"]);

    let (_folder, csv) = export(&format!("{options} --format csv"));
    let header: Vec<_> = lines(&csv)[0].split(',').collect();
    let cells =
        |row: &Value| header.iter().map(|&name| row[name].to_string().replace('"', "")).collect::<Vec<_>>().join(",");
    let body = lines(&csv).into_iter().filter(|line| !line.starts_with("rank"));
    assert!(body.eq(rows.iter().map(|row| cells(row).replace("null", ""))));

    let (folder, parquet) = export(options);
    let shards: Vec<_> = parquet.keys().filter(|path| path.ends_with(".parquet")).collect();
    assert_eq!(shards.len(), rows.len().div_ceil(100));
    let reader = |path| SerializedFileReader::new(File::open(folder.path().join("out").join(path)).unwrap()).unwrap();
    assert_eq!(reader(shards[0]).metadata().row_group(0).column(0).compression().to_string()[..4], *"ZSTD");
    let read = shards.into_iter().flat_map(reader).map(|row| {
        row.unwrap()
            .get_column_iter()
            .map(|(_, field)| field.to_string().replace('"', ""))
            .collect::<Vec<_>>()
            .join(",")
    });
    assert!(read.eq(rows.iter().map(cells)));
}

#[test]
fn a_group_and_its_mirror_stay_in_one_split() {
    let options = "klotski-steps klotski-groups --flat 1 --upright 4 --single 4 --format jsonl --columns class,best";
    let (_folder, files) = export(&format!("{options} --split train=1,test=1 --split-by group"));
    let [train, test] = ["train", "test"].map(|split| {
        let shard = str::from_utf8(&files[&format!("data/{split}-00000-of-00001.jsonl")]).unwrap();
        let rows = shard.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let group = |row: &Value| row["klotski_groups"].as_str().unwrap().rsplit_once('-').unwrap().0.to_owned();
        rows.flat_map(|row| [group(&row), row["class"].to_string()]).collect::<HashSet<_>>()
    });
    assert!(train.is_disjoint(&test));
    let rows = json_rows(&files);
    let nulls = rows.iter().filter(|row| row["klotski_steps"].is_null()).count();
    assert_eq!((rows.len(), nulls), (65_880, 11_926));
    assert!(str::from_utf8(&files["README.md"]).unwrap().contains("`klotski_steps`, 11,926 of these rows are null"));
    assert!(rows.iter().any(|row| row["common_code"] == CLASSIC && row["best"].as_str().unwrap().contains("13-17")));
}

#[test]
fn cube_rows_are_real_cubes_at_their_distance() {
    let (folder, files) = export("cube-eo cube-cross --format jsonl");
    let rows = json_rows(&files);
    let at = |depth| rows.iter().filter(|row| row["cube_eo"] == depth).count();
    assert_eq!(json!((0..8).map(at).collect::<Vec<_>>()), ask("info cube-eo")[0]["histogram"]);
    for (table, column) in [("cube-eo", "facelets"), ("cube-cross", "faces")] {
        let line = format!("query {table} --input out/data/train-00000-of-00001.jsonl --column {column}");
        let answers = printed(&mut command(folder.path(), &line));
        let answers = answers.lines().filter_map(|line| line.split(' ').next());
        assert!(answers.eq(rows.iter().map(|row| row[table.replace('-', "_")].to_string())), "{table}");
    }
}

#[test]
fn samples_are_by_depth_and_follow_their_seed() {
    let sample = |options: &str| json_rows(&export(&format!("{options} --sample 7 --format jsonl")).1);
    let rows = sample("klotski-steps --depth 136.. --seed 1");
    // Only six layouts take 138 steps.
    assert_eq!([136, 137, 138].map(|depth| rows.iter().filter(|row| row["klotski_steps"] == depth).count()), [7, 7, 6]);
    assert_eq!(rows.iter().map(|row| row["rank"].as_u64()).collect::<HashSet<_>>().len(), 20);
    assert_ne!(sample("klotski-steps --depth 136.. --seed 2"), rows);
    let cubes = sample("cube-cross --depth 8 --seed 3");
    let drawn = ask("sample cube-cross --depth 8 --count 7 --seed 3");
    assert!(cubes.iter().map(|row| &row["facelets"]).eq(drawn.iter().map(|cube| &cube["state"])));
}

#[cfg(unix)]
#[test]
fn the_manifest_has_the_command_that_makes_the_same_files() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("two edges.toml"), "puzzle = \"cube\"\nsolved = [\"UF\", \"UB\"]").unwrap();
    let mut export =
        command(folder.path(), "export --out out --threads 3 --depth 1.. --shard-rows 200 --license CC0-1.0");
    printed(export.args(["two edges.toml", "cube-eo", "--title", "It's: <two> edges", "--author", "A & B"]));
    let out = folder.path().join("out");
    let first = files(&out);
    let card = str::from_utf8(&first["README.md"]).unwrap();
    assert!(
        card.starts_with("---\npretty_name: \"It's: <two> edges\"\nlicense: \"cc0-1.0\"\n")
            && card.contains("# It's: \\<two\\> edges")
    );

    let manifest: Value = serde_json::from_slice(&first["manifest.json"]).unwrap();
    assert_eq!((&manifest["rows"], &manifest["tables"][1]["digest"]), (&json!(527), &ask("info cube-eo")[0]["digest"]));
    let line = manifest["command"].as_str().unwrap().replacen("puzzlebase", "\"$0\" --threads 1 --dir ../tables", 1);
    printed(Command::new("sh").args(["-c", &line, BINARY]).current_dir(&out));
    assert!(files(&folder.path().join("remade")) == first);
}

#[test]
fn a_refused_export_writes_nothing() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("README.md"), "mine").unwrap();
    for (options, said) in [
        ("cube-eo --out .", "overwrites nothing"),
        ("cube-eo --out README.md", "README.md"),
        ("cube-eo klotski-steps --out out", "one puzzle"),
        ("cube-eo cube-eo --out out", "two columns"),
        ("cube-eo --symmetric --out out", "for Klotski"),
        ("cube-eo --depth 50 --out out", "nothing to export"),
        ("klotski-index --depth 5 --out out", "table of distances"),
        ("cube-eo --license a:b --out out", "identifier"),
        ("cube-eo --license cc-by-4 --out out", "`cc-by-4.0`"),
        ("cube-eo --split a=1,b=1 --metric qtm --out out", "only it takes"),
        ("klotski-index --split a=1,b=1 --out out", "table of distances"),
        ("cube --out out", "--sample"),
        ("cube --sample 1000000000000000 --out out", "up to 10000000"),
    ] {
        assert_refused(folder.path(), &format!("export {options}"), 1, said);
    }
    assert_eq!(files(folder.path()), BTreeMap::from([("README.md".into(), b"mine".to_vec())]));
    assert!(!folder.path().join("out").exists());
}

#[test]
fn a_killed_export_does_not_look_complete_and_is_cleared_by_the_next() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out");
    let mut export = command(folder.path(), "export klotski-steps --out out --shard-rows 100000 --threads 1");
    let mut child = export.stderr(Stdio::null()).spawn().unwrap();
    while !out.join(".puzzlebase-partial/files/data/train-1.partial").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_refused(folder.path(), "export cube-eo --out out", 1, "another export");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(files(&out).keys().all(|path| path.starts_with(".puzzlebase-partial/") && !path.ends_with(".parquet")));

    printed(&mut command(folder.path(), "export cube-eo --out out"));
    assert!(files(&out).keys().eq(["README.md", "SHA256SUMS", "data/train-00000-of-00001.parquet", "manifest.json"]));
}
