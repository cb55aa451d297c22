//! Slots that always move together, read as one: the stickers of a piece, or the twins in two orbits that move alike.
//!
//! They make a smaller puzzle, the *glued* one, and the rest of the layout is about that. Which of its pieces is in a slot, and
//! how that is twisted, shows in the *colours* of the slot's [points](super::points).

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::points::Points;
use crate::orbit::{
    definition::Definition,
    pattern::{Pattern, Piece, seated},
    symmetry::{signed, twist_sum},
    transformation::{Arrival, MAX_ORBIT_SLOTS, MAX_ORIENTATIONS, Transformation},
};

/// The colours of one glued slot, as digits.
type Key = u128;

/// An orbit of the glued puzzle, as a file holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GluedOrbit {
    pub(crate) orientations: u8,
    /// The points of each slot, in runs of `orientations`. A twist carries each point that far on within its run.
    pub(crate) slots: Vec<Vec<u16>>,
}

impl GluedOrbit {
    /// The point at `place` in a slot, counted `back` places earlier in its run.
    fn point(&self, slot: usize, place: usize, back: u8) -> u16 {
        let run = usize::from(self.orientations);
        self.slots[slot][place / run * run + (place + run - usize::from(back)) % run]
    }
}

/// Numbers what a point can show: the piece in its slot, with an orientation that is less by the point's twist.
pub(crate) struct Colours {
    /// For each point, its colour in the solved pattern. A piece takes its points along, with their colours.
    solved: Vec<u16>,
    bits: u32,
}

impl Colours {
    pub(crate) fn new(definition: &Definition, goal: &Pattern) -> Self {
        let mut solved = Vec::new();
        for orbit in definition.orbits() {
            let mut numbers = FxHashMap::default();
            for slot in orbit.slots() {
                for twist in 0..orbit.orientations() {
                    let orientations = orbit.orientations();
                    let undone =
                        Arrival { source: slot as u16, twist: signed(twist, true, orientations), orientations };
                    let next = numbers.len() as u16;
                    solved.push(*numbers.entry(goal.shown(undone)).or_insert(next));
                }
            }
        }
        let greatest = solved.iter().copied().fold(1, u16::max);
        Self { solved, bits: greatest.ilog2() + 1 }
    }

    /// The most points that one glued slot can have.
    pub(crate) fn most_in_slot(&self) -> usize {
        (Key::BITS / self.bits) as usize
    }

    /// That of the colours that these points have in the solved pattern.
    #[inline]
    fn key(&self, points: impl Iterator<Item = u16>) -> Key {
        points.fold(0, |key, point| key << self.bits | Key::from(self.solved[usize::from(point)]))
    }
}

/// The pieces of one glued orbit.
#[derive(Default)]
struct Kinds {
    by_colours: FxHashMap<Key, Piece>,
    /// For each label, the slots where such a piece is at home.
    homes: Vec<Vec<u16>>,
}

impl Kinds {
    /// Adds the piece that is at home in one slot of `orbit`, which is `home` among all glued slots.
    fn add(&mut self, orbit: &GluedOrbit, slot: usize, home: usize, colours: &Colours) -> Piece {
        let key = |twist: u8| colours.key((0..orbit.slots[slot].len()).map(|place| orbit.point(slot, place, twist)));
        if !self.by_colours.contains_key(&key(0)) {
            let label = self.homes.len() as u16;
            let modulus = (1..orbit.orientations).find(|&twist| key(twist) == key(0)).unwrap_or(orbit.orientations);
            for orientation in 0..modulus {
                self.by_colours.insert(key(orientation), Piece { label, modulus, orientation });
            }
            self.homes.push(Vec::new());
        }
        let piece = self.by_colours[&key(0)];
        self.homes[usize::from(piece.label)].push(home as u16);
        piece
    }
}

/// Between the states of a puzzle and those of the glued one.
pub(crate) struct Glue {
    /// It has the glued pattern, and no moves.
    pub(crate) definition: Definition,
    orbits: Vec<GluedOrbit>,
    kinds: Vec<Kinds>,
    points: Points,
    colours: Colours,
}

