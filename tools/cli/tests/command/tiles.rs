//! `tiles`, and the commands for any table on one of sliding tiles.

use serde_json::json;

use crate::Scratch;

const HARDEST: &str = "8,6,7,2,5,4,3,0,1";

#[test]
fn a_solution_names_its_goal_and_plays_back() {
    let scratch = Scratch::new();
    for (flags, says) in [
        ("", "// 31 moves to the goal blank-last; the fewest"),
        ("--goal blank-first --fast", "moves to the goal blank-first; the fewest"),
        ("--metric multi --time-limit 100", "multi-tile moves to the goal blank-last; the fewest"),
    ] {
        let solution = scratch.run(&format!("tiles solve {HARDEST} {flags}")).stdout;
        assert!(solution.contains(says), "{solution}");
        let goal = if flags.contains("first") { "blank-first" } else { "blank-last" };
        let shown = scratch.run_on(&format!("tiles show {HARDEST} --goal {goal} --play"), &[&solution]).stdout;
        assert!(shown.ends_with(&format!("solved, for the goal {goal}\n")), "{shown}");
    }
}

#[test]
fn an_unsolvable_board_is_an_answer_and_a_bad_one_an_error_beside_the_others() {
    let scratch = Scratch::new();
    scratch.write("boards", "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0\n1 2 2 4 5 6 7 8 0\n1 2 3 4 5 0\n1 2 0 3\n");
    scratch.run("tiles solve --input boards").assert_fails(1, &["tile 2 is repeated", "--width"]);
    let records = scratch.run("tiles solve --input boards --json").records();
    let (loyd, last) = (&records[0], &records[records.len() - 1]);
    assert_eq!((&loyd["length"], &loyd["moves"], &last["moves"]), (&json!(null), &json!(null), &json!([3])));
    assert!(loyd["reason"].as_str().unwrap().contains("blank-first"));
    assert_eq!(scratch.ask("tiles solve 1,2,3,4,0,5 --width 2")[0]["moves"], json!([5]));
    scratch.run("tiles solve 1,2,3,0 --goal spiral").assert_fails(1, &["unknown goal `spiral`"]);
}

#[test]
fn a_board_is_drawn() {
    let scratch = Scratch::new();
    let ending = scratch.run("tiles show 412/5_3 --svg board.svg");
    assert!(ending.stdout.starts_with(" 4  1  2\n 5  .  3\n\n"), "{ending:?}");
    assert_eq!(scratch.read("board.svg").matches("<text").count(), 5);
}

#[test]
fn the_solver_takes_the_tables_that_were_built_for_it() {
    let scratch = Scratch::new();
    let built = scratch.ask("build --solver 1M 8-puzzle");
    scratch.ask(&format!("tiles solve {HARDEST}"));
    scratch.ask(&format!("tiles solve {HARDEST} --goal blank-first"));
    let files = std::fs::read_dir(scratch.path("tables")).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(files.filter(|file| file.extension().is_some_and(|end| end == "pzb")).count(), built.len());
    scratch.run("build 15-puzzle").assert_fails(1, &["too many places", "tiles solve"]);
}

#[test]
fn a_larger_sample_of_an_additive_table_only_adds_states() {
    let scratch = Scratch::new();
    scratch.write("six.toml", "puzzle = '15-puzzle'\ntiles = [1, 2, 5, 6, 7, 9]");
    for depth in [8, 12, 20] {
        let [few, many] =
            [3, 300].map(|count| scratch.ask(&format!("sample six.toml --depth {depth} --count {count} --seed 1")));
        assert_eq!(few, many[..3], "{depth}");
    }
}

#[test]
fn its_tables_are_like_any_other() {
    let scratch = Scratch::new();
    scratch.write("part.toml", "puzzle = '15-puzzle'\ntiles = [1, 2, 5, 6]");
    for (table, board, distance) in
        [("8-puzzle", HARDEST, 31), ("part.toml", "6,15,11,0,8,3,7,9,10,2,1,5,13,4,12,14", 12)]
    {
        let histogram = scratch.ask(&format!("build {table}")).remove(0)["histogram"].take();
        assert_eq!(scratch.ask(&format!("count {table}"))[0]["histogram"], histogram);
        assert_eq!(scratch.ask(&format!("info {table}"))[0]["histogram"], histogram);
        scratch.ask(&format!("verify --deep {table}"));
        assert_eq!(scratch.ask(&format!("query {table} {board} --solve"))[0]["distance"], distance);
        scratch.write("drawn", &scratch.run(&format!("sample {table} --depth 9 --count 5")).stdout);
        let answers = scratch.ask(&format!("query {table} --input drawn"));
        assert_eq!(Vec::from_iter(answers.iter().map(|answer| &answer["distance"])), [9; 5]);
    }
}
