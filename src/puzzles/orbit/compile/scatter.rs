//! Moves for a table with no tiles of its own: each state is decoded, moved and looked up again.

use crate::{
    orbit::{
        index::{coder::Coder, states::Index},
        transformation::Transformation,
    },
    sweep::Scatter,
};

pub(super) struct Lookups {
    pub(super) index: Index,
    pub(super) coder: Coder,
    pub(super) steps: Vec<Transformation>,
}

impl Scatter for Lookups {
    fn neighbours(&self, number: u64, neighbours: &mut Vec<u64>) {
        let mut tags = self.coder.tags(number).expect("the search finds only states");
        let state = self.index.state(&tags, 0).expect("the search finds only states");
        let moved = |step| self.index.moved_entry(&self.coder, |slot| state.then_at(step, slot), &mut tags);
        neighbours.extend(self.steps.iter().filter_map(moved));
    }
}
