use super::{
    SUPERFLIP, TWO_PHASE, assert_solves,
    plain::{Plain, runs},
    scrambled, table,
};
use puzzlebase::{
    Control, ErrorKind, Stop,
    cube::{Cube, Metric, Table, Turn},
    solve::{Optimal, Options},
};
use std::{
    collections::BTreeSet,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

fn solver(tables: &[&str], metric: Metric) -> Optimal {
    Optimal::new(&tables.iter().map(|name| table(name)).collect::<Vec<Table>>(), metric).unwrap()
}

fn assert_agrees_with_plain_search(metric: Metric, plain: &Plain, cubes: &[Cube], table_sets: &[&[&str]]) {
    let wanted: Vec<_> = cubes.iter().map(|&cube| plain.shortest(cube.into())).collect();
    assert!(wanted.iter().filter(|solutions| solutions.len() > 1).count() >= 4);
    for tables in table_sets {
        let solver = solver(tables, metric);
        for (cube, wanted) in cubes.iter().zip(&wanted) {
            let outcome = solver.search(cube, &Options::new().all(true)).unwrap();
            let mut found: Vec<_> = outcome.solutions.iter().map(|solution| runs(solution)).collect();
            found.sort();
            assert!(found.iter().eq(wanted), "{tables:?} on {cube}: {:?}", outcome.solutions);
            assert!(outcome.optimal && outcome.stopped.is_none());
            let one = solver.solve(cube).unwrap();
            assert_solves(cube, &one);
            assert_eq!(metric.length(&one), usize::from(outcome.lower_bound));
        }
    }
}

/// Two-bit bounds, with the U and D turns free.
const BOUNDS: &str = "oriented = ['corners']\ngrouped = [['URF', 'UFL', 'ULB', 'UBR']]\nbase = 3";
/// Several goals. D keeps them goals, yet a first D changes which piece is tracked.
const SEVERAL_GOALS: &str = "solved = ['DF', 'DFR', 'FR']\ngoal_moves = ['D']";
/// Folded, with every half turn free, as in H48.
const FOLDED: &str = "oriented = ['corners']\ngrouped = [['URF', 'ULB', 'DLF', 'DRB'], ['FR', 'FL', 'BL', 'BR'], ['UF', 'UB', 'DF', 'DB']]\nbase = 5\nfold = 11";
/// Exact, with every half turn free.
const TETRADS: &str = "oriented = ['corners']\ngrouped = [['URF', 'ULB', 'DLF', 'DRB']]";

#[test]
fn half_turn_solutions_are_those_of_a_plain_search() {
    let halves = [Turn::U2, Turn::R2, Turn::F2, Turn::D2, Turn::L2, Turn::B2];
    let mut cubes: Vec<Cube> = (0..40).map(|seed| scrambled(seed, seed % 8, &Turn::ALL)).collect();
    cubes.extend((0..20).map(|seed| scrambled(seed, 7, &halves)));
    cubes.extend(
        ["R2 L2 U2 D2 F2 B2", "(R2 U2)3", "U D' R L' F B'", "U2 D2 R2 L2"].map(|text| text.parse::<Cube>().unwrap()),
    );
    let sets: &[&[&str]] = &[
        &["cube-phase1"],
        &["cube-eo"],
        &[BOUNDS],
        &[SEVERAL_GOALS],
        &[FOLDED],
        &[TETRADS],
        &[BOUNDS, TETRADS],
        &["cube-corners", "cube-cross", "cube-eoline", "cube-block222", BOUNDS, SEVERAL_GOALS, "cube-eo"],
    ];
    assert_agrees_with_plain_search(Metric::Htm, &Plain::new(Metric::Htm, 4), &cubes, sets);
}

#[test]
fn quarter_turn_solutions_are_those_of_a_plain_search() {
    let quarters: Vec<Turn> = Turn::ALL.into_iter().filter(|turn| turn.quarters() != 2).collect();
    let mut cubes: Vec<Cube> = (0..45).map(|seed| scrambled(seed, seed % 9, &quarters)).collect();
    let special = [
        "U2 D2 R2 L2",
        "U2 D2 F2 B2",
        "R2 L2 F2 B2",
        "U2 D2 R L' U2",
        "U D F2 B2 U D",
        "U2 D2 R L",
        "U D' R L' F B' U D'",
        "R2 U2 F2",
    ];
    cubes.extend(special.map(|text| text.parse::<Cube>().unwrap()));
    let bounds = format!("{BOUNDS}\nmetric = 'qtm'");
    let folded = format!("{FOLDED}\nmetric = 'qtm'");
    let sets: &[&[&str]] = &[
        &["cube-phase1"],
        &["cube-eoline-qtm"],
        &[&bounds],
        &[&folded],
        &[TETRADS],
        &["cube-cross-qtm", SEVERAL_GOALS],
    ];
    assert_agrees_with_plain_search(Metric::Qtm, &Plain::new(Metric::Qtm, 5), &cubes, sets);
}

#[test]
fn deep_searches_agree_across_tables_and_thread_counts() {
    let (strong, weak) =
        (solver(&["cube-phase1"], Metric::Htm), solver(&["cube-corners", "cube-eoline", BOUNDS], Metric::Htm));
    let pools = [1, 2, 5].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let symmetric = ["(R2 U2)3 F2 B2 L2 D2 R2 L2", "M2 E2 S2 R L U2 F2 R' L'", "(R L' F2 B2 U D)2"]
        .map(|text| text.parse().unwrap());
    let mut most_nodes = 0;
    for cube in (0..4).map(|seed| scrambled(seed, 13, &Turn::ALL)).chain(symmetric) {
        let all = Options::new().all(true);
        let (wanted, found) = (strong.search(&cube, &all).unwrap(), weak.search(&cube, &all).unwrap());
        assert_eq!(found.solutions, wanted.solutions);
        wanted.solutions.iter().for_each(|solution| assert_solves(&cube, solution));
        let [first, others @ ..] = pools.each_ref().map(|pool| pool.install(|| weak.solve(&cube).unwrap()));
        assert!(wanted.solutions.contains(&first) && others.iter().all(|other| *other == first));
        most_nodes = most_nodes.max(found.nodes);
    }
    assert!(most_nodes > 1_000_000, "no search was deep enough to be shared among threads: {most_nodes}");
}

/// Cubes with a rotation, a mirror, an inverse or all 96 as symmetries, deep enough for the search to use them. The last are slow.
const SYMMETRIC: [&str; 8] = [
    "M2 E2 S2",
    "U D' R L' F B' U D'",
    "R U F D L U2 L' D' F' U' R'",
    "R L' U2 F R' L D2 B' R2 L2 U",
    "F2 B2 U D' R2 L2 U D' R L F2",
    "(R U2 F' D)3",
    "R U F L' U' F' (R U F L' U' F')",
    "(R L F B U D)2",
];

fn assert_no_solution_is_lost(metric: Metric, patterns: &[&str]) {
    let folded = solver(&[&format!("{FOLDED}\nmetric = '{metric}'")], metric);
    let unfolded = solver(&["cube-phase1"], metric);
    for cube in patterns.iter().map(|text| text.parse::<Cube>().unwrap()) {
        let wanted = every_solution(&unfolded, &cube, metric);
        let all = folded.search(&cube, &Options::new().all(true)).unwrap().solutions;
        assert!(all.iter().map(|solution| runs(solution)).collect::<BTreeSet<_>>() == wanted, "{metric}: {cube}");
        assert_eq!(all.len(), wanted.len());
        assert!(wanted.contains(&runs(&folded.solve(&cube).unwrap())));
    }
}

#[test]
fn symmetries_lose_no_solution() {
    assert_no_solution_is_lost(Metric::Htm, &SYMMETRIC[..5]);
    assert_no_solution_is_lost(Metric::Qtm, &SYMMETRIC[..3]);
}

#[test]
#[ignore = "slow: lists every solution of deeper cubes"]
fn symmetries_lose_no_long_solution() {
    assert_no_solution_is_lost(Metric::Htm, &SYMMETRIC[5..]);
    assert_no_solution_is_lost(Metric::Qtm, &SYMMETRIC[3..]);
}

/// By way of the cube's neighbours' neighbours, so that the cube's own symmetries have no part in it.
fn every_solution(solver: &Optimal, cube: &Cube, metric: Metric) -> BTreeSet<Vec<(usize, [u8; 2])>> {
    let length = metric.length(&solver.solve(cube).unwrap()) as u8;
    let steps = || Turn::ALL.into_iter().filter(|&turn| metric.cost(turn) == 1);
    let ways = steps().flat_map(|a| steps().map(move |b| [a, b])).flat_map(|start| {
        let outcome = solver.search(&cube.after(&start), &Options::new().all(true).max_depth(length - 2)).unwrap();
        outcome.solutions.into_iter().map(move |rest| runs(&[&start[..], &rest].concat()))
    });
    ways.collect()
}

#[test]
fn the_superflip_is_searched_in_a_fraction_of_the_nodes() {
    let (solver, options) = (solver(&[TETRADS], Metric::Htm), Options::new().max_depth(10));
    let nodes = |cube: Cube| solver.search(&cube, &options).unwrap().nodes;
    // The table sees only corners, and these cubes differ only in their edges.
    let lopsided = format!("{SUPERFLIP} (R2 U2)3 F (R2 U2)3 F' L D (R2 U2)3 D' L'");
    let [symmetric, lopsided] = [SUPERFLIP, &lopsided].map(|text| nodes(text.parse().unwrap()));
    assert!(symmetric * 20 < lopsided, "{symmetric} against {lopsided}");
}

#[test]
fn a_table_that_is_no_lower_bound_is_refused() {
    for (name, why) in
        [("cube-cross-qtm", "half turn as 2"), ("solved = ['UF']\nmoves = ['R', 'U']", "does not count F")]
    {
        let error = Optimal::new(&[table("cube-eo"), table(name)], Metric::Htm).unwrap_err();
        assert!(error.kind() == ErrorKind::WrongTable && error.to_string().contains(why), "{error}");
    }
    assert_eq!(Optimal::new(&[], Metric::Htm).unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn a_stopped_search_gives_its_bound_and_the_best_solution_known() {
    let (solver, cube) = (solver(&["cube-phase1"], Metric::Htm), SUPERFLIP.parse().unwrap());
    let outcome = solver.search(&cube, &Options::new().max_depth(12)).unwrap();
    assert_eq!((outcome.stopped, outcome.lower_bound, outcome.solution()), (Some(Stop::MaxDepth), 13, None));

    let (flag, depths) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(Vec::new())));
    let seen = depths.clone();
    let cancelling = Control::new().cancel(flag.clone()).progress(move |now| {
        seen.lock().unwrap().push(now.depth.unwrap() as u8);
        flag.fetch_or(now.depth == Some(15) && now.done > 2, Ordering::Relaxed);
    });
    let solver = solver.with_fallback(TWO_PHASE.clone());
    let outcome = solver.search(&cube, &Options::new().control(cancelling)).unwrap();
    assert_eq!((outcome.stopped, outcome.lower_bound, outcome.optimal), (Some(Stop::Cancelled), 15, false));
    assert_solves(&cube, outcome.solution().unwrap());
    depths.lock().unwrap().dedup();
    assert_eq!(*depths.lock().unwrap(), (1..=15).collect::<Vec<u8>>());

    let outcome = solver.search(&cube, &Options::new().time_limit(Duration::from_millis(20))).unwrap();
    assert_eq!((outcome.stopped, outcome.optimal), (Some(Stop::TimeLimit), false));
    assert_solves(&cube, outcome.solution().unwrap());
}
