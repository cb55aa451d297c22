//! Planning ends, with a plan or a refusal, and can be stopped.

use std::sync::{Arc, atomic::AtomicBool};

use puzzlebase::{
    Control, Distance, ErrorKind,
    build::{Builder, Estimate},
};

use super::built;
use crate::common::tables::entry;

const HALF_TURN_GOALS: &str = "moves = ['R', 'U']\ngoal_moves = ['U2', 'D2', 'R2', 'L2', 'F2', 'B2']";

fn planned(recipe: &str) -> Result<Estimate, ErrorKind> {
    Builder::new().estimate(&entry(recipe)).map_err(|error| error.kind())
}

/// A definition of one orbit, each of whose moves is one cycle.
fn cycles(slots: usize, cycles: &[&[usize]]) -> String {
    let mut text = format!("puzzle = '''Set A {slots} 1\nSolved\nEnd\n");
    for (name, cycle) in ('A'..).zip(cycles) {
        let source = |slot| cycle.iter().position(|&it| it == slot).map_or(slot, |at| cycle[(at + 1) % cycle.len()]);
        text += &format!(
            "Move {name}\nA\n{}\nEnd\n",
            (1..=slots).map(|slot| format!("{} ", source(slot))).collect::<String>()
        );
    }
    text + "'''\n"
}

#[test]
fn what_cannot_be_built_is_refused() {
    let all = |puzzle: &str| format!("puzzle = '{puzzle}'\n");
    let long_cycle: Vec<usize> = (1..=200).collect();
    let recipes = [
        format!("puzzle = 'cube'\nsolved = ['edges', 'corners']\n{HALF_TURN_GOALS}"),
        format!("puzzle = 'cube'\nsolved = ['edges', 'corners', 'centres']\n{HALF_TURN_GOALS}"),
        "puzzle = 'cube'\nsolved = ['edges', 'corners', 'centres']\nmetric = 'stm'".into(),
        all("4x4x4") + HALF_TURN_GOALS,
        all("megaminx") + "goal_moves = ['R', 'U']",
        cycles(200, &[&long_cycle, &[1, 2]]),
    ];
    for recipe in recipes.into_iter().chain(["4x4x4", "megaminx", "fto"].map(all)) {
        let kind = Builder::new().memory(1 << 30).build_in_memory("test", entry(&recipe).recipe()).unwrap_err().kind();
        assert!([ErrorKind::TooLarge, ErrorKind::InvalidRecipe].contains(&kind), "{recipe}: {kind:?}");
    }
}

#[test]
fn a_group_is_counted_without_being_listed() {
    for (recipe, states) in [
        // The even permutations of nine edges.
        ("puzzle = 'megaminx'\nmoves = 'R U'\nignore = ['CORNERS']".into(), 181_440),
        // The total of OEIS A080628.
        ("puzzle = 'cube'\nmoves = 'R U'\nsolved = ['edges', 'corners', 'centres']".into(), 73_483_200),
        (cycles(14, &[&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14], &[1, 2]]), 87_178_291_200),
    ] {
        let estimate = planned(&recipe).unwrap();
        assert_eq!((estimate.states, estimate.states_are_exact), (states, true), "{recipe}");
    }
}

#[test]
fn planning_is_cancelled() {
    let builder = Builder::new().control(Control::new().cancel(Arc::new(AtomicBool::new(true))));
    for recipe in [
        "puzzle = 'skewb'".into(),
        format!("puzzle = 'cube'\nsolved = ['edges', 'corners']\n{HALF_TURN_GOALS}"),
        "puzzle = '4x4x4'\nignore = ['EDGES', 'CORNERS']\ngoal_moves = 'Uw2 Rw2 Fw2 U R F'".into(),
    ] {
        assert_eq!(builder.estimate(&entry(&recipe)).unwrap_err().kind(), ErrorKind::Cancelled, "{recipe}");
    }
}

#[test]
fn orbits_that_follow_each_other_make_a_small_file() {
    let orbits = |rows: &str| ["A", "B", "C"].map(|name| format!("{name}\n{rows}\n")).concat();
    let (turn, swap) = (orbits("2 3 4 5 6 1"), orbits("2 1 3 4 5 6"));
    let table = built(&format!(
        "puzzle = '''Set A 6 1\nSet B 6 1\nSet C 6 1\nSolved\nEnd\nMove T\n{turn}End\nMove S\n{swap}End'''"
    ));
    assert_eq!(table.info().histogram().iter().sum::<u64>(), 720);
    assert!(table.info().bytes() < 20_000);
}

#[test]
fn distances_fill_a_byte_and_are_refused_beyond_it() {
    // Separate rings with one marked piece each, whose distances add up.
    let rings = |sizes: [usize; 3]| {
        let sets = ('A'..).zip(sizes).map(|(name, size)| format!("Set {name} {size} 1\n"));
        let moves = ('A'..).zip(sizes).map(|(name, size)| {
            format!("Move {name}\n{name}\n{}1\nEnd\n", (2..=size).map(|slot| format!("{slot} ")).collect::<String>())
        });
        let marks: String =
            ('A'..).zip(sizes).map(|(name, size)| format!("{name}\n2{}\n", " 1".repeat(size - 1))).collect();
        let definition: String = sets.chain([format!("Solved\n{marks}End\n")]).chain(moves).collect();
        format!("puzzle = '''{definition}'''\nmetric = 'qtm'")
    };
    assert_eq!(built(&rings([254, 252, 2])).info().histogram().len(), 255);
    let error = Builder::new().build_in_memory("test", entry(&rings([254, 254, 2])).recipe()).unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains("254"), "{error}");
}

#[test]
fn a_parity_that_never_changes_is_stored() {
    // A and B swap together, so parities are worth keeping, but that of C is always even.
    let definition = "Set A 5 1\nSet B 5 1\nSet C 4 1\nSolved\nEnd\n\
        Move X\nA\n2 1 3 4 5\nB\n2 1 3 4 5\nEnd\nMove Y\nA\n2 3 4 5 1\nEnd\nMove Z\nB\n2 3 4 5 1\nEnd\n\
        Move V\nC\n2 3 1 4\nEnd\nMove W\nC\n1 3 4 2\nEnd";
    let table = built(&format!("puzzle = '''{definition}'''"));
    assert_eq!(table.info().histogram().iter().sum::<u64>(), 120 * 60 * 12);
}

#[test]
fn a_twist_that_makes_a_piece_look_like_its_twin_is_unsolvable() {
    // The first piece and the last look alike, and only their twists tell them apart.
    let definition =
        "Set A 4 6\nSolved\nA\n1 2 3 1\nEnd\nMove X\nA\n3 1 4 2\n3 4 4 1\nEnd\nMove Y\nA\n1 4 2 3\n0 1 3 2\nEnd";
    let table = built(&format!("puzzle = '''{definition}'''"));
    let twisted = table.parse(r#"{"A": {"pieces": [0, 1, 2, 0], "orientation": [0, 0, 0, 5]}}"#, None).unwrap();
    assert_eq!(table.lookup(&twisted).unwrap(), Distance::Unsolvable);
}
