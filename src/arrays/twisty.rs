//! Arrays of any permutation puzzle.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    packing::{Classifier, Packing},
    rows::{Bounds, NONE, Rows, Symmetries},
};
use crate::{
    Result,
    catalog::{Sample, draws::patience},
    control::Control,
    orbit::{Distance, symmetry::Symmetry, table::walk},
    random::Random,
    sys::pool,
    text::invalid,
};

/// States that are drawn from one stream of random numbers.
const STREAM_STATES: usize = 256;
/// Streams that are drawn before their states are compared with those so far.
const STREAMS_AT_ONCE: usize = 256;
/// States that are looked up together in a plain table, so that they stay in cache.
const CACHED_STATES: usize = 512;
/// Set in the id of a class that has no entry.
const HASHED: u64 = 1 << 62;

pub(super) struct States<T: Packing> {
    table: T,
    classifier: OnceLock<Classifier<T::State>>,
}

impl<T: Packing> States<T> {
    pub(super) fn new(table: &T) -> Self {
        Self { table: table.clone(), classifier: OnceLock::new() }
    }

    fn read(&self, rows: &[u8]) -> Result<Vec<T::State>> {
        let mut states = Vec::with_capacity(rows.len() / self.table.row_bytes());
        for row in rows.chunks_exact(self.table.row_bytes()) {
            states.push(self.table.read(row)?);
        }
        Ok(states)
    }

    fn looked_up(&self, states: &[T::State]) -> Result<Vec<Distance>> {
        let mut distances = vec![Distance::Unsolvable; states.len()];
        self.table.distances(states, &mut distances).map(|()| distances)
    }

    fn each_distance<A>(&self, rows: &[u8], out: &mut [A], answer: impl Fn(Distance) -> Result<A>) -> Result<()> {
        let batch = if self.table.stored().container.info().is_packed() { out.len().max(1) } else { CACHED_STATES };
        for (rows, out) in rows.chunks(batch * self.table.row_bytes()).zip(out.chunks_mut(batch)) {
            for (out, distance) in out.iter_mut().zip(self.looked_up(&self.read(rows)?)?) {
                *out = answer(distance)?;
            }
        }
        Ok(())
    }
}

impl<T: Packing> Rows for States<T> {
    fn moves(&self) -> Vec<String> {
        self.table.general_recipe().moves().map(str::to_owned).collect()
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::count(self.table.general_recipe().class_symmetries().0.iter().map(Symmetry::is_mirror))
    }

    fn distances(&self, rows: &[u8], bounds: Bounds, out: &mut [u16]) -> Result<()> {
        let number = |distance: Option<u8>| distance.map_or(NONE, u16::from);
        match bounds {
            Bounds::Keep => self.each_distance(rows, out, |distance| Ok(number(distance.value()))),
            Bounds::Refuse => self.each_distance(rows, out, |distance| distance.exact().map(number)),
            Bounds::Resolve => out.iter_mut().zip(self.read(rows)?).try_for_each(|(out, state)| {
                walk::exact_distance(&self.table, &state).map(|distance| *out = number(distance.value()))
            }),
        }
    }

    fn is_exact(&self, rows: &[u8], out: &mut [bool]) -> Result<()> {
        self.each_distance(rows, out, |distance| Ok(distance.is_exact()))
    }

    fn children(&self, rows: &[u8], out: &mut [u8]) -> Result<()> {
        let (width, moves) = (self.table.row_bytes(), self.table.general_recipe().terms().moves.all().len());
        rows.chunks(width)
            .zip(out.chunks_mut(width * moves))
            .try_for_each(|(row, out)| self.table.write_children(row, out))
    }

    fn best_moves(&self, rows: &[u8], out: &mut [bool]) -> Result<()> {
        let (recipe, states) = (self.table.general_recipe(), self.read(rows)?);
        let moves = recipe.terms().moves.all();
        if recipe.base().is_some() {
            out.fill(false);
            for (state, out) in states.iter().zip(out.chunks_mut(moves.len())) {
                walk::best_steps(&self.table, state)?.into_iter().for_each(|step| out[step] = true);
            }
            return Ok(());
        }
        let mut children = Vec::with_capacity(out.len());
        for state in &states {
            children.extend((0..moves.len()).map(|step| self.table.moved(state, step)));
        }
        let (own, theirs) = (self.looked_up(&states)?, self.looked_up(&children)?);
        for ((own, theirs), out) in own.iter().zip(theirs.chunks(moves.len())).zip(out.chunks_mut(moves.len())) {
            for ((out, child), step) in out.iter_mut().zip(theirs).zip(moves) {
                *out =
                    own.value().and_then(|own| own.checked_sub(step.cost)).is_some_and(|it| Some(it) == child.value());
            }
        }
        Ok(())
    }

