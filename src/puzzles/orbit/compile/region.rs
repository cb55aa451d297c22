//! The slots that a view will cover, before its pieces are put in groups.

use crate::{
    orbit::{
        index::view::{Group, Tag, View},
        recipe::parts::PatternRecipe,
        symmetry::{Symmetry, signed, twist_sum},
        transformation::Transformation,
    },
    rank, sort,
};

fn gcd(a: u8, b: u8) -> u8 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// What some moves do to a set of slots that they keep together, slot by slot. A *circuit* is the slots that one
/// piece can get to, and slots are given by their place in the set.
pub(crate) struct Circuits {
    /// The first slot of this one's circuit.
    pub(crate) firsts: Vec<usize>,
    /// A piece can come back twisted by any multiple of this.
    pub(crate) steps: Vec<u8>,
    /// What to add in the slot, so that every move twists by such multiples alone.
    pub(crate) twists: Vec<u8>,
}

impl Circuits {
    pub(crate) fn new<'a>(slots: &[u16], moves: impl Iterator<Item = &'a Transformation>) -> Self {
        let moves: Vec<_> = moves.collect();
        let size = slots.len();
        let orientations = moves[0].0[usize::from(slots[0])].orientations;
        let unvisited = size;
        let mut circuits = Self { firsts: vec![unvisited; size], steps: vec![0; size], twists: vec![0; size] };
        for first in 0..size {
            if circuits.firsts[first] != unvisited {
                continue;
            }
            circuits.firsts[first] = first;
            let mut members = vec![first];
            let mut expanded = 0;
            let mut step = orientations;
            while let Some(&member) = members.get(expanded) {
                expanded += 1;
                for arrival in moves.iter().map(|each| each.0[usize::from(slots[member])]) {
                    let source = slots.partition_point(|&slot| slot < arrival.source);
                    // With this added in the source, the move would not twist the piece.
                    let wanted = twist_sum([circuits.twists[member], arrival.twist], orientations);
                    if circuits.firsts[source] == unvisited {
                        members.push(source);
                        circuits.twists[source] = wanted;
                    }
                    circuits.firsts[source] = first;
                    step = gcd(step, circuits.twists[source].abs_diff(wanted));
                }
            }
            for member in members {
                circuits.steps[member] = step;
                circuits.twists[member] %= step;
            }
        }
        circuits
    }

    /// The slots of each circuit. `slots` are those that this was made from.
    fn partition(&self, slots: &[u16]) -> Vec<Vec<u16>> {
        let mut circuits = Vec::new();
        for first in (0..slots.len()).filter(|&place| self.firsts[place] == place) {
            let members = (0..slots.len()).filter(|&place| self.firsts[place] == first);
            circuits.push(members.map(|place| slots[place]).collect());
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
    pub(super) fn split(recipe: &PatternRecipe, symmetries: &[Symmetry]) -> [Vec<Self>; 2] {
        let mut moving = Vec::new();
        let mut fixed = Vec::new();
        for (number, orbit) in recipe.definition().orbits().iter().enumerate() {
            if recipe.ignores(number) {
                continue;
            }
            let slots: Vec<u16> = orbit.slots().map(|slot| slot as u16).collect();
            let mut moving_slots = Vec::new();
            for circuit in Circuits::new(&slots, recipe.all_generators()).partition(&slots) {
                let region = Self::of_slots(recipe, circuit);
                if region.arrangements() == 1 {
                    fixed.push(region);
                } else {
                    moving_slots.extend(region.blank.slots);
                }
            }
            if moving_slots.is_empty() {
                continue;
            }
            sort::ascending(&mut moving_slots);
            // Circuits that a symmetry exchanges share a region.
            let exchanges = recipe.all_generators().chain(symmetries.iter().map(Symmetry::transformation));
            for slots in Circuits::new(&moving_slots, exchanges).partition(&moving_slots) {
                moving.push(Self::of_slots(recipe, slots));
            }
        }
        [moving, fixed]
    }

    /// The region of these slots, with twists measured so that the moves change them least.
    fn of_slots(recipe: &PatternRecipe, slots: Vec<u16>) -> Self {
        let circuits = Circuits::new(&slots, recipe.all_generators());
        let step = circuits.steps.iter().copied().fold(0, gcd);
        Self::new(recipe, slots, step, circuits.twists)
    }

    /// With `slot_twists` added, every move twists each piece by a multiple of `step`.
    pub(crate) fn new(recipe: &PatternRecipe, slots: Vec<u16>, step: u8, slot_twists: Vec<u8>) -> Self {
        let orientations = recipe.definition().identity().0[usize::from(slots[0])].orientations;
        let (mut kinds, pieces) = sort_into_kinds(recipe, &slots, orientations, step, &slot_twists);

        // Where all pieces twist alike and no move changes the sum of their twists, the last follows from the others.
        let group = kinds[0].group;
        let has_sum = group.twists > 1
            && kinds.iter().all(|kind| kind.group == group)
            && moves_keep_sum(recipe, &slots, group.modulus());
        let sum = twist_sum(pieces.iter().map(|piece| piece.twist).chain(slot_twists.iter().copied()), group.modulus());
        let twist_sum = has_sum.then_some(sum / group.step);

        let circuits = Circuits::new(&slots, recipe.all_generators());
        let keeps_sum = moves_keep_sum(recipe, &slots, orientations);
        sort::by_key(&mut kinds, |kind| (kind.group, kind.homes.len(), circuits.firsts[kind.homes[0]]));
        let blank = View {
            slots,
            orientations,
            slot_twists,
            pieces,
            groups: Vec::new(),
            twist_sum,
            is_overlay: false,
            is_whole: false,
        };
        Self { blank, kinds, circuits, keeps_sum }
    }

    /// The view with one group for each run of kinds. Each run twists alike.
    pub(super) fn view<'a>(&self, runs: impl IntoIterator<Item = &'a [Kind]>) -> View {
        let mut view = self.blank.clone();
        for (group, run) in (0..).zip(runs) {
            view.groups.push(run[0].group);
            for (label, kind) in (0..=u8::MAX).zip(run) {
                for &home in &kind.homes {
                    view.pieces[home].group = group;
                    view.pieces[home].label = label;
                }
            }
        }
        view
    }

    /// The view with as few groups as can be.
    pub(super) fn plain_view(&self) -> View {
        self.view(self.kinds.chunk_by(|a, b| a.group == b.group))
    }

    /// The view that follows these untwisted kinds, and gives all others label 0.
    pub(super) fn overlay(&self, kinds: &[Kind]) -> View {
        let others = Kind { homes: Vec::new(), group: Group::UNTWISTED, is_plain: true };
        let run = [&[others], kinds].concat();
        View { is_overlay: true, ..self.view([run.as_slice()]) }
    }

    /// The place of each kind, with those that the symmetries make of it straight after it.
    pub(super) fn kinds_exchanged_by(&self, symmetries: &[Symmetry]) -> Vec<usize> {
        let slot = |home: usize| usize::from(self.blank.slots[home]);
        let image = |kind: usize, symmetry: &Symmetry| {
            let (renamed, _) = symmetry.renamed(slot(self.kinds[kind].homes[0]));
            self.kinds.iter().position(|other| other.homes.iter().any(|&home| slot(home) == renamed))
        };
        let mut order = Vec::new();
        for first in 0..self.kinds.len() {
            let mut waiting = vec![first];
            while let Some(kind) = waiting.pop() {
                if !order.contains(&kind) {
                    order.push(kind);
                    waiting.extend(symmetries.iter().filter_map(|symmetry| image(kind, symmetry)));
                }
            }
        }
        order
    }

    /// How many arrangements some pieces have, if the moves mix each circuit freely. `label` takes a piece's home, and
    /// gives `None` for one that does not count.
    pub(super) fn orders(&self, label: impl Fn(usize) -> Option<u8>) -> u64 {
        let mut labelled = Vec::new();
        for (home, &circuit) in self.circuits.firsts.iter().enumerate() {
            if let Some(label) = label(home) {
                labelled.push((circuit, label));
            }
        }
        sort::ascending(&mut labelled);
        let mut orders = 1u64;
        for circuit in labelled.chunk_by(|(one, _), (other, _)| one == other) {
            let counts: Vec<u8> = circuit.chunk_by(|a, b| a == b).map(|alike| alike.len() as u8).collect();
            orders = orders.saturating_mul(rank::count(&counts));
        }
        orders
    }

    /// How many of the pieces whose home `counts` the moves twist freely, if they mix each circuit freely.
    pub(super) fn free_twists(&self, counts: impl Fn(usize) -> bool) -> u32 {
        let twisting =
            || (0..self.blank.slots.len()).filter(|&home| self.circuits.steps[home] < self.blank.orientations);
        let counted = twisting().filter(|&home| counts(home)).count();
        // A fixed sum decides the last twist.
        let free_in_region = twisting().count().saturating_sub(usize::from(self.keeps_sum));
        counted.min(free_in_region) as u32
    }

    /// No more states than this can be told apart in these slots.
    pub(super) fn arrangements(&self) -> u128 {
        let sizes: Vec<u8> = self.kinds.iter().map(|kind| kind.homes.len() as u8).collect();
        let orders = match rank::count(&sizes) {
            u64::MAX => u128::MAX,
            exact => exact.into(),
        };
        let twists = self.kinds.iter().flat_map(|kind| kind.homes.iter().map(|_| u128::from(kind.group.twists)));
        let decided_by_sum = usize::from(self.blank.twist_sum.is_some());
        twists.skip(decided_by_sum).fold(orders, u128::saturating_mul)
    }
}

