//! The loop over records, through the command.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use serde_json::Value;

use crate::{BINARY, Ending, TABLES};

const SOLVED: &str = "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
const AFTER_U: &str = "UUUUUUUUUBBBRRRRRRRRRFFFFFFDDDDDDDDDFFFLLLLLLLLLBBBBBB";

fn start(words: &str) -> Child {
    let mut command = Command::new(BINARY);
    command.env("PUZZLEBASE_DIR", &*TABLES).args(words.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(words: &str, input: impl Into<Vec<u8>>) -> Ending {
    let (mut child, input) = (start(words), input.into());
    let mut stdin = child.stdin.take().unwrap();
    thread::spawn(move || stdin.write_all(&input));
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_bad_record_has_its_line_and_the_rest_go_on() {
    let file = "id,scramble\n1,R Q\n2,U\n3,\n4,R R'\n";
    let output = run("--json cube show --input -", file);
    let found = output.records();
    assert_eq!((output.status, found.len()), (Some(1), 4));
    assert_eq!((&found[0]["line"], &found[2]["line"]), (&2.into(), &4.into()));
    assert!(found[0]["error"].as_str().unwrap().starts_with("column 3"));
    assert_eq!((&found[1]["facelets"], &found[3]["facelets"]), (&AFTER_U.into(), &SOLVED.into()));

    assert!(run("cube show --input -", file).stderr.contains("line 2: column 3"));
}

#[test]
fn results_keep_their_order_across_batches() {
    let output = run("--json cube show --input -", "U\nR Q\nU U'\n".repeat(1500));
    let found = output.records();
    assert_eq!(found.len(), 4500);
    for (triple, found) in found.chunks(3).enumerate() {
        assert!(
            found[0]["facelets"] == AFTER_U && found[1]["line"] == 3 * triple + 2 && found[2]["facelets"] == SOLVED
        );
    }
}

#[test]
fn a_pipe_gets_each_answer_before_its_next_line() {
    let mut child = start("--json cube show --input -");
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap())));
    for (state, expected) in [("U", AFTER_U), ("R Q", "error"), ("U U U", "facelets"), (r#"{"moves":"U"}"#, AFTER_U)] {
        writeln!(stdin, "{state}").unwrap();
        assert!(answers.recv_timeout(Duration::from_secs(120)).expect("no answer came").contains(expected));
    }
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child = start("cube show --input -");
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(b"R U\n").is_ok() {}
    let output = Ending::from(child.wait_with_output().unwrap());
    assert_eq!((output.status, output.stderr.as_str()), (Some(0), ""));
}

#[test]
fn what_the_command_prints_is_read_back() {
    for (puzzle, states) in [("cube", "R U x\nM2 F'\n"), ("klotski", "classic\n4FEA13400\n")] {
        let show = format!("--json {puzzle} show --input -");
        let printed = run(&show, states).stdout;
        assert_eq!(run(&show, printed.clone()).records().len(), 2);
        assert_eq!(run(&show, printed.clone()).stdout, printed);
    }
}

#[test]
fn a_code_that_a_spreadsheet_changed_is_refused_by_name() {
    let found = run("--json klotski show --input -", "name;code\na;1,2E+08\nb;1A9BF0C00\n").records();
    assert!(found[0]["error"].as_str().unwrap().contains("spreadsheet"));
    assert_eq!(found[1]["short_code"], "4WVE1");
}

#[test]
fn records_of_other_puzzles_are_counted() {
    let file = "event_id,scramble\n333,U\npyram,U L'\nskewb,R\n";
    for (words, key, wanted) in
        [("cube show", "facelets", Value::from(AFTER_U)), ("query pyraminx", "distance", 2.into())]
    {
        let output = run(&format!("--json {words} --input -"), file);
        assert_eq!(Vec::from_iter(output.records().iter().map(|found| &found[key])), [&wanted]);
        assert!(output.status == Some(0) && output.stderr.contains("another puzzle: 2"), "{output:?}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for (words, file) in [("", "R \x07"), ("", "{\"\\u001b[2J\": 1}"), (" --column x", "a\x1b[2J,b\n"), ("\x1b[2J", "")]
    {
        let output = run(&format!("cube show --input -{words}"), file);
        assert!(output.stderr.contains("error") && !output.stderr.contains(['\x1b', '\x07']), "{file:?}");
    }
}

#[test]
fn mistakes_in_the_arguments_are_named() {
    for (words, status, cause) in [
        ("cube show", 2, "STATE"),
        ("cube show R --from short", 2, "moves, facelets"),
        ("cube show R --column x", 2, "--input"),
        ("cube show --input absent.txt", 1, "absent.txt"),
        ("cube show --input .", 1, "directory"),
        ("klotski show 603EDF5CAFFF5E2", 1, "(--from raw)"),
        ("klotski show sunshine", 1, "`puzzlebase klotski names`"),
        ("info no-such-thing-at-all", 1, "`puzzlebase list`"),
        ("cube show --input - --column x", 1, "`id`, `moves`"),
    ] {
        let output = run(words, "id,moves\n1,R\n");
        assert!(output.status == Some(status) && output.stderr.contains(cause), "{words}: {output:?}");
    }
    assert!(run("cube show --input -", "").stderr.contains("no states"));
}
