use super::{SUPERFLIP, TWO_PHASE, assert_solves, scrambled, table};
use puzzlebase::{
    Control, ErrorKind, Stop,
    catalog::Catalog,
    cube::{Cube, Metric, Turn},
    solve::{Optimal, Options, TwoPhase},
};
use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

#[test]
fn every_cube_gets_at_most_21_turns() {
    let second_phase = table("cube-phase2-edges").recipe().turns();
    let random = (0..200).map(|seed| scrambled(seed, 100, &Turn::ALL));
    let past_phase_one = (0..10).map(|seed| scrambled(seed, 100, &second_phase));
    for cube in random.chain(past_phase_one).chain([SUPERFLIP.parse().unwrap()]) {
        let solution = TWO_PHASE.solve(&cube).unwrap();
        assert_solves(&cube, &solution);
        assert!(solution.len() <= 21);
    }
}

/// The hardest cube of cube20.org has no early solution in two phases, and needs a premove.
#[test]
fn the_hardest_cube_takes_few_nodes() {
    let cube = "F' U2 R D B' F2 L F' U' F2 U' R2 D' R2 B U' F2 L R U'".parse().unwrap();
    let outcome = TWO_PHASE.search(&cube, &Options::new()).unwrap();
    assert_solves(&cube, outcome.solution().unwrap());
    assert!(outcome.solution().unwrap().len() <= 21 && outcome.nodes < 5_000_000, "{outcome:?}");
}

/// Such a cube starts in phase 2, so the tables of phase 1 say little around it.
#[test]
fn a_pll_takes_few_nodes() {
    for algorithm in ["M2 U M2 U2 M2 U M2 U", "R U R' U' R' F R2 U' R' U' R U R' F' U2", "R U' R U R U R U' R' U' R2 U"]
    {
        let cube = algorithm.parse().unwrap();
        for solver in [&TwoPhase::new(None), &TWO_PHASE] {
            let outcome = solver.search(&cube, &Options::new()).unwrap();
            assert_solves(&cube, outcome.solution().unwrap());
            assert!(outcome.nodes < 3_000_000, "{outcome:?}");
        }
    }
}

#[test]
fn small_tables_give_the_same_solutions() {
    let small = TwoPhase::new(None);
    for seed in 0..40 {
        let cube = scrambled(seed, 3 * seed, &Turn::ALL);
        for options in [Options::new(), Options::new().max_depth(21)] {
            let [with_small, with_large] = [&small, &*TWO_PHASE].map(|solver| solver.search(&cube, &options).unwrap());
            assert_eq!(
                (with_small.solutions, with_small.optimal),
                (with_large.solutions, with_large.optimal),
                "{cube}"
            );
        }
    }
}

#[test]
fn the_large_tables_are_built_once_they_pay() {
    let folder = tempfile::tempdir().unwrap();
    let catalog = Catalog::new(folder.path());
    let is_built = |name: &&str| catalog.resolve(name).unwrap().is_built();
    let solver = TwoPhase::new(Some(catalog.clone()));
    let solved = (0..1000).take_while(|&seed| {
        let cube = scrambled(seed, 100, &Turn::ALL);
        assert_eq!(solver.solve(&cube).unwrap(), TWO_PHASE.solve(&cube).unwrap(), "{cube}");
        !TwoPhase::TABLES.iter().all(is_built)
    });
    assert!((20..500).contains(&solved.count()));
}

#[test]
fn short_scrambles_get_their_shortest_solutions() {
    let optimal = Optimal::new(&[table("cube-phase1")], Metric::Htm).unwrap();
    for cube in (0..500).map(|seed| scrambled(seed, seed % 10, &Turn::ALL)) {
        let outcome = TWO_PHASE.search(&cube, &Options::new()).unwrap();
        assert_solves(&cube, outcome.solution().unwrap());
        assert_eq!(outcome.solution().unwrap().len(), optimal.solve(&cube).unwrap().len(), "{cube}");
        assert!(outcome.optimal, "{cube}");
    }
}

#[test]
fn more_work_gives_shorter_solutions() {
    let mut shortened = 0;
    for cube in (0..10).map(|seed| scrambled(seed, 100, &Turn::ALL)) {
        let outcome = TWO_PHASE.search(&cube, &Options::new().max_depth(20)).unwrap();
        assert_solves(&cube, outcome.solution().unwrap());
        assert!(outcome.solution().unwrap().len() <= 20 && outcome.stopped.is_none() && !outcome.optimal);
        shortened += usize::from(TWO_PHASE.solve(&cube).unwrap().len() == 21);
    }
    assert!(shortened > 0);
    let cube = "R U2 F' L D B2 R' U F L2 D' B".parse().unwrap();
    let outcome = TWO_PHASE.search(&cube, &Options::new().time_limit(Duration::from_secs(3600))).unwrap();
    assert_eq!((outcome.optimal, outcome.lower_bound), (true, 12));
}

#[test]
fn limits_are_reported() {
    let cube: Cube = scrambled(1, 100, &Turn::ALL);
    for (options, stop) in
        [(Options::new().time_limit(Duration::ZERO), Stop::TimeLimit), (Options::new().max_depth(5), Stop::MaxDepth)]
    {
        let outcome = TWO_PHASE.search(&cube, &options).unwrap();
        assert_eq!((outcome.stopped, outcome.optimal), (Some(stop), false));
        assert_solves(&cube, outcome.solution().unwrap());
    }
    let outcome = TWO_PHASE
        .search(&cube, &Options::new().control(Control::new().cancel(Arc::new(AtomicBool::new(true)))))
        .unwrap();
    assert_eq!((outcome.stopped, outcome.solution()), (Some(Stop::Cancelled), None));
    assert_eq!(TwoPhase::open(|_| Ok(table("cube-eo"))).unwrap_err().kind(), ErrorKind::WrongTable);
}
