//! Finds symmetries from the moves alone: renamings of the slots that take each move to another of the same cost.
//!
//! The search gives the slots their new names one by one. For each move it keeps the moves that could still become that one, and
//! goes back when some move has none left.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::orbit::{
    definition::Definition,
    symmetry::{MAX_SYMMETRIES, Symmetry, signed, twist_sum},
    transformation::{Arrival, Transformation},
};

/// The most pairs of moves that are compared, which takes some hundredths of a second. It is no clock, since a table's bytes
/// depend on what is found.
const MOST_WORK: usize = 1 << 22;
/// The search recurses once for each slot.
const MOST_SLOTS: usize = 1024;

/// A move as the pattern sees it. A symmetry exchanges only those whose roles are equal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    pub(super) effect: Transformation,
    pub(super) role: Role,
}

/// Which of a recipe's lists has a move, and what that costs.
pub(super) type Role = (usize, u8);

/// For each edge, the place of its image. Two symmetries that agree in this do the same to every state that can be reached.
type Action = Vec<u16>;

/// A group of at most [`MAX_SYMMETRIES`] that has the `known` ones, which make a group, and as many more as can soon be found.
///
/// The `edges` all differ. `seen` gives an effect as the pattern sees it.
pub(super) fn extend(
    known: Vec<Symmetry>,
    definition: &Definition,
    edges: &[Edge],
    seen: &dyn Fn(&Transformation) -> Transformation,
    keeps_pattern: &dyn Fn(&Symmetry) -> bool,
) -> Vec<Symmetry> {
    let order = moving_slots(edges);
    if order.len() > MOST_SLOTS || 2 * known.len() > MAX_SYMMETRIES {
        return known;
    }
    let places: FxHashMap<&Edge, u16> = edges.iter().zip(0..).collect();
    let action = |symmetry: &Symmetry| {
        edges
            .iter()
            .map(|edge| places[&Edge { effect: seen(&symmetry.image(&edge.effect)), role: edge.role }])
            .collect()
    };
    let group = Group::new(known.iter().map(|symmetry| (symmetry.clone(), action(symmetry))).collect());
    let mut search = Search {
        definition,
        edges,
        inverses: edges.iter().map(|edge| edge.effect.inverse()).collect(),
        keeps_pattern,
        is_mirror: false,
        renaming: vec![None; definition.solved().0.len()],
        is_taken: vec![false; definition.solved().0.len()],
        group: group.expect("the known symmetries make a group"),
        has_grown: false,
        work_left: MOST_WORK,
    };
    let pairs = alike_pairs(edges);
    // With one or two orientations, each twist is its own opposite.
    let is_twisting = |edge: &Edge| edge.effect.0.iter().any(|arrival| arrival.twist > 0 && arrival.orientations > 2);
    for is_mirror in [false, true] {
        search.is_mirror = is_mirror;
        if (!is_mirror || edges.iter().any(is_twisting)) && search.rename(&order, &pairs).is_none() {
            break;
        }
    }
    if search.has_grown { search.group.members.into_iter().map(|(symmetry, _)| symmetry).collect() } else { known }
}

/// A slot, with the earlier one and the edge that gets its piece from it, unless it is the first of its circuit.
struct Visit {
    slot: usize,
    reached_by: Option<(usize, u16)>,
}

/// The slots that some edge changes, circuit by circuit.
fn moving_slots(edges: &[Edge]) -> Vec<Visit> {
    let slots = edges[0].effect.0.len();
    let mut order = Vec::<Visit>::new();
    let mut is_met = vec![false; slots];
    for first in (0..slots).filter(|&slot| edges.iter().any(|edge| edge.effect.changes(slot))) {
        let mut expanded = order.len();
        if !std::mem::replace(&mut is_met[first], true) {
            order.push(Visit { slot: first, reached_by: None });
        }
        while let Some(&Visit { slot, .. }) = order.get(expanded) {
            for (edge, place) in edges.iter().zip(0..) {
                let source = usize::from(edge.effect.0[slot].source);
                if !std::mem::replace(&mut is_met[source], true) {
                    order.push(Visit { slot: source, reached_by: Some((slot, place)) });
                }
            }
            expanded += 1;
        }
    }
    order
}

/// The symmetry may take the edge `from` to the edge `to`. Lists of these are sorted by `to`.
#[derive(Clone, Copy)]
struct Pair {
    from: u16,
    to: u16,
}

fn alike_pairs(edges: &[Edge]) -> Vec<Pair> {
    let displaced = |edge: &Edge| (0..edge.effect.0.len()).filter(|&slot| edge.effect.displaces(slot)).count();
    let marks: Vec<_> = edges.iter().map(|edge| (edge.role, displaced(edge))).collect();
    let pairs = (0..edges.len() as u16).flat_map(|to| (0..edges.len() as u16).map(move |from| Pair { from, to }));
    pairs.filter(|pair| marks[usize::from(pair.from)] == marks[usize::from(pair.to)]).collect()
}

/// One symmetry for each action, the identity first.
struct Group {
    members: Vec<(Symmetry, Action)>,
    actions: FxHashSet<Action>,
}

