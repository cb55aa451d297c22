//! Uniform random states at given distances.
//!
//! A sample is drawn in *streams* of a few hundred states, each with random numbers of its own. So threads can draw side by
//! side, and get what one thread would.
//!
//! To measure in the best of several holds, draw a state at a wanted distance, and turn it so that a random hold brings it back.
//! Keep it if no hold is nearer, and then with one chance in as many as tie, since each of those could have led to it. What is
//! kept is uniform.

use std::{ops::RangeInclusive, sync::OnceLock};

use rustc_hash::FxHashSet;

use super::{
    open::Table,
    request::{Drawn, Sample},
    scan::{Block, Stratum},
};
use crate::{
    Error, ErrorKind, Remedy, Result,
    random::Random,
    space::{
        distance::Distance,
        group::{Fingerprint, Hold, Paths},
        states::Space,
    },
    text::{invalid, span},
};

pub(super) const STREAM_STATES: usize = 256;
/// Distinct states are remembered, in about 30 bytes each.
const MAX_DISTINCT: usize = 100_000_000;
/// A stratum that holds at least one state in this many is found by guessing; a rarer one by a scan. The tables of groups are far
/// larger than others, and so worth more guesses.
const MOST_GUESSES_IN_A_GROUP: u64 = 256;
const MOST_GUESSES: u64 = 8;
/// In a table of halves, a guess takes as long as this many entries do in a new search of the space.
const ENTRIES_A_GUESS: u64 = 4096;
/// That search is weighed against the guesses for so many states. With the real count, a larger sample would not begin as a smaller one does.
const USUAL_COUNT: u64 = 256;
/// With fewer states than one for this many paths, their entries are the quicker way to them.
const MOST_PATHS_A_STATE: u64 = 64;
/// Failed tries in a row before giving up. One cube in about 30,000 has no cross of under 7 moves.
const PATIENCE: usize = 1 << 21;
/// More for each distinct state so far, so that even the last one is missed only once in e^64 times.
const PATIENCE_A_STATE: usize = 64;

impl<S: Space> Table<S> {
    /// Draws random states.
    pub fn sample(
        &self,
        request: &Sample,
    ) -> Result<impl Iterator<Item = Result<Drawn<S::State>>> + Send + use<'_, S>> {
        let sampler = Sampler::new(self, request)?;
        let mut repeats = request.distinct.then(Repeats::default);
        let mut random = sampler.stream(0);
        let mut draws = 0;
        let mut next = move || loop {
            if draws % STREAM_STATES == 0 {
                random = sampler.stream(draws / STREAM_STATES);
            }
            draws += 1;
            let found = sampler.draw(&mut random)?;
            if repeats.as_mut().map_or(Ok(true), |repeats| repeats.is_new(&sampler, &found))? {
                return Ok(sampler.present(found));
            }
        };
        Ok((0..request.count).map(move |_| next()))
    }
}

/// A state, with its distance in the hold that is best for it.
pub(super) struct Found<State> {
    pub(super) state: State,
    distance: Distance,
    /// A place among the sampler's holds, if it has any.
    hold: usize,
}

pub(super) struct Sampler<'a, S: Space> {
    table: &'a Table<S>,
    request: Sample,
    /// A stratum's route is settled when it is first drawn from.
    strata: Vec<(Stratum, OnceLock<Route<'a, S>>)>,
    /// In all strata.
    states: u64,
    /// Empty to take the puzzle as it is.
    holds: Vec<Hold<S::State>>,
    /// Whether states beyond what a table of bounds has counted are wanted too.
    is_unbounded: bool,
}

/// How a stratum's states are found.
enum Route<'a, S: Space> {
    /// By trying random entries.
    Guesses,
    /// Among the entries of these blocks.
    Blocks(Vec<Block>),
    /// By undoing a random path to a goal, and keeping the state only if that is its first shortest solution. Each state has one
    /// such, so all are equally likely. This needs no entries, which in a table of bounds hide among many others.
    Paths(Paths<'a, S::State, S::Move>),
}

impl<'a, S: Space> Sampler<'a, S> {
    pub(super) fn new(table: &'a Table<S>, request: &Sample) -> Result<Self> {
        let name = table.info().name();
        let group = table.space().group();
        let holds = match (request.colours, group) {
            (None, _) => Vec::new(),
            (Some(_), None) => {
                return Err(Error::new(ErrorKind::WrongTable, format!("{name} has no colours; ask for none")));
            }
            (Some(colours), Some(group)) => group.holds(colours).ok_or_else(|| {
                let why = "is not a table of face turns that reach every cube, so it cannot scramble every colour";
                invalid(format!("{name} {why}; ask for none"))
            })?,
        };
        let mut strata = table.strata(&request.depths)?;
        let is_unbounded = table.horizon().is_some()
            && request.depths == Sample::ANY_DEPTH
            && group.is_some_and(|group| group.reaches_every_state());
        if !is_unbounded {
            table.require_counted(&request.depths)?;
        }
        if group.is_none() {
            // With no paths to draw by, one scan may as well serve all depths.
            strata = Vec::from_iter(strata.into_iter().reduce(Stratum::joined));
        }
        let states = strata.iter().fold(0u64, |sum, stratum| sum.saturating_add(stratum.states));
        check_enough(request, name, if is_unbounded { table.state_numbers() } else { states })?;
        let strata = strata.into_iter().map(|stratum| (stratum, OnceLock::new())).collect();
        Ok(Self { table, request: request.clone(), strata, states, holds, is_unbounded })
    }

