//! Decides when larger tables will pay, and gets them.
//!
//! Each *rung* is a few parts of the goal, with eight times the states of the rung below; the top one is the
//! whole goal, if that fits. A search looks at about one state in as many as its tables have, so before each
//! length the ladder takes the rung for which building and searching together should be quickest. All is
//! modelled and never timed, so every machine with enough memory makes the same tables.

use std::sync::{Arc, OnceLock};

use super::{
    super::{
        aim::{Aim, Own},
        forecast,
    },
    parts::{Part, Pieces},
    probe::{Probe, Source},
    supply::{OVERHEAD, Tables, confined, unless_unfit},
};
use crate::{
    Result,
    build::{Builder, Estimate},
    catalog::{Entry, Info, TableFile},
    control::Control,
    orbit::Transformation,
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

// Rough costs, in nanoseconds of one core. They decide when a table is built, and never an answer.
const PER_NODE: f64 = 40.0;
const BUILDING: TableCost = TableCost { fixed: 8e6, per_state: 4.0 };
/// What counts of the time that a plan gives. That tends to be long, while the cost of a node is that of the quickest puzzles.
const SHARE_OF_PLANNED: f64 = 0.2;
const OPENING: TableCost = TableCost { fixed: 1e6, per_state: 0.1 };
/// The length that is about to be tried is seldom the last, and the tables may serve again.
const FORESIGHT: f64 = 3.0;
/// The work falls a little more slowly than the tables grow, since a search meets few random states.
const GAIN: f64 = 0.85;

/// The nanoseconds that it takes to get a table.
struct TableCost {
    fixed: f64,
    per_state: f64,
}

impl TableCost {
    fn of(&self, part: &Part) -> f64 {
        self.fixed + self.per_state * part.states
    }
}

/// One table that a rung wants.
struct Candidate {
    part: Part,
    /// Whether only a search has a use for it.
    is_derived: bool,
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
    fn new(part: Part) -> Self {
        Self {
            least_building: BUILDING.of(&part),
            part,
            is_derived: true,
            entry: OnceLock::new(),
            estimate: OnceLock::new(),
            builder: Builder::new(),
        }
    }
}

struct Rung {
    candidates: Vec<Candidate>,
    is_whole: bool,
}

impl Rung {
    /// The states of its largest part.
    fn strength(&self) -> f64 {
        self.candidates.iter().map(|candidate| candidate.part.states).fold(1.0, f64::max)
    }
}

/// What the ladder knows once a search has begun.
struct Rungs {
    pieces: Pieces,
    /// Those above the one in use, from the lowest.
    rungs: Vec<Rung>,
    /// The bytes that tables, and the levels of one that is being built, may take.
    room: u64,
    /// Whether the table of the whole goal is [at hand](WholeTable::AtHand).
    starts_whole: bool,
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

/// A table of a rung, opened.
struct Loaded<'a> {
    mean_distance: f64,
    source: Arc<Source>,
    part: &'a Part,
}

pub(in crate::search) struct Ladder {
    tables: Tables,
    plan: Option<Rungs>,
    sources: Vec<Arc<Source>>,
    probes: Vec<Probe>,
    /// The [`Rung::strength`] of the tables in use.
    strength: f64,
    /// Whether the one table holds the distance of every state from the recipe's goals.
    is_exact: bool,
    /// The states that have been looked at with these tables.
    spent: f64,
}

impl Ladder {
    pub(in crate::search) fn new(tables: Tables) -> Self {
        Self { tables, plan: None, sources: Vec::new(), probes: Vec::new(), strength: 1.0, is_exact: false, spent: 0.0 }
    }

    pub(in crate::search) fn probes(&self) -> &[Probe] {
        &self.probes
    }

    pub(in crate::search) fn infos(&self) -> impl Iterator<Item = &Info> {
        self.sources.iter().map(|source| source.info())
    }

    pub(in crate::search) fn spend(&mut self, nodes: u64) {
        self.spent += nodes as f64;
    }

    /// Whether the state can reach a target, if the tables settle that.
    pub(in crate::search) fn reaches(&self, aim: &Aim, state: &Transformation) -> Option<bool> {
        // A part leaves out the pieces that no move disturbs, even if it follows all others.
        let settles = self.is_exact && aim.own.is_some() && aim.ends.len() == aim.recipe.goals().states.len();
        if !settles {
            return None;
        }
        self.sources.first().map(|source| source.solves(state))
    }

    /// Gets the tables for a length that would look at `expected` states with those in use.
    pub(in crate::search) fn prepare(&mut self, aim: &Aim, expected: f64, control: &Control) -> Result<()> {
        if self.plan.is_none() {
            let plan = self.plan(aim, control)?;
            let top = if plan.starts_whole { plan.rungs.len().checked_sub(1) } else { None };
            self.plan = Some(plan);
            if let Some(top) = top
                && let Err(error) = self.climb(top, control)
            {
                self.plan = None;
                return Err(error);
            }
        }
        let demand = PER_NODE * (FORESIGHT * expected + self.spent);
        if demand > OPENING.fixed
            && let Some(place) = self.quickest_rung(demand, control)?
        {
            self.climb(place, control)?;
        }
        Ok(())
    }

    /// The rung that is quickest to get and search with, if any beats the `demand` nanoseconds of the tables in use.
    fn quickest_rung(&self, demand: f64, control: &Control) -> Result<Option<usize>> {
        let Some(plan) = &self.plan else { return Ok(None) };
        let searching = |strength: f64| demand * (self.strength / strength).powf(GAIN);
        // The least time that each rung could take. Planning takes time too, so the most promising are planned first.
        let mut hopes = Vec::new();
        for (place, rung) in plan.rungs.iter().enumerate() {
            let searching = searching(rung.strength());
            let opening: f64 = rung.candidates.iter().map(|candidate| OPENING.of(&candidate.part)).sum();
            // The folder is consulted only for a rung that would win if all its tables were there.
            if searching + opening < demand {
                let getting = rung.candidates.iter().map(|candidate| self.least_time_to_get(plan, candidate));
                hopes.push((place, searching + getting.sum::<f64>()));
            }
        }
        sort::by(&mut hopes, |(_, a), (_, b)| a.total_cmp(b));

        let mut quickest = None;
        let mut least_time = demand;
        for (place, hope) in hopes {
            if hope >= least_time {
                break;
            }
            let mut getting = 0.0;
            let mut strength = 1.0f64;
            for candidate in &plan.rungs[place].candidates {
                if let Some(time) = self.time_to_get(plan, candidate, control)? {
                    getting += time;
                    strength = strength.max(candidate.part.states);
                }
            }
            if searching(strength) + getting < least_time {
                least_time = searching(strength) + getting;
                quickest = Some(place);
            }
        }
        Ok(quickest)
    }

    fn is_built(&self, plan: &Rungs, candidate: &Candidate) -> bool {
        self.entry(plan, candidate).is_some_and(|entry| self.tables.has_built(entry))
    }

    fn least_time_to_get(&self, plan: &Rungs, candidate: &Candidate) -> f64 {
        if self.is_built(plan, candidate) { OPENING.of(&candidate.part) } else { candidate.least_building }
    }

    /// `None` for a table that cannot be had.
    fn time_to_get(&self, plan: &Rungs, candidate: &Candidate, control: &Control) -> Result<Option<f64>> {
        if self.is_built(plan, candidate) {
            return Ok(Some(OPENING.of(&candidate.part)));
        }
        let estimate = self.estimate(plan, candidate, control)?;
        Ok(estimate.map(|estimate| candidate.least_building.max(SHARE_OF_PLANNED * estimate.seconds * 1e9)))
    }

    fn entry<'a>(&self, plan: &Rungs, candidate: &'a Candidate) -> Option<&'a Entry> {
        let make = || {
            let recipe = plan.pieces.recipe(&candidate.part).ok()?;
            self.tables.entry(&plan.pieces.name(&candidate.part), recipe).ok()
        };
        candidate.entry.get_or_init(make).as_ref()
    }

    /// What it takes to build the candidate's table, if that fits the room.
    fn estimate(&self, plan: &Rungs, candidate: &Candidate, control: &Control) -> Result<Option<Estimate>> {
        if let Some(&known) = candidate.estimate.get() {
            return Ok(known);
        }
        let Some(entry) = self.entry(plan, candidate) else { return Ok(None) };
        let estimate = unless_unfit(confined(&candidate.builder, plan.room, control).estimate(entry))?;
        Ok(*candidate.estimate.get_or_init(|| estimate.filter(|estimate| estimate.least_bytes <= plan.room.into())))
    }

    /// Lists the rungs that fit the memory.
    fn plan(&self, aim: &Aim, control: &Control) -> Result<Rungs> {
        let room = self.tables.room();
        let mut plan =
            Rungs { pieces: Pieces::new(&aim.recipe), rungs: Vec::new(), room: room.bytes, starts_whole: false };
        let mut whole = Candidate::new(plan.pieces.whole());
        match &aim.own {
            Some(Own::Given(entry)) => {
                whole.entry = Some(entry.clone()).into();
                whole.is_derived = false;
            }
            Some(Own::Derived(name, recipe)) => whole.entry = Some(self.tables.entry(name, recipe.clone())?).into(),
            None => {}
        }
        let whole_table = self.weigh_whole(&mut plan, &whole, self.tables.room_for_built(&room), control)?;
        plan.starts_whole = whole_table == WholeTable::AtHand;
        if whole_table == WholeTable::Small {
            // With symmetry it is far quicker than its states suggest, and there is no table to wait with.
            whole.least_building = BUILDING.fixed;
        }

        for most in rung_sizes(room.bytes) {
            let is_needed = match whole_table {
                WholeTable::TooLarge => true,
                WholeTable::Fits => most < whole.part.states,
                WholeTable::Small | WholeTable::AtHand => false,
            };
            if !is_needed {
                continue;
            }
            let candidates = plan.pieces.parts(most).into_iter().map(Candidate::new).collect();
            let rung = Rung { candidates, is_whole: false };
            if rung.strength() > plan.rungs.last().map_or(1.0, Rung::strength) {
                plan.rungs.push(rung);
            }
        }
        if whole_table != WholeTable::TooLarge {
            plan.rungs.push(Rung { candidates: vec![whole], is_whole: true });
        }
        Ok(plan)
    }

    /// Finds whether the whole goal's table fits. For one that is built, the plan's room may grow to `most_room` bytes.
    fn weigh_whole(
        &self,
        plan: &mut Rungs,
        whole: &Candidate,
        most_room: u64,
        control: &Control,
    ) -> Result<WholeTable> {
        let Some(entry) = self.entry(plan, whole) else { return Ok(WholeTable::TooLarge) };
        if self.tables.has_built(entry)
            && let Ok(file) = entry.file()
        {
            let bytes = file.info().plain_bytes();
            if bytes > most_room {
                return Ok(WholeTable::TooLarge);
            }
            plan.room = plan.room.max(bytes);
            return Ok(WholeTable::AtHand);
        }
        let estimate = if whole.part.states <= MOST_PLANNED { self.estimate(plan, whole, control)? } else { None };
        let fits = |estimate: &Estimate| {
            estimate.least_bytes + estimate.memory <= (plan.room + OVERHEAD).into() && estimate.work_bytes == 0
        };
        let Some(estimate) = estimate.filter(fits) else { return Ok(WholeTable::TooLarge) };
        let is_small = estimate.least_bytes <= SMALL_GOAL_BYTES && estimate.seconds < SMALL_GOAL_SECONDS;
        Ok(if estimate.seconds <= INSTANT_SECONDS {
            WholeTable::AtHand
        } else if is_small && !whole.is_derived {
            WholeTable::Small
        } else {
            WholeTable::Fits
        })
    }

    /// Changes to the tables of a rung, less any that turn out not to fit.
    fn climb(&mut self, place: usize, control: &Control) -> Result<()> {
        let mut plan = self.plan.take().expect("a rung is part of a plan");
        let climbed = self.load(&plan, &plan.rungs[place], control);
        if climbed.is_ok() {
            plan.rungs.drain(..=place);
        }
        self.plan = Some(plan);
        climbed
    }

    fn load(&mut self, plan: &Rungs, rung: &Rung, control: &Control) -> Result<()> {
        // The old tables are small beside the new, and stay in case those cannot be had.
        let mut room = plan.room.saturating_sub(self.infos().map(Info::plain_bytes).sum());
        let mut tables = Vec::new();
        for candidate in &rung.candidates {
            if let Some(file) = self.get(plan, candidate, room, control)?
                && file.info().plain_bytes() <= room
            {
                room -= file.info().plain_bytes();
                let mean_distance = forecast::mean(file.info().histogram().iter().map(|&count| count as f64));
                let source = Arc::new(Source::new(file.try_into()?)?);
                tables.push(Loaded { mean_distance, source, part: &candidate.part });
            }
        }
        if !tables.is_empty() {
            self.adopt(rung, tables);
            self.tables.trim_folder(&Vec::from_iter(self.infos().map(Info::path)));
        }
        Ok(())
    }

    /// Replaces the tables in use by one or more of `rung`, the greatest mean distance first.
    fn adopt(&mut self, rung: &Rung, mut tables: Vec<Loaded>) {
        sort::by(&mut tables, |a, b| b.mean_distance.total_cmp(&a.mean_distance));
        self.probes.clear();
        for table in &tables {
            for image in &table.part.images {
                self.probes.push(Probe::new(table.source.clone(), image.clone()));
            }
        }
        self.is_exact = rung.is_whole && tables[0].source.is_exact();
        self.strength = tables.iter().map(|table| table.part.states).fold(1.0, f64::max);
        self.sources = tables.into_iter().map(|table| table.source).collect();
        self.spent = 0.0;
    }

    /// Opens the candidate's table, or builds it within `room` bytes. `None` if it does not fit.
    fn get(&self, plan: &Rungs, candidate: &Candidate, room: u64, control: &Control) -> Result<Option<TableFile>> {
        let Some(entry) = self.entry(plan, candidate) else { return Ok(None) };
        if let Some(file) = self.tables.kept(entry)? {
            return Ok(Some(file));
        }
        if self.estimate(plan, candidate, control)?.is_none_or(|estimate| estimate.least_bytes > room.into()) {
            return Ok(None);
        }
        unless_unfit(self.tables.build(&confined(&candidate.builder, room, control), entry, candidate.is_derived))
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
