//! The cube's jobs. Solutions are made on its stickers, which share no code with the search.

use std::collections::BTreeSet;

use puzzlebase::{
    cube::{Face, Faces, Sequence},
    search::{Search, Solution},
};

use crate::{SCRAMBLE, T_PERMUTATION, preset, recipe, request, run, search, texts, whole_cube};

fn made(moves: &str) -> Faces {
    Faces::SOLVED.after(&moves.parse::<Sequence>().unwrap())
}

/// The state after moves of which those in parentheses are made on the inverse.
fn made_with_inverse(scramble: &str, moves: &str) -> Faces {
    let side = |side: usize| moves.split(['(', ')']).skip(side).step_by(2).collect::<Vec<_>>().join(" ");
    made(&format!("({})' {scramble} {}", side(1), side(0)))
}

/// Whether these stickers, of the faces U R F D L B, have the colours of their centres.
fn match_centres(faces: Faces, stickers: impl IntoIterator<Item = usize>) -> bool {
    stickers.into_iter().all(|sticker| faces.stickers()[sticker] == faces.stickers()[sticker / 9 * 9 + 4])
}

const CROSS: [usize; 8] = [28, 30, 32, 34, 16, 25, 43, 52];
const BACK_LEFT_PAIR: [usize; 5] = [33, 42, 53, 39, 50];

fn colour(face: Face) -> &'static str {
    ["white", "red", "green", "yellow", "orange", "blue"][face.index()]
}

/// On the F/B axis: the sticker of each edge that is on U or D, or else on F or B, could be at home there.
fn edges_are_oriented(faces: Faces, axis: &str) -> bool {
    let turn = ["F/B", "U/D", "R/L"].iter().zip(["", "x", "y"]).find(|(name, _)| **name == axis).unwrap().1;
    let stickers = faces.after(&turn.parse::<Sequence>().unwrap()).stickers();
    let axis_of = |sticker: usize| (0..6).position(|face| stickers[9 * face + 4] == stickers[sticker]).unwrap() % 3;
    let edges = [
        (1, 46),
        (3, 37),
        (5, 10),
        (7, 19),
        (28, 25),
        (30, 43),
        (32, 16),
        (34, 52),
        (21, 41),
        (23, 12),
        (48, 14),
        (50, 39),
    ];
    edges.into_iter().all(|(first, second)| axis_of(first) == 0 || axis_of(first) == 2 && axis_of(second) == 1)
}

#[test]
fn stickers_in_colour_letters_keep_their_colours() {
    let mut cross = search(preset("cube-cross"));
    let each = request!(colour: "white,red");
    let mut found = |state: &str| {
        let solutions = run(&mut cross, state, &each).solutions;
        solutions.iter().map(|solution| (solution.to_string(), solution.label.clone())).collect::<Vec<_>>()
    };
    for hold in ["", "z2", "x y"] {
        let scramble = format!("{SCRAMBLE} {hold}");
        let painted = |paints: &str| {
            let paint = |face: Face| paints.chars().nth(face.index()).unwrap();
            made(&scramble).stickers().map(paint).iter().collect::<String>()
        };
        let letters = painted("wrgyob");
        let names = ["Up", "Right", "Front", "Down", "Left", "Back"].iter().enumerate();
        let labelled = names.map(|(face, name)| format!("{name}: {}\n", &letters[9 * face..][..9])).collect();
        for state in [painted("WRGYOB"), painted("⬜🟥🟩🟨🟧🟦"), labelled] {
            assert_eq!(found(&state), found(&scramble), "{state}");
        }
    }
}

#[test]
fn crosses_have_the_colour_that_they_are_labelled_with() {
    let mut cross = search(preset("cube-cross"));
    for scramble in [SCRAMBLE.to_owned(), format!("{SCRAMBLE} Rw Uw'")] {
        let each = request!(colour: "all", slack: 1);
        let outcome = run(&mut cross, &scramble, &each);
        let solutions = &outcome.solutions;
        for solution in solutions {
            let faces = made(&format!("{scramble} {solution}"));
            assert!(match_centres(faces, CROSS), "{solution}");
            assert_eq!(solution.label, format!("{} down", colour(faces.stickers()[31])));
        }
        assert_eq!(outcome.holds.iter().map(|hold| &hold.label).collect::<BTreeSet<_>>().len(), 6);
        let only =
            |keep: &dyn Fn(&Solution) -> bool| solutions.iter().filter(|it| keep(it)).cloned().collect::<Vec<_>>();
        let white = run(&mut cross, &scramble, &request!(colour: "White"; each)).solutions;
        assert_eq!(white, only(&|it| it.label == "white down"));
        let best = run(&mut cross, &scramble, &request!(slack: 0, best: true; each)).solutions;
        assert_eq!(best, only(&|it| Some(it.length) == outcome.length));
    }
}

