use std::collections::{HashMap, HashSet};

use puzzlebase::{
    ErrorKind,
    arrays::{self, Number, Representation},
    catalog::{Question, Sample},
    cube::Faces,
    with_threads,
};

use super::*;

const SCRAMBLES: [&str; 6] = ["", "U", "R U", "U2 R'", "R U R' U R U2 R'", "R' U R U' R2 U R"];

fn check_against_single_states<N: Number + Default + PartialEq + std::fmt::Debug>(recipe: &str) {
    let (table, arrays) = built(recipe);
    let width = width(&arrays);
    let moves = arrays.moves();
    let packed = |text: &str| given::<N>(width, |out| arrays.rows_of(&[table.parse(text, None)?], out));
    let states: Vec<N> = SCRAMBLES.iter().flat_map(|scramble| packed(scramble)).collect();
    let children = given(states.len() * moves.len(), |out| arrays.children(&states, out));
    let best = given(SCRAMBLES.len() * moves.len(), |out| arrays.best_moves(&states, out));
    for (row, scramble) in SCRAMBLES.iter().enumerate() {
        let answer = table.answer(&table.parse(scramble, None).unwrap(), Question::new().best(true)).unwrap();
        assert_eq!(distances(&arrays, &states)[row], answer.distance.value().unwrap(), "{recipe}: {scramble}");
        for (column, name) in moves.iter().enumerate() {
            let place = row * moves.len() + column;
            assert_eq!(children[place * width..][..width], packed(&format!("{scramble} {name}")), "{recipe}: {name}");
            assert_eq!(best[place], answer.best.as_ref().unwrap().contains(name), "{recipe}: {scramble}, {name}");
        }
    }
    check_walks(&arrays, &states);

    let states: Vec<N> = drawn(&arrays, 700, |sample| sample.depths(2..=4).seed(3));
    assert!(distances(&arrays, &states).iter().all(|distance| (2..=4).contains(distance)), "{recipe}");
    let alone: Vec<N> = with_threads(1, || Ok(drawn(&arrays, 300, |sample| sample.depths(2..=4).seed(3)))).unwrap();
    assert!(states.starts_with(&alone), "{recipe}");
}

#[test]
fn arrays_agree_with_single_states() {
    let bounds = "puzzle = 'cube'\nsolved = ['DF', 'DR', 'DB', 'UF']\nbase = 3";
    let limited = "puzzle = 'cube'\nmoves = ['R', 'U']\nsolved = ['corners']";
    let slices = "puzzle = 'cube'\nmetric = 'stm'\nsolved = ['UF', 'UR', 'DB', 'U']";
    for recipe in ["cube-cross", "cube-eoline-qtm", bounds, limited, slices] {
        check_against_single_states::<u32>(recipe);
    }
    for recipe in ["pyraminx", "puzzle = '2x2x2'\nmetric = 'qtm'\nbase = 6"] {
        check_against_single_states::<u8>(recipe);
    }
}

/// The corners' states and their classes under the 48 symmetries, at the first depths, from Jerry Bryan's post to
/// Cube-Lovers of 4 December 1993.
#[test]
fn the_corners_have_their_published_classes() {
    let plain = "puzzle = 'cube'\nsolved = ['corners']\nsymmetry = false";
    for recipe in [plain, "puzzle = 'cube'\nsolved = ['corners']\nsymmetry = true\nbase = 4\nfold = 2"] {
        let (_, arrays) = built(recipe);
        for (depth, (states, expected)) in (0..).zip([(1, 1), (18, 2), (243, 9), (2874, 71), (28000, 637)]) {
            let states: Vec<u32> = drawn(&arrays, states, |sample| sample.depths(depth..=depth).distinct(true));
            assert_eq!(HashSet::<_>::from_iter(classes(&arrays, &states)).len(), expected, "{recipe}: {depth}");
        }
    }
}

#[test]
fn a_state_and_its_mirror_image_are_one_class() {
    for (puzzle, scramble, mirrored, symmetries) in [
        ("pyraminx", "R U' B L U R'", "L' U B' R' U' L", 12),
        ("2x2x2", "R", "R'", 24),
        ("2x2x2", "R U2 F' R U", "L' U2 F L' U'", 24),
        ("skewb", "R U' L B", "B' UR D' R'", 24),
    ] {
        let (table, arrays) = built(puzzle);
        let states = [scramble, mirrored, "R U R' B"].map(|moves| table.parse(moves, None).unwrap());
        let ids = classes::<u8>(&arrays, &given(3 * width(&arrays), |out| arrays.rows_of(&states, out)));
        assert!(ids[0] == ids[1] && ids[0] != ids[2], "{puzzle}: {ids:?}");
        assert_eq!([arrays.symmetries(), arrays.mirrors()], [2 * symmetries, symmetries]);
    }
}

#[test]
fn no_moves_of_a_walk_cancel_or_merge() {
    for (recipe, most_of_a_face) in [("cube-eo", 1), ("cube-eo-qtm", 2)] {
        let (_, arrays) = built(recipe);
        let mut moves = vec![0; 5000];
        given(6 * 5000, |out| arrays.walks(&Faces::SOLVED.words(), 1, &mut moves, out));
        let names: Vec<&str> = moves.iter().map(|&step| &*arrays.moves()[usize::from(step)]).collect();
        let axis = |name: &str| "URFDLB".find(&name[..1]).unwrap() % 3;
        for run in names.chunk_by(|a, b| axis(a) == axis(b)) {
            for name in run {
                let of_face: Vec<_> = run.iter().filter(|other| other[..1] == name[..1]).collect();
                assert!(of_face.len() <= most_of_a_face && of_face.iter().all(|other| *other == name), "{run:?}");
            }
        }
    }
}

