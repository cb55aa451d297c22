//! `count`, and groups given by generators.

use serde_json::json;

use crate::Scratch;

#[test]
fn a_count_tells_each_depth_draws_them_and_stores_nothing() {
    let scratch = Scratch::new();
    scratch.write("stack.gap", "R1:=(1,2);\nR2:=(1,3);\nR3:=(1,4)(2,3);\n");
    let ending = scratch.run("count stack.gap --furthest 5");
    assert!(ending.stderr.starts_with("depth 0: 1 after") && ending.stderr.contains("depth 3: 11 after"), "{ending:?}");
    for line in ["stack: every state is within 4", "  11  ████", "  4 2 3 1\n"] {
        assert!(ending.stdout.contains(line), "{ending:?}");
    }
    let [whole, cut] = ["count pancake-4", "count cube --max-depth 2"].map(|line| scratch.ask(line).remove(0));
    assert_eq!((&whole["histogram"], &whole["complete"]), (&json!([1, 3, 6, 11, 3]), &json!(true)));
    assert_eq!((&cut["histogram"], &cut["complete"]), (&json!([1, 18, 243]), &json!(false)));
    assert!(!scratch.path("tables").exists());
}

#[test]
fn a_count_that_cannot_go_on_says_why_and_keeps_what_it_has() {
    let scratch = Scratch::new();
    scratch.run("count cube").assert_fails(1, &["cannot count all of cube", "--max-depth"]);
    scratch.run("count klotski-index").assert_fails(1, &["holds no distances"]);
    let ending = scratch.run("count cube --max-depth 20 --memory 33M --json");
    ending.assert_fails(1, &["to go past depth 6"]);
    assert_eq!(ending.records()[0]["histogram"], json!([1, 18, 243, 3240, 43239, 574908]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_count_with_the_depths_so_far() {
    use std::{
        io::{BufRead, BufReader},
        process::Stdio,
    };

    let scratch = Scratch::new();
    let mut command = scratch.program(crate::BINARY, "count cube --max-depth 9 --threads 1 --json");
    let mut counter = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notices = BufReader::new(counter.stderr.take().unwrap()).lines();
    assert!(notices.any(|line| line.unwrap().starts_with("depth 3:")));
    assert!(scratch.program("sh", "-c").arg(format!("kill -INT {}", counter.id())).status().unwrap().success());
    let ending = crate::Ending::from(counter.wait_with_output().unwrap());
    let record = ending.records().remove(0);
    assert_eq!((ending.status, &record["complete"], &record["histogram"][3]), (Some(130), &json!(false), &json!(3240)));
}

#[test]
fn a_file_of_states_may_have_bare_permutations() {
    let scratch = Scratch::new();
    for text in [
        "1 0 2 3\n3 1 2 0\n",
        "1,0,2,3\n3,1,2,0\n",
        "[1, 0, 2, 3]\n[3, 1, 2, 0]\n",
        "[[1, 0, 2, 3], [3, 1, 2, 0]]",
        "{\"state\": [1, 0, 2, 3]}\n{\"state\": [3, 1, 2, 0]}\n",
        "id,permutation\n0,\"1,0,2,3\"\n1,\"3,1,2,0\"\n",
        "initial_state_id,initial_state\n0,\"1,0,2,3\"\n1,\"3,1,2,0\"\n",
    ] {
        scratch.write("states", text);
        let distances: Vec<_> =
            scratch.ask("query pancake-4 --input states").iter().map(|it| it["distance"].clone()).collect();
        assert_eq!(distances, [1, 4], "{text}");
    }
}
