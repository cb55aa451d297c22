//! Moves for a [chained](crate::orbit::index::sifter) table.
//!
//! The first digits of an entry name a *coset*, and a move carries all of one coset into one other. So those digits are sifted
//! once for many states. The last, *inner* digits are looked up by the places of their pieces.

use crate::{
    orbit::{index::sifter::Sifter, transformation::Transformation},
    sweep::{Batch, Scatter},
};

/// So that a state's place in its coset fits 16 bits.
const LARGEST_COSET: u64 = 1 << 16;
/// The most ways to place the inner pieces, each by itself. A table of that many fits the second-level cache.
const MOST_KEYS: usize = 1 << 18;

/// The inner digits of a chain.
struct Inner {
    /// How many there are.
    digits: usize,
    /// The states of a coset.
    size: u64,
    /// Each place that each inner piece can have in the first coset: the piece, counted among those, and the point.
    places: Vec<(usize, u16)>,
    /// For each inner piece and each point, its share in a *key*, which tells where they all are.
    terms: Vec<Vec<u32>>,
    keys: usize,
}

impl Inner {
    /// The last so many digits, unless they pass the limits.
    fn new(sifter: &Sifter, digits: usize) -> Option<Self> {
        let first = sifter.digits.len().checked_sub(digits)?;
        let size = sifter.digits[first..].iter().map(|digit| digit.radix()).product();
        let members: Vec<&Vec<u16>> = sifter.digits[first..].iter().flat_map(|digit| &digit.outward).collect();
        let mut inner = Self { digits, size, places: Vec::new(), terms: Vec::new(), keys: 1 };
        for (number, piece) in sifter.pieces[first..][..digits].iter().enumerate() {
            let mut reached = vec![piece.home];
            let mut expanded = 0;
            while let Some(&point) = reached.get(expanded) {
                expanded += 1;
                for targets in &members {
                    let next = piece.reduced(targets[usize::from(point)], &sifter.points);
                    if !reached.contains(&next) {
                        reached.push(next);
                    }
                }
            }
            let place_of = |point| reached.iter().position(|&known| known == piece.reduced(point, &sifter.points));
            let term = |point| (place_of(point).unwrap_or(0) * inner.keys) as u32;
            inner.terms.push((0..sifter.points.len() as u16).map(term).collect());
            inner.places.extend(reached.iter().map(|&point| (number, point)));
            inner.keys *= reached.len();
            if inner.keys > MOST_KEYS || size > LARGEST_COSET {
                return None;
            }
        }
        Some(inner)
    }
}

pub(super) struct CosetMoves {
    sifter: Sifter,
    inner: Inner,
    /// For each move, the point that it carries each point to.
    steps: Vec<Vec<u16>>,
    /// For each state of a coset and each inner piece, its index in [`Inner::places`].
    states: Vec<u16>,
    /// For each key, that state of a coset.
    by_key: Vec<u16>,
}

impl CosetMoves {
    pub(super) fn new(sifter: Sifter, steps: &[&Transformation]) -> Self {
        let inner = (0..).map_while(|digits| Inner::new(&sifter, digits)).last().expect("no digits are few enough");
        let first = sifter.digits.len() - inner.digits;
        let pieces = &sifter.pieces[first..][..inner.digits];
        let mut states = Vec::new();
        let mut by_key = vec![0; inner.keys];
        let mut points = Vec::new();
        for number in 0..inner.size {
            points.clear();
            points.extend(pieces.iter().map(|piece| piece.home));
            Sifter::carry_out(&sifter.digits[first..], number, &mut points);
            let mut key = 0;
            for (index, (piece, &point)) in pieces.iter().zip(&points).enumerate() {
                let place = (index, piece.reduced(point, &sifter.points));
                states.push(inner.places.iter().position(|&known| known == place).expect("it is reached") as u16);
                key += inner.terms[index][usize::from(point)];
            }
            by_key[key as usize] = number as u16;
        }
        let steps = steps.iter().map(|step| sifter.points.carried_by(step)).collect();
        Self { sifter, inner, steps, states, by_key }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.states[..]) + size_of_val(&self.by_key[..])
    }

    fn outer_digits(&self) -> usize {
        self.sifter.digits.len() - self.inner.digits
    }

    /// Where a coset has the pieces of the outer digits, and then each of the [`Inner::places`].
    fn points_of(&self, coset: u64) -> Vec<u16> {
        let outer = self.outer_digits();
        let homes = self.sifter.pieces[..outer].iter().map(|piece| piece.home);
        let mut points: Vec<u16> = homes.chain(self.inner.places.iter().map(|&(_, point)| point)).collect();
        Sifter::carry_out(&self.sifter.digits[..outer], coset, &mut points);
        points
    }
}

/// Neighbours in a batch that are of one coset.
struct Run {
    /// The place in the batch after the last.
    end: usize,
    /// As [`CosetMoves::points_of`].
    points: Vec<u16>,
}

struct Decoded<'a> {
    moves: &'a CosetMoves,
    runs: Vec<Run>,
    /// Each state's place in its coset.
    states: Vec<u16>,
}

impl Scatter for CosetMoves {
    fn numbers(&self) -> u64 {
        self.sifter.digits.iter().map(|digit| digit.radix()).product()
    }

    fn decode(&self, entries: &[u64]) -> Box<dyn Batch + '_> {
        let size = self.inner.size;
        let mut decoded = Decoded { moves: self, runs: Vec::new(), states: Vec::with_capacity(entries.len()) };
        while let Some(&entry) = entries.get(decoded.states.len()) {
            let first = entry - entry % size;
            let places = entries[decoded.states.len()..].iter().map(|entry| entry.wrapping_sub(first));
            decoded.states.extend(places.take_while(|&place| place < size).map(|place| place as u16));
            decoded.runs.push(Run { end: decoded.states.len(), points: self.points_of(entry / size) });
        }
        Box::new(decoded)
    }
}

impl Batch for Decoded<'_> {
    fn moved(&self, step: usize, mut chosen: &[u16], mut entries: &mut [u64]) {
        let CosetMoves { sifter, inner, steps, states, by_key } = self.moves;
        let outer = self.moves.outer_digits();
        let mut points = Vec::new();
        let mut terms = Vec::new();
        for run in &self.runs {
            let count = chosen.partition_point(|&place| usize::from(place) < run.end);
            if count == 0 {
                continue;
            }
            points.clear();
            points.extend(run.points.iter().map(|&point| steps[step][usize::from(point)]));
            let first = inner.size * sifter.sift(outer, &mut points).expect("a move keeps to the group");
            let term = |(&(piece, _), &point): (&(usize, u16), &u16)| inner.terms[piece][usize::from(point)];
            terms.clear();
            terms.extend(inner.places.iter().zip(&points[outer..]).map(term));
            for (entry, &place) in entries.iter_mut().zip(&chosen[..count]) {
                let state = &states[usize::from(self.states[usize::from(place)]) * inner.digits..][..inner.digits];
                let key: u32 = state.iter().map(|&place| terms[usize::from(place)]).sum();
                *entry = first + u64::from(by_key[key as usize]);
            }
            chosen = &chosen[count..];
            entries = &mut entries[count..];
        }
    }
}
