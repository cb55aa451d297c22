//! Goals out of reach, lists that are cut, and the tables in a folder.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use puzzlebase::{
    Control, Error, ErrorKind, Stop,
    build::Builder,
    catalog::{Catalog, Recipe},
    search::{Forecast, Goal, Options, Search, Tables},
    with_threads,
};

use crate::{SCRAMBLE, T_PERMUTATION, preset, recipe, search, texts};

#[test]
fn a_goal_out_of_reach_is_an_answer_with_its_reason() {
    let edges = recipe("puzzle = 'pyraminx'\nignore = ['CORNERS']");
    let flipped = r#"{"EDGES": {"pieces": [0,1,2,3,4,5], "orientation": [1,0,0,0,0,0]}}"#;
    let geared = recipe("puzzle = '''Set A 2 1\nSet B 2 1\nSolved\nEnd\nMove S\nA\n2 1\nB\n2 1\nEnd'''");
    let swapped = r#"{"A": {"pieces": [1,0]}, "B": {"pieces": [0,1]}}"#;
    for (goal, state, reason) in [
        (preset("cube-dr").moves("U,D,R,L,F2,B2"), SCRAMBLE, "the edges are not oriented, and these moves flip none"),
        (Goal::cube().moves("R,U"), "L", "some edges are where these moves cannot bring them home"),
        (Goal::cube().moves("R,U"), T_PERMUTATION, "these moves cannot put the corners in order"),
        (edges, flipped, "the edges are not oriented, and these moves cannot flip them as is needed"),
        (geared, swapped, "these moves can solve each kind of piece, but not all of them together"),
        (preset("megaminx").moves("R,U,F"), "L", "where these moves cannot bring them home"),
    ] {
        let mut search = search(&goal);
        let (solutions, outcome) = texts(&mut search, state, &Options::new());
        assert!(outcome.unreachable().is_some_and(|given| given.contains(reason)), "{outcome:?}");
        assert_eq!((solutions.len(), outcome.stopped, search.tables().count()), (0, None, 0));
    }
}

#[test]
fn a_list_that_was_cut_says_so() {
    let mut cross = search(&preset("cube-cross"));
    let (all, _) = texts(&mut cross, SCRAMBLE, &Options::new().slack(1));
    for (limit, stopped) in [(1, Some(Stop::Limit)), (all.len() - 1, Some(Stop::Limit)), (all.len(), None)] {
        let (solutions, outcome) = texts(&mut cross, SCRAMBLE, &Options::new().slack(1).limit(limit));
        assert_eq!((&solutions[..], outcome.stopped), (&all[..limit], stopped));
    }
    let (solutions, outcome) = texts(&mut cross, SCRAMBLE, &Options::new().limit(all.len() + 1));
    assert_eq!(
        (&solutions[..all.len()], solutions.len(), outcome.stopped),
        (&all[..], all.len() + 1, Some(Stop::Limit))
    );
    let (solutions, outcome) = texts(&mut cross, SCRAMBLE, &Options::new().max_length(3));
    assert_eq!((solutions.len(), outcome.length, outcome.lower_bound, outcome.stopped), (0, None, 4, None));
    // A solved state has no other solution, however many are asked for.
    assert_eq!(texts(&mut cross, "U", &Options::new().limit(9).niss(true)).0, [""]);
}

#[test]
fn a_search_that_is_stopped_gives_what_it_has() {
    let (solutions, outcome) =
        texts(&mut search(&Goal::cube()), SCRAMBLE, &Options::new().time_limit(Duration::from_millis(50)));
    assert_eq!((solutions.len(), outcome.stopped), (0, Some(Stop::TimeLimit)));
    assert!(outcome.lower_bound < 16);

    let (mut eo, flag, mut count) = (search(&preset("cube-eo")), Arc::new(AtomicBool::new(false)), 0);
    let options = Options::new().max_length(30).control(Control::new().cancel(flag.clone()));
    let outcome = eo.stream(SCRAMBLE, None, &options, |_| {
        count += 1;
        flag.store(count >= 1000, Ordering::Relaxed);
        Ok(())
    });
    assert_eq!(outcome.map(|outcome| (outcome.length, outcome.stopped)).unwrap(), (Some(4), Some(Stop::Cancelled)));
    let refuse = |_| Err(Error::new(ErrorKind::Io, "full"));
    assert_eq!(eo.stream(SCRAMBLE, None, &Options::new().max_length(30), refuse).unwrap_err().to_string(), "full");
}

#[test]
fn the_list_is_the_same_on_any_number_of_threads() {
    for (goal, length) in [(preset("cube-eo"), 7), (preset("cube-eo").metric("qtm"), 8)] {
        let list = |threads, options: &Options| {
            with_threads(threads, || Ok(texts(&mut search(&goal), SCRAMBLE, options).0)).unwrap()
        };
        let options = Options::new().max_length(length);
        let alone = list(1, &options);
        assert!(alone.len() > 2000, "{}", alone.len());
        assert_eq!(list(5, &options), alone);
        assert_eq!(list(3, &options.limit(1999)), alone[..1999]);
    }
}

#[test]
fn tables_are_kept_for_next_time_and_a_damaged_one_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (catalog, memory) = (Catalog::new(folder.path()), 48 << 20);
    let run = || {
        let built = Arc::new(AtomicBool::new(false));
        let (noted, goal) = (built.clone(), Goal::cube().moves("R,U,F"));
        let options = Options::new()
            .control(Control::new().progress(move |now| _ = noted.fetch_or(!now.table.is_empty(), Ordering::Relaxed)));
        let mut search = Search::new(&goal, Tables::in_folder(catalog.clone()).memory(memory)).unwrap();
        let (solutions, _) = texts(&mut search, T_PERMUTATION, &options);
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
    for (goal, says) in [
        (Goal::cube().moves("R,Q"), "`moves`: `Q`"),
        (Goal::cube().metric("ftm2"), "`metric`: unknown metric"),
        (Goal::cube().before("R,U"), "`before`: these moves make over 256 states"),
        (Goal::cube().moves("U").after("U"), "`after`: it includes every move"),
        (Goal::cube().to("R U X9Q"), "the state to aim at"),
        (preset("klotski-steps"), "Klotski is no permutation puzzle"),
    ] {
        let error = Search::new(&goal, Tables::in_memory()).unwrap_err().to_string();
        assert!(error.starts_with(says), "{error}");
    }
    let error = Search::new(&Goal::cube(), Tables::in_memory().memory(1 << 20)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    let mut pyraminx = search(&recipe("puzzle = 'pyraminx'"));
    let error = pyraminx.run("R", None, &Options::new().colour("white").unwrap()).unwrap_err();
    assert!(error.to_string().contains("only the cube"));
    assert!(pyraminx.run("R (U", Some("niss"), &Options::new()).unwrap_err().to_string().starts_with("column 3"));
    assert!(Options::new().colour("pink").is_err() && Options::new().axis("uf").is_err());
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
