//! Builds the table of a custom space.

use std::sync::Arc;

use super::{
    distances::{Distances, checked_rank, contradiction},
    stored::{ENTRIES, SCHEME, entry_bytes, recipe_text},
};
use crate::{
    Result,
    control::Stage,
    job::{context::Job, estimate::Estimate, plan::Planned},
    random::Random,
    space::{
        encoding::{Encoding, NO_LIMIT},
        states::Space,
    },
    store::{Container, Description, longest_file},
    sys::pool,
};

/// The program and its threads.
const FIXED_BYTES: u128 = 24 << 20;
/// Only a guess, since the code is the user's.
const SECONDS_A_RANK: f64 = 1e-7;
/// Entries that are written at once.
const RUN_ENTRIES: usize = 1 << 18;
/// So many ranks are checked before a table is written: all those of a small space.
const CHECKED_RANKS: u64 = 1 << 16;

pub(super) struct Plan<S> {
    pub(super) space: Arc<S>,
}

impl<S: Space> Planned for Plan<S> {
    fn estimate(&self, memory: u64) -> Estimate {
        let ranks = self.space.len();
        let described = recipe_text(&self.space.identity(), ranks).len();
        // No file is anywhere near as long, and the sum cannot overflow.
        let file_bytes = |encoding| longest_file(entry_bytes(ranks, encoding).min(u64::MAX / 2), 1, described).into();
        let memory = FIXED_BYTES + Distances::bytes(ranks) + u128::from(Job::writer_memory(memory.min(ranks)));
        Estimate {
            states: ranks.into(),
            states_are_exact: false,
            bytes: file_bytes(Encoding::Words),
            least_bytes: file_bytes(Encoding::Nibbles),
            memory,
            likely_memory: memory,
            work_bytes: 0,
            seconds: ranks as f64 * SECONDS_A_RANK,
        }
    }

    fn build(self: Box<Self>, job: &Job) -> Result<Container> {
        let space = &*self.space;
        let ranks = space.len();
        let distances = Distances::search(space, job.memory(), job.control())?;
        check_some_ranks(space, &distances)?;

        let encoding = Encoding::holding(distances.histogram.len() - 1);
        let description = Description {
            name: job.name().to_owned(),
            recipe: recipe_text(&space.identity(), ranks),
            scheme: SCHEME.0.to_owned(),
            scheme_version: SCHEME.1,
            encoding: encoding.name().to_owned(),
            parameters: Vec::new(),
        };
        let writer = job.within(ranks).create(description, &[entry_bytes(ranks, encoding)])?;
        let write = |bytes: &mut Vec<u8>, run: std::ops::Range<usize>| {
            job.control().report(Stage::Writing, run.start as u64, ranks)?;
            let offset = encoding.bytes(run.start as u64);
            // Cutting the number of an unsolvable state short leaves all bits set, as each encoding has it.
            let get = |rank| distances.get(rank);
            bytes.clear();
            match encoding {
                Encoding::Nibbles => {
                    bytes.extend(run.step_by(2).map(|rank| (get(rank) & 15 | get(rank + 1) << 4) as u8))
                }
                Encoding::Bytes => bytes.extend(run.map(|rank| get(rank) as u8)),
                _ => bytes.extend(run.flat_map(|rank| get(rank).to_le_bytes())),
            }
            writer.write_at(ENTRIES, offset, bytes)
        };
        pool::in_order(0..ranks.next_multiple_of(encoding.unit()) as usize, RUN_ENTRIES, || Ok(Vec::new()), write)?;
        // The new file is mapped, and the address space may not hold both.
        let histogram = distances.histogram.clone();
        drop(distances);
        writer.finish(&histogram)
    }
}

/// The search used only the goals and the predecessors. A slip in the space's code shows when the other methods are asked too.
fn check_some_ranks<S: Space>(space: &S, distances: &Distances) -> Result<()> {
    let mut random = Random::new(0);
    for number in 0..space.len().min(CHECKED_RANKS) {
        let rank = if space.len() <= CHECKED_RANKS { number } else { random.below(space.len()) };
        let Some(state) = space.unrank(rank) else { continue };
        if space.rank(&state) != Some(rank) {
            return Err(contradiction(format!("`rank` does not undo `unrank` at rank {rank}")));
        }
        let mut successors = Vec::new();
        space.successors(&state, |step, next| successors.push((space.cost(&step), next)));
        let mut wanted = if space.is_goal(&state) { 0 } else { NO_LIMIT };
        for (cost, next) in successors {
            let distance = checked_rank(space, &next)?.map_or(NO_LIMIT, |rank| distances.get(rank));
            wanted = wanted.min(distance.saturating_add(cost.into()));
        }
        if distances.get(rank as usize) != wanted {
            let causes = "`predecessors` is not the reverse of `successors`, or `goals` differs from `is_goal`";
            return Err(contradiction(format!("near {}, {causes}", space.describe(&state))));
        }
    }
    Ok(())
}
