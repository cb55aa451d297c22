use puzzlebase::{
    Control, ErrorKind,
    cube::{Faces, Metric as CubeMetric, Sequence, Turn},
    klotski::{CommonCode, Distances, Lettered, Metric},
    play::{Score, ScoreRequest, Scorer},
};

use super::{CUBE, assert_refused};
use crate::{
    common::{
        dice::Dice,
        tables::{CATALOG, entry, entry_in, shared},
    },
    klotski::naive,
    solve::plain::Plain,
    tiles::plain::Case,
};

fn scorer(goal: &str) -> Scorer {
    Scorer::new(&entry(goal), None, &Control::new()).unwrap()
}

#[track_caller]
fn score(scorer: &mut Scorer, state: &str, moves: &str) -> Score {
    let score = scorer.score(state, moves, &ScoreRequest::default(), &Control::new()).unwrap();
    assert_eq!((score.legal, score.legal), (score.first_illegal.is_none(), score.reason.is_none()), "{moves}");
    score
}

/// The first illegal move, the length, the two distances and whether it solves.
fn summary(score: &Score) -> (Option<usize>, usize, Option<usize>, Option<usize>, bool) {
    (score.first_illegal, score.length, score.optimal, score.remaining, score.solved)
}

#[test]
fn cube_scores_are_those_of_a_plain_search() {
    let plain = Plain::new(CubeMetric::Htm, 3);
    let distance = |turns: &[Turn]| {
        let shortest = plain.shortest(Faces::SOLVED.after(&Sequence::from(turns))).pop_first().unwrap();
        Some(shortest.iter().flat_map(|(_, quarters)| quarters).filter(|&&quarters| quarters > 0).count())
    };
    let (mut scorer, mut dice) = (scorer(CUBE), Dice(1));
    for _ in 0..100 {
        let scramble: Vec<Turn> = (0..1 + dice.below(3)).map(|_| dice.pick(&Turn::ALL)).collect();
        let right = scramble.iter().rev().map(|turn| turn.inverse());
        let attempt: Vec<Turn> = right.map(|turn| if dice.one_in(4) { dice.pick(&Turn::ALL) } else { turn }).collect();
        let mut words: Vec<String> = attempt.iter().map(Turn::to_string).collect();
        let fault = dice.one_in(3).then(|| dice.below(attempt.len() + 1));
        if let Some(place) = fault {
            words.insert(place, dice.pick(&["Sure", "RU", "Q", "solved"]).to_owned());
        }
        let made = fault.unwrap_or(attempt.len());
        let remaining = distance(&[&scramble[..], &attempt[..made]].concat());
        let wanted = (
            fault.map(|place| place + 1),
            made,
            distance(&scramble),
            remaining,
            fault.is_none() && remaining == Some(0),
        );
        let state = Sequence::from(&scramble[..]).to_string();
        assert_eq!(summary(&score(&mut scorer, &state, &words.join(" "))), wanted, "{state}: {words:?}");
    }
}

