//! Goals out of reach, lists that are cut, and the tables in a folder.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use puzzlebase::{
    Control, Error, ErrorKind, Stop,
    build::Builder,
    catalog::{Catalog, Recipe},
    search::{Forecast, Request, Search},
    with_threads,
};

use crate::{SCRAMBLE, T_PERMUTATION, preset, recipe, request, search, texts, whole_cube};

#[test]
fn a_goal_out_of_reach_is_an_answer_with_its_reason() {
    let edges = recipe("puzzle = 'pyraminx'\nignore = ['CORNERS']");
    let flipped = r#"{"EDGES": {"pieces": [0,1,2,3,4,5], "orientation": [1,0,0,0,0,0]}}"#;
    let geared = recipe("puzzle = '''Set A 2 1\nSet B 2 1\nSolved\nEnd\nMove S\nA\n2 1\nB\n2 1\nEnd'''");
    let swapped = r#"{"A": {"pieces": [1,0]}, "B": {"pieces": [0,1]}}"#;
    for (goal, moves, state, reason) in [
        (preset("cube-dr"), Some("U,D,R,L,F2,B2"), SCRAMBLE, "the edges are not oriented, and these moves flip none"),
        (whole_cube(), Some("R,U"), "L", "some edges are where these moves cannot bring them home"),
        (whole_cube(), Some("R,U"), T_PERMUTATION, "these moves cannot put the corners in order"),
        (edges, None, flipped, "the edges are not oriented, and these moves cannot flip them as is needed"),
        (geared, None, swapped, "these moves can solve each kind of piece, but not all of them together"),
        (preset("megaminx"), Some("R,U,F"), "L", "where these moves cannot bring them home"),
    ] {
        let mut search = search(goal);
        let (solutions, outcome) = texts(&mut search, state, &request!(moves: moves.map(str::to_owned)));
        assert!(outcome.unreachable.as_ref().is_some_and(|given| given.contains(reason)), "{outcome:?}");
        assert_eq!((solutions.len(), outcome.stopped, search.tables().count()), (0, None, 0));
    }
}

#[test]
fn a_list_that_was_cut_says_so() {
    let mut cross = search(preset("cube-cross"));
    let (all, _) = texts(&mut cross, SCRAMBLE, &request!(slack: 1));
    for (limit, stopped) in [(1, Some(Stop::Limit)), (all.len() - 1, Some(Stop::Limit)), (all.len(), None)] {
        let (solutions, outcome) = texts(&mut cross, SCRAMBLE, &request!(slack: 1, limit: limit));
        assert_eq!((&solutions[..], outcome.stopped), (&all[..limit], stopped));
    }
    let (solutions, outcome) = texts(&mut cross, SCRAMBLE, &request!(limit: all.len() + 1));
    assert_eq!(
        (&solutions[..all.len()], solutions.len(), outcome.stopped),
        (&all[..], all.len() + 1, Some(Stop::Limit))
    );
    let (solutions, outcome) = texts(&mut cross, SCRAMBLE, &request!(max_length: 3));
    assert_eq!((solutions.len(), outcome.length, outcome.lower_bound, outcome.stopped), (0, None, 4, None));
    // A solved state has no other solution, however many are asked for.
    assert_eq!(texts(&mut cross, "U", &request!(limit: 9, niss: true)).0, [""]);
}

#[test]
fn a_search_that_is_stopped_gives_what_it_has() {
    let (solutions, outcome) = texts(&mut search(whole_cube()), SCRAMBLE, &request!(time_limit: 0.05));
    assert_eq!((solutions.len(), outcome.stopped), (0, Some(Stop::TimeLimit)));
    assert!(outcome.lower_bound < 16);

    let mut eo = search(preset("cube-eo"));
    let endless = request!(max_length: 30);
    let flag = Arc::new(AtomicBool::new(false));
    let mut count = 0;
    let outcome = eo.stream(SCRAMBLE, &endless, &Control::new().cancel(flag.clone()), |_| {
        count += 1;
        flag.store(count >= 1000, Ordering::Relaxed);
        Ok(())
    });
    assert_eq!(outcome.map(|outcome| (outcome.length, outcome.stopped)).unwrap(), (Some(4), Some(Stop::Cancelled)));
    let refuse = |_| Err(Error::new(ErrorKind::Io, "full"));
    assert_eq!(eo.stream(SCRAMBLE, &endless, &Control::new(), refuse).unwrap_err().to_string(), "full");
}

