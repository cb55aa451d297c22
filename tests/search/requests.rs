//! The request and the outcome that all front ends share.

use puzzlebase::{
    Control, ErrorKind,
    search::{Request, Search},
};
use serde_json::{Value, json};

use crate::{preset, recipe, request, run, search, texts, whole_cube};

#[test]
fn a_request_is_read_in_either_case_and_has_no_other_keys() {
    let read = serde_json::from_value::<Request>;
    assert_eq!(read(json!({})).unwrap(), Request::default());
    assert_eq!(Request::default().keep, 20);
    let wanted = request!(max_length: 5, one_ending: true, time_limit: 2.0; Request::default());
    assert_eq!(read(json!({"max_length": 5, "one_ending": true, "time_limit": 2})).unwrap(), wanted);
    assert_eq!(read(json!({"maxLength": 5, "oneEnding": true, "timeLimit": 2})).unwrap(), wanted);
    assert!(read(json!({"color": "white"})).is_err());
}

#[test]
fn a_request_that_makes_no_sense_is_refused_at_either_door() {
    let mut eo = search(preset("cube-eo"));
    for (request, says) in [
        (request!(colour: "white", axis: "ud"), "colours and axes"),
        (request!(limit: 0), "`limit`"),
        (request!(keep: 0), "`keep`"),
        (request!(time_limit: -1.0), "time limit"),
        (request!(time_limit: f64::NAN), "time limit"),
    ] {
        let when_made = Search::new(&[preset("cube-eo")], None, &request).unwrap_err();
        let when_run = eo.run("F", &request, &Control::new()).unwrap_err();
        for error in [when_made, when_run] {
            assert!(error.kind() == ErrorKind::InvalidInput && error.to_string().contains(says), "{error}");
        }
    }
    assert_eq!(run(&mut eo, "F", &request!(time_limit: 1e30)).length, Some(1));
}

#[test]
fn a_search_follows_each_request_and_keeps_its_tables_where_it_can() {
    let mut eo = search(preset("cube-eo"));
    assert_eq!(texts(&mut eo, "F R2", &request!()).0, ["R2 F"]);
    assert!(eo.is_prepared_for(&request!(all: true, axis: "all")));
    assert!(eo.run("F", &request!(moves: "R,Q"), &Control::new()).is_err());
    assert_eq!(eo.tables().count(), 1);
    for (request, length) in [
        (request!(metric: "qtm"), Some(3)),
        (request!(moves: "R,U"), None),
        (request!(before: "R"), Some(1)),
        (request!(after: "F"), Some(1)),
        (request!(to: "F R2"), Some(0)),
        (request!(memory: 65 << 20), Some(2)),
    ] {
        assert!(!search(preset("cube-eo")).is_prepared_for(&request));
        assert_eq!(run(&mut eo, "F R2", &request).length, length, "{request:?}");
    }
}

#[test]
fn an_outcome_is_one_json_object() {
    let mut outcome = json!(run(&mut search(preset("cube-eo")), "F", &request!(axis: "fb")));
    assert!(outcome["nodes"].take().is_u64());
    let detail = json!({
        "text": "F", "goal": "cube-eo", "length": 1, "label": "F/B", "rotation": "", "moves": "F", "steps": [],
    });
    let wanted = json!({
        "length": 1, "solutions": ["F"], "lengths": [1], "details": [detail],
        "complete": true, "stopped": null, "lower_bound": 1, "unreachable": null,
        "holds": [{"label": "F/B", "length": 1, "unreachable": null, "solutions": ["F"]}],
        "tables": ["cube-eo"], "nodes": null,
    });
    assert_eq!(outcome, wanted);

    let outcome = json!(run(&mut search(recipe("puzzle = 'pyraminx'")), "R u l", &request!()));
    assert_eq!((&outcome["length"], &outcome["tips"], outcome.get("holds")), (&json!(1), &json!(2), None));
}

#[test]
fn a_chain_that_does_not_finish_gives_its_steps_and_no_solution() {
    let mut chain = Search::new(&[preset("cube-eo"), whole_cube()], None, &request!()).unwrap();
    let moves_of_steps = |outcome: &Value| -> Vec<Value> {
        outcome["steps"][0].as_array().unwrap().iter().map(|step| step["moves"].clone()).collect()
    };
    let finished = json!(run(&mut chain, "R U F", &request!(keep: 3)));
    assert_eq!((&finished["solutions"], &finished["length"]), (&json!(["F' U' R'"]), &json!(3)));
    assert_eq!(moves_of_steps(&finished), ["F", "F2 U' R'"]);

    let unfinished = json!(run(&mut chain, "R U F", &request!(max_length: 1)));
    assert_eq!((&unfinished["solutions"], &unfinished["length"]), (&json!([]), &Value::Null));
    assert_eq!(moves_of_steps(&unfinished), ["F"]);

    let hopeless = run(&mut chain, "F", &request!(moves: "R,U"));
    assert!(hopeless.unreachable.is_some() && hopeless.unfinished.is_empty());
}
