//! The sets of tables that a search could use, and what it takes to get each.
//!
//! A *rung* is a few parts of the goal, with eight times the states of the rung below; or the whole goal, if that fits; or the
//! tables of the cube's own solver.

use std::sync::OnceLock;

use super::{
    super::aim::{Aim, Own},
    parts::{Part, Pieces},
    supply::{OVERHEAD, Room, Tables, confined, unless_unfit},
    whole_cube::WholeCube,
};
use crate::{
    Result,
    build::{Builder, Estimate},
    catalog::{Entry, TableFile},
    control::Control,
    sort,
};

/// The states of a part on the lowest rung, which is built in about the time that its file takes.
const LOWEST_RUNG: f64 = (1 << 15) as f64;
const RUNG_RATIO: f64 = 8.0;
/// An entry is half a byte, and a rung has three tables. The rest is for building the last, or for distances that pass 14.
const STATES_PER_BYTE: f64 = 0.4;
/// The table of a whole goal is built at once if that takes no longer than this.
const INSTANT_SECONDS: f64 = 0.05;
/// Where the user's own goal has a table within these, no parts are made: it is worth waiting for, since it serves again.
const SMALL_GOAL_BYTES: u128 = 256_000_000;
const SMALL_GOAL_SECONDS: f64 = 2.0;
/// Symmetry cannot make the table of a goal with more states than this fit any memory.
const MOST_PLANNED: f64 = 1e13;
/// The size of the smallest H48 table. Each larger one is twice the one before.
const SMALLEST_SOLVER_BYTES: f64 = 32e6;
/// The sizes of h48h3 and h48h7. Each takes the same search as the three before it, so those are no quicker to build.
const SAME_SEARCH_BYTES: [f64; 2] = [256e6, 4096e6];
/// Those of the cube's corners.
const COMPANION_STATES: f64 = 88e6;

// Rough costs, in nanoseconds of one core. They decide when a table is built, and never an answer.
const BUILDING: Cost = Cost { fixed: 8e6, each: 4.0 };
pub(super) const OPENING: Cost = Cost { fixed: 1e6, each: 0.1 };
/// These two are by the byte, and not by the state.
const BUILDING_FOR_SOLVER: Cost = Cost { fixed: 2e9, each: 12.0 };
const OPENING_FOR_SOLVER: Cost = Cost { fixed: 2e7, each: 0.2 };
/// What counts of the time that a plan gives. That tends to be long, while the cost of a node is that of the quickest puzzles.
const SHARE_OF_PLANNED: f64 = 0.2;

/// The nanoseconds that it takes to get a table of some size.
pub(super) struct Cost {
    pub(super) fixed: f64,
    each: f64,
}

impl Cost {
    fn of(&self, size: f64) -> f64 {
        self.fixed + self.each * size
    }
}

/// One table that a rung wants.
pub(super) struct Candidate {
    /// `None` for a table of the solver.
    pub(super) part: Option<Part>,
    /// The states of its part, or of one that would be as good.
    pub(super) strength: f64,
    /// Whether only a search has a use for it.
    is_derived: bool,
    pub(super) opening: f64,
    /// The nanoseconds that its build is taken to cost, unless its plan says more.
    least_building: f64,
    /// Made when it is first asked for. `None` for a part that no table can hold.
    entry: OnceLock<Option<Entry>>,
    /// Likewise. `None` for a table that is too large.
    estimate: OnceLock<Option<Estimate>>,
    /// It keeps the plan that the estimate came from.
    builder: Builder,
}

impl Candidate {
    fn of_part(part: Part) -> Self {
        Self {
            strength: part.states,
            opening: OPENING.of(part.states),
            least_building: BUILDING.of(part.states),
            part: Some(part),
            is_derived: true,
            entry: OnceLock::new(),
            estimate: OnceLock::new(),
            builder: Builder::new(),
        }
    }

    fn of_solver(entry: Entry, bytes: f64, strength: f64) -> Self {
        Self {
            strength,
            opening: OPENING_FOR_SOLVER.of(bytes),
            least_building: BUILDING_FOR_SOLVER
                .of(SAME_SEARCH_BYTES.into_iter().find(|&most| bytes <= most).unwrap_or(bytes)),
            part: None,
            is_derived: false,
            entry: Some(entry).into(),
            estimate: OnceLock::new(),
            builder: Builder::new(),
        }
    }

    fn of_companion(entry: Entry) -> Self {
        let built_as_a_part = BUILDING.of(COMPANION_STATES);
        Self { least_building: built_as_a_part, ..Self::of_solver(entry, COMPANION_STATES / 2.0, COMPANION_STATES) }
    }
}

pub(super) struct Rung {
    pub(super) candidates: Vec<Candidate>,
    pub(super) is_whole: bool,
}

