//! The solver, against the plain search and published lengths.

use std::sync::Mutex;

use puzzlebase::{
    Control, Stop,
    build::Builder,
    catalog::Catalog,
    solve::TileSolver,
    tiles::{Board, Metric, Outcome, Request},
    with_threads,
};

use super::plain::Case;
use crate::common::dice::Dice;

/// Numbers 2, 9, 12 and 17 of Korf (1985), with their lengths. The goal's blank is first.
const KORF: [(&str, usize); 4] = [
    ("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", 55),
    ("3 14 9 11 5 4 8 2 13 12 6 7 10 1 15 0", 46),
    ("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", 45),
    ("15 14 0 4 11 1 6 13 7 5 8 9 3 2 10 12", 66),
];

fn whole(dice: &mut Dice, shape: [usize; 2], is_multi: bool) -> Case {
    Case::random(dice, shape, shape[0] * shape[1] - 1, is_multi)
}

fn request(case: &Case) -> Request {
    let metric = if case.is_multi { Metric::Multi } else { Metric::Single };
    Request { goal: Some(case.board(&case.goal).to_string()), metric, ..Request::default() }
}

/// Its moves are legal, end at the goal, and are as many as it says.
#[track_caller]
fn assert_solves(case: &Case, outcome: &Outcome) {
    let played = case.play(outcome.board.tiles(), outcome.moves.as_ref().unwrap());
    assert_eq!(played, (case.goal.clone(), outcome.length.unwrap()), "{case:?} {outcome:?}");
    assert!(outcome.lower_bound <= outcome.length && outcome.optimal == (outcome.lower_bound == outcome.length));
}

fn wander(case: &Case, dice: &mut Dice, moves: usize) -> Board {
    case.board(&(0..moves).fold(case.goal.clone(), |board, _| dice.pick(&case.moves(&board)).1))
}

#[test]
fn random_boards_are_solved_as_briefly_as_by_the_plain_search() {
    let mut dice = Dice(5);
    let mut solver = TileSolver::new(None);
    for (shape, goals) in [([2, 2], 4), ([3, 2], 6), ([2, 3], 6), ([4, 2], 3), ([2, 4], 3), ([3, 3], 1)] {
        for is_multi in [false, true].repeat(goals) {
            let case = whole(&mut dice, shape, is_multi);
            let distances = case.distances();
            for turn in 0..30 {
                let board = case.board(&dice.shuffled(case.goal.clone()));
                let request =
                    Request { fast: turn % 3 == 1, time_limit: (turn % 3 == 2).then_some(1e3), ..request(&case) };
                let outcome = solver.solve(&board, &request, &Control::new()).unwrap();
                let wanted = distances.get(board.tiles()).map(|&distance| usize::from(distance));
                assert_eq!((outcome.length, outcome.reason.is_some()), (wanted, wanted.is_none()), "{case:?} {board}");
                if wanted.is_some() {
                    assert_solves(&case, &outcome);
                    assert!(outcome.optimal);
                }
            }
        }
    }
}

#[test]
fn korfs_boards_have_their_lengths_for_either_goal_and_on_any_threads() {
    let mut solver = TileSolver::new(None);
    let blank_first = Request { goal: Some("blank-first".into()), ..Request::default() };
    let case = Case { width: 4, goal: (0..16).collect(), tiles: (1..16).collect(), is_multi: false };
    for (text, length) in KORF {
        let board: Board = text.parse().unwrap();
        let [one, five] = [1, 5]
            .map(|threads| with_threads(threads, || solver.solve(&board, &blank_first, &Control::new())).unwrap());
        assert_eq!((one.length, one.optimal, &one), (Some(length), true, &five));
        assert_solves(&case, &one);
        let half_turned: Vec<u8> = board.tiles().iter().rev().map(|&tile| (16 - tile) % 16).collect();
        let outcome = solver.solve(&case.board(&half_turned), &Request::default(), &Control::new()).unwrap();
        assert_eq!((outcome.length, &*outcome.goal), (Some(length), "blank-last"));
    }
}

