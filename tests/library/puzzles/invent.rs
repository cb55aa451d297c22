//! Random puzzles and recipes.
//!
//! Moves that are merely random reach nearly every arrangement and have no symmetry. So some puzzles
//! are made round a group of rotations, and some have orbits that follow each other.

use super::{
    case::{Case, Format, Named},
    dice::Dice,
    plain::{BLANK, Look, Move, Piece},
};

const ORIENTATIONS: [u8; 10] = [1, 1, 1, 2, 2, 3, 3, 4, 5, 6];
const LONGEST_ORDER: usize = 30;
/// Generators of groups of rotations, as permutations of a few points: C2, C3, C4, C5, C6, V4, S3, D4, A4 and S4.
const GROUPS: [&[&[usize]]; 10] = [
    &[&[1, 0]],
    &[&[1, 2, 0]],
    &[&[1, 2, 3, 0]],
    &[&[1, 2, 3, 4, 0]],
    &[&[1, 2, 3, 4, 5, 0]],
    &[&[1, 0, 3, 2], &[2, 3, 0, 1]],
    &[&[1, 2, 0], &[1, 0, 2]],
    &[&[1, 2, 3, 0], &[0, 3, 2, 1]],
    &[&[1, 2, 0, 3], &[1, 0, 3, 2]],
    &[&[1, 2, 3, 0], &[1, 0, 2, 3]],
];

type Arrivals = Vec<(usize, u8)>;

/// A cycle or two of slots, and twists that add up to nothing if `keeps_sum`.
fn cycles(dice: &mut Dice, slots: usize, orientations: u8, keeps_sum: bool) -> Arrivals {
    let (mut arrivals, mut free) = ((0..slots).map(|slot| (slot, 0)).collect::<Arrivals>(), dice.shuffled(0..slots));
    let (length, twists) = (dice.pick(&[1, 2, 2, 3, 3, 3, 4, 4, 5]), dice.pick(&[1, orientations, orientations]));
    for _ in 0..=dice.below(1 + slots / 5) {
        let cycle = free.split_off(free.len().saturating_sub(length));
        let mut sum = 0;
        for (place, &slot) in cycle.iter().enumerate().rev() {
            let twist = if place == 0 && keeps_sum { orientations - sum } else { dice.below(twists.into()) as u8 };
            sum = (sum + twist) % orientations;
            arrivals[slot] = (cycle[(place + 1) % cycle.len()], twist % orientations);
        }
    }
    arrivals
}

fn random_moves(dice: &mut Dice, shape: &[(usize, u8)], count: usize) -> Vec<Move> {
    let keeps_sums: Vec<bool> = shape.iter().map(|_| !dice.one_in(3)).collect();
    let step = |_| Move {
        arrivals: shape
            .iter()
            .zip(&keeps_sums)
            .map(|(&(slots, ways), &keeps)| cycles(dice, slots, ways, keeps))
            .collect(),
        orientations: shape.iter().map(|&(_, orientations)| orientations).collect(),
    };
    (0..count).map(step).collect()
}

/// What a permutation of points does to the slots of one orbit. A slot is a point or a pair of them.
#[derive(Clone, Copy)]
enum Action {
    Still,
    Points,
    /// Two copies of the points, which lie in one orbit.
    Twice,
    /// Edges: a pair that is turned round is flipped.
    Pairs,
    OrderedPairs,
}

impl Action {
    fn arrivals(self, points: &[usize], orientations: u8) -> Arrivals {
        let count = points.len();
        let pairs = (0..count).flat_map(|a| (0..count).map(move |b| (a, b)));
        let pairs: Vec<_> = pairs.filter(|(a, b)| if let Self::Pairs = self { a < b } else { a != b }).collect();
        let place = |pair| pairs.iter().position(|&other| other == pair);
        let flip = if orientations.is_multiple_of(2) { orientations / 2 } else { 0 };
        let of_pair = |&(a, b): &(usize, usize)| match place((points[a], points[b])) {
            Some(from) => (from, 0),
            None => (place((points[b], points[a])).unwrap(), flip),
        };
        match self {
            Self::Still => (0..3).map(|slot| (slot, 0)).collect(),
            Self::Points => points.iter().map(|&from| (from, 0)).collect(),
            Self::Twice => (0..2 * count).map(|slot| (slot / count * count + points[slot % count], 0)).collect(),
            Self::Pairs | Self::OrderedPairs => pairs.iter().map(of_pair).collect(),
        }
    }
}

