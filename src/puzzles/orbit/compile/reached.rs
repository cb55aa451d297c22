//! The values of one fiber that the moves reach, at each placing.
//!
//! One placing's set fixes those of all placings that it leads to. So span these with a tree, carry
//! the goals' values to its root, close them under the moves that make loops, and carry them out again.

use bitvec::vec::BitVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    intern::Interner,
    motion::{Change, Motion},
    placings::Placings,
    values::Values,
};
use crate::{
    Result,
    control::Control,
    orbit::{
        chain::Chain,
        index::{maps::UNREACHED, view::Part},
        recipe::parts::PatternRecipe,
        transformation::Transformation,
    },
    rank,
};

/// The sets of a fiber that some placing does not fill.
pub(super) struct Reached {
    /// For each placing, its place in `sets`.
    pub(super) set_of: Vec<u32>,
    /// Raw values, ascending.
    pub(super) sets: Vec<Vec<u16>>,
    /// How many raw values there are, reached or not.
    pub(super) raw_length: usize,
}

impl Reached {
    /// Takes every value to be reached that has its placing's parity. `None` if the placings hold no parity of `part`.
    pub(super) fn assumed(placings: &Placings, part: Part) -> Option<Self> {
        let mut set_of: Vec<u32> =
            (0..placings.len() as u32).map(|placing| placings.parity(placing, part)).collect::<Option<_>>()?;
        let mut parities = vec![0, 1];
        // A map may have no more sets than placings, so a lone placing's set is the only one.
        if let [parity] = set_of[..] {
            parities = vec![parity];
            set_of[0] = 0;
        }
        let raw_length = placings.values(part).len();
        let sets = parities.into_iter().map(|parity| every_value(raw_length, Some(parity))).collect();
        Some(Self { set_of, sets, raw_length })
    }

    /// `placings` are those that are reached. `None` if every value is reached at each.
    pub(super) fn new(
        recipe: &PatternRecipe,
        placings: &Placings,
        part: Part,
        control: &Control,
    ) -> Result<Option<Self>> {
        let values = placings.values(part);
        let mut finder = SetFinder {
            placings,
            part,
            values,
            motions: placings.generators(&recipe.terms().moves),
            goals: goal_values(recipe, placings, part, control)?,
            paths: vec![None; placings.len()],
            sets: Interner::default(),
            set_of: vec![UNREACHED; placings.len()],
        };
        for root in 0..placings.len() as u32 {
            if finder.set_of[root as usize] != UNREACHED || !finder.goals.contains_key(&root) {
                continue;
            }
            match finder.span(root, recipe.is_connected(), control)? {
                Some(tree) => finder.carry_out(tree, control)?,
                None => return Ok(Self::assumed(placings, part)),
            }
        }
        // The sets are numbered anew, in the order of the placings that first have them.
        let mut used = Interner::default();
        let set_of = finder.set_of.iter().map(|&set| used.id(set)).collect();
        let sets: Vec<_> = used.values.iter().map(|&set| finder.sets.values[set as usize].clone()).collect();
        let is_partial = sets.iter().any(|set| set.len() < values.len());
        Ok(is_partial.then_some(Self { set_of, sets, raw_length: values.len() }))
    }

    /// The size of the largest set.
    pub(super) fn length(&self) -> usize {
        self.sets.iter().map(Vec::len).fold(1, usize::max)
    }

    /// The words of the fiber's map.
    pub(super) fn words(&self) -> usize {
        self.set_of.len() + self.sets.len() * (self.raw_length + self.length())
    }

    /// The fiber's map, as the file holds it: for each placing, where its set starts; then for each set, the place of
    /// each raw value, and the raw value at each place.
    pub(super) fn to_words(&self) -> Vec<u32> {
        let first = self.set_of.len();
        let set_words = self.raw_length + self.length();
        let mut words: Vec<u32> = self.set_of.iter().map(|set| first as u32 + set * set_words as u32).collect();
        words.resize(self.words(), UNREACHED);
        for (set, words) in self.sets.iter().zip(words[first..].chunks_mut(set_words)) {
            for (place, &value) in set.iter().enumerate() {
                words[usize::from(value)] = place as u32;
                words[self.raw_length + place] = value.into();
            }
        }
        words
    }
}

/// The values below `length`; with a `parity`, only the orders that have it.
fn every_value(length: usize, parity: Option<u32>) -> Vec<u16> {
    let agrees = |&value: &u16| parity.is_none_or(|parity| u32::from(rank::is_odd_rank(value.into())) == parity);
    (0..length as u16).filter(agrees).collect()
}

/// The values that goals have, at each placing that has any. The solved state is enough where the
/// moves lead from it to all other goals.
fn goal_values(
    recipe: &PatternRecipe,
    placings: &Placings,
    part: Part,
    control: &Control,
) -> Result<FxHashMap<u32, Vec<u16>>> {
    let values = placings.values(part);
    let solved = (placings.solved(), values.solved(&placings.view, part));
    let mut seen = FxHashSet::from_iter([solved]);
    let mut found = vec![solved];
    if !recipe.is_connected() {
        let [goal_moves, goal_rotations, _] = recipe.terms().stages();
        for moves in [goal_moves, goal_rotations] {
            let motions = placings.generators(moves);
            let mut expanded = 0;
            while let Some(&(placing, value)) = found.get(expanded) {
                control.check()?;
                expanded += 1;
                for motion in &motions {
                    let change = placings.change(placing, motion, part);
                    let next = (placings.moved(placing, motion), values.changed(&change, values, value));
                    if seen.insert(next) {
                        found.push(next);
                    }
                }
            }
        }
    }
    let mut goals = FxHashMap::<u32, Vec<u16>>::default();
    for (placing, value) in found {
        goals.entry(placing).or_default().push(value);
    }
    Ok(goals)
}