#[test]
fn the_list_is_the_same_on_any_number_of_threads() {
    for options in [request!(max_length: 7), request!(metric: "qtm", max_length: 8)] {
        let list = |threads, request: &Request| {
            with_threads(threads, || Ok(texts(&mut search(preset("cube-eo")), SCRAMBLE, request).0)).unwrap()
        };
        let alone = list(1, &options);
        assert!(alone.len() > 2000, "{}", alone.len());
        assert_eq!(list(5, &options), alone);
        assert_eq!(list(3, &request!(limit: 1999; options)), alone[..1999]);
    }
}

#[test]
fn tables_are_kept_for_next_time_and_a_damaged_one_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let catalog = Catalog::new(folder.path());
    let memory: u64 = 48 << 20;
    let run = || {
        let built = Arc::new(AtomicBool::new(false));
        let noted = built.clone();
        let control = Control::new().progress(move |now| _ = noted.fetch_or(!now.table.is_empty(), Ordering::Relaxed));
        let request = request!(moves: "R,U,F", memory: memory);
        let goal = puzzlebase::search::goal(&catalog, "cube").unwrap();
        let mut search = Search::new(&[goal], Some(catalog.clone()), &request).unwrap();
        let solutions = search.run(T_PERMUTATION, &request, &control).unwrap().solutions;
        assert!(search.tables().map(|info| info.bytes()).sum::<u64>() <= memory);
        let used = search.tables().next().unwrap().path().to_owned();
        (solutions, built.load(Ordering::Relaxed), used)
    };
    let (solutions, built, used) = run();
    assert!(built);
    assert_eq!(run(), (solutions.clone(), false, used.clone()));
    let sound = std::fs::read(&used).unwrap();
    let mut damaged = sound.clone();
    damaged[sound.len() / 2] ^= 0x55;
    std::fs::remove_file(&used).and_then(|()| std::fs::write(&used, damaged)).unwrap();
    assert_eq!(run(), (solutions, true, used.clone()));
    assert!(std::fs::read(&used).unwrap() == sound);
}

