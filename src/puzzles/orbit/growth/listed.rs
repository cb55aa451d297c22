//! The count of the first depths of a puzzle that has no index. Each level is a list of the keys of its [`Classes`].
//!
//! Keys are kept in *buckets*, by a hash. The states one move back from a level are dealt into the buckets, and then each bucket drops
//! its repeats by itself, within the cache. Where those states do not fit the memory at once, each pass keeps only some buckets.

use std::{hash::BuildHasher, ops::Range};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::classes::{Classes, Colour, StepBack};
use crate::{
    Error, ErrorKind, Remedy, Result,
    control::Stage,
    job::{context::Job, tally::Tally},
    orbit::recipe::parts::PatternRecipe,
    store::Size,
    sys::pool,
};

const BUCKETS: usize = 1024;
/// The program, its threads, and what they hold while they work on one bucket.
const FIXED_BYTES: usize = 32 << 20;
/// The share of the free memory that a pass is planned to fill. The buckets differ a little, and the allocator wastes some.
const FILLED: f64 = 0.8;
/// Each pass makes every move again.
const MOST_PASSES: usize = 64;

/// The keys in each bucket, laid end to end.
type Level = Vec<Vec<u64>>;

/// Some keys in the order of their buckets.
struct Dealt {
    keys: Vec<u64>,
    /// Where each bucket starts, and then the end.
    starts: Vec<usize>,
}

impl Dealt {
    fn new(keys: &[u64], words: usize) -> Self {
        let mut starts = vec![0; BUCKETS + 1];
        keys.chunks_exact(words).for_each(|key| starts[bucket_of(key) + 1] += words);
        (0..BUCKETS).for_each(|bucket| starts[bucket + 1] += starts[bucket]);
        let mut dealt = vec![0; keys.len()];
        let mut ends = starts.clone();
        for key in keys.chunks_exact(words) {
            let end = &mut ends[bucket_of(key)];
            dealt[*end..][..words].copy_from_slice(key);
            *end += words;
        }
        Self { keys: dealt, starts }
    }

    fn bucket(&self, bucket: usize) -> &[u64] {
        &self.keys[self.starts[bucket]..self.starts[bucket + 1]]
    }
}

#[inline]
fn bucket_of(key: &[u64]) -> usize {
    // The hash set of a bucket uses the lowest bits and the highest.
    (FxBuildHasher.hash_one(key) >> 32) as usize % BUCKETS
}

struct Search<'a> {
    recipe: &'a PatternRecipe,
    job: &'a Job<'a>,
    classes: Classes,
    /// Each with its cost.
    steps: Vec<(usize, StepBack)>,
    /// How many of the latest levels have states that can come back.
    seen_levels: usize,
    /// One for each depth. Those that are no longer needed are empty.
    levels: Vec<Level>,
    /// The share of the latest level's candidates that were new.
    new_share: f64,
}

pub(super) fn count(recipe: &PatternRecipe, job: &Job, tally: &mut Tally) -> Result<()> {
    let classes = Classes::new(recipe)?;
    let steps: Vec<_> = recipe.steps().iter().map(|step| (step.cost.into(), classes.step_back(&step.effect))).collect();
    let dearest_move = steps.iter().fold(1, |most, &(cost, _)| usize::max(most, cost));
    let seen_levels = recipe.terms().moves.longest_round_trip();
    let mut search = Search { recipe, job, classes, steps, seen_levels, levels: Vec::new(), new_share: 0.0 };
    let last = tally.request.max_depth;
    if let Some(deepest) = tally.run(dearest_move, None, |depth, _| search.add_level(Some(depth) != last))? {
        let keys = search.levels[deepest].iter().flat_map(|keys| keys.chunks_exact(search.classes.words()));
        let states = keys.flat_map(|key| search.classes.states(key));
        tally.growth.furthest = recipe.write_distinct(states, tally.request.furthest);
    }
    Ok(())
}

