//! The index of a *chained* table, which has an entry for each state and no other, whatever ties the pieces together.
//!
//! It *sifts* a state through a stabiliser chain. Where the first piece of the chain's *base* is gives a digit, and picks a member
//! of the group that takes that piece home. The second piece is then taken home by one that leaves the first alone, and so on.

use serde::{Deserialize, Serialize};

use super::points::Points;
use crate::orbit::{
    definition::Definition,
    pattern::Pattern,
    transformation::{Arrival, Transformation},
};

/// The most pieces that a chain follows, so that a byte numbers them and has a value to spare.
pub(crate) const MAX_FOLLOWED: usize = u8::MAX as usize;
const NOT_FOLLOWED: u8 = u8::MAX;
const NO_DIGIT: u16 = u16::MAX;

/// A stabiliser chain, as a file holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StoredChain {
    /// The pieces whose places tell a state.
    pub(crate) base: Vec<u16>,
    /// The other pieces that count. Their places follow from those.
    pub(crate) implied: Vec<u16>,
    /// Each gives the point that it carries each point to. Those that leave the first pieces of the base alone make all of the
    /// group that does.
    pub(crate) generators: Vec<Vec<u16>>,
}

/// A piece that the chain follows.
#[derive(Clone, Copy)]
pub(crate) struct Followed {
    /// The point that it has when solved.
    pub(crate) home: u16,
    /// Its twist counts modulo this.
    pub(crate) modulus: u8,
}

/// The places that one piece of the base can have while the earlier ones are home.
pub(crate) struct Digit {
    /// For each point, the value of the digit when the piece is there.
    values: Vec<u16>,
    /// For each value, a member of the group that takes the piece from home to there.
    pub(crate) outward: Vec<Vec<u16>>,
    /// Their inverses, laid end to end.
    homeward: Vec<u16>,
}

impl Digit {
    /// Numbers the places of `piece` as a breadth-first search by these generators meets them.
    fn new(piece: Followed, generators: &[&Vec<u16>], points: &Points) -> Self {
        let mut outward = vec![Vec::from_iter(0..points.len() as u16)];
        let mut values = vec![NO_DIGIT; points.len()];
        values[usize::from(piece.home)] = 0;
        let mut expanded = 0;
        while expanded < outward.len() {
            for targets in generators {
                let carried = |&point: &u16| targets[usize::from(point)];
                let place = piece.reduced(carried(&outward[expanded][usize::from(piece.home)]), points);
                if values[usize::from(place)] == NO_DIGIT {
                    values[usize::from(place)] = outward.len() as u16;
                    outward.push(outward[expanded].iter().map(carried).collect());
                }
            }
            expanded += 1;
        }
        let mut homeward = vec![0; outward.len() * points.len()];
        for (inverse, member) in homeward.chunks_mut(points.len()).zip(&outward) {
            for (point, &target) in (0..).zip(member) {
                inverse[usize::from(target)] = point;
            }
        }
        let value = |point: u16| values[usize::from(piece.reduced(point, points))];
        Self { values: (0..points.len() as u16).map(value).collect(), outward, homeward }
    }

    pub(crate) fn radix(&self) -> u64 {
        self.outward.len() as u64
    }
}

impl Followed {
    /// The first of the points at which the piece looks as it does at this one.
    #[inline]
    pub(crate) fn reduced(self, point: u16, points: &Points) -> u16 {
        let (slot, twist) = points.split(point);
        points.number(slot, twist % self.modulus)
    }
}

/// Whatever the file holds, nothing panics.
pub(crate) struct Sifter {
    definition: Definition,
    pub(crate) points: Points,
    /// The base, and then the implied pieces.
    pub(crate) pieces: Vec<Followed>,
    /// For each piece of the puzzle, its place among those.
    places: Vec<u8>,
    /// One for each piece of the base, the highest first.
    pub(crate) digits: Vec<Digit>,
}