impl Group {
    /// All that these make, of which the first is the identity. `None` if that is too many.
    fn new(generators: Vec<(Symmetry, Action)>) -> Option<Self> {
        let mut group = Self { members: vec![generators[0].clone()], actions: FxHashSet::default() };
        group.actions.insert(generators[0].1.clone());
        let mut expanded = 0;
        while expanded < group.members.len() {
            for (generator, then) in &generators {
                let (member, first) = &group.members[expanded];
                let action: Action = first.iter().map(|&edge| then[usize::from(edge)]).collect();
                if group.actions.insert(action.clone()) {
                    group.members.push((member.then(generator), action));
                }
            }
            if group.members.len() > MAX_SYMMETRIES {
                return None;
            }
            expanded += 1;
        }
        Some(group)
    }
}

struct Search<'a> {
    definition: &'a Definition,
    edges: &'a [Edge],
    /// That of each edge's effect.
    inverses: Vec<Transformation>,
    keeps_pattern: &'a dyn Fn(&Symmetry) -> bool,
    is_mirror: bool,
    /// The symmetry's transformation so far, and the slots that it takes pieces from.
    renaming: Vec<Option<Arrival>>,
    is_taken: Vec<bool>,
    group: Group,
    has_grown: bool,
    work_left: usize,
}

impl Search<'_> {
    /// Tries each way to rename these slots that some of the `pairs` allow. `None` once it is time to stop.
    fn rename(&mut self, order: &[Visit], pairs: &[Pair]) -> Option<()> {
        let Some((visit, later)) = order.split_first() else { return self.add(pairs) };
        for arrival in self.choices(visit, pairs) {
            self.work_left = self.work_left.checked_sub(pairs.len())?;
            self.renaming[visit.slot] = Some(arrival);
            self.is_taken[usize::from(arrival.source)] = true;
            let left: Vec<Pair> = pairs.iter().copied().filter(|&pair| self.allows(pair, visit.slot)).collect();
            let is_possible = left.chunk_by(|a, b| a.to == b.to).count() == self.edges.len();
            let mut outcome = Some(());
            if is_possible && !self.is_known(&left) {
                outcome = self.rename(later, &left);
            }
            self.renaming[visit.slot] = None;
            self.is_taken[usize::from(arrival.source)] = false;
            outcome?;
            if self.is_known(pairs) {
                break;
            }
        }
        Some(())
    }

    fn choices(&self, visit: &Visit, pairs: &[Pair]) -> Vec<Arrival> {
        let mut choices = Vec::new();
        if let Some((slot, edge)) = visit.reached_by {
            for pair in pairs.iter().filter(|pair| pair.to == edge) {
                choices.extend(self.forced(*pair, slot).filter(|arrival| !choices.contains(arrival)));
            }
        } else {
            // A twist of a whole circuit would change no move.
            for orbit in self.definition.orbits().iter().filter(|orbit| orbit.slots().contains(&visit.slot)) {
                let orientations = orbit.orientations();
                choices.extend(orbit.slots().map(|source| Arrival { source: source as u16, twist: 0, orientations }));
            }
        }
        choices.retain(|arrival| !self.is_taken[usize::from(arrival.source)]);
        choices
    }

    /// Once `slot` is renamed, how the pair renames the slot from which its edge `to` fills that one.
    fn forced(&self, pair: Pair, slot: usize) -> Option<Arrival> {
        let own = self.renaming[slot]?;
        let from = self.edges[usize::from(pair.from)].effect.0[usize::from(own.source)];
        let to = self.edges[usize::from(pair.to)].effect.0[slot];
        let modulus = own.orientations;
        let twists = [own.twist, signed(from.twist, self.is_mirror, modulus), signed(to.twist, true, modulus)];
        Some(Arrival { twist: twist_sum(twists, modulus), ..from })
    }

    /// Whether the pair agrees with the new name of `slot`, where its edge `to` fills that slot and where it empties it.
    fn allows(&self, pair: Pair, slot: usize) -> bool {
        let to = usize::from(pair.to);
        [slot, self.inverses[to].0[slot].source.into()].into_iter().all(|filled| {
            let Some(forced) = self.forced(pair, filled) else { return true };
            match self.renaming[usize::from(self.edges[to].effect.0[filled].source)] {
                Some(chosen) => chosen == forced,
                None => !self.is_taken[usize::from(forced.source)],
            }
        })
    }

    /// The action of these pairs, if only one is left for each edge.
    fn action(&self, pairs: &[Pair]) -> Option<Action> {
        (pairs.len() == self.edges.len()).then(|| {
            let mut action = vec![0; pairs.len()];
            pairs.iter().for_each(|pair| action[usize::from(pair.from)] = pair.to);
            action
        })
    }

    fn is_known(&self, pairs: &[Pair]) -> bool {
        self.action(pairs).is_some_and(|action| self.group.actions.contains(&action))
    }

    /// Adds the symmetry that has been found, unless the group would grow too large.
    fn add(&mut self, pairs: &[Pair]) -> Option<()> {
        let mut forward = self.definition.identity();
        for (arrival, renamed) in forward.0.iter_mut().zip(&self.renaming) {
            *arrival = renamed.unwrap_or(*arrival);
        }
        let symmetry = Symmetry::new(forward, self.is_mirror);
        self.work_left = self.work_left.checked_sub(self.renaming.len() * (MAX_SYMMETRIES + self.edges.len()))?;
        if let Some(action) = self.action(pairs)
            && (self.keeps_pattern)(&symmetry)
            && let Some(group) = Group::new([&self.group.members[..], &[(symmetry, action)]].concat())
        {
            self.group = group;
            self.has_grown = true;
        }
        (2 * self.group.members.len() <= MAX_SYMMETRIES).then_some(())
    }
}