impl Search<'_> {
    /// Finds the next level, and gives its number of states. The last is not `kept`.
    fn add_level(&mut self, is_kept: bool) -> Result<u64> {
        let depth = self.levels.len();
        if let Some(old) = depth.checked_sub(self.seen_levels.saturating_add(1)) {
            self.levels[old].clear();
        }
        let candidate_words: usize = self.sources().map(|(level, _)| words_in(level)).sum();
        let passes = self.passes(candidate_words, is_kept)?;
        let mut level = Level::new();
        let mut states = 0;
        for pass in 0..passes {
            let buckets = pass * BUCKETS / passes..(pass + 1) * BUCKETS / passes;
            let dealt = if depth == 0 { vec![self.goals()?] } else { self.candidates(&buckets, [pass, passes])? };
            let found = pool::map(buckets, |bucket| {
                self.job.control().check()?;
                let keys = self.new_keys(bucket, &dealt);
                let states: u64 = keys.chunks_exact(self.classes.words()).map(|key| self.classes.size(key)).sum();
                Ok((if is_kept { keys } else { Vec::new() }, states))
            })?;
            for (keys, in_bucket) in found {
                level.push(keys);
                states += in_bucket;
            }
        }
        self.new_share = words_in(&level) as f64 / candidate_words.max(words_in(&level)).max(1) as f64;
        self.levels.push(level);
        Ok(states)
    }

    /// Each move that can lead from the next level to an earlier one, with that level.
    fn sources(&self) -> impl Iterator<Item = (&Level, &StepBack)> {
        self.steps.iter().filter_map(|(cost, step)| Some((&self.levels[self.levels.len().checked_sub(*cost)?], step)))
    }

    /// How many passes the next level takes, if so many words of keys are candidates for it.
    fn passes(&self, candidate_words: usize, is_kept: bool) -> Result<usize> {
        let bytes = |words: usize| (words * size_of::<u64>()) as f64;
        let new_bytes = if is_kept { self.new_share * bytes(candidate_words) } else { 0.0 };
        let held = FIXED_BYTES as f64 + bytes(self.levels.iter().map(words_in).sum()) + new_bytes;
        let pass_bytes = bytes(candidate_words) / FILLED;
        let needed = held + pass_bytes / MOST_PASSES as f64;
        let memory = self.job.memory() as f64;
        if needed >= memory {
            let depth = self.levels.len();
            let lack = format!("needs about {} of memory, and may use {}", Size(needed as u128), Size(memory as u128));
            let task = if is_kept { "go past" } else { "count" };
            let message = format!("to {task} depth {depth}, {} {lack}; allow it more, or stop sooner", self.job.name());
            return Err(Error::new(ErrorKind::TooLarge, message).with_remedy(Remedy::LimitDepth));
        }
        Ok(((pass_bytes / (memory - held)).ceil() as usize).max(1))
    }

    fn push_key(&self, state: &[Colour], buckets: &Range<usize>, keys: &mut Vec<u64>) {
        let start = keys.len();
        keys.resize(start + self.classes.words(), 0);
        self.classes.pack(state, &mut keys[start..]);
        if buckets.len() < BUCKETS && !buckets.contains(&bucket_of(&keys[start..])) {
            keys.truncate(start);
        }
    }

    fn goals(&self) -> Result<Dealt> {
        let mut keys = Vec::new();
        for goal in &self.recipe.goals_watched(self.job.control())?.states {
            self.push_key(&self.classes.colours_of(goal), &(0..BUCKETS), &mut keys);
        }
        Ok(Dealt::new(&keys, self.classes.words()))
    }

    /// The states in these buckets that have a move of the right cost into an earlier level.
    fn candidates(&self, buckets: &Range<usize>, [pass, passes]: [usize; 2]) -> Result<Vec<Dealt>> {
        let words = self.classes.words();
        let stage = Stage::Depth(self.levels.len());
        let filled = (0..BUCKETS).filter(|&bucket| self.sources().any(|(level, _)| !level[bucket].is_empty()));
        pool::map(filled, |bucket| {
            self.job.control().report(stage, (pass * BUCKETS + bucket) as u64, (passes * BUCKETS) as u64)?;
            let mut keys = Vec::new();
            let mut state = Vec::new();
            let mut earlier = Vec::new();
            for steps in self.steps.chunk_by(|(a, _), (b, _)| a == b) {
                let Some(source) = self.levels.len().checked_sub(steps[0].0) else { continue };
                for key in self.levels[source][bucket].chunks_exact(words) {
                    self.classes.unpack(key, &mut state);
                    for (_, step) in steps {
                        self.classes.undo(step, &state, &mut earlier);
                        self.push_key(&earlier, buckets, &mut keys);
                    }
                }
            }
            Ok(Dealt::new(&keys, words))
        })
    }

    /// The candidates in one bucket that no level has, each once.
    fn new_keys(&self, bucket: usize, dealt: &[Dealt]) -> Vec<u64> {
        let words = self.classes.words();
        let candidates: Vec<u64> = dealt.iter().map(|dealt| dealt.bucket(bucket)).collect::<Vec<_>>().concat();
        if candidates.is_empty() {
            return candidates;
        }
        let mut seen = FxHashSet::with_capacity_and_hasher(candidates.len() / words, FxBuildHasher);
        for level in self.levels.iter().rev().take(self.seen_levels) {
            seen.extend(level[bucket].chunks_exact(words));
        }
        candidates.chunks_exact(words).filter(|&key| seen.insert(key)).collect::<Vec<_>>().concat()
    }
}

fn words_in(level: &Level) -> usize {
    level.iter().map(Vec::len).sum()
}
