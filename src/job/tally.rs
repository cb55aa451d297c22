//! A count of the states at each distance: what it is asked, and what it has found.

use crate::Result;

/// What [`Builder::count`](crate::build::Builder::count) is asked. By default it counts every state, and lists none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Count {
    /// Stops after this distance. A puzzle that is too large to index needs one.
    pub max_depth: Option<usize>,
    /// Lists up to so many of the furthest states.
    pub furthest: usize,
}

/// How many states are at each distance from the goal. For a group, that is its growth function.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Growth {
    /// The states at each distance, from 0. Each number is exact, even where the count was cut short.
    pub histogram: Vec<u64>,
    /// Whether that is all: false if the depth limit or a stop came first.
    pub complete: bool,
    /// Some of the states at the last distance, as text. There are none unless the count is complete.
    pub furthest: Vec<String>,
}

/// Hears of each distance once it is counted, with its number of states.
pub(crate) type DepthListener<'a> = &'a mut (dyn FnMut(usize, u64) + Send);

/// A count in progress.
pub(crate) struct Tally<'a> {
    pub(crate) request: &'a Count,
    pub(crate) growth: Growth,
    listener: DepthListener<'a>,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(request: &'a Count, listener: DepthListener<'a>) -> Self {
        Self { request, growth: Growth::default(), listener }
    }

    /// Counts one depth after another with `states_at`, which is also told the states so far, and gives the last that has any if there are no more.
    ///
    /// The count is over after `dearest_move` empty depths, or once it has `all` the states. It may start again, and then repeats
    /// nothing to the listener.
    pub(crate) fn run(
        &mut self,
        dearest_move: usize,
        all: Option<u128>,
        mut states_at: impl FnMut(usize, u128) -> Result<u64>,
    ) -> Result<Option<usize>> {
        let mut so_far = 0;
        let mut deepest = 0;
        for depth in 0..=self.request.max_depth.unwrap_or(usize::MAX) {
            let states = states_at(depth, so_far)?;
            so_far += u128::from(states);
            if states > 0 {
                deepest = depth;
            }
            if depth == self.growth.histogram.len() {
                self.growth.histogram.push(states);
                (self.listener)(depth, states);
            }
            if all == Some(so_far) || depth == deepest + dearest_move {
                self.growth.histogram.truncate(deepest + 1);
                self.growth.complete = true;
                return Ok(Some(deepest));
            }
        }
        Ok(None)
    }

    /// Takes the counts of a whole table.
    pub(crate) fn copy(&mut self, histogram: &[u64]) -> Result<()> {
        let all = histogram.iter().copied().map(u128::from).sum();
        self.run(histogram.len(), Some(all), |depth, _| Ok(histogram[depth])).map(drop)
    }
}