impl Rung {
    /// That of its strongest table.
    pub(super) fn strength(&self) -> f64 {
        self.candidates.iter().map(|candidate| candidate.strength).fold(1.0, f64::max)
    }
}

/// Whether the table of the whole goal can be had.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WholeTable {
    TooLarge,
    Fits,
    /// It is so quick to build that no part is worth making.
    Small,
    /// It is built already, or is built in an instant.
    AtHand,
}

/// The rungs of one aim that fit the memory.
pub(super) struct Rungs {
    tables: Tables,
    pieces: Pieces,
    /// The bytes that new tables, and the levels of one that is being built, may take.
    room: u64,
    /// Those above the one in use, from the weakest.
    pub(super) above: Vec<Rung>,
    /// Whether the table of the whole goal is [at hand](WholeTable::AtHand).
    pub(super) starts_whole: bool,
    pub(super) whole_cube: Option<WholeCube>,
    /// The names of the tables that are built and would serve, but are too large.
    pub(super) passed_over: Vec<String>,
}

impl Rungs {
    pub(super) fn new(aim: &Aim, tables: &Tables, room: &Room, control: &Control) -> Result<Self> {
        let mut rungs = Self {
            tables: tables.clone(),
            pieces: Pieces::new(&aim.recipe),
            room: room.for_new,
            above: Vec::new(),
            starts_whole: false,
            whole_cube: WholeCube::of(aim),
            passed_over: Vec::new(),
        };
        let mut whole = Candidate::of_part(rungs.pieces.whole());
        match &aim.own {
            Some(Own::Given(entry)) => {
                whole.entry = Some(entry.clone()).into();
                whole.is_derived = false;
            }
            Some(Own::Derived(name, recipe)) => whole.entry = Some(tables.entry(name, recipe.clone())?).into(),
            None => {}
        }
        let whole_table = rungs.weigh_whole(&whole, room, control)?;
        rungs.starts_whole = whole_table == WholeTable::AtHand;
        if whole_table == WholeTable::Small {
            // With symmetry it is far quicker than its states suggest, and there is no table to wait with.
            whole.least_building = BUILDING.fixed;
        }
        match whole_table {
            WholeTable::TooLarge => rungs.add_parts(f64::INFINITY),
            WholeTable::Fits => rungs.add_parts(whole.strength),
            WholeTable::Small | WholeTable::AtHand => {}
        }
        if whole_table != WholeTable::TooLarge {
            rungs.above.push(Rung { candidates: vec![whole], is_whole: true });
        } else if let Some(whole_cube) = rungs.whole_cube.clone() {
            rungs.add_solvers(&whole_cube, room)?;
        }
        Ok(rungs)
    }

    /// Adds the rungs of parts that may have fewer states than `limit`.
    fn add_parts(&mut self, limit: f64) {
        for most in rung_sizes(self.room).into_iter().filter(|&most| most < limit) {
            let candidates = self.pieces.parts(most).into_iter().map(Candidate::of_part).collect();
            let rung = Rung { candidates, is_whole: false };
            if rung.strength() > self.above.last().map_or(1.0, Rung::strength) {
                self.above.push(rung);
            }
        }
    }

    /// Adds a rung for each choice of the solver that is built, or is worth building.
    fn add_solvers(&mut self, whole_cube: &WholeCube, room: &Room) -> Result<()> {
        let mut next_size = SMALLEST_SOLVER_BYTES;
        for choice in whole_cube.choices(&self.tables.catalog())?.into_iter().rev() {
            let size_to_build = choice.is_worth_building.then_some(next_size);
            next_size *= if choice.is_worth_building { 2.0 } else { 1.0 };
            let bytes = match choice.entries.iter().map(|entry| self.built_bytes(entry)).sum::<Option<u64>>() {
                Some(bytes) if bytes <= room.for_built => bytes as f64,
                Some(_) => {
                    self.passed_over.extend(choice.entries.iter().map(|entry| entry.name().to_owned()));
                    continue;
                }
                None => match size_to_build {
                    Some(bytes) if bytes <= self.room as f64 => bytes,
                    _ => continue,
                },
            };
            let each = bytes / choice.entries.len() as f64;
            let candidate = |entry| Candidate::of_solver(entry, each, bytes * choice.strength_a_byte);
            let candidates =
                choice.entries.into_iter().map(candidate).chain(choice.companion.map(Candidate::of_companion));
            self.above.push(Rung { candidates: candidates.collect(), is_whole: false });
        }
        sort::by(&mut self.above, |a, b| a.strength().total_cmp(&b.strength()));
        Ok(())
    }

    fn built_bytes(&self, entry: &Entry) -> Option<u64> {
        if self.tables.has_built(entry) { Some(entry.file().ok()?.info().plain_bytes()) } else { None }
    }

