//! The slots that a view will cover, before its pieces are put in groups.

use crate::{
    orbit::{
        index::view::{Group, Tag, View},
        recipe::parts::Recipe,
        symmetry::{Symmetry, signed, twist_sum},
        transformation::Transformation,
    },
    rank,
};

fn gcd(a: u8, b: u8) -> u8 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// What some moves do to a set of slots that they keep together, slot by slot.
pub(crate) struct Circuits {
    /// The first of the slots that a piece can get to from this one.
    pub(crate) firsts: Vec<usize>,
    /// A piece can come back twisted by any multiple of this.
    pub(crate) steps: Vec<u8>,
    /// What to add in the slot, so that every move twists by such multiples alone.
    pub(crate) twists: Vec<u8>,
}

impl Circuits {
    pub(crate) fn new<'a>(slots: &[u16], moves: impl Iterator<Item = &'a Transformation>) -> Self {
        let (moves, size) = (moves.collect::<Vec<_>>(), slots.len());
        let orientations = moves[0].0[usize::from(slots[0])].orientations;
        let mut circuits = Self { firsts: vec![size; size], steps: vec![0; size], twists: vec![0; size] };
        for first in 0..size {
            if circuits.firsts[first] < first {
                continue;
            }
            let (mut members, mut step, mut expanded) = (vec![first], orientations, 0);
            circuits.firsts[first] = first;
            while let Some(&member) = members.get(expanded) {
                expanded += 1;
                for arrival in moves.iter().map(|each| each.0[usize::from(slots[member])]) {
                    let source = slots.partition_point(|&slot| slot < arrival.source);
                    let wanted = twist_sum([circuits.twists[member], arrival.twist], orientations);
                    if std::mem::replace(&mut circuits.firsts[source], first) == size {
                        members.push(source);
                        circuits.twists[source] = wanted;
                    }
                    step = gcd(step, circuits.twists[source].abs_diff(wanted));
                }
            }
            for member in members {
                (circuits.steps[member], circuits.twists[member]) = (step, circuits.twists[member] % step);
            }
        }
        circuits
    }
}

/// Pieces that are alike.
#[derive(Clone)]
pub(super) struct Kind {
    /// Their homes, as places among the region's slots.
    pub(super) homes: Vec<usize>,
    pub(super) group: Group,
    /// Whether it shows no orientation at all, so that it can stand for other pieces.
    pub(super) is_plain: bool,
}

pub(crate) struct Region {
    /// With the twists of its pieces, but no groups.
    blank: View,
    /// Similar kinds are neighbours.
    pub(super) kinds: Vec<Kind>,
    circuits: Circuits,
    /// Whether each move's twists add up to nothing.
    keeps_sum: bool,
}

impl Region {
    /// The slots that the moves and symmetries exchange, in each orbit that counts: first those that
    /// need an index, then those that no move changes.
    pub(super) fn split(recipe: &Recipe, symmetries: &[Symmetry]) -> [Vec<Self>; 2] {
        let parts = |slots: &[u16], circuits: Circuits| {
            let part = |first| {
                slots.iter().zip(&circuits.firsts).filter(|&(_, &of)| of == first).map(|(&slot, _)| slot).collect()
            };
            (0..slots.len()).filter(|&slot| circuits.firsts[slot] == slot).map(part).collect::<Vec<Vec<u16>>>()
        };
        let region = |slots: Vec<u16>| {
            let circuits = Circuits::new(&slots, recipe.all_generators());
            Self::new(recipe, slots, circuits.steps.iter().copied().fold(0, gcd), circuits.twists)
        };
        let (mut moving, mut fixed) = (Vec::new(), Vec::new());
        for (_, orbit) in recipe.definition().orbits().iter().enumerate().filter(|&(orbit, _)| !recipe.ignores(orbit)) {
            let slots: Vec<u16> = orbit.slots().map(|slot| slot as u16).collect();
            let regions = parts(&slots, Circuits::new(&slots, recipe.all_generators())).into_iter().map(region);
            let (still, others): (Vec<_>, Vec<_>) = regions.partition(|region| region.arrangements() == 1);
            let mut slots: Vec<u16> = others.into_iter().flat_map(|region| region.blank.slots).collect();
            slots.sort_unstable();
            if !slots.is_empty() {
                let all = recipe.all_generators().chain(symmetries.iter().map(Symmetry::transformation));
                moving.extend(parts(&slots, Circuits::new(&slots, all)).into_iter().map(region));
            }
            fixed.extend(still);
        }
        [moving, fixed]
    }

