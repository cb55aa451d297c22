//! Distances: a breadth-first search of each mix, outwards from its goals.

use super::{
    mixes::{Mixes, Tally},
    start::start,
};
use crate::{
    Result,
    control::Stage,
    job::context::Job,
    klotski::{
        Index, Terms,
        space::{MixSearch, UNREACHED},
        stored::{Encoding, rank_runs},
    },
    store::Container,
    sys::pool,
};

pub(super) fn build(recipe: &Terms, job: &Job) -> Result<Container> {
    let mut writer = start(recipe, job, Encoding::Bytes)?;
    let metric = recipe.metric().unwrap_or_default();
    let symmetries = recipe.symmetries();
    let layouts: Vec<_> = recipe.goal_layouts().iter().map(|layout| layout.board()).collect();
    let mixes = Mixes::new()?;
    let mut distances = mixes.search(job, |mix, space| {
        let placed = recipe.goal_places().flat_map(|place| space.boards_at(place.cell()));
        let goals = placed.chain(layouts.iter().copied().filter(|board| board.mix() == mix));
        let mut search = MixSearch::new(space, metric, &symmetries, goals);
        while search.advance() {}
        search.distances
    })?;

    let histogram = pool::map(distances.parts(), |part| Ok(count(part)))?.into_iter().fold(Vec::new(), add);
    let wide = histogram.len() > usize::from(u8::MAX);
    if wide {
        drop(writer);
        writer = start(recipe, job, Encoding::Words)?;
    }

    let index = Index::in_memory();
    let tally = Tally::new(job, Stage::Writing);
    pool::map(rank_runs(), |ranks| {
        let mut run = vec![0; ranks.len()];
        distances.gather(&index, ranks.clone(), &mut run);
        // Cutting `UNREACHED` to a byte gives 255, which is how a byte says unsolvable.
        let bytes: Vec<u8> = if wide {
            run.iter().flat_map(|distance| distance.to_le_bytes()).collect()
        } else {
            run.iter().map(|&distance| distance as u8).collect()
        };
        writer.write_at(1, u64::from(ranks.start) << u8::from(wide), &bytes)?;
        tally.advance(run.len())
    })?;
    writer.finish(&histogram)
}

/// How many layouts there are at each distance.
fn count(distances: &[u16]) -> Vec<u64> {
    // Shifted by one, so that `UNREACHED` wraps round to the first slot.
    let slot = |distance: u16| usize::from(distance.wrapping_sub(UNREACHED));
    let mut counts = vec![0; 1 + distances.iter().map(|&distance| slot(distance) as u16).max().unwrap_or(0) as usize];
    for &distance in distances {
        counts[slot(distance)] += 1;
    }
    counts.split_off(1)
}

fn add(mut total: Vec<u64>, counts: Vec<u64>) -> Vec<u64> {
    total.resize(total.len().max(counts.len()), 0);
    for (total, count) in total.iter_mut().zip(counts) {
        *total += count;
    }
    total
}