#[test]
fn moves_count_as_the_goal_counts_them() {
    let two_faces = &format!("{CUBE}\nmoves = ['R', 'U']");
    let sequences = &format!("{CUBE}\nmoves = [\"(R U R')\", 'D']\ncosts = {{ D = 3 }}");
    for (goal, state, moves, wanted) in [
        (CUBE, "R U", "", (None, 0, Some(2), Some(2), false)),
        (CUBE, "R U", "U’ R’", (None, 2, Some(2), Some(0), true)),
        (CUBE, "R U", "U U U R'", (None, 4, Some(2), Some(0), true)),
        (CUBE, "R U", "(R U)'", (None, 2, Some(2), Some(0), true)),
        (CUBE, "R U", "U' (R Sure)2", (Some(3), 2, Some(2), Some(1), false)),
        (CUBE, "R U", "U' (R'", (Some(2), 1, Some(2), Some(1), false)),
        (CUBE, "R U", "U' R' done", (Some(3), 2, Some(2), Some(0), false)),
        (CUBE, "R U", "y U' F'", (None, 2, Some(2), Some(0), true)),
        (CUBE, "R U", "U' l'", (None, 2, Some(2), Some(0), true)),
        (CUBE, "R L'", "M'", (None, 2, Some(2), Some(0), true)),
        (&format!("{CUBE}\nmetric = 'qtm'"), "R2", "R2", (None, 2, Some(2), Some(0), true)),
        (&format!("{CUBE}\nmetric = 'stm'"), "M", "M'", (None, 1, Some(1), Some(0), true)),
        (two_faces, "R U", "U' F", (Some(2), 1, Some(2), Some(1), false)),
        (two_faces, "F", "R", (None, 1, None, None, false)),
        (sequences, "D' R U' R'", "(R U R') D", (None, 4, Some(4), Some(0), true)),
        ("cube-cross", "R U", "R'", (None, 1, Some(1), Some(0), true)),
        ("2x2x2", "R U", "D' F'", (None, 2, Some(2), Some(0), true)),
        ("pyraminx", "R U u", "U' R'", (None, 2, Some(2), Some(0), false)),
        ("pyraminx", "R U u", "u' U' R'", (None, 2, Some(2), Some(0), true)),
        ("pyraminx", "u R U", "U' R' u'", (None, 2, Some(2), Some(0), true)),
        ("skewb", "R U", "U' R' L", (None, 3, Some(2), Some(1), false)),
    ] {
        assert_eq!(summary(&score(&mut scorer(goal), state, moves)), wanted, "{goal}: {state}: {moves}");
    }
}

#[test]
fn klotski_scores_are_those_of_a_plain_search_in_each_notation() {
    let start = naive::decode(CommonCode::CLASSIC.get()).unwrap();
    let all = naive::distances(&[start], Metric::Cells, |_| false);
    let goals: Vec<_> = all.into_keys().filter(|&grid| naive::encode(grid) >> 32 == 13).collect();
    let distances = naive::distances(&goals, Metric::Cells, |_| false);
    shared::<Distances>("klotski-cells");
    let with_table = Scorer::new(&entry_in(&CATALOG, "klotski-cells"), Some(CATALOG.clone()), &Control::new());
    let mut scorers = [with_table.unwrap(), scorer("klotski-cells")];
    let mut dice = Dice(2);
    for round in 0..40 {
        // The blocks keep this order, which gives them their letters.
        let (mut grid, mut blocks) = (start, naive::blocks(start));
        let (mut words, mut fault) = (Vec::new(), None);
        while words.len() < 30 && fault.is_none() {
            let moved = dice.below(blocks.len());
            let (name, [down, right]) =
                dice.pick(&[("up", [-1, 0]), ("down", [1, 0]), ("left", [0, -1]), ("right", [0, 1])]);
            let (shape, (row, column)) = blocks[moved];
            let mut wanted = blocks.clone();
            wanted[moved] = (shape, (row + down, column + right));
            let is_wanted = |next: &naive::Grid| naive::blocks(*next).iter().all(|block| wanted.contains(block));
            let next = naive::neighbours(grid, Metric::Cells).into_iter().find(is_wanted);
            if next.is_none() && !dice.one_in(300) {
                continue;
            }
            let cell = 4 * row + column;
            words.push(match dice.below(3) {
                0 => format!("{cell}{}", name[..1].to_uppercase()),
                1 if next.is_some() => format!("{cell}-{}", cell + 4 * down + right),
                _ => format!("{} {name}", char::from(b'A' + moved as u8)),
            });
            match next {
                Some(next) => (grid, blocks) = (next, wanted),
                None => fault = Some(words.len()),
            }
        }
        let made = words.len() - usize::from(fault.is_some());
        let score = score(&mut scorers[usize::from(round % 8 == 0)], "classic", &words.join(", "));
        assert_eq!(summary(&score), (fault, made, Some(116), Some(distances[&grid].into()), false), "{words:?}");
        let letters = score.state.unwrap().replace(['/', ' '], "");
        for (&(_, (row, column)), letter) in blocks.iter().zip('A'..) {
            assert_eq!(letters.find(letter), Some((4 * row + column) as usize), "{words:?}");
        }
    }
}