    /// The random numbers of one stream.
    pub(super) fn stream(&self, number: usize) -> Random {
        Random::stream(self.request.seed, number)
    }

    pub(super) fn draw(&self, random: &mut Random) -> Result<Found<S::State>> {
        for _ in 0..PATIENCE {
            if let Some(mut found) = self.attempt(random)? {
                if let Some(group) = self.table.space().group().filter(|group| group.retraces_samples())
                    && let Some(solution) = self.table.solution(&found.state)?
                {
                    (found.state, _) = group.retrace(&found.state, &solution);
                }
                return Ok(found);
            }
        }
        Err(self.too_rare(0))
    }

    fn present(&self, Found { state, distance, hold }: Found<S::State>) -> Drawn<S::State> {
        let hold = self.holds.get(hold);
        Drawn {
            state,
            distance,
            rotation: hold.map(|hold| hold.rotation.clone()),
            colour: hold.map(|hold| hold.colour),
        }
    }

    fn attempt(&self, random: &mut Random) -> Result<Option<Found<S::State>>> {
        let numbers = self.table.state_numbers();
        // Where the wanted states are most of all, it is quicker to guess any state.
        let are_common = match self.holds.len() {
            0 => self.strata.len() > 1 && self.states >= numbers / 2,
            holds => self.states.saturating_mul(holds as u64) >= numbers,
        };
        if self.is_unbounded || are_common {
            let Some(state) = self.any_rank(random).and_then(|rank| self.any_image(rank, random)) else {
                return Ok(None);
            };
            return Ok(self.in_best_hold(state, self.depths())?.map(|(found, _)| found));
        }
        let (state, depth) = self.draw_as_held(random)?;
        if self.holds.is_empty() {
            return Ok(Some(Found { state, distance: Distance::Exact(depth), hold: 0 }));
        }
        let hold = &self.holds[random.below(self.holds.len() as u64) as usize];
        let Some((found, ties)) = self.in_best_hold((hold.turn_back)(&state), depth..=depth)? else { return Ok(None) };
        Ok((random.below(ties) == 0).then_some(found))
    }

    /// From the least to the greatest depth that has states to draw.
    fn depths(&self) -> RangeInclusive<u16> {
        *self.strata[0].0.depths.start()..=*self.strata[self.strata.len() - 1].0.depths.end()
    }

    /// A state of some stratum, and its distance.
    fn draw_as_held(&self, random: &mut Random) -> Result<(S::State, u16)> {
        let (stratum, route) = self.choose_stratum(random);
        let route = self.settled_route(stratum, route)?;
        for _ in 0..PATIENCE {
            let rank = match route {
                Route::Guesses => self.any_rank(random).filter(|&rank| stratum.allows(rank)),
                Route::Blocks(blocks) => stratum.pick(blocks, random),
                Route::Paths(paths) => {
                    let (state, path) = (paths.draw)(random);
                    if let Some(group) = self.table.space().group()
                        && self.table.solution(&state)? == Some(path)
                    {
                        return Ok((group.disguised(state, random), *stratum.depths.start()));
                    }
                    None
                }
            };
            let Some(rank) = rank else { continue };
            let Some(state) = self.any_image(rank, random) else { continue };
            // An entry of bounds may allow the depth without being at it.
            let depth = stratum.depth_at(rank);
            if self.table.stored().encoding.base().is_none() || self.table.is_at(&state, depth)? {
                return Ok((state, depth));
            }
        }
        let name = self.table.info().name();
        let remedy = "sample a table of exact distances, or check this one's entries";
        let message = format!("{name} yields no state at depth {}; {remedy}", stratum.depths.start());
        Err(Error::new(ErrorKind::WrongTable, message).with_remedy(Remedy::VerifyDeep { table: name.to_owned() }))
    }

    /// Each is as likely as its states.
    fn choose_stratum(&self, random: &mut Random) -> &(Stratum, OnceLock<Route<'a, S>>) {
        let mut place = if self.strata.len() == 1 { 0 } else { random.below(self.states) };
        for chosen @ (stratum, _) in &self.strata {
            match place.checked_sub(stratum.states) {
                Some(rest) => place = rest,
                None => return chosen,
            }
        }
        &self.strata[0]
    }

