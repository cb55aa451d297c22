//! The values of one fiber that a subset of the moves reaches, at each base.
//!
//! One base's set fixes those of all bases that it leads to. So guess the set at a root, carry it
//! along a search tree, and wherever two ways disagree, carry the surplus back and start again.

use bitvec::vec::BitVec;
use rustc_hash::FxHashMap;

use super::{
    intern::Interner,
    motion::{Change, Motion},
    space::Space,
};
use crate::{
    cube::{
        Recipe,
        pattern::layout::{Part, UNREACHED},
    },
    rank,
};

/// The sets of a fiber that some base does not fill.
pub(super) struct Reach {
    /// For each base, its place in `sets`.
    pub(super) set_of: Vec<u32>,
    pub(super) sets: Vec<Set>,
}

pub(super) struct Set {
    /// The raw values, ascending.
    pub(super) values: Vec<u16>,
    /// For each raw value, its place among those.
    pub(super) places: Vec<u32>,
}

struct Search<'a> {
    space: &'a Space,
    part: Part,
    motions: Vec<Motion>,
    /// For each motion, the one that undoes it.
    reverses: Vec<usize>,
    /// The even orders and the odd ones, if the base holds the parity.
    halves: Option<[u32; 2]>,
    /// Whether every base leads to every other.
    is_connected: bool,
    sets: Interner<BitVec>,
    images: FxHashMap<(u32, Change), u32>,
    set_of: Vec<u32>,
    /// For each base but the roots, the motion that leads towards its root.
    way_back: Vec<Option<usize>>,
}

impl Reach {
    /// `None` if every value is reached at every base.
    pub(super) fn new(recipe: &Recipe, space: &Space, part: Part) -> Option<Self> {
        let length = space.groups.raw_length(space.kind, part);
        let half = |is_odd| (0..length).map(|value| rank::is_odd_rank(value) == is_odd).collect();
        let halves = space.parity(0, part).map(|_| [false, true].map(half));
        let everything = || {
            let set_of = (0..space.len() as u32).filter_map(|base| space.parity(base, part)).collect();
            Some(Self { sets: halves.as_ref()?.iter().map(Set::new).collect(), set_of })
        };
        if recipe.reaches_every_cube() {
            return everything();
        }
        let mut sets = Interner::default();
        let turns = recipe.turns();
        let mut search = Search {
            space,
            part,
            motions: space.turn_motions(recipe),
            reverses: turns.iter().filter_map(|turn| turns.iter().position(|&other| other == turn.inverse())).collect(),
            halves: halves.clone().map(|halves| halves.map(|half| sets.id(half))),
            is_connected: recipe.goal_turns.iter().all(|turn| turns.contains(turn)),
            sets,
            images: FxHashMap::default(),
            set_of: vec![UNREACHED; space.len()],
            way_back: vec![None; space.len()],
        };
        for goal in &recipe.goals().cubes {
            if search.include(space.base_of(goal), space.fibers.value(goal, part).into()) {
                return everything();
            }
        }
        let mut used = Interner::default();
        let set_of = search.set_of.iter().map(|&set| used.id(set)).collect();
        let sets: Vec<&BitVec> = used.values.iter().map(|&set| &search.sets.values[set as usize]).collect();
        (!sets.iter().all(|set| set.all())).then(|| Self { set_of, sets: sets.into_iter().map(Set::new).collect() })
    }

    /// The size of the largest set.
    pub(super) fn length(&self) -> usize {
        self.sets.iter().map(|set| set.values.len()).fold(1, usize::max)
    }

    /// The fiber's map, as the file holds it.
    pub(super) fn to_words(&self) -> Vec<u32> {
        let set_words = self.sets[0].places.len() + self.length();
        let mut words: Vec<u32> =
            self.set_of.iter().map(|set| self.set_of.len() as u32 + set * set_words as u32).collect();
        for set in &self.sets {
            let values = set.values.iter().map(|&value| value.into()).chain(std::iter::repeat(UNREACHED));
            words.extend(set.places.iter().copied().chain(values).take(set_words));
        }
        words
    }
}

impl Set {
    fn new(members: &BitVec) -> Self {
        let values: Vec<u16> = members.iter_ones().map(|value| value as u16).collect();
        let mut places = vec![UNREACHED; members.len()];
        (0..).zip(&values).for_each(|(place, &value)| places[usize::from(value)] = place);
        Self { values, places }
    }
}

impl Search<'_> {
    /// Grows the sets until that of `base` has `value`, and all agree again. Stops early, and says so,
    /// once it is clear that every base has every value that agrees with it.
    fn include(&mut self, base: u32, value: usize) -> bool {
        if self.sets.values.get(self.set_of[base as usize] as usize).is_some_and(|set| set[value]) {
            return false;
        }
        let mut single = BitVec::repeat(false, self.space.groups.raw_length(self.space.kind, self.part) as usize);
        single.set(value, true);
        let mut surplus = Some((base, self.sets.id(single)));
        while let Some((mut base, mut set)) = surplus {
            while let Some(motion) = self.way_back[base as usize] {
                (base, set) = self.carry(base, set, motion);
            }
            if let Some(known) = self.sets.values.get(self.set_of[base as usize] as usize) {
                let both = known.clone() | &self.sets.values[set as usize];
                set = self.sets.id(both);
            }
            let is_half = self.halves.is_some_and(|halves| halves.contains(&set));
            if self.is_connected && (is_half || self.sets.values[set as usize].all()) {
                return true;
            }
            surplus = self.spread(base, set);
        }
        false
    }

    /// Gives `root` this set and carries it everywhere. Returns the first disagreement.
    fn spread(&mut self, root: u32, set: u32) -> Option<(u32, u32)> {
        let (mut queue, mut visited) = (vec![root], BitVec::<usize>::repeat(false, self.space.len()));
        self.set_of[root as usize] = set;
        visited.set(root as usize, true);
        let mut expanded = 0;
        while let Some(&base) = queue.get(expanded) {
            expanded += 1;
            for motion in 0..self.motions.len() {
                let (next, set) = self.carry(base, self.set_of[base as usize], motion);
                if !visited.replace(next as usize, true) {
                    (self.set_of[next as usize], self.way_back[next as usize]) = (set, Some(self.reverses[motion]));
                    queue.push(next);
                } else if self.set_of[next as usize] != set {
                    return Some((next, set));
                }
            }
        }
        None
    }

    fn carry(&mut self, base: u32, set: u32, motion: usize) -> (u32, u32) {
        let (space, motion) = (self.space, &self.motions[motion]);
        let next = space.moved(base, motion);
        if let Some((halves, parity)) =
            self.halves.filter(|halves| halves.contains(&set)).zip(space.parity(next, self.part))
        {
            return (next, halves[parity as usize]);
        }
        let change = space.change(base, motion, self.part);
        let image = self.images.entry((set, change)).or_insert_with(|| {
            let members = &self.sets.values[set as usize];
            if members.all() {
                return set;
            }
            let (moved, mut image) = (space.fibers.tabulate(&change), BitVec::repeat(false, members.len()));
            members.iter_ones().for_each(|value| image.set(moved[value].into(), true));
            self.sets.id(image)
        });
        (next, *image)
    }
}