#[test]
fn klotski_solutions_read_back_as_they_are_printed() {
    for (name, length) in [("klotski-steps", 81), ("klotski-cells", 116)] {
        let table: Distances = shared(name);
        let board = CommonCode::CLASSIC.board();
        let solution = table.solve(board.code()).unwrap().unwrap().moves().to_vec();
        let mut lettered = Lettered::new(board);
        let mut by_letters = Vec::new();
        for &slide in &solution {
            by_letters.push(format!("{} {}", lettered.label(slide.from()), slide.directions()));
            lettered = lettered.play(&slide.to_string()).unwrap();
        }
        let sentences = solution.iter().map(ToString::to_string).collect();
        let cells = solution.iter().map(|slide| format!("{}-{}", slide.from().cell(), slide.to().cell())).collect();
        let mut scorer = scorer(name);
        for words in [by_letters, sentences, cells] {
            let wanted = (None, length, Some(length), Some(0), true);
            assert_eq!(summary(&score(&mut scorer, "classic", &words.join("\n"))), wanted, "{words:?}");
        }
    }
    for (goal, length) in [("klotski-steps", 1), ("klotski-straight", 2), ("klotski-cells", 2)] {
        assert_eq!(score(&mut scorer(goal), "classic", "G down, right").length, length);
    }
}

#[test]
fn tile_scores_are_those_of_a_plain_search() {
    let mut dice = Dice(3);
    for (shape, is_multi) in [([3, 2], false), ([2, 4], false), ([4, 2], true)] {
        let case = Case::random(&mut dice, shape, shape[0] * shape[1] - 1, is_multi);
        let singly = Case { is_multi: false, ..case.clone() };
        let distances = case.distances();
        let distance = |board: &Vec<u8>| distances.get(board).map(|&distance| usize::from(distance));
        let mut scorer = scorer(&case.recipe());
        for _ in 0..60 {
            let start = dice.shuffled(case.goal.clone());
            let (mut board, mut tiles) = (start.clone(), Vec::new());
            for _ in 0..dice.below(12) {
                let (tile, next) = dice.pick(&singly.moves(&board));
                tiles.push(tile);
                board = next;
            }
            let length = case.play(&start, &tiles).1;
            let stuck = case.tiles.iter().find(|&&tile| case.moves(&board).iter().all(|(moved, _)| *moved != tile));
            let stuck = stuck.filter(|_| dice.one_in(2));
            tiles.extend(stuck);
            let fault = stuck.map(|_| tiles.len());
            let score = score(&mut scorer, &case.board(&start).to_string(), &format!("{tiles:?}"));
            let wanted = (fault, length, distance(&start), distance(&board), fault.is_none() && board == case.goal);
            assert_eq!(summary(&score), wanted, "{case:?}: {start:?}: {tiles:?}");
            assert_eq!(score.state, Some(case.board(&board).to_string()));
        }
    }
}

#[test]
fn a_time_limit_leaves_a_distance_unknown_and_a_bad_state_is_an_error() {
    let superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";
    let hasty = ScoreRequest { time_limit: Some(1e-6), ..ScoreRequest::default() };
    let mut cube = scorer(CUBE);
    let found = cube.score(superflip, superflip, &hasty, &Control::new()).unwrap();
    assert_eq!((summary(&found), found.stopped.as_deref()), ((None, 20, None, Some(0), true), Some("time-limit")));
    assert_refused(cube.score("R Q", "R", &hasty, &Control::new()), ErrorKind::InvalidInput, "Q");
    assert_refused(Scorer::new(&entry("klotski-index"), None, &Control::new()), ErrorKind::WrongTable, "no moves");
}