impl Sifter {
    /// `None` unless the chain is one of this puzzle, and has so many states.
    pub(crate) fn new(definition: &Definition, goal: &Pattern, chain: &StoredChain, states: u64) -> Option<Self> {
        let points = Points::new(definition)?;
        let is_permutation = |targets: &Vec<u16>| {
            let mut sorted = targets.clone();
            sorted.sort_unstable();
            sorted.into_iter().eq(0..points.len() as u16)
        };
        if chain.base.len() + chain.implied.len() > MAX_FOLLOWED || !chain.generators.iter().all(is_permutation) {
            return None;
        }
        let mut pieces = Vec::new();
        let mut places = vec![NOT_FOLLOWED; goal.0.len()];
        for piece in chain.base.iter().chain(&chain.implied).map(|&piece| usize::from(piece)) {
            *places.get_mut(piece)? = pieces.len() as u8;
            pieces.push(Followed { home: points.number(piece, 0), modulus: goal.0[piece].modulus });
        }
        let mut generators = Vec::from_iter(&chain.generators);
        let mut digits = Vec::new();
        let mut states_left = states;
        for &piece in &pieces[..chain.base.len()] {
            let digit = Digit::new(piece, &generators, &points);
            if !states_left.is_multiple_of(digit.radix()) {
                return None;
            }
            states_left /= digit.radix();
            generators.retain(|targets| digit.values[usize::from(targets[usize::from(piece.home)])] == 0);
            digits.push(digit);
        }
        (states_left == 1).then(|| Self { definition: definition.clone(), points, pieces, places, digits })
    }

    /// The entry of a state, given slot by slot, unless the table's moves cannot reach it.
    #[inline]
    pub(crate) fn entry(&self, state: impl Fn(usize) -> Arrival) -> Option<u64> {
        let mut points = [0; MAX_FOLLOWED + 1];
        for slot in 0..self.places.len() {
            let Arrival { source, twist, .. } = state(slot);
            points[usize::from(self.places[usize::from(source)])] = self.points.number(slot, twist);
        }
        let points = &mut points[..self.pieces.len()];
        let entry = self.sift(self.digits.len(), points)?;
        let is_home = |(&point, piece): (&u16, &Followed)| {
            point == piece.home || piece.reduced(point, &self.points) == piece.home
        };
        points.iter().zip(&self.pieces).skip(self.digits.len()).all(is_home).then_some(entry)
    }

    /// The number that the first so many `digits` make. `points` starts with the places of their pieces, and the rest of it
    /// is carried along as those are taken home.
    #[inline]
    pub(crate) fn sift(&self, digits: usize, mut points: &mut [u16]) -> Option<u64> {
        let mut number = 0;
        for digit in &self.digits[..digits] {
            let value = digit.values[usize::from(*points.split_off_first_mut()?)];
            let homeward = digit.homeward.get(usize::from(value) * digit.values.len()..)?.get(..digit.values.len())?;
            for point in &mut *points {
                *point = homeward[usize::from(*point)];
            }
            number = number * digit.radix() + u64::from(value);
        }
        Some(number)
    }

    /// The reverse of [`sift`](Self::sift), for any run of digits: carries `points` as far from home as `number` says.
    pub(crate) fn carry_out(digits: &[Digit], mut number: u64, points: &mut [u16]) {
        for (place, digit) in digits.iter().enumerate().rev() {
            let outward = &digit.outward[(number % digit.radix()) as usize];
            number /= digit.radix();
            for point in &mut points[place..] {
                *point = outward[usize::from(*point)];
            }
        }
    }

    /// A state that has this entry, which is below the number of states.
    pub(crate) fn state(&self, entry: u64) -> Option<Transformation> {
        let mut points: Vec<u16> = self.pieces.iter().map(|piece| piece.home).collect();
        Self::carry_out(&self.digits, entry, &mut points);
        let mut arrivals = vec![None; self.places.len()];
        for (&point, piece) in points.iter().zip(&self.pieces) {
            let (slot, twist) = self.points.split(point);
            arrivals[slot] = Some((self.points.split(piece.home).0, twist));
        }
        let mut state = self.definition.identity();
        for orbit in self.definition.orbits() {
            let mut others = orbit.slots().filter(|&piece| self.places[piece] == NOT_FOLLOWED);
            for slot in orbit.slots() {
                let (source, twist) = arrivals[slot].or_else(|| Some((others.next()?, 0)))?;
                if !orbit.slots().contains(&source) {
                    return None;
                }
                state.0[slot] = Arrival { source: source as u16, twist, ..state.0[slot] };
            }
        }
        Some(state)
    }
}
