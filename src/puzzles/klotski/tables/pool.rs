//! Uniform random layouts at given distances.

use std::ops::{Range, RangeInclusive};

use super::distances::{Distances, Entries};
use crate::{
    Error, ErrorKind, Result,
    klotski::{CommonCode, LAYOUTS, ShortCode},
    random::Random,
    text,
};

const MAX_SAMPLE: usize = 100_000_000;
/// A pool counts its layouts in each run of this many ranks, and then reads one run for each draw.
const RUN: u32 = 128;

impl Distances {
    /// How many layouts are at these distances; an error if none is.
    pub(crate) fn count_within(&self, distances: &RangeInclusive<u32>) -> Result<u64> {
        let counts = (0..).zip(self.file.histogram()).filter(|(distance, _)| distances.contains(distance));
        Some(counts.map(|(_, layouts)| layouts).sum()).filter(|&layouts| layouts > 0).ok_or_else(|| {
            let (name, greatest, distances) =
                (self.info().name(), self.file.histogram().len().saturating_sub(1), text::span(distances));
            text::invalid(format!("no layout is at distance {distances}; {name} goes from 0 to {greatest}"))
        })
    }
}

/// The layouts at some distances, each with its *place* among them in order of rank.
pub(crate) struct Pool<'a> {
    table: &'a Distances,
    entries: Entries,
    wanted: RangeInclusive<u16>,
    /// For each run, the layouts before it; and then all of them.
    before: Vec<u32>,
}

fn run(number: u32) -> Range<u32> {
    number * RUN..LAYOUTS.min((number + 1) * RUN)
}

impl<'a> Pool<'a> {
    /// For a sample of `count`.
    pub(crate) fn new(table: &'a Distances, distances: RangeInclusive<u32>, count: usize) -> Result<Self> {
        let layouts = table.count_within(&distances)?;
        if count > MAX_SAMPLE {
            let message = format!("a sample has at most {MAX_SAMPLE} layouts; draw several, with different seeds");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let greatest = (table.file.histogram().len() as u32 - 1).min(*distances.end());
        let (entries, wanted, mut before) = (table.entries()?, *distances.start() as u16..=greatest as u16, vec![0]);
        for number in 0..LAYOUTS.div_ceil(RUN) {
            before.push(before[number as usize] + entries.count(run(number), &wanted));
        }
        if before.last().copied().map(u64::from) != Some(layouts) {
            return Err(table.file.damaged("its histogram does not count its entries"));
        }
        Ok(Self { table, entries, wanted, before })
    }

    /// Uniform places. Distinct ones end when none is left.
    pub(crate) fn places(&self, seed: u64, distinct: bool) -> impl Iterator<Item = u64> + use<> {
        Random::new(seed).draws(self.before[self.before.len() - 1].into(), distinct)
    }

    /// With its distance.
    pub(crate) fn layout(&self, place: u64) -> (CommonCode, u16) {
        let number = self.before.partition_point(|&earlier| u64::from(earlier) <= place) - 1;
        let mut ranks = run(number as u32).filter(|&rank| self.wanted.contains(&self.entries.get(rank)));
        let rank = ranks.nth((place as u32 - self.before[number]) as usize).unwrap_or(0);
        (self.table.index().unrank(ShortCode(rank)), self.entries.get(rank))
    }

    pub(crate) fn draws(
        self,
        count: usize,
        seed: u64,
        distinct: bool,
    ) -> impl Iterator<Item = (CommonCode, u16)> + Send + use<'a> {
        self.places(seed, distinct).take(count).map(move |place| self.layout(place))
    }
}
