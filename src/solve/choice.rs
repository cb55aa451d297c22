//! The tables to search with when none is named.

use crate::{
    Result,
    catalog::{Catalog, Entry},
    cube::Metric,
    text::invalid,
};

/// The sets of presets worth searching with, the strongest first. An H48 table prunes about as well as an nx table
/// five times its size, so the solver prefers it.
const CHOICES: &[&[&str]] = &[
    &["cube-nx412"],
    &["cube-nx408"],
    &["cube-h48h11"],
    &["cube-nx312"],
    &["cube-h48h10"],
    &["cube-h48h9"],
    &["cube-nx212"],
    &["cube-h48h8"],
    &["cube-nx404"],
    &["cube-nx308"],
    &["cube-h48h7"],
    &["cube-h48h6"],
    &["cube-nx208"],
    &["cube-h48h5"],
    &["cube-nx112"],
    &["cube-h48h4"],
    &["cube-h48h3"],
    &["cube-h48h2"],
    &["cube-nx108"],
    &["cube-h48h1"],
    &["cube-h48h0"],
    &["cube-phase1"],
    &["cube-corners", "cube-edges8"],
    &["cube-corners", "cube-edges7a", "cube-edges7b"],
    &["cube-corners", "cube-edges6a", "cube-edges6b"],
    &["cube-corners"],
];

/// What is chosen when none of them is there: the largest that takes only a few seconds to build.
const FIRST_TABLE: &str = "cube-h48h3";
/// In slice turns, an H48 table bounds a cube whose edges are mostly flipped so weakly that the superflip's search has thousands of times
/// as many nodes. So this small one is read beside it.
const SLICE_TURN_COMPANION: &str = "cube-flips-stm";
/// Only these are suggested for building, since no other table of the same size prunes as well.
pub(crate) const BEST_FAMILY: &str = "cube-h48";

/// The presets that [`Optimal`](super::Optimal) does best with on this machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableChoice {
    /// The strongest that are built and fit in memory. If there are none, a small one to build first. In slice turns a second small one
    /// follows, which may also have to be built.
    pub tables: Vec<Entry>,
    /// The strongest that would fit with memory to spare; empty unless they beat `tables`.
    pub stronger: Vec<Entry>,
}

impl TableChoice {
    /// Chooses among the presets of `catalog`, for a search in `metric` with `memory` bytes.
    ///
    /// `bytes` gives a table's size, built or not, as `Builder::estimate` does. A table for which it
    /// fails is passed over.
    pub fn new(catalog: &Catalog, metric: Metric, memory: u64, bytes: impl Fn(&Entry) -> Result<u128>) -> Result<Self> {
        // Half-turn distances bound quarter-turn ones too, though weakly.
        let weaker = if metric == Metric::Qtm { choices(catalog, Metric::Htm)? } else { Vec::new() };
        let own = choices(catalog, metric)?;
        let is_ready = |tables: &&Vec<Entry>| tables.iter().all(Entry::is_built) && fit(tables, memory, &bytes);
        let built = own.iter().chain(&weaker).find(is_ready);
        let mut tables = match built {
            Some(tables) => tables.clone(),
            None => vec![preset(catalog, FIRST_TABLE, metric)?],
        };
        let is_chosen = |other: &[Entry]| other.iter().map(Entry::name).eq(tables.iter().map(Entry::name));
        // A table that only just fits would push everything else out.
        let room = memory / 5 * 4;
        let stronger = strongest(own.into_iter().take_while(|other| !is_chosen(other)), room, &bytes);
        if metric == Metric::Stm {
            tables.push(catalog.resolve(SLICE_TURN_COMPANION)?);
        }
        Ok(Self { tables, stronger: stronger.into_iter().collect() })
    }

    /// The strongest preset of at most `size` bytes, built or not. `bytes` is as for [`new`](Self::new).
    pub fn within(
        catalog: &Catalog,
        metric: Metric,
        size: u64,
        bytes: impl Fn(&Entry) -> Result<u128>,
    ) -> Result<Entry> {
        let none = || invalid(format!("no solver table is as small as {size} bytes; allow at least 32 MB"));
        strongest(choices(catalog, metric)?.into_iter(), size, &bytes).ok_or_else(none)
    }
}

/// The preset of this name, or its twin in another metric than half turns.
pub(crate) fn preset(catalog: &Catalog, name: &str, metric: Metric) -> Result<Entry> {
    catalog.resolve(if metric == Metric::Htm { name.to_owned() } else { format!("{name}-{metric}") })
}

/// The strongest first.
pub(crate) fn choices(catalog: &Catalog, metric: Metric) -> Result<Vec<Vec<Entry>>> {
    let has_preset = |names: &&&[&str]| metric != Metric::Stm || names[0].starts_with(BEST_FAMILY);
    CHOICES
        .iter()
        .filter(has_preset)
        .map(|names| names.iter().map(|name| preset(catalog, name, metric)).collect())
        .collect()
}

fn fit(tables: &[Entry], size: u64, bytes: impl Fn(&Entry) -> Result<u128>) -> bool {
    tables.iter().map(bytes).sum::<Result<u128>>().is_ok_and(|bytes| bytes <= size.into())
}

/// The first of `choices` that is of the best family and takes at most `size` bytes.
fn strongest(
    choices: impl Iterator<Item = Vec<Entry>>,
    size: u64,
    bytes: &impl Fn(&Entry) -> Result<u128>,
) -> Option<Entry> {
    choices.filter(|tables| tables[0].name().starts_with(BEST_FAMILY)).find(|tables| fit(tables, size, bytes))?.pop()
}