#[test]
fn a_goal_that_makes_no_sense_is_refused_with_the_cause() {
    for (goal, request, says) in [
        (whole_cube(), request!(moves: "R,Q"), "`moves`: `Q`"),
        (whole_cube(), request!(metric: "ftm2"), "`metric`: unknown metric"),
        (whole_cube(), request!(before: "R,U"), "`before`: these moves make over 256 states"),
        (whole_cube(), request!(moves: "U", after: "U"), "`after`: it includes every move"),
        (whole_cube(), request!(to: "R U X9Q"), "the state to aim at"),
        (preset("klotski-steps"), Request::default(), "Klotski is no permutation puzzle"),
    ] {
        let error = Search::new(&[goal], None, &request).unwrap_err().to_string();
        assert!(error.starts_with(says), "{error}");
    }
    let error = Search::new(&[whole_cube()], None, &request!(memory: 1 << 20)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    assert_eq!(Search::new(&[], None, &Request::default()).unwrap_err().kind(), ErrorKind::InvalidInput);
    let mut pyraminx = search(recipe("puzzle = 'pyraminx'"));
    let mut refusal = |state, request| pyraminx.run(state, &request, &Control::new()).unwrap_err().to_string();
    assert!(refusal("R", request!(colour: "white")).contains("only the cube"));
    assert!(refusal("R (U", request!(form: "niss")).starts_with("column 3"));
    assert!(request!(colour: "pink").check().is_err() && request!(axis: "uf").check().is_err());
}

#[test]
fn a_forecast_counts_the_states_that_a_search_looks_at() {
    let file = Builder::new().build_in_memory("cross", &Recipe::preset("cube-cross").unwrap()).unwrap();
    let forecast = Forecast::of(&file).unwrap().unwrap();
    // The published counts of the cross at each distance, and of the sequences of each length.
    let (states, ways) = ([1.0, 15.0, 158.0, 1394.0, 9809.0, 46381.0, 97254.0, 34966.0, 102.0], [18.0, 243.0]);
    let mean = (0..9).map(|depth| depth as f64 * states[depth]).sum::<f64>() / 190_080.0;
    assert!((forecast.mean.unwrap() - mean).abs() < 1e-9);
    let at_two = 1.0 + (ways[0] * (1.0 + 15.0 + 158.0) + ways[1] * (1.0 + 15.0)) / 190_080.0;
    assert!((forecast.nodes[2] - at_two).abs() < 1e-9);
    assert!((forecast.nodes[20] / forecast.nodes[19] - 13.348).abs() < 0.01);
}

#[test]
fn a_table_is_built_only_when_it_pays_and_only_a_derived_one_is_marked_for_removal() {
    let folder = tempfile::tempdir().unwrap();
    let catalog = Catalog::new(folder.path());
    // Whether each table that the search used has a mark.
    let marks = |goal: &str, state: &str, request: Request| {
        let mut search = Search::new(&[catalog.resolve(goal).unwrap()], Some(catalog.clone()), &request).unwrap();
        assert!(search.run(state, &request, &Control::new()).unwrap().length.is_some());
        search.tables().map(|info| info.path().with_extension("pzb.used").exists()).collect::<Vec<_>>()
    };
    marks("cube-edges7a", "R", request!(to: "R L"));
    marks("cube-edges7a", "R U", Request::default());
    assert!(catalog.files().unwrap().is_empty());

    assert_eq!(marks("cube-cross", "R F", Request::default()), [false]);
    assert_eq!(marks("cube-cross", "R F", request!(moves: "R,U,F")), [true]);
}

/// Five corners of the Megaminx, with these labels, anywhere that R and U can take them.
fn many_goals(labels: [u8; 5]) -> String {
    let pieces = [&labels[..], &[0; 15]].concat();
    let moduli = [[0; 5].as_slice(), &[1; 15]].concat();
    let pattern = format!("pattern.CORNERS = {{ pieces = {pieces:?}, orientationMod = {moduli:?} }}");
    format!("puzzle = 'megaminx'\nignore = ['CENTERS', 'EDGES']\nmoves = 'R U F L'\ngoal_moves = 'R U'\n{pattern}")
}

#[test]
fn very_many_goals_are_told_without_being_listed() {
    // R and U give these corners any order and any twists, so it is only their slots that count. Alike, they have few goals.
    let slots_alone =
        many_goals([1; 5]).replace("orientationMod = [0, 0, 0, 0, 0,", "orientationMod = [1, 1, 1, 1, 1,");
    let mut few = search(recipe(&slots_alone));
    let mut many = search(recipe(&many_goals([1, 2, 3, 4, 5])));
    for state in ["R U", "L2", "F2 L2 U F2'", "L F2 U L2' F"] {
        let (wanted, _) = texts(&mut few, state, &request!(slack: 1));
        assert!(!wanted.is_empty());
        assert_eq!(texts(&mut many, state, &request!(slack: 1)).0, wanted, "{state}");
    }
}

#[test]
fn listing_goals_can_be_stopped() {
    let mut search = search(recipe(&many_goals([1, 1, 2, 3, 4])));
    let cancelled = Control::new().cancel(Arc::new(AtomicBool::new(true)));
    assert_eq!(search.run("L2", &request!(), &cancelled).unwrap().stopped, Some(Stop::Cancelled));
}

#[test]
fn a_step_of_a_chain_uses_a_built_table_that_is_more_than_its_share() {
    let folder = tempfile::tempdir().unwrap();
    let catalog = Catalog::new(folder.path());
    let corners = catalog.resolve("cube-corners").unwrap();
    Builder::new().build(&corners).unwrap();
    let outcome = |memory: u64| {
        let request = request!(memory: memory, keep: 1);
        // No move keeps the edges in place, so the last step has all the moves.
        let first = catalog.entry("edges", "puzzle = 'cube'\nplaced = ['edges']".parse().unwrap()).unwrap();
        let mut search = Search::new(&[first, corners.clone()], Some(catalog.clone()), &request).unwrap();
        search.run("[R U R', D]", &request, &Control::new()).unwrap()
    };
    let [roomy, cramped] = [100 << 20, 60 << 20].map(outcome);
    assert!(roomy.tables.contains(&"cube-corners".into()) && roomy.passed_over.is_empty(), "{roomy:?}");
    assert_eq!((cramped.length, cramped.passed_over), (roomy.length, vec!["cube-corners".into()]));
}