/// The same permutations of points, acting on some orbits.
fn induced(dice: &mut Dice, generators: &[Vec<usize>], orbits: usize, actions: &[Action]) -> Vec<Move> {
    let orbits: Vec<_> = (0..orbits).map(|_| (dice.pick(actions), dice.pick(&ORIENTATIONS))).collect();
    let step = |points: &Vec<usize>| Move {
        arrivals: orbits.iter().map(|&(action, orientations)| action.arrivals(points, orientations)).collect(),
        orientations: orbits.iter().map(|&(_, orientations)| orientations).collect(),
    };
    generators.iter().map(step).collect()
}

fn loose(dice: &mut Dice) -> [Vec<Move>; 2] {
    let most_slots = dice.pick(&[5, 8, 12, 26]);
    let shape: Vec<_> = (0..=dice.below(3)).map(|_| (1 + dice.below(most_slots), dice.pick(&ORIENTATIONS))).collect();
    let count = 1 + dice.below(3) + most_slots / 6;
    [random_moves(dice, &shape, count), Vec::new()]
}

/// Large orbits, of whose arrangements the moves reach very few.
fn geared(dice: &mut Dice) -> [Vec<Move>; 2] {
    let (points, orbits) = (4 + dice.below(4), 1 + dice.below(3));
    let generators: Vec<_> = (0..2 + dice.below(2)).map(|_| dice.shuffled(0..points)).collect();
    [induced(dice, &generators, orbits, &[Action::Points, Action::Twice, Action::Pairs]), Vec::new()]
}

/// A move or two, as seen from every side.
fn symmetric(dice: &mut Dice) -> [Vec<Move>; 2] {
    use Action::*;
    let generators: Vec<_> = dice.pick(&GROUPS).iter().map(|points| points.to_vec()).collect();
    let (orbits, count) = (1 + dice.below(3), 1 + dice.below(2));
    let rotations =
        induced(dice, &generators, orbits, &[Still, Points, Points, Twice, Twice, Pairs, Pairs, OrderedPairs]);
    let shape: Vec<_> = rotations[0].arrivals.iter().map(Vec::len).zip(rotations[0].orientations.clone()).collect();
    let (mut moves, mut expanded) = (random_moves(dice, &shape, count), 0);
    while expanded < moves.len() {
        for rotation in &rotations {
            let image = rotation.inverse().then(&moves[expanded]).then(rotation);
            moves.extend((!moves.contains(&image)).then_some(image));
        }
        expanded += 1;
    }
    [moves, rotations]
}

/// Renumbers the slots, and changes what orientation 0 means in each.
fn disguise(dice: &mut Dice, any: &Move) -> impl Fn(&Move) -> Move + use<> {
    let (mut forward, mut backward) = (any.clone(), any.clone());
    for (orbit, &orientations) in any.orientations.iter().enumerate() {
        let twists = dice.pick(&[1, orientations]);
        for (slot, from) in dice.shuffled(0..any.arrivals[orbit].len()).into_iter().enumerate() {
            let twist = dice.below(twists.into()) as u8;
            forward.arrivals[orbit][slot] = (from, twist);
            backward.arrivals[orbit][from] = (slot, (orientations - twist) % orientations);
        }
    }
    move |step| backward.then(step).then(&forward)
}

/// The pieces of one orbit. In `.tws` an orientation counts wholly or not at all, so it needs `is_plain`.
fn pieces(dice: &mut Dice, slots: usize, orientations: u8, is_plain: bool) -> Look {
    let divisors = (1..=orientations).filter(|&it| orientations.is_multiple_of(it) && (!is_plain || it == 1));
    let divisors: Vec<u8> = divisors.chain([orientations; 2]).collect();
    let (shared, are_mixed, are_turned) = (dice.pick(&divisors), dice.one_in(4), dice.one_in(3));
    let (style, few) = (dice.below(6), 1 + dice.below(4));
    let piece = |slot: usize| {
        let label = match style {
            0 => slot,
            1 => slot % few,
            2 => slot * (few + 1) / slots,
            3 => dice.below(few + 1),
            _ if slot < few => 1 + if style == 4 { slot } else { slot / 2 },
            _ => return BLANK,
        };
        let modulus = if are_mixed { dice.pick(&divisors) } else { shared };
        Piece {
            label: label as u8,
            modulus,
            orientation: if are_turned { dice.below(modulus.into()) as u8 } else { 0 },
        }
    };
    (0..slots).map(piece).collect()
}