#[test]
fn each_white_slot_gets_an_extended_cross() {
    let solutions = run(&mut search(preset("cube-xcross")), SCRAMBLE, &request!(colour: "white")).solutions;
    for solution in &solutions {
        let faces = made(&format!("{SCRAMBLE} {solution}"));
        assert!(match_centres(faces, CROSS.into_iter().chain(BACK_LEFT_PAIR)));
        let [down, back, left] = [31, 49, 40].map(|centre| colour(faces.stickers()[centre]));
        assert_eq!((down, &solution.label), ("white", &format!("white down, {back}-{left} corner")));
    }
    assert_eq!(solutions.iter().map(|it| &it.label).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn edges_are_oriented_on_every_axis_and_side() {
    let mut eo = search(preset("cube-eo"));
    let options = request!(axis: "all", max_length: 5);
    let solutions = run(&mut eo, SCRAMBLE, &request!(niss: true; options)).solutions;
    for solution in &solutions {
        assert!(edges_are_oriented(made_with_inverse(SCRAMBLE, &solution.moves), &solution.label), "{solution}");
        let axis = request!(axis: solution.label.as_str(), form: "niss");
        assert_eq!(run(&mut eo, &format!("{SCRAMBLE} {solution}"), &axis).length, Some(0));
    }
    let listed: BTreeSet<_> = solutions.iter().map(|it| (it.moves.clone(), it.label.clone())).collect();
    assert_eq!(listed.len(), solutions.len());

    // What is found on the inverse is what is found for the inverse scramble.
    let inverse = texts(&mut eo, &format!("({SCRAMBLE})'"), &options).0.into_iter().map(|text| format!("({text})"));
    let wanted: BTreeSet<_> = texts(&mut eo, SCRAMBLE, &options).0.into_iter().chain(inverse).collect();
    let unswitched = texts(&mut eo, SCRAMBLE, &request!(inverse: true; options)).0;
    assert_eq!(unswitched.iter().cloned().collect::<BTreeSet<_>>(), wanted);
    assert!(solutions.len() > unswitched.len());

    // A last quarter turn may go either way, and so may one of the opposite face before it.
    let fewer = texts(&mut eo, SCRAMBLE, &request!(one_ending: true; options)).0;
    let endings = |text: &String| {
        let mut faces = text.split(' ').rev().map(|turn| "URFDLB".find(&turn[..1]).unwrap() % 3);
        if faces.next() == faces.next() && !text.split(' ').rev().nth(1).unwrap().ends_with('2') { 4 } else { 2 }
    };
    assert_eq!(fewer.iter().map(endings).sum::<usize>(), texts(&mut eo, SCRAMBLE, &options).0.len());
}

#[test]
fn a_switch_finds_every_pair_of_sides() {
    let turns: Vec<String> =
        "URFDLB".chars().flat_map(|face| ["", "2", "'"].map(|end| format!("{face}{end}"))).collect();
    let is_done = |moves: &str| edges_are_oriented(made_with_inverse(SCRAMBLE, moves), "F/B");
    let mut pairs = BTreeSet::new();
    for (a, b, c) in turns
        .iter()
        .flat_map(|a| turns.iter().map(move |b| (a, b)))
        .flat_map(|(a, b)| turns.iter().map(move |c| (a, b, c)))
    {
        // The two moves of one side are on different axes here, so that they have one order.
        let axis = |turn: &str| "URFDLB".find(&turn[..1]).unwrap() % 3;
        let shorter = [format!("{a} ({c})"), format!("({c})"), format!("{a} {b}")];
        if axis(a) != axis(b) && is_done(&format!("{a} {b} ({c})")) && !shorter.iter().any(|moves| is_done(moves)) {
            pairs.insert(format!("({c}) {a} {b}"));
        }
    }
    let found = texts(&mut search(preset("cube-eo")), SCRAMBLE, &request!(niss: true, max_length: 3)).0;
    let is_such = |text: &String| {
        text.starts_with('(') && text.split(' ').count() == 3 && text.split(' ').next().unwrap().ends_with(')')
    };
    let is_skew = |text: &String| {
        text.split(' ').skip(1).map(|turn| "URFDLB".find(&turn[..1]).unwrap() % 3).collect::<BTreeSet<_>>().len() == 2
    };
    assert!(!pairs.is_empty());
    assert_eq!(found.into_iter().filter(is_such).filter(is_skew).collect::<BTreeSet<_>>(), pairs);
}

#[test]
fn steps_end_in_a_solution() {
    let goals = [preset("cube-eo"), preset("cube-dr"), preset("cube-htr"), whole_cube()];
    let plain = request!(memory: 512 << 20, keep: 4, limit: 4);
    let mut steps = Search::new(&goals, None, &plain).unwrap();
    for request in [plain.clone(), request!(axis: "all", niss: true; plain)] {
        let outcome = run(&mut steps, SCRAMBLE, &request);
        let lines = outcome.solutions;
        assert_eq!((lines.len(), outcome.stopped), (4, None));
        assert!(lines.is_sorted_by_key(|line| line.length));
        for line in lines {
            assert!(made(&format!("{SCRAMBLE} {line}")).is_solved(), "{line}");
            assert_eq!(line.to_string().split(' ').count(), line.length);
            assert!(line.length <= line.steps.iter().map(|step| step.length).sum());
            for done in 1..=4 {
                let moves = line.steps[..done].iter().map(|step| step.moves.as_str()).collect::<Vec<_>>().join(" ");
                assert!(edges_are_oriented(made_with_inverse(SCRAMBLE, &moves), &line.steps[0].label));
            }
        }
    }
}

#[test]
fn algorithms_are_found_with_free_turns_of_the_last_layer() {
    let mut cube = search(whole_cube());
    let free = request!(before: "U", after: "U", all: true);
    let outcome = run(&mut cube, T_PERMUTATION, &request!(moves: "R,U,F"; free));
    let solutions = outcome.solutions;
    assert!(solutions.iter().all(|solution| made(&format!("{T_PERMUTATION} {solution}")).is_solved()));
    assert_eq!(outcome.length, Some(14));
    assert!(solutions.iter().any(|solution| solution.to_string() == T_PERMUTATION));

    // The H permutation looks the same from every side, and each algorithm is still listed once.
    let case = "M2 U M2 U2 M2 U M2";
    let solutions = run(&mut cube, case, &request!(moves: "M,U"; free)).solutions;
    assert!(solutions.iter().all(|solution| made(&format!("{case} {solution}")).is_solved()));
    assert_eq!(solutions.iter().map(|it| &it.moves).collect::<BTreeSet<_>>().len(), solutions.len());
    assert!(solutions.iter().any(|solution| solution.moves == case));
}

#[test]
fn with_slices_the_cube_may_end_up_held_any_way() {
    let slices = request!(metric: "stm", after: "U", all: true);
    let (solutions, _) = texts(&mut search(whole_cube()), "U R L' F", &slices);
    assert_eq!(solutions, ["F' M' x' U'"]);
    assert!(made("U R L' F F' M' x' U'").is_solved());
    // The cross is solved against its centres, wherever those are.
    let (solutions, _) = texts(&mut search(preset("cube-cross")), "R L'", &request!(moves: "M,U,R"));
    assert_eq!(solutions, ["M'"]);
}

#[test]
fn one_cube_is_taken_to_another() {
    let (from, to) = ("R U F' D2", "R U L B'");
    let (solutions, _) = texts(&mut search(whole_cube()), from, &request!(to: to));
    assert_eq!(solutions, ["D2 F L B'"]);
    // Only the edges' flips count here, so there is a shorter way.
    let (solutions, _) = texts(&mut search(preset("cube-eo")), "F U", &request!(to: "F R", all: true));
    assert_eq!(solutions, ["U' R"]);
}

#[test]
fn every_kind_of_table_gives_the_same_list() {
    let pattern = "puzzle = 'cube'\nsolved = ['DF', 'DR', 'DB', 'DL']\noriented = ['corners']\n";
    let list = |goal, memory: u64| {
        let mut search = search(goal);
        let (solutions, _) = texts(&mut search, SCRAMBLE, &request!(slack: 1, memory: memory));
        (solutions, search.tables().map(|info| info.name().to_owned()).collect::<Vec<_>>())
    };
    let (wanted, parts) = list(recipe(pattern), 48 << 20);
    assert!(wanted.len() > 10 && !parts.is_empty() && parts.iter().all(|name| name.starts_with("part-")), "{parts:?}");
    for keys in ["symmetry = true", "symmetry = true\nbase = 6", "symmetry = true\nbase = 6\nfold = 2"] {
        assert_eq!(list(recipe(&format!("{pattern}{keys}")), 1 << 30), (wanted.clone(), vec!["test".to_owned()]));
    }
}
