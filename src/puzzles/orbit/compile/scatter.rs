//! Moves for any table with no tiles of its own: each state is made in full, moved and looked up again.

use crate::{
    orbit::{
        index::{coder::Coder, states::Index},
        transformation::Transformation,
    },
    sweep::{Batch, Scatter},
};

pub(super) struct Lookups {
    pub(super) index: Index,
    pub(super) coder: Coder,
    pub(super) steps: Vec<Transformation>,
}

struct States<'a> {
    lookups: &'a Lookups,
    /// Each number, with its state if it has one.
    states: Vec<(u64, Option<Transformation>)>,
}

impl Scatter for Lookups {
    fn numbers(&self) -> u64 {
        self.coder.layout().entries(1)
    }

    fn decode(&self, numbers: &[u64]) -> Box<dyn Batch + '_> {
        let state = |number| self.index.state(&self.coder.tags(number)?, 0);
        Box::new(States { lookups: self, states: numbers.iter().map(|&number| (number, state(number))).collect() })
    }
}

impl Batch for States<'_> {
    fn moved(&self, step: usize, chosen: &[u16], numbers: &mut [u64]) {
        let Lookups { index, coder, steps } = self.lookups;
        let mut tags = index.blank_tags();
        let mut moved =
            |state: &Transformation| index.moved_entry(coder, |slot| state.then_at(&steps[step], slot), &mut tags);
        for (number, &place) in numbers.iter_mut().zip(chosen) {
            let (own_number, state) = &self.states[usize::from(place)];
            *number = state.as_ref().and_then(&mut moved).unwrap_or(*own_number);
        }
    }
}