impl Glue {
    /// `None` unless `orbits` are made of this puzzle's points, within the limits.
    pub(crate) fn new(definition: &Definition, goal: &Pattern, orbits: &[GluedOrbit]) -> Option<Self> {
        let points = Points::new(definition)?;
        let colours = Colours::new(definition, goal);
        let is_sound = |orbit: &GluedOrbit| {
            let is_slot = |slot: &Vec<u16>| {
                slot.len() == orbit.slots[0].len()
                    && (1..=colours.most_in_slot()).contains(&slot.len())
                    && slot.len().is_multiple_of(orbit.orientations.into())
                    && slot.iter().all(|&point| usize::from(point) < points.len())
            };
            (1..=MAX_ORIENTATIONS).contains(&orbit.orientations)
                && (1..=MAX_ORBIT_SLOTS).contains(&orbit.slots.len())
                && orbit.slots.iter().all(is_slot)
        };
        let glued_points: usize = orbits.iter().flat_map(|orbit| &orbit.slots).map(Vec::len).sum();
        if glued_points > points.len() || !orbits.iter().all(is_sound) {
            return None;
        }
        let mut solved = Vec::new();
        let mut all_kinds = Vec::new();
        for orbit in orbits {
            let mut kinds = Kinds::default();
            for slot in 0..orbit.slots.len() {
                solved.push(kinds.add(orbit, slot, solved.len(), &colours));
            }
            all_kinds.push(kinds);
        }
        let sizes: Vec<_> = orbits.iter().map(|orbit| ("", orbit.slots.len(), orbit.orientations)).collect();
        let definition = Definition::new(&sizes, &[], Pattern(solved), Vec::new(), Vec::new());
        Some(Self { definition, orbits: orbits.to_vec(), kinds: all_kinds, points, colours })
    }

    /// The state of the glued puzzle that shows the same colours, if it has the pieces for that.
    pub(crate) fn glued(&self, state: &Transformation) -> Option<Transformation> {
        let solved = &self.definition.solved().0;
        let origin = |&point: &u16| {
            let (slot, twist) = self.points.split(point);
            let Arrival { source, twist: gained, orientations } = state.0[slot];
            self.points.number(source.into(), if twist < gained { twist + orientations } else { twist } - gained)
        };
        let mut arrivals = Vec::with_capacity(solved.len());
        for (orbit, kinds) in self.orbits.iter().zip(&self.kinds) {
            // For each label, how many such pieces have been met.
            let mut met = [0u8; MAX_ORBIT_SLOTS];
            for points in &orbit.slots {
                let piece = kinds.by_colours.get(&self.colours.key(points.iter().map(origin)))?;
                let label = usize::from(piece.label);
                let source = *kinds.homes[label].get(usize::from(met[label]))?;
                met[label] += 1;
                let at_home = solved[usize::from(source)].orientation;
                let twist = twist_sum([piece.orientation, piece.modulus - at_home], piece.modulus);
                arrivals.push(Arrival { source, twist, orientations: orbit.orientations });
            }
        }
        Some(Transformation(arrivals.into()))
    }

    /// The reverse. `definition` and `goal` are those that this was made from.
    pub(crate) fn unglued(
        &self,
        definition: &Definition,
        goal: &Pattern,
        state: &Transformation,
    ) -> Option<Transformation> {
        let identity = definition.identity();
        let mut shown = goal.clone();
        for (orbit, slots) in self.orbits.iter().zip(self.definition.orbits().iter().map(|orbit| orbit.slots())) {
            for (points, arrival) in orbit.slots.iter().zip(&state.0[slots.clone()]) {
                for (place, &point) in points.iter().enumerate() {
                    let (slot, twist) = self.points.split(point);
                    let origin = orbit.point(usize::from(arrival.source) - slots.start, place, arrival.twist);
                    let (source, twist_at_home) = self.points.split(origin);
                    let at_home = identity.0[source];
                    let gained = [twist, signed(twist_at_home, true, at_home.orientations)];
                    shown.0[slot] = goal.shown(Arrival { twist: twist_sum(gained, at_home.orientations), ..at_home });
                }
            }
        }
        let mut arrivals = Vec::new();
        for orbit in definition.orbits() {
            arrivals.extend(seated(&shown.0[orbit.slots()], goal, orbit.slots(), orbit.orientations())?);
        }
        Some(Transformation(arrivals.into()))
    }
}
