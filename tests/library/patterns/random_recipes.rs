//! Seeded recipes of every kind, against the plain search.

use puzzlebase::{
    ErrorKind,
    build::Builder,
    catalog::Catalog,
    cube::{Cube, Distance, Table, Turn},
};

use super::naive::{FACES, Model, Step, Stickers, stickers_of};
use crate::common::dice::Dice;

/// The sticker that defines orientation comes first.
const PIECES: [&[&str]; 2] = [
    &["UF", "UR", "UB", "UL", "DF", "DR", "DB", "DL", "FR", "FL", "BR", "BL"],
    &["UFR", "URB", "UBL", "ULF", "DRF", "DFL", "DLB", "DBR"],
];
const MOST_STATES: usize = 30_000;

/// Pieces in a random order, or in one that keeps the layers together so that symmetries arise.
fn some_order(dice: &mut Dice, kind: usize) -> Vec<&'static str> {
    let mut pieces = PIECES[kind].to_vec();
    match dice.below(2) {
        0 => pieces.rotate_left(4 * dice.below(2 + usize::from(kind == 0))),
        _ => (1..pieces.len()).for_each(|last| pieces.swap(last, dice.below(last + 1))),
    }
    pieces
}

fn random_lists(dice: &mut Dice, most_named: usize) -> (String, Stickers) {
    let (mut solved, mut placed, mut grouped, mut oriented) = (vec![], vec![], vec![], vec![]);
    let (mut stickers, mut label) = ([0; 54], 0);
    for kind in 0..2 {
        let (pieces, mut start) = (some_order(dice, kind), 0);
        let named = dice.below(most_named + 1).min(pieces.len());
        while start < pieces.len() {
            let size =
                if start < named { [1, 1, 1, 2, 3, 4][dice.below(6)].min(named - start) } else { pieces.len() - start };
            let class = &pieces[start..start + size];
            let is_oriented = dice.below(if start < named { 2 } else { 5 }) == 0;
            match (start < named, size, is_oriented) {
                (true, 1, true) => solved.extend(class),
                (true, 1, false) => placed.extend(class),
                (true, ..) => grouped.push(class.to_vec()),
                _ => {}
            }
            if is_oriented && (start >= named || size > 1) {
                oriented.extend(class);
            }
            label += 2;
            for (place, sticker) in class.iter().flat_map(|piece| stickers_of(piece).into_iter().enumerate()) {
                stickers[sticker] = label + u8::from(is_oriented && place == 0);
            }
            start += size;
        }
    }
    let lists: [Vec<&str>; 3] = [solved, placed, oriented];
    (
        format!("solved = {:?}\nplaced = {:?}\noriented = {:?}\ngrouped = {grouped:?}\n", lists[0], lists[1], lists[2]),
        stickers,
    )
}

fn random_mask(dice: &mut Dice, most_shown: usize) -> (String, Stickers) {
    let (mut stickers, faces) = ([b'.'; 54], 1 + dice.below(6));
    for _ in 0..=dice.below(most_shown) {
        let sticker = 9 * [2, 0, 1, 3, 4, 5][dice.below(faces)] + dice.below(9);
        stickers[sticker] = FACES.as_bytes()[sticker / 9];
    }
    (format!("mask = {:?}\n", str::from_utf8(&stickers).unwrap()), stickers)
}

fn random_moves(dice: &mut Dice, count: usize) -> (Vec<String>, Vec<Step>) {
    let (mut names, mut steps) = (Vec::new(), Vec::new());
    for _ in 0..count {
        let (face, is_half) = (dice.below(6), dice.below(3) == 0);
        names.push(format!("{}{}", &FACES[face..=face], if is_half { "2" } else { "" }));
        steps.extend((1..=3).filter(|&quarters| quarters == 2 || !is_half).map(|quarters| (face, quarters)));
    }
    (names, steps)
}

fn turn((face, quarters): Step) -> Turn {
    Turn::ALL[3 * face + quarters - 1]
}

/// Whether the seed's recipe was small enough to check.
fn check(model: &Model, seed: u64) -> bool {
    let dice = &mut Dice(seed);
    let every_step: Vec<Step> = (0..18).map(|index| (index / 3, index % 3 + 1)).collect();
    let move_count = [0, 0, 1, 2, 2, 2, 3, 3, 4, 6][dice.below(10)];
    let (moves, mut steps) = random_moves(dice, move_count);
    let size = if (1..=2).contains(&move_count) { 12 } else { 4 };
    let (mut recipe, solved) = if dice.below(3) == 0 { random_mask(dice, 2 * size) } else { random_lists(dice, size) };
    match move_count {
        0 => steps.clone_from(&every_step),
        _ => recipe += &format!("moves = {moves:?}\n"),
    }
    let goal_count = [0, 0, 0, 1, 1, 2][dice.below(6)];
    let ((goal_moves, goal_steps), qtm) = (random_moves(dice, goal_count), dice.below(2) == 0);
    let (metric, symmetry) = (if qtm { "qtm" } else { "htm" }, dice.below(3) > 0);
    recipe += &format!("goal_moves = {goal_moves:?}\nmetric = {metric:?}\nsymmetry = {symmetry}\npuzzle = \"cube\"");

    let Some(goals) = model.search(vec![solved], &goal_steps, false, MOST_STATES) else { return false };
    let Some(distances) = model.search(goals.into_keys().collect(), &steps, qtm, MOST_STATES) else { return false };
    let mut histogram = vec![0; usize::from(*distances.values().max().unwrap()) + 1];
    distances.values().for_each(|&distance| histogram[usize::from(distance)] += 1);

    let folder = tempfile::tempdir().unwrap();
    let entry = Catalog::new(folder.path()).entry_from_toml("random", &recipe);
    let table: Table = match entry.and_then(|entry| Builder::new().build(&entry)) {
        Ok(built) => built.file.try_into().unwrap(),
        Err(error) => {
            assert!(error.kind() == ErrorKind::InvalidRecipe && histogram.len() == 1, "{error}\n{recipe}");
            return false;
        }
    };
    assert_eq!(table.info().histogram(), histogram, "seed {seed}\n{recipe}");
    for trial in 0..300 {
        let from = [&goal_steps, &steps, &every_step].map(Vec::as_slice);
        let lengths = [if goal_count == 0 { 0 } else { 3 }, trial % 25, [0, 0, 1, 9][trial % 4]];
        let scramble: Vec<Step> =
            (0..3).flat_map(|i| vec![from[i]; lengths[i]]).map(|from| from[dice.below(from.len())]).collect();
        let wanted =
            distances.get(&model.after(solved, &scramble)).map_or(Distance::Unsolvable, |&d| Distance::Exact(d.into()));
        let cube = Cube::SOLVED.after(&scramble.iter().copied().map(turn).collect::<Vec<_>>());
        assert_eq!(table.lookup(&cube).unwrap(), wanted, "seed {seed}, {scramble:?}\n{recipe}");
    }
    assert_eq!(table.states(0..table.state_numbers(), ..).count(), distances.len(), "seed {seed}\n{recipe}");
    table.verify_deep().unwrap_or_else(|error| panic!("seed {seed}: {error}\n{recipe}"));
    true
}

/// `RECIPE_SEEDS=5000` makes a longer run.
#[test]
fn random_recipes_agree_with_a_plain_search() {
    let (model, seeds) = (Model::new(), std::env::var("RECIPE_SEEDS").map_or(200, |seeds| seeds.parse().unwrap()));
    let checked = (0..seeds).filter(|&seed| check(&model, seed)).count() as u64;
    assert!(checked > seeds / 3, "only {checked} recipes were small enough");
}