    fn class_ids(&self, rows: &[u8], out: &mut [u64]) -> Result<()> {
        self.table.stored().check_maps()?;
        let least = self.classifier.get_or_init(|| self.table.classifier());
        for (out, state) in out.iter_mut().zip(self.read(rows)?) {
            *out = least(&state).unwrap_or_else(|look| HASHED | xxh3_64(&look.to_le_bytes()) >> 2);
        }
        Ok(())
    }

    fn walk(&self, start: &[u8], random: &mut Random, steps: &mut [u16], rows: &mut [u8]) -> Result<()> {
        let (moves, mut state) = (&self.table.general_recipe().terms().moves, self.table.read(start)?);
        // `open` has the moves that all later ones commute with, and that the next could therefore meet.
        let (counts_steps, mut open, mut choices) = (moves.counts_steps(), Vec::<usize>::new(), Vec::new());
        for (step, row) in steps.iter_mut().zip(rows.chunks_mut(start.len())) {
            let is_fresh = |next: &usize| {
                let family = moves.family(*next);
                // Where steps are counted, one may be repeated until the other way round would be shorter.
                let most = if counts_steps { family.len().div_ceil(2) } else { 1 };
                let mut met = open.iter().filter(|earlier| family.contains(earlier));
                met.clone().count() < most && met.all(|earlier| earlier == next)
            };
            let single = || (0..moves.all().len()).filter(|&next| moves.all()[next].cost == 1);
            choices.clear();
            choices.extend(single().filter(is_fresh));
            if choices.is_empty() {
                choices.extend(single());
            }
            let next = choices[random.below(choices.len() as u64) as usize];
            open.retain(|&earlier| moves.commute(earlier, next));
            // Moves that all commute would pile up.
            open.drain(..open.len().saturating_sub(moves.all().len()));
            open.push(next);
            (state, *step) = (self.table.moved(&state, next), next as u16);
            self.table.write(&state, row)?;
        }
        Ok(())
    }

    fn sample(&self, sample: &Sample, control: &Control, out: &mut [u8]) -> Result<()> {
        let (table, draws, width) = (&self.table, sample.streams(&self.table)?, self.table.row_bytes());
        let stream = |number: usize, count: usize| {
            let mut draws = draws(number);
            (0..count).map(move |_| control.check().and_then(|()| draws.draw()).map(|found| found.state))
        };
        if !sample.distinct {
            let fill = |(number, rows): (usize, &mut [u8])| {
                stream(number, rows.len() / width)
                    .zip(rows.chunks_mut(width))
                    .try_for_each(|(state, row)| table.write(&state?, row))
            };
            return pool::map(out.chunks_mut(STREAM_STATES * width).enumerate(), fill).map(drop);
        }
        let (mut rows, mut seen, mut next, mut latest) = (out.chunks_mut(width), FxHashSet::default(), 0, (0, 0));
        while rows.len() > 0 {
            // A table of bounds knows only roughly how many states it has.
            if seen.len() > latest.0 {
                latest = (seen.len(), next);
            } else if (next - latest.1) * STREAM_STATES > patience(seen.len()) {
                return Err(invalid(format!("no more than {} distinct states turn up; ask for fewer", seen.len())));
            }
            let streams =
                next..next + STREAMS_AT_ONCE.min(rows.len().max(next * STREAM_STATES).div_ceil(STREAM_STATES));
            next = streams.end;
            let drawn = pool::map(streams, |number| stream(number, STREAM_STATES).collect::<Result<Vec<_>>>())?;
            let fresh = drawn.iter().flatten().filter(|state| seen.insert(table.fingerprint(state)));
            fresh.zip(rows.by_ref()).try_for_each(|(state, row)| table.write(state, row))?;
        }
        Ok(())
    }
}