    /// Threads that come at once each work the route out: one that waited might hold up the other's scan.
    fn settled_route<'r>(&self, stratum: &Stratum, route: &'r OnceLock<Route<'a, S>>) -> Result<&'r Route<'a, S>> {
        if let Some(route) = route.get() {
            return Ok(route);
        }
        let group = self.table.space().group();
        let guesses = (self.table.state_numbers() >> self.table.stored().encoding.fold()) / stratum.states;
        let most_guesses = match group {
            Some(_) => MOST_GUESSES_IN_A_GROUP,
            None if self.table.stored().downhill.is_none() => MOST_GUESSES,
            None => {
                MOST_GUESSES.max((self.table.state_numbers() / ENTRIES_A_GUESS).min(PATIENCE as u64 / 64) / USUAL_COUNT)
            }
        };
        let best = if guesses <= most_guesses {
            Route::Guesses
        } else {
            match group.and_then(|group| group.paths(*stratum.depths.start())) {
                Some(paths) if paths.count / MOST_PATHS_A_STATE <= stratum.states => Route::Paths(paths),
                _ => Route::Blocks(self.table.blocks(stratum)?),
            }
        };
        Ok(route.get_or_init(|| best))
    }

    /// Tries for a rank, each as likely as the states that it stands for.
    fn any_rank(&self, random: &mut Random) -> Option<u64> {
        self.table.numbered(random.below(self.table.state_numbers())).map(|(rank, _)| rank)
    }

    /// One of the states that a rank stands for.
    fn any_image(&self, rank: u64, random: &mut Random) -> Option<S::State> {
        let symmetry = self.table.space().group().map_or(0, |group| random.below(group.symmetries() as u64));
        self.table.decode(rank, symmetry as usize, Some(random))
    }

    /// The state in the first of its nearest holds, and how many of those there are. `None` unless that distance is `wanted`.
    fn in_best_hold(&self, state: S::State, wanted: RangeInclusive<u16>) -> Result<Option<(Found<S::State>, u64)>> {
        // On a tie a bound wins, since it may hide a nearer state.
        let order = |distance: Distance| (distance.to_number(), distance.is_exact());
        let mut best = Distance::Unsolvable;
        let mut best_hold = 0;
        let mut ties = 0;
        for hold in 0..self.holds.len().max(1) {
            let turned = self.holds.get(hold).map(|hold| (hold.turn)(&state));
            let distance = self.settled_distance(turned.as_ref().unwrap_or(&state), *wanted.end())?;
            if distance.to_number() < *wanted.start() {
                return Ok(None);
            }
            if order(distance) < order(best) {
                best = distance;
                best_hold = hold;
                ties = 0;
            }
            ties += u64::from(distance == best);
        }
        let is_wanted = best.value().is_some_and(|depth| self.is_unbounded || wanted.contains(&depth));
        Ok(is_wanted.then_some((Found { state, distance: best, hold: best_hold }, ties)))
    }

    /// The state's distance. Where the depth matters, it is exact unless it is over `limit`.
    fn settled_distance(&self, state: &S::State, limit: u16) -> Result<Distance> {
        let distance = self.table.distance(state)?;
        let (Distance::AtLeast(least), false) = (distance, self.is_unbounded) else { return Ok(distance) };
        for depth in least..=limit {
            if self.table.is_at(state, depth)? {
                return Ok(Distance::Exact(depth));
            }
        }
        Ok(Distance::AtLeast(least.max(limit + 1)))
    }

    fn too_rare(&self, distinct_so_far: usize) -> Error {
        let name = self.table.info().name();
        let depths = span(&self.request.depths);
        let more = if distinct_so_far > 0 { format!(" after the first {distinct_so_far}") } else { String::new() };
        let remedy = "ask for smaller depths or fewer colours";
        invalid(format!("states at depth {depths} of {name} are too rare to draw{more}, if there are any; {remedy}"))
    }
}

/// The states of a distinct sample so far.
#[derive(Default)]
pub(super) struct Repeats {
    seen: FxHashSet<Fingerprint>,
    in_a_row: usize,
}

impl Repeats {
    /// Fails once no new state turns up any more: a table of bounds knows only roughly how many it has.
    pub(super) fn is_new<S: Space>(&mut self, sampler: &Sampler<S>, found: &Found<S::State>) -> Result<bool> {
        let turned = sampler.holds.get(found.hold).map(|hold| (hold.turn)(&found.state));
        let is_new = self.seen.insert(sampler.table.fingerprint(turned.as_ref().unwrap_or(&found.state)));
        self.in_a_row = if is_new { 0 } else { self.in_a_row + 1 };
        if self.in_a_row > PATIENCE.saturating_add(PATIENCE_A_STATE.saturating_mul(self.seen.len())) {
            return Err(sampler.too_rare(self.seen.len()));
        }
        Ok(is_new)
    }
}

fn check_enough(request: &Sample, name: &str, states: u64) -> Result<()> {
    if request.distinct && request.count as u64 > states {
        let depths = span(&request.depths);
        return Err(invalid(format!(
            "{name} has only {states} distinct states at depth {depths}; ask for fewer, or for more depths"
        )));
    }
    if request.distinct && request.count > MAX_DISTINCT {
        let message = format!("a sample has at most {MAX_DISTINCT} distinct states; ask for fewer");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(())
}
