use super::{assert_same, read};
use puzzlebase::orbit::{Definition, Transformation};
use sha2::{Digest, Sha256};
use std::collections::HashSet;

fn built_in(name: &str) -> Definition {
    Definition::built_in(name).unwrap()
}

fn order(step: &Transformation) -> u64 {
    (1..).find(|&count| step.repeated(count).is_identity()).unwrap()
}

/// Tables are found by these texts, so a change here orphans every table of that puzzle.
#[test]
fn the_canonical_texts_never_change() {
    let digests = Definition::BUILT_IN.iter().map(|&name| {
        let text = built_in(name).to_string();
        assert_eq!(read(&text), built_in(name));
        format!("{name} {:.16x}", Sha256::digest(text))
    });
    let pinned = [
        "2x2x2 82c02736faf3acb9",
        "pyraminx 2dab2867cee91a60",
        "skewb 0cd71e32b218553a",
        "megaminx 7370178bee1a9c59",
        "fto 55c2d9e4062cee99",
        "4x4x4 1eed14d81bfc8e8f",
    ];
    assert_eq!(digests.collect::<Vec<_>>(), pinned);
    assert_eq!(Definition::built_in("cube"), None);
}

#[test]
fn default_moves_have_their_names_and_orders() {
    for (name, moves, expected) in [
        ("2x2x2", "U R F", 4),
        ("pyraminx", "U L R B", 3),
        ("skewb", "R U L B", 3),
        ("megaminx", "U F L BL BR R D B DR DL FR FL", 5),
        ("fto", "U F R L D B BR BL", 3),
        ("4x4x4", "U R F D L B Uw Rw Fw Dw Lw Bw", 4),
    ] {
        let puzzle = built_in(name);
        assert!(puzzle.default_moves().eq(moves.split(' ')), "{name}");
        assert!(puzzle.default_moves().all(|step| order(&puzzle.transformation(step).unwrap()) == expected), "{name}");
    }
}

/// The first terms of the published counts, in the half-turn metric.
#[test]
fn the_first_depths_have_the_published_counts() {
    for (name, expected) in [
        ("2x2x2", &[9, 54, 321, 1847, 9992][..]),
        ("pyraminx", &[8, 48, 288, 1728, 9896]),
        ("skewb", &[8, 48, 288, 1728, 10248]),
        ("megaminx", &[48, 1536]),
    ] {
        let puzzle = built_in(name);
        let bases = puzzle.default_moves().map(|step| puzzle.transformation(step).unwrap());
        let steps: Vec<_> = bases.flat_map(|base| (1..order(&base)).map(move |count| base.repeated(count))).collect();
        let (mut seen, mut level) = (HashSet::from([puzzle.identity()]), vec![puzzle.identity()]);
        for &count in expected {
            let children = level.iter().flat_map(|state| steps.iter().map(move |step| state * step));
            level = children.filter(|child| seen.insert(child.clone())).collect();
            assert_eq!(level.len(), count, "{name}");
        }
    }
}

#[test]
fn moves_and_rotations_turn_the_same_way() {
    for (name, a, b) in [
        ("2x2x2", "[y: F] [x: U] [z: U] [x2: U] [y2: F]", "R F L D B"),
        ("2x2x2", "(R U)15", ""),
        ("pyraminx", "[y: L] [y: R] [y: U] u l' r b'", "R B U"),
        ("skewb", "[y2: L] [x: U] [z: B] [x': B]", "R UL R L"),
        ("megaminx", "[y: F] [Fv: U] [Rv: U] [Dv: D] [y: FL]", "R L F D FR"),
        ("megaminx", "[R++: L] [D++: U] [D++: FL] [R++, L]", "L U B"),
        ("fto", "[Tv: U] [T2: U] [Uv: R] [Rw: BL]", "L F B BL"),
        ("4x4x4", "Rw Lw' U 2U 2D' D' 3Fw B' r", "x y z Rw"),
        ("4x4x4", "(R U)420", ""),
    ] {
        assert_same(&built_in(name), a, b);
    }
}

#[test]
fn a_turn_of_the_2x2x2_twists_corners_as_the_cube_does() {
    let turn = r#""R":{"CORNERS":{"permutation":[4,0,2,3,7,5,6,1],"orientationDelta":[2,1,0,0,1,0,0,2]}}"#;
    assert!(built_in("2x2x2").to_string().contains(turn));
}