#[test]
fn a_bound_is_given_only_to_a_caller_who_asks_for_one() {
    let (_, arrays) = built("puzzle = 'cube'\nsolved = ['DF', 'DR', 'DB', 'DL']\nbase = 0");
    let cubes = ["R", "R F L B"].map(|moves| moves.parse::<Faces>().unwrap().words());
    let error = arrays.distances(cubes.as_flattened(), &mut [0u8; 2]).unwrap_err();
    assert!(error.kind() == ErrorKind::WrongTable && error.to_string().starts_with("row 1: "), "{error}");
    assert_eq!(given::<u8>(2, |out| arrays.lower_bounds(cubes.as_flattened(), out)), [1, 3]);
    assert_eq!(distances(&arrays, cubes.as_flattened()), [1, 4]);
}

#[test]
fn states_without_entries_have_their_classes() {
    let (_, arrays) = built("puzzle = 'cube'\nmoves = ['R', 'U']\nsolved = ['corners']");
    let cubes = ["L", "D'", "L2"].map(|moves| moves.parse::<Faces>().unwrap().words());
    let ids = classes(&arrays, cubes.as_flattened());
    assert!(ids[0] == ids[1] && ids[0] != ids[2], "{ids:?}");
}

#[test]
fn shallow_states_of_bounds_are_uniform_and_hide_random_pieces() {
    let (table, arrays) = built("puzzle = 'cube'\nsolved = ['DF', 'DR', 'DB', 'DL']\ngoal_moves = ['D']\nbase = 5");
    let states = table.info().histogram()[2] as usize;
    let cubes: Vec<u32> = drawn(&arrays, 100 * states, |sample| sample.depths(2..=2));
    let (mut counts, mut corners) = (HashMap::<_, f64>::new(), HashSet::new());
    for &words in cubes.as_chunks::<6>().0 {
        let cube = puzzlebase::cube::Cube::try_from(Faces::try_from(words).unwrap()).unwrap();
        let place = |piece| cube.edge_permutation().iter().position(|&it| it == piece).unwrap();
        *counts.entry([4, 5, 6, 7].map(|piece| (place(piece), cube.edge_orientation()[place(piece)]))).or_default() +=
            1.0;
        corners.insert((cube.corner_permutation(), cube.corner_orientation()));
    }
    let chi_square: f64 = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
    assert_eq!(counts.len(), states);
    assert!((chi_square - states as f64).abs() < 5.0 * (2.0 * states as f64).sqrt(), "{chi_square} for {states}");
    assert!(corners.len() > 99 * states);
    assert_eq!(given(100, |out| arrays.is_exact(&cubes[..600], out)), [false; 100]);
}

#[test]
fn stickers_are_the_facelets_and_read_back() {
    let faces: Faces = "R U x M".parse().unwrap();
    let stickers = given(54, |out| arrays::faces_to_stickers(&faces.words(), Representation::Numbers, out));
    assert_eq!(stickers.iter().map(|&it| b"URFDLB"[usize::from(it)]).collect::<Vec<_>>(), faces.to_string().as_bytes());
    let mut one_hot = given(324, |out| arrays::faces_to_stickers(&faces.words(), Representation::OneHot, out));
    assert!(one_hot.chunks(6).zip(&stickers).all(|(flags, &colour)| flags[usize::from(colour)] == 1));
    assert_eq!(given(6, |out| arrays::stickers_to_faces(&one_hot, Representation::OneHot, out)), faces.words());
    one_hot[..2].fill(1);
    assert!(arrays::stickers_to_faces(&one_hot, Representation::OneHot, &mut [0; 6]).is_err());
}

#[test]
fn a_bad_array_is_refused_with_its_row() {
    let (_, arrays) = built("pyraminx");
    let mut states: Vec<u8> = drawn(&arrays, 3000, |sample| sample);
    let refusal = |states: &[u8], room| arrays.class_ids(states, &mut vec![0; room]).unwrap_err().to_string();
    assert!(refusal(&states, 2999).contains("room") && refusal(&states[1..], 3000).contains("a state is"));
    states[2500 * width(&arrays)] = 200;
    assert!(refusal(&states, 3000).starts_with("row 2500: "));
    assert_eq!(arrays.sample(&Sample::new(1), &mut [0u32; 6]).unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn stickers_are_the_facelets() {
    let shown = |recipe: &str, scramble: &str| {
        let (table, arrays) = built(recipe);
        let room = arrays.picture().unwrap().shape().iter().product();
        let state = [table.parse(scramble, None).unwrap()];
        if recipe.starts_with("cube") {
            let row: Vec<u32> = given(width(&arrays), |out| arrays.rows_of(&state, out));
            return given(room, |out| arrays.stickers(&row, Representation::Numbers, out));
        }
        let row: Vec<u8> = given(width(&arrays), |out| arrays.rows_of(&state, out));
        given(room, |out| arrays.stickers(&row, Representation::Numbers, out))
    };
    for scramble in SCRAMBLES.into_iter().chain(["F R' U F2 U' R F'"]) {
        let facelets = scramble.parse().unwrap_or(Faces::SOLVED).to_string();
        let faces: Vec<u8> = facelets.chars().map(|face| "URFDLB".find(face).unwrap() as u8).collect();
        assert_eq!(shown("cube-cross", scramble), faces);
        let corners = faces.chunks(9).flat_map(|face| [0, 2, 6, 8].map(|place| face[place]));
        assert_eq!(shown("2x2x2", scramble), Vec::from_iter(corners), "{scramble}");
    }
    // A turn of the Pyraminx moves three edges of two stickers, and twists a corner of three.
    let changed =
        std::iter::zip(shown("pyraminx", ""), shown("pyraminx", "U")).filter(|(before, after)| before != after);
    assert_eq!(changed.count(), 9);
}