/// A solution backwards is one of the goal to the board, which other tables bound.
#[test]
fn a_board_is_as_far_from_its_goal_as_that_is_from_it() {
    let mut dice = Dice(6);
    let mut solver = TileSolver::new(None);
    for (shape, is_multi, moves) in
        [([4, 3], false, 999), ([3, 4], true, 60), ([6, 2], false, 400), ([5, 3], false, 150)]
    {
        let there = whole(&mut dice, shape, is_multi);
        let board = wander(&there, &mut dice, moves);
        let back = Case { goal: board.tiles().to_vec(), ..there.clone() };
        let lengths = [(&there, board), (&back, there.board(&there.goal))].map(|(case, board)| {
            let outcome = solver.solve(&board, &request(case), &Control::new()).unwrap();
            assert_solves(case, &outcome);
            assert!(outcome.optimal);
            outcome.length
        });
        assert!(lengths[0] == lengths[1] && lengths[0] > Some(10), "{lengths:?}");
    }
}

#[test]
fn a_board_of_any_shape_gets_a_solution_fast_or_when_it_is_stopped() {
    let mut dice = Dice(7);
    for (shape, is_multi) in
        [([6, 6], false), ([18, 2], false), ([2, 18], true), ([3, 12], true), ([5, 5], true), ([7, 5], false)]
    {
        let case = whole(&mut dice, shape, is_multi);
        let board = wander(&case, &mut dice, 100_000);
        let mut solver = TileSolver::new(None);
        let mut solve = |request| solver.solve(&board, &request, &Control::new()).unwrap();
        let fast = solve(Request { fast: true, ..request(&case) });
        let stopped = solve(Request { time_limit: Some(1e-3), ..request(&case) });
        assert_eq!(
            (fast.optimal, fast.stopped, stopped.optimal, stopped.stopped),
            (false, None, false, Some(Stop::TimeLimit))
        );
        assert_solves(&case, &fast);
        assert_solves(&case, &stopped);
        assert!(
            fast.lower_bound > Some(10) && fast.lower_bound <= stopped.length && stopped.lower_bound <= fast.length
        );
    }
}

#[test]
fn each_of_many_boards_gets_its_own_answer_and_only_a_search_needs_tables() {
    let folder = tempfile::tempdir().unwrap();
    let catalog = Catalog::new(folder.path());
    let boards =
        ["1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0", "1 2 3 0", "2 1 3 4 5 6 7 8 0"].map(|text| text.parse().unwrap());
    let answers = Mutex::new(vec![None; boards.len()]);
    let answer = |place: usize, outcome: puzzlebase::Result<Outcome>| {
        answers.lock().unwrap()[place] = Some(outcome?);
        Ok(())
    };
    TileSolver::new(Some(catalog.clone())).solve_many(&boards, &Request::default(), &Control::new(), answer).unwrap();
    let [loyd, solved, odd] = std::array::from_fn(|place| answers.lock().unwrap()[place].take().unwrap());
    assert!(loyd.length.is_none() && loyd.reason.unwrap().ends_with("it can reach the goal blank-first"));
    assert_eq!((solved.moves, solved.optimal), (Some(Vec::new()), true));
    assert!(odd.length.is_none() && !odd.reason.unwrap().contains("can reach"));
    assert!(catalog.files().unwrap().is_empty());
}

#[test]
fn one_set_of_tables_serves_both_usual_goals_within_its_size() {
    let catalog = Catalog::new("unused");
    let board = Board::new(5, &Vec::from_iter(0..25)).unwrap();
    let mut counts = Vec::new();
    for size in [1 << 20, 100 << 20, 300 << 20] {
        let [first, last] = ["blank-first", "blank-last"].map(|goal| {
            let entries =
                TileSolver::tables_within(&catalog, &board.goal(goal).unwrap(), Metric::Single, size).unwrap();
            assert!(
                entries.iter().map(|entry| Builder::new().estimate(entry).unwrap().bytes).sum::<u128>() <= size.into()
            );
            let mut paths: Vec<_> = entries.iter().map(|entry| entry.path().to_owned()).collect();
            paths.sort();
            paths
        });
        assert_eq!(first, last);
        assert!(!counts.contains(&first));
        counts.push(first);
    }
    assert!(TileSolver::tables_within(&catalog, &board, Metric::Single, 100).is_err());
}