/// One of the moves, a power of it, or a sequence.
fn any_move(dice: &mut Dice, defined: &[Named]) -> Named {
    let [(a, first), (b, second)] = [dice.pick(defined), dice.pick(defined)];
    match dice.below(6) {
        0 => (format!("{a}2"), first.then(&first)),
        1 => (format!("({a} {b})"), first.then(&second)),
        2 => (format!("({a} {b} {a}')"), first.then(&second).then(&first.inverse())),
        _ => (a, first),
    }
}

/// `None` where the dice fell on a recipe that is no recipe, or that has too many moves.
pub fn case(dice: &mut Dice) -> Option<Case> {
    let [moves, rotations] = dice.pick::<fn(&mut Dice) -> _>(&[loose, loose, geared, symmetric, symmetric])(dice);
    let (disguised, any) = (disguise(dice, &moves[0]), moves[0].clone());
    let named =
        |names: &str, moves: &[Move]| names.chars().map(String::from).zip(moves.iter().map(&disguised)).collect();
    let [defaults, rotations]: [Vec<Named>; 2] = [named("ABCDEFGHIJKL", &moves), named("xy", &rotations)];
    let defined = [defaults.clone(), rotations.clone()].concat();

    let format = dice.pick(&[Format::KPuzzle, Format::KPuzzle, Format::Ksolve, Format::StartState]);
    let (mut solved, mut goal) = (Look::new(), Look::new());
    for (slots, &orientations) in any.arrivals.iter().map(Vec::len).zip(&any.orientations) {
        let own = match dice.one_in(3) {
            true => pieces(dice, slots, orientations, format != Format::KPuzzle),
            false => (0..slots as u8).map(|label| Piece { label, modulus: orientations, orientation: 0 }).collect(),
        };
        goal.extend(match dice.below(8) {
            0 => vec![BLANK; slots],
            1..4 => own.clone(),
            _ => pieces(dice, slots, orientations, false),
        });
        solved.extend(own);
    }

    let names_moves = dice.one_in(if rotations.is_empty() { 2 } else { 6 });
    let moves = if names_moves { (0..2 + dice.below(3)).map(|_| any_move(dice, &defined)).collect() } else { defaults };
    let goal_moves = match dice.below(8) {
        0 => vec![any_move(dice, &defined)],
        1 => vec![dice.pick(&moves)],
        2 => rotations.clone(),
        _ => Vec::new(),
    };
    let orders = || moves.iter().chain(&goal_moves).map(|(_, step)| step.powers().len() + 1);
    let is_usable = orders().all(|order| (2..=LONGEST_ORDER).contains(&order)) && orders().sum::<usize>() <= 60;
    let symmetry = if rotations.is_empty() { dice.pick(&[None, None, Some(false), Some(true)]) } else { Some(true) };
    // Within its base a table is walked by a search, which must stay short.
    let bases = 1 + 3000usize.ilog(orders().sum::<usize>().max(3)) as usize;
    let (counts_steps, base) = (dice.one_in(3), dice.one_in(4).then(|| dice.below(bases)));
    let fold = base.filter(|_| defined.len() % 2 == 0).map(|base| 1 + base % 3);
    is_usable.then_some(Case {
        format,
        defined,
        solved,
        goal,
        moves,
        names_moves,
        goal_moves,
        counts_steps,
        base,
        fold,
        symmetry,
    })
}

/// A pattern whose pieces make no wide tile by themselves: a large set of alike pieces, twists alone, or a few pieces of each of
/// two large orbits. `None` where a move is too short or too long.
#[allow(dead_code, reason = "the tests of the search share this file")]
pub fn awkward_case(dice: &mut Dice) -> Option<Case> {
    let piece = |label: usize, modulus| Piece { label: label as u8, modulus, orientation: 0 };
    let mut orbits: Vec<(u8, Look)> = Vec::new();
    match dice.below(4) {
        0 => {
            let (slots, labels) = dice.pick(&[(14, 2), (16, 2), (17, 2), (10, 3), (11, 3)]);
            orbits.push((1, (0..slots).map(|slot| piece(slot % labels, 1)).collect()));
        }
        1 => {
            let (slots, orientations) = dice.pick(&[(13, 2), (15, 2), (9, 3), (7, 4), (6, 6)]);
            orbits.push((orientations, vec![piece(0, orientations); slots]));
        }
        2 => {
            let (slots, orientations, alike) = dice.pick(&[(20, 2, 3), (14, 2, 4), (14, 3, 3), (40, 4, 2)]);
            orbits.push((
                orientations,
                (0..slots).map(|slot| if slot < alike { piece(1, orientations) } else { BLANK }).collect(),
            ));
        }
        _ => {
            for followed in [2, 1] {
                let (slots, orientations) = (8 + dice.below(5), dice.pick(&[2, 2, 3]));
                let own = (0..slots).map(|slot| if slot < followed { piece(1 + slot, orientations) } else { BLANK });
                orbits.push((orientations, own.collect()));
            }
        }
    }
    let shape: Vec<_> = orbits.iter().map(|(orientations, pieces)| (pieces.len(), *orientations)).collect();
    let count = 3 + dice.below(4);
    let moves = random_moves(dice, &shape, count);
    whole_case(dice, &moves, orbits.into_iter().flat_map(|(_, pieces)| pieces).collect())
}