    /// With `slot_twists` added, every move twists each piece by a multiple of `step`.
    pub(crate) fn new(recipe: &Recipe, slots: Vec<u16>, step: u8, slot_twists: Vec<u8>) -> Self {
        let orientations = recipe.definition().identity().0[usize::from(slots[0])].orientations;
        let piece = |home: usize| recipe.terms().goal.0[usize::from(slots[home])];
        let shown = |home: usize| twist_sum([piece(home).orientation, slot_twists[home]], orientations);
        // Pieces that no move brings to the same orientation in one slot are told apart by that.
        let identity =
            |home: usize| (piece(home).label, piece(home).modulus, shown(home) % gcd(step, piece(home).modulus));
        let (mut kinds, mut pieces) = (Vec::<Kind>::new(), Vec::new());
        for home in 0..slots.len() {
            let (modulus, known) =
                (piece(home).modulus, kinds.iter().position(|kind| identity(kind.homes[0]) == identity(home)));
            if known.is_none() {
                let step = gcd(step, modulus);
                let group = if step == modulus { Group::UNTWISTED } else { Group { twists: modulus / step, step } };
                kinds.push(Kind { homes: Vec::new(), group, is_plain: modulus == 1 });
            }
            let kind = known.unwrap_or(kinds.len() - 1);
            kinds[kind].homes.push(home);
            let first = signed(shown(kinds[kind].homes[0]), true, orientations);
            pieces.push(Tag { twist: twist_sum([piece(home).orientation, first], orientations), ..Tag::default() });
        }
        let keeps_sum = |modulus: u8| {
            let sum =
                |step: &Transformation| twist_sum(slots.iter().map(|&slot| step.0[usize::from(slot)].twist), modulus);
            recipe.all_generators().all(|step| sum(step) == 0)
        };
        let group = kinds[0].group;
        let has_sum = group.twists > 1 && kinds.iter().all(|kind| kind.group == group) && keeps_sum(group.modulus());
        let sum = twist_sum(pieces.iter().map(|piece| piece.twist).chain(slot_twists.iter().copied()), group.modulus());
        let (circuits, keeps_sum) = (Circuits::new(&slots, recipe.all_generators()), keeps_sum(orientations));
        kinds.sort_by_key(|kind| (kind.group, kind.homes.len(), circuits.firsts[kind.homes[0]]));
        let twist_sum = has_sum.then_some(sum / group.step);
        let blank = View { slots, orientations, slot_twists, pieces, groups: Vec::new(), twist_sum, is_overlay: false };
        Self { blank, kinds, circuits, keeps_sum }
    }

    /// The view with one group for each run of kinds. Each run twists alike.
    pub(super) fn view<'a>(&self, runs: impl IntoIterator<Item = &'a [Kind]>) -> View {
        let mut view = self.blank.clone();
        for (group, run) in (0..).zip(runs) {
            view.groups.push(run[0].group);
            for (label, kind) in (0..=u8::MAX).zip(run) {
                kind.homes.iter().for_each(|&home| view.pieces[home] = Tag { group, label, ..view.pieces[home] });
            }
        }
        view
    }

    /// The view with as few groups as can be.
    pub(super) fn whole_view(&self) -> View {
        self.view(self.kinds.chunk_by(|a, b| a.group == b.group))
    }

    /// The view that follows these untwisted kinds, and gives all others label 0.
    pub(super) fn overlay(&self, kinds: &[Kind]) -> View {
        let others = Kind { homes: Vec::new(), group: Group::UNTWISTED, is_plain: true };
        View { is_overlay: true, ..self.view([&[&[others], kinds].concat()[..]]) }
    }

    /// The arrangements of these labels of pieces, if the moves mix each circuit freely.
    pub(super) fn orders(&self, label: impl Fn(usize) -> Option<u8>) -> u64 {
        let labelled = self.circuits.firsts.iter().enumerate().filter_map(|(home, &first)| Some((first, label(home)?)));
        let mut labelled: Vec<_> = labelled.collect();
        labelled.sort_unstable();
        let counts =
            |circuit: &[(usize, u8)]| circuit.chunk_by(|a, b| a == b).map(|run| run.len() as u8).collect::<Vec<_>>();
        labelled.chunk_by(|a, b| a.0 == b.0).fold(1, |all, circuit| rank::count(&counts(circuit)).saturating_mul(all))
    }

    /// How many of these pieces the moves twist freely, if they mix each circuit freely.
    pub(super) fn free_twists(&self, counts: impl Fn(usize) -> bool) -> u32 {
        let twisting =
            || (0..self.blank.slots.len()).filter(|&home| self.circuits.steps[home] < self.blank.orientations);
        twisting().filter(|&home| counts(home)).count().min(twisting().count().saturating_sub(self.keeps_sum.into()))
            as u32
    }

    /// No more states than this can be told apart in these slots.
    pub(super) fn arrangements(&self) -> u128 {
        let orders = rank::count(&self.kinds.iter().map(|kind| kind.homes.len() as u8).collect::<Vec<_>>());
        let twists = self.kinds.iter().flat_map(|kind| kind.homes.iter().map(|_| u128::from(kind.group.twists)));
        let orders = if orders == u64::MAX { u128::MAX } else { orders.into() };
        twists.skip(self.blank.twist_sum.is_some().into()).fold(orders, u128::saturating_mul)
    }
}
