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
        recipe::parts::Recipe,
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
    pub(super) raw_length: usize,
}

impl Reached {
    /// Every value that agrees with its placing. `None` if that is every value.
    pub(super) fn assumed(placings: &Placings, part: Part) -> Option<Self> {
        let mut set_of: Vec<u32> =
            (0..placings.len() as u32).map(|placing| placings.parity(placing, part)).collect::<Option<_>>()?;
        // A map may have no more sets than placings.
        let parities = if let [only] = &mut set_of[..] { vec![std::mem::take(only)] } else { vec![0, 1] };
        let raw_length = placings.values(part).len();
        let sets = parities.into_iter().map(|parity| every_value(raw_length, Some(parity))).collect();
        Some(Self { set_of, sets, raw_length })
    }

    /// `placings` are those that are reached. `None` if every value is reached at each.
    pub(super) fn new(recipe: &Recipe, placings: &Placings, part: Part, control: &Control) -> Result<Option<Self>> {
        let values = placings.values(part);
        let mut search = Search {
            placings,
            part,
            values,
            motions: placings.generators(&recipe.terms().moves),
            goals: goal_values(recipe, placings, part, control)?,
            ways: vec![None; placings.len()],
            sets: Interner::default(),
            set_of: vec![UNREACHED; placings.len()],
        };
        for root in 0..placings.len() as u32 {
            let is_root = search.set_of[root as usize] == UNREACHED && search.goals.contains_key(&root);
            if is_root && search.spread(root, recipe.is_connected(), control)?.is_none() {
                return Ok(Self::assumed(placings, part));
            }
        }
        let mut used = Interner::default();
        let set_of = search.set_of.iter().map(|&set| used.id(set)).collect();
        let sets: Vec<_> = used.values.iter().map(|&set| search.sets.values[set as usize].clone()).collect();
        Ok(sets.iter().any(|set| set.len() < values.len()).then_some(Self { set_of, sets, raw_length: values.len() }))
    }

    /// The size of the largest set.
    pub(super) fn length(&self) -> usize {
        self.sets.iter().map(Vec::len).fold(1, usize::max)
    }

    /// The words of the fiber's map.
    pub(super) fn words(&self) -> usize {
        self.set_of.len() + self.sets.len() * (self.raw_length + self.length())
    }

    /// The fiber's map, as the file holds it.
    pub(super) fn to_words(&self) -> Vec<u32> {
        let (first, set_words) = (self.set_of.len(), self.raw_length + self.length());
        let mut words: Vec<u32> = self.set_of.iter().map(|set| first as u32 + set * set_words as u32).collect();
        words.resize(self.words(), UNREACHED);
        for (set, words) in self.sets.iter().zip(words[first..].chunks_mut(set_words)) {
            for (place, &value) in set.iter().enumerate() {
                (words[usize::from(value)], words[self.raw_length + place]) = (place as u32, value.into());
            }
        }
        words
    }
}

fn every_value(length: usize, parity: Option<u32>) -> Vec<u16> {
    let agrees = |&value: &u16| parity.is_none_or(|parity| u32::from(rank::is_odd_rank(value.into())) == parity);
    (0..length as u16).filter(agrees).collect()
}

/// The values that goals have, at each placing that has any. The solved state is enough where the
/// moves lead from it to all other goals.
fn goal_values(
    recipe: &Recipe,
    placings: &Placings,
    part: Part,
    control: &Control,
) -> Result<FxHashMap<u32, Vec<u16>>> {
    let values = placings.values(part);
    let mut seen = FxHashSet::from_iter([(placings.solved(), values.solved(&placings.view, part))]);
    let mut found = Vec::from_iter(seen.iter().copied());
    let [goal_moves, goal_rotations, _] = recipe.terms().stages();
    for moves in [goal_moves, goal_rotations].into_iter().filter(|_| !recipe.is_connected()) {
        let (motions, mut expanded) = (placings.generators(moves), 0);
        while let Some(&(placing, value)) = found.get(expanded) {
            control.check()?;
            let moved = |motion| {
                (
                    placings.moved(placing, motion),
                    values.changed(&placings.change(placing, motion, part), values, value),
                )
            };
            found.extend(motions.iter().map(moved).filter(|&next| seen.insert(next)));
            expanded += 1;
        }
    }
    let mut goals = FxHashMap::<u32, Vec<u16>>::default();
    found.into_iter().for_each(|(placing, value)| goals.entry(placing).or_default().push(value));
    Ok(goals)
}