/// Finds the set of values at each placing, one tree of placings at a time.
struct SetFinder<'a> {
    placings: &'a Placings,
    part: Part,
    values: &'a Values,
    motions: Vec<Motion>,
    /// See [`goal_values`].
    goals: FxHashMap<u32, Vec<u16>>,
    /// For each placing in a tree, what the path from its root does to the digits.
    paths: Vec<Option<Transformation>>,
    sets: Interner<Vec<u16>>,
    /// For each placing, its id in `sets`, or [`UNREACHED`] until it has one.
    set_of: Vec<u32>,
}

/// The placings that one root leads to, and the values that are reached at that root.
struct Tree {
    /// The root comes first, as its own parent, and each other placing after its parent.
    edges: Vec<TreeEdge>,
    root_values: Vec<u16>,
    /// Whether those are all the values that the root's parity allows.
    is_full: bool,
}

/// A placing, with the placing and the motion that it was first reached by.
#[derive(Clone, Copy)]
struct TreeEdge {
    placing: u32,
    parent: u32,
    motion: usize,
}

/// The values at a root, which are closed under the loops found so far.
struct RootValues {
    members: Vec<u16>,
    is_member: BitVec,
    /// What some paths from the root back to itself do to the fiber.
    loops: Vec<Change>,
}

impl RootValues {
    /// Adds the values in `waiting`, and all that the loops make of them.
    fn add(&mut self, values: &Values, mut waiting: Vec<u16>) {
        while let Some(value) = waiting.pop() {
            if !self.is_member.replace(value.into(), true) {
                self.members.push(value);
                waiting.extend(self.loops.iter().map(|change| values.changed(change, values, value)));
            }
        }
    }
}

impl SetFinder<'_> {
    fn as_change(&self, digits: Transformation) -> Change {
        Change { from: self.part, into: self.part, digits, labels: None, mirrored: false }
    }

    fn images(&self, change: &Change, values: &[u16]) -> Vec<u16> {
        values.iter().map(|&value| self.values.changed(change, self.values, value)).collect()
    }

    /// The tree of the placings that `root` leads to. With `is_only_root`, it stops with `None` as soon
    /// as the root has every value that its parity allows, for then so has every placing.
    fn span(&mut self, root: u32, is_only_root: bool, control: &Control) -> Result<Option<Tree>> {
        let Self { placings, part, .. } = *self;
        let length = self.values.len();
        let most_values = if placings.parity(root, part).is_some() { length / 2 } else { length };
        let identity = placings.change(root, &self.motions[0], part).digits.repeated(0);
        // It tells which loops are products of earlier ones, and so reach nothing new.
        let mut chain = Chain::new(&identity, identity.0.iter().map(|digit| (digit.source.into(), digit.orientations)));
        let mut at_root =
            RootValues { members: Vec::new(), is_member: BitVec::repeat(false, length), loops: Vec::new() };
        let mut edges = vec![TreeEdge { placing: root, parent: root, motion: 0 }];
        let mut expanded = 0;
        self.paths[root as usize] = Some(identity);
        while let Some(&TreeEdge { placing, .. }) = edges.get(expanded) {
            control.check()?;
            expanded += 1;
            let path = self.paths[placing as usize].clone().expect("the tree has reached it");
            if let Some(goals) = self.goals.get(&placing) {
                at_root.add(self.values, self.images(&self.as_change(path.inverse()), goals));
            }
            for (number, motion) in self.motions.iter().enumerate() {
                let next = placings.moved(placing, motion);
                let longer_path = || &path * &placings.change(placing, motion, part).digits;
                match &self.paths[next as usize] {
                    None => {
                        self.paths[next as usize] = Some(longer_path());
                        edges.push(TreeEdge { placing: next, parent: placing, motion: number });
                    }
                    // Out by the new path and back by the known one is a loop.
                    Some(known_path) if at_root.members.len() < most_values => {
                        let round_trip = &longer_path() * &known_path.inverse();
                        if chain.add(round_trip.clone()) {
                            let change = self.as_change(round_trip);
                            let images = self.images(&change, &at_root.members);
                            at_root.loops.push(change);
                            at_root.add(self.values, images);
                        }
                    }
                    Some(_) => {}
                }
            }
            if is_only_root && at_root.members.len() == most_values {
                return Ok(None);
            }
        }
        let is_full = at_root.members.len() == most_values;
        Ok(Some(Tree { edges, root_values: at_root.members, is_full }))
    }

    /// Gives each placing of a tree its set, by carrying the root's values out along the edges.
    fn carry_out(&mut self, tree: Tree, control: &Control) -> Result<()> {
        let Tree { edges, mut root_values, is_full } = tree;
        root_values.sort_unstable();
        self.set_of[edges[0].placing as usize] = self.sets.id(root_values);
        // Many edges make the same change to the same set.
        let mut known = FxHashMap::default();
        for &TreeEdge { placing, parent, motion } in &edges[1..] {
            control.check()?;
            let parent_set = self.set_of[parent as usize];
            let parity = self.placings.parity(placing, self.part);
            // A full set stays full, whatever the change.
            let change =
                if is_full { None } else { Some(self.placings.change(parent, &self.motions[motion], self.part)) };
            let set = known.entry((parent_set, parity, change)).or_insert_with_key(|(_, _, change)| {
                let mut values = match change {
                    Some(change) => self.images(change, &self.sets.values[parent_set as usize]),
                    None => every_value(self.values.len(), parity),
                };
                values.sort_unstable();
                self.sets.id(values)
            });
            self.set_of[placing as usize] = *set;
        }
        Ok(())
    }
}