    fn weigh_whole(&mut self, whole: &Candidate, room: &Room, control: &Control) -> Result<WholeTable> {
        let Some(entry) = self.entry(whole) else { return Ok(WholeTable::TooLarge) };
        match self.built_bytes(entry) {
            Some(bytes) if bytes <= room.for_built => return Ok(WholeTable::AtHand),
            Some(_) => {
                self.passed_over.push(entry.name().to_owned());
                return Ok(WholeTable::TooLarge);
            }
            None => {}
        }
        let estimate = if whole.strength <= MOST_PLANNED { self.estimate(whole, control)? } else { None };
        let Some(estimate) = estimate.filter(|estimate| self.fits_in_memory(estimate)) else {
            return Ok(WholeTable::TooLarge);
        };
        let is_small = estimate.least_bytes <= SMALL_GOAL_BYTES && estimate.seconds < SMALL_GOAL_SECONDS;
        Ok(if estimate.seconds <= INSTANT_SECONDS {
            WholeTable::AtHand
        } else if is_small && !whole.is_derived {
            WholeTable::Small
        } else {
            WholeTable::Fits
        })
    }

    /// Whether the table and its build fit the room together, with no work files.
    fn fits_in_memory(&self, estimate: &Estimate) -> bool {
        estimate.least_bytes + estimate.likely_memory <= (self.room + OVERHEAD).into() && estimate.work_bytes == 0
    }

    fn entry<'a>(&self, candidate: &'a Candidate) -> Option<&'a Entry> {
        let make = || {
            let part = candidate.part.as_ref()?;
            self.tables.entry(&self.pieces.name(part), self.pieces.recipe(part).ok()?).ok()
        };
        candidate.entry.get_or_init(make).as_ref()
    }

    fn is_built(&self, candidate: &Candidate) -> bool {
        self.entry(candidate).is_some_and(|entry| self.tables.has_built(entry))
    }

    /// What it takes to build the candidate's table, if that fits the room.
    fn estimate(&self, candidate: &Candidate, control: &Control) -> Result<Option<Estimate>> {
        if let Some(&known) = candidate.estimate.get() {
            return Ok(known);
        }
        let Some(entry) = self.entry(candidate) else { return Ok(None) };
        let estimate = unless_unfit(confined(&candidate.builder, self.room, control).estimate(entry))?;
        let fits = |estimate: &Estimate| match candidate.part {
            Some(_) => estimate.least_bytes <= self.room.into(),
            None => self.fits_in_memory(estimate),
        };
        Ok(*candidate.estimate.get_or_init(|| estimate.filter(fits)))
    }

    /// In nanoseconds, without planning anything.
    pub(super) fn least_time_to_get(&self, candidate: &Candidate) -> f64 {
        if self.is_built(candidate) { candidate.opening } else { candidate.least_building }
    }

    /// `None` for a table that cannot be had.
    pub(super) fn time_to_get(&self, candidate: &Candidate, control: &Control) -> Result<Option<f64>> {
        if self.is_built(candidate) {
            return Ok(Some(candidate.opening));
        }
        let estimate = self.estimate(candidate, control)?;
        Ok(estimate.map(|estimate| candidate.least_building.max(SHARE_OF_PLANNED * estimate.seconds * 1e9)))
    }

    /// Opens the candidate's table, or builds it. `None` if it does not fit the `room` beside so many bytes that are `taken`.
    pub(super) fn get(
        &self,
        candidate: &Candidate,
        room: &Room,
        taken: u64,
        control: &Control,
    ) -> Result<Option<TableFile>> {
        let Some(entry) = self.entry(candidate) else { return Ok(None) };
        if let Some(file) = self.tables.kept(entry)? {
            // A search has its own share for what it made itself.
            let room = if candidate.is_derived && !self.starts_whole { room.for_new } else { room.for_built };
            return Ok((taken + file.info().plain_bytes() <= room).then_some(file));
        }
        let room = room.for_new.saturating_sub(taken);
        if self.estimate(candidate, control)?.is_none_or(|estimate| estimate.least_bytes > room.into()) {
            return Ok(None);
        }
        let builder = confined(&candidate.builder, room, control);
        let file = unless_unfit(self.tables.build(&builder, entry, candidate.is_derived))?;
        Ok(file.filter(|file| file.info().plain_bytes() <= room))
    }
}

/// The most states of a part on each rung, from the lowest to the largest that `room` bytes allow.
fn rung_sizes(room: u64) -> Vec<f64> {
    let largest = room as f64 * STATES_PER_BYTE;
    let mut sizes = Vec::new();
    let mut states = LOWEST_RUNG;
    while states < largest {
        sizes.push(states);
        states *= RUNG_RATIO;
    }
    sizes.push(largest);
    sizes
}