struct Search<'a> {
    placings: &'a Placings,
    part: Part,
    values: &'a Values,
    motions: Vec<Motion>,
    goals: FxHashMap<u32, Vec<u16>>,
    /// For each placing, what the way from its root does to the digits.
    ways: Vec<Option<Transformation>>,
    sets: Interner<Vec<u16>>,
    set_of: Vec<u32>,
}

/// The values at a root, which are closed under the loops found so far.
struct Root {
    members: Vec<u16>,
    is_member: BitVec,
    loops: Vec<Change>,
}

impl Root {
    fn add(&mut self, values: &Values, mut waiting: Vec<u16>) {
        while let Some(value) = waiting.pop() {
            if !self.is_member.replace(value.into(), true) {
                self.members.push(value);
                waiting.extend(self.loops.iter().map(|change| values.changed(change, values, value)));
            }
        }
    }
}

impl Search<'_> {
    fn as_change(&self, digits: Transformation) -> Change {
        Change { from: self.part, into: self.part, digits, labels: None, mirrored: false }
    }

    fn images(&self, change: &Change, values: &[u16]) -> Vec<u16> {
        values.iter().map(|&value| self.values.changed(change, self.values, value)).collect()
    }

    /// Gives a set to each placing that `root` leads to. With `is_only_root`, it stops with `None` as
    /// soon as it is clear that each has every value that agrees with it.
    fn spread(&mut self, root: u32, is_only_root: bool, control: &Control) -> Result<Option<()>> {
        let (placings, part, length) = (self.placings, self.part, self.values.len());
        let most = if placings.parity(root, part).is_some() { length / 2 } else { length };
        let identity = placings.change(root, &self.motions[0], part).digits.repeated(0);
        let mut chain = Chain::new(&identity, identity.0.iter().map(|digit| (digit.source.into(), digit.orientations)));
        let mut at_root = Root { members: Vec::new(), is_member: BitVec::repeat(false, length), loops: Vec::new() };
        // Each placing, with the placing and the motion that it was first reached by.
        let (mut tree, mut expanded) = (vec![(root, root, 0)], 0);
        self.ways[root as usize] = Some(identity);
        while let Some(&(placing, ..)) = tree.get(expanded) {
            control.check()?;
            expanded += 1;
            let way = self.ways[placing as usize].clone().expect("the tree has reached it");
            if let Some(goals) = self.goals.get(&placing) {
                at_root.add(self.values, self.images(&self.as_change(way.inverse()), goals));
            }
            for (number, motion) in self.motions.iter().enumerate() {
                let next = placings.moved(placing, motion);
                let onward = || &way * &placings.change(placing, motion, part).digits;
                match &self.ways[next as usize] {
                    None => {
                        self.ways[next as usize] = Some(onward());
                        tree.push((next, placing, number));
                    }
                    Some(known) if at_root.members.len() < most => {
                        let round = &onward() * &known.inverse();
                        if chain.add(round.clone()) {
                            let change = self.as_change(round);
                            let images = self.images(&change, &at_root.members);
                            at_root.loops.push(change);
                            at_root.add(self.values, images);
                        }
                    }
                    Some(_) => {}
                }
            }
            if is_only_root && at_root.members.len() == most {
                return Ok(None);
            }
        }
        let is_full = at_root.members.len() == most;
        at_root.members.sort_unstable();
        self.set_of[root as usize] = self.sets.id(at_root.members);
        let mut known = FxHashMap::default();
        for &(placing, from, motion) in &tree[1..] {
            control.check()?;
            let (set, parity) = (self.set_of[from as usize], placings.parity(placing, part));
            let change = (!is_full).then(|| placings.change(from, &self.motions[motion], part));
            self.set_of[placing as usize] = *known.entry((set, parity, change)).or_insert_with_key(|(_, _, change)| {
                let carried = change.as_ref().map(|change| self.images(change, &self.sets.values[set as usize]));
                let mut values = carried.unwrap_or_else(|| every_value(length, parity));
                values.sort_unstable();
                self.sets.id(values)
            });
        }
        Ok(Some(()))
    }
}