/// The kinds of the goal's pieces in these slots, in the order of their first homes, and a tag for each piece that
/// holds only its twist. The arguments are as for [`Region::new`].
fn sort_into_kinds(
    recipe: &PatternRecipe,
    slots: &[u16],
    orientations: u8,
    step: u8,
    slot_twists: &[u8],
) -> (Vec<Kind>, Vec<Tag>) {
    let piece = |home: usize| recipe.terms().goal.0[usize::from(slots[home])];
    let shown = |home: usize| twist_sum([piece(home).orientation, slot_twists[home]], orientations);
    // Pieces that no move brings to the same orientation in one slot are told apart by that.
    let fingerprint =
        |home: usize| (piece(home).label, piece(home).modulus, shown(home) % gcd(step, piece(home).modulus));
    let mut kinds: Vec<Kind> = Vec::new();
    let mut tags = Vec::new();
    for home in 0..slots.len() {
        let first_home = match kinds.iter_mut().find(|kind| fingerprint(kind.homes[0]) == fingerprint(home)) {
            Some(kind) => {
                kind.homes.push(home);
                kind.homes[0]
            }
            None => {
                let modulus = piece(home).modulus;
                let step = gcd(step, modulus);
                let group = if step == modulus { Group::UNTWISTED } else { Group { twists: modulus / step, step } };
                kinds.push(Kind { homes: vec![home], group, is_plain: modulus == 1 });
                home
            }
        };
        // Twists are measured from that of the kind's first piece.
        let offset = signed(shown(first_home), true, orientations);
        tags.push(Tag { twist: twist_sum([piece(home).orientation, offset], orientations), ..Tag::default() });
    }
    (kinds, tags)
}

/// Whether each move's twists in these slots add up to a multiple of `modulus`.
fn moves_keep_sum(recipe: &PatternRecipe, slots: &[u16], modulus: u8) -> bool {
    recipe.all_generators().all(|step| {
        let twists = slots.iter().map(|&slot| step.0[usize::from(slot)].twist);
        twist_sum(twists, modulus) == 0
    })
}
