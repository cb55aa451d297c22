//! Permutation puzzles and a breadth-first search, in the plainest terms. Nothing here is the product's.

use rustc_hash::FxHashMap;

/// For each orbit and slot: the slot that its piece comes from, and the twist that it gets.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Move {
    pub arrivals: Vec<Vec<(usize, u8)>>,
    pub orientations: Vec<u8>,
}

impl Move {
    pub fn then(&self, next: &Self) -> Self {
        let orbit = |orbit: usize| {
            let arrive = |&(from, twist): &(usize, u8)| {
                let (home, earlier) = self.arrivals[orbit][from];
                (home, (earlier + twist) % self.orientations[orbit])
            };
            next.arrivals[orbit].iter().map(arrive).collect()
        };
        Self { arrivals: (0..self.arrivals.len()).map(orbit).collect(), ..self.clone() }
    }

    pub fn identity(&self) -> Self {
        let arrivals = self.arrivals.iter().map(|orbit| (0..orbit.len()).map(|slot| (slot, 0)).collect()).collect();
        Self { arrivals, ..self.clone() }
    }

    /// From the move itself to its inverse; none for the identity.
    pub fn powers(&self) -> Vec<Self> {
        let identity = self.identity();
        let powers = std::iter::successors(Some(self.clone()), |power| Some(power.then(self)));
        powers.take_while(|power| *power != identity).collect()
    }

    pub fn inverse(&self) -> Self {
        self.powers().pop().unwrap_or_else(|| self.identity())
    }
}

/// What a slot shows. Only the orientation modulo `modulus` counts.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct Piece {
    pub label: u8,
    pub modulus: u8,
    pub orientation: u8,
}

pub const BLANK: Piece = Piece { label: 0, modulus: 1, orientation: 0 };

/// The piece in each slot, with the orbits end to end.
pub type Look = Vec<Piece>;

pub fn after(look: &Look, step: &Move) -> Look {
    let mut moved = Vec::with_capacity(look.len());
    for orbit in &step.arrivals {
        let pieces = &look[moved.len()..];
        moved.extend(orbit.iter().map(|&(from, twist)| {
            let piece = pieces[from];
            Piece { orientation: (piece.orientation + twist) % piece.modulus, ..piece }
        }));
    }
    moved
}

/// The states at each distance from some goals.
#[derive(Default)]
pub struct Levels {
    pub states: Vec<Vec<Look>>,
    pub distances: FxHashMap<Look, usize>,
    /// Whether these are all the levels, and not only the first.
    pub are_all: bool,
}

/// Stops past `limit` states.
pub fn search(goals: Vec<Look>, steps: &[Move], limit: usize) -> Levels {
    let mut levels = Levels { distances: goals.iter().map(|goal| (goal.clone(), 0)).collect(), ..Levels::default() };
    let mut level = goals;
    while !level.is_empty() {
        let mut next = Vec::new();
        for child in level.iter().flat_map(|look| steps.iter().map(move |step| after(look, step))) {
            if !levels.distances.contains_key(&child) {
                levels.distances.insert(child.clone(), levels.states.len() + 1);
                next.push(child);
            }
            if levels.distances.len() > limit {
                levels.states.push(level.clone());
                return levels;
            }
        }
        levels.states.push(std::mem::replace(&mut level, next));
    }
    Levels { are_all: true, ..levels }
}

impl Levels {
    pub fn counts(&self) -> Vec<u64> {
        self.states.iter().map(|level| level.len() as u64).collect()
    }
}
