//! Finds the slots that always move together, and makes the recipe of the [glued](crate::orbit::index::glue) puzzle.
//!
//! Two points are *twins* if wherever the moves carry one, the place of the other follows. Twins that can take each other's
//! place, as the stickers of a corner can, are its orientations. Any other twin is a copy that tells nothing new.

use rustc_hash::FxHashMap;

use crate::orbit::{
    index::{
        glue::{Colours, Glue, GluedOrbit},
        points::Points,
    },
    recipe::{
        moves::{Move, Moves},
        parts::{PatternRecipe, Terms},
    },
    transformation::{Arrival, MAX_ORIENTATIONS, Transformation},
};

/// The glued orbits of a recipe, and the same recipe in terms of those. Its text stays that of the given one.
///
/// `None` unless that leaves fewer slots.
pub(super) fn glued(recipe: &PatternRecipe) -> Option<(Vec<GluedOrbit>, PatternRecipe)> {
    let Terms { definition, goal, .. } = recipe.terms();
    let seen = SeenPoints::new(recipe)?;
    let generators: Vec<_> = recipe.all_generators().map(|step| seen.carried_by(step)).collect();
    let orbits = find_orbits(&seen.counted, &generators, Colours::new(definition, goal).most_in_slot());
    let slots = seen.counted.iter().filter(|&&point| seen.points.split(point).1 == 0).count();
    if orbits.iter().map(|orbit| orbit.slots.len()).sum::<usize>() >= slots {
        return None;
    }
    let glued = Glue::new(definition, goal, &orbits)?.definition;

    // For each point of a slot's first run, that slot and the point's place.
    let mut places = FxHashMap::default();
    let mut first_points = Vec::new();
    for orbit in &orbits {
        for points in &orbit.slots {
            places.extend(
                (0..orbit.orientations).zip(points).map(|(twist, &point)| (point, (first_points.len(), twist))),
            );
            first_points.push(points[0]);
        }
    }
    let glued_move = |step: &Move| {
        let targets = seen.carried_by(&step.effect);
        let mut effect = glued.identity();
        for (source, &point) in (0..).zip(&first_points) {
            let (slot, twist) = places[&targets[usize::from(point)]];
            effect.0[slot] = Arrival { source, twist, ..effect.0[slot] };
        }
        Move { effect, ..step.clone() }
    };
    let glued_moves = |moves: &Moves| moves.with_families(|family| family.iter().map(glued_move).collect());
    let [goal_moves, goal_rotations, moves] = recipe.terms().stages().map(glued_moves);
    let terms = Terms {
        goal: glued.solved().clone(),
        definition: glued,
        dialect: None,
        moves,
        goal_moves,
        goal_rotations,
        ..recipe.terms().clone()
    };
    Some((orbits, PatternRecipe::new(terms)))
}

/// The points that a pattern looks at.
struct SeenPoints {
    points: Points,
    /// Those of the orbits that count. Where no piece shows its orientation, a slot has only its first.
    counted: Vec<u16>,
    /// For each slot.
    shows_twists: Vec<bool>,
}

impl SeenPoints {
    fn new(recipe: &PatternRecipe) -> Option<Self> {
        let points = Points::new(recipe.definition())?;
        let mut seen = Self { points, counted: Vec::new(), shows_twists: Vec::new() };
        for (number, orbit) in recipe.definition().orbits().iter().enumerate() {
            let shows_twists = recipe.terms().goal.0[orbit.slots()].iter().any(|piece| piece.modulus > 1);
            seen.shows_twists.resize(orbit.slots().end, shows_twists);
            if recipe.ignores(number) {
                continue;
            }
            let twists = if shows_twists { orbit.orientations() } else { 1 };
            for slot in orbit.slots() {
                seen.counted.extend((0..twists).map(|twist| seen.points.number(slot, twist)));
            }
        }
        Some(seen)
    }

    fn carried_by(&self, step: &Transformation) -> Vec<u16> {
        let mut seen = step.clone();
        for (arrival, &shows_twists) in seen.0.iter_mut().zip(&self.shows_twists) {
            arrival.twist *= u8::from(shows_twists);
        }
        self.points.carried_by(&seen)
    }
}

/// Takes each point of one circuit to its twin.
type Twins = FxHashMap<u16, u16>;

/// Glues all the `counted` points, with at most `most_in_slot` in a slot.
fn find_orbits(counted: &[u16], generators: &[Vec<u16>], most_in_slot: usize) -> Vec<GluedOrbit> {
    let mut orbits = Vec::new();
    let mut left = counted.to_vec();
    while let Some(&first) = left.first() {
        let circuit = twins(generators, first, first).expect("a point is its own twin");
        let members: Vec<u16> = left.extract_if(.., |point| circuit.contains_key(point)).collect();
        let cycle = |turn: &Twins, start: u16| -> Vec<u16> {
            std::iter::successors(Some(start), |point| Some(turn[point]).filter(|&next| next != start)).collect()
        };

        // The turn of a piece within its slot that gives it the most orientations.
        let mut turn = circuit.clone();
        let mut orientations = 1;
        for other in members.iter().filter_map(|&twin| twins(generators, first, twin)) {
            let length = cycle(&other, first).len();
            if length > orientations && length <= most_in_slot.min(MAX_ORIENTATIONS.into()) {
                orientations = length;
                turn = other;
            }
        }
        let mut slots: Vec<Vec<u16>> = Vec::new();
        for &point in &members {
            let run = cycle(&turn, point);
            if run.iter().all(|&other| other >= point) {
                slots.push(run);
            }
        }

        while slots[0].len() + orientations <= most_in_slot
            && let Some(copy) = left.iter().find_map(|&twin| twins(generators, first, twin))
        {
            for points in &mut slots {
                points.extend(Vec::from_iter(points[..orientations].iter().map(|point| copy[point])));
            }
            left.retain(|point| copy.values().all(|copied| copied != point));
        }
        orbits.push(GluedOrbit { orientations: orientations as u8, slots });
    }
    orbits
}

/// The twin of each point that `first` can get to, if it and `twin` are twins.
fn twins(generators: &[Vec<u16>], first: u16, twin: u16) -> Option<Twins> {
    let mut forward = Twins::from_iter([(first, twin)]);
    let mut backward = Twins::from_iter([(twin, first)]);
    let mut waiting = vec![[first, twin]];
    while let Some(pair) = waiting.pop() {
        for targets in generators {
            let [point, twin] = pair.map(|point| targets[usize::from(point)]);
            match (forward.insert(point, twin), backward.insert(twin, point)) {
                (None, None) => waiting.push([point, twin]),
                (Some(known), Some(_)) if known == twin => {}
                _ => return None,
            }
        }
    }
    Some(forward)
}