/// A puzzle that says more than it need: its pieces are given as stickers, or its orbits have twins that move alike.
#[allow(dead_code, reason = "as above")]
pub fn redundant_case(dice: &mut Dice) -> Option<Case> {
    let (slots, orientations) = dice.pick(&[(7, 1), (8, 1), (5, 2), (6, 2), (4, 3), (5, 3), (4, 4), (3, 6)]);
    let count = 2 + dice.below(3);
    let moves = random_moves(dice, &[(slots, orientations)], count);
    // For each orbit, whether it has a slot for each sticker.
    let as_stickers: Vec<bool> = (0..=dice.below(3)).map(|_| !dice.one_in(3)).collect();
    let ways = usize::from(orientations);
    let spelled_out = |step: &Move| {
        let pieces = &step.arrivals[0];
        let sticker = |place: usize| {
            let (from, twist) = pieces[place / ways];
            (from * ways + (place % ways + usize::from(twist)) % ways, 0)
        };
        let orbit =
            |&is_stickers: &bool| if is_stickers { (0..slots * ways).map(sticker).collect() } else { pieces.clone() };
        Move {
            arrivals: as_stickers.iter().map(orbit).collect(),
            orientations: as_stickers.iter().map(|&is_stickers| if is_stickers { 1 } else { orientations }).collect(),
        }
    };
    let mut goal = Look::new();
    for &is_stickers in &as_stickers {
        if is_stickers {
            let colours = dice.pick(&[3, 4, 6, 30]);
            goal.extend((0..slots * ways).map(|_| Piece { label: dice.below(colours) as u8, ..BLANK }));
        } else {
            goal.extend(pieces(dice, slots, orientations, false));
        }
    }
    whole_case(dice, &Vec::from_iter(moves.iter().map(spelled_out)), goal)
}

/// Different pieces, of whose arrangements the moves reach very few, since each slot is a pair of some points that they permute.
#[allow(dead_code, reason = "as above")]
pub fn sparse_case(dice: &mut Dice) -> Option<Case> {
    let points = 7 + dice.below(2);
    let generators: Vec<_> = (0..2 + dice.below(2)).map(|_| dice.shuffled(0..points)).collect();
    let moves = induced(dice, &generators, 1, &[Action::Pairs]);
    let (orientations, followed) = (moves[0].orientations[0], dice.pick(&[3, 4, 6, 28]));
    let piece = |slot: u8| {
        let modulus = dice.pick(&[1, orientations]);
        if slot < followed { Piece { label: 1 + slot, modulus, orientation: 0 } } else { BLANK }
    };
    let goal = (0..moves[0].arrivals[0].len() as u8).map(piece).collect();
    whole_case(dice, &moves, goal)
}

/// The whole of a puzzle with these moves, in disguise. `None` where a move is too short or too long.
fn whole_case(dice: &mut Dice, moves: &[Move], goal: Look) -> Option<Case> {
    let defined: Vec<Named> = ('A'..).map(String::from).zip(moves.iter().map(disguise(dice, &moves[0]))).collect();
    let is_usable = defined.iter().all(|(_, step)| (1..LONGEST_ORDER / 2).contains(&step.powers().len()));
    let base = dice.one_in(4).then_some(2);
    is_usable.then(|| Case {
        format: Format::KPuzzle,
        solved: goal.clone(),
        goal,
        moves: defined.clone(),
        defined,
        names_moves: false,
        goal_moves: Vec::new(),
        counts_steps: dice.one_in(3),
        base,
        fold: None,
        symmetry: None,
    })
}
