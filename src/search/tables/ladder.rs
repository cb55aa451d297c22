//! Decides when larger tables will pay, and gets them.
//!
//! Each *rung* is a few parts of the goal, with eight times the states of the rung below; the top one is the
//! whole goal, if that fits. A search looks at about one state in as many as its tables have, so before each
//! length the ladder takes the rung for which building and searching together should be quickest. All is
//! counted in states and never timed, so every machine makes the same tables.

use std::sync::{Arc, OnceLock};

use super::{
    super::{
        aim::{Aim, Own},
        forecast,
    },
    parts::{Part, Pieces},
    probe::{Probe, Source},
};
use crate::{
    Error, ErrorKind, Result,
    build::Builder,
    catalog::{Catalog, Entry, Info, TableFile},
    control::{Control, Report, Stage},
    orbit::Transformation,
    sort,
};

/// Unless told otherwise, tables take half of the free memory, and at most this. They stay on the disk.
const DEFAULT_MEMORY: u64 = 4 << 30;
/// The states of a part on the lowest rung, which is built in about the time that its file takes.
const LOWEST_RUNG: f64 = (1 << 15) as f64;
const RUNG_RATIO: f64 = 8.0;
/// What the program and a builder take besides tables.
const OVERHEAD: u64 = 32 << 20;
/// The least cap on memory that leaves room for any table.
const LEAST_MEMORY: u64 = 48 << 20;
/// An entry is half a byte, and a rung has three tables. The rest is for building the last, or for distances that pass 14.
const STATES_PER_BYTE: f64 = 0.4;
/// A whole goal within these is built at once.
const SMALL_GOAL_BYTES: u128 = 256_000_000;
const SMALL_GOAL_SECONDS: f64 = 2.0;
/// Symmetry cannot make the table of a goal with more states than this fit any memory.
const MOST_PLANNED: f64 = 1e13;

// Rough costs, in nanoseconds of one core. They decide when a table is built, and never an answer.
const PER_NODE: f64 = 40.0;
const BUILDING: TableCost = TableCost { fixed: 8e6, per_state: 4.0 };
const OPENING: TableCost = TableCost { fixed: 1e6, per_state: 0.1 };
/// A part with no wide tiles builds this many times more slowly, or worse, and is done without.
const MOST_SLOWDOWN: f64 = 16.0;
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

/// Where a search keeps the tables that it makes, and how much memory they may take.
#[derive(Clone, Debug)]
#[must_use]
pub(crate) struct Tables {
    catalog: Option<Catalog>,
    memory: Option<u64>,
    shares: u64,
}

impl Tables {
    /// In this folder, where later searches find them.
    pub(crate) fn in_folder(catalog: Catalog) -> Self {
        Self { catalog: Some(catalog), memory: None, shares: 1 }
    }

    /// In memory, for as long as the search lives.
    pub(crate) fn in_memory() -> Self {
        Self { catalog: None, memory: None, shares: 1 }
    }

    /// Caps the tables in use and their building together, at 48 MiB or more. The default is half of what is free, up to 4 GiB.
    pub(crate) fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    pub(in crate::search) fn shared_by(self, searches: usize) -> Self {
        Self { shares: self.shares * searches.max(1) as u64, ..self }
    }

    pub(in crate::search) fn check(&self) -> Result<()> {
        if self.memory.is_some_and(|memory| memory < LEAST_MEMORY) {
            let message = format!("a search needs at least {} MiB of memory; allow it more", LEAST_MEMORY >> 20);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(())
    }

    pub(in crate::search) fn room(&self) -> Room {
        let free = Builder::new().allowed_memory();
        let memory = self.memory.map_or(DEFAULT_MEMORY.min(free / 2), |memory| memory.min(free));
        Room { bytes: memory.saturating_sub(OVERHEAD) / self.shares, free }
    }
}

/// The memory that one share of the tables may take, and all that the machine has free.
pub(in crate::search) struct Room {
    pub(in crate::search) bytes: u64,
    free: u64,
}

/// One table that a rung wants.
struct Candidate {
    part: Part,
    /// Made when it is first asked for. `None` for a part that no table can hold.
    entry: OnceLock<Option<Entry>>,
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
    /// Whether the table of the whole goal is built already or quick to build, and so is the only rung.
    starts_whole: bool,
}

/// Whether the table of the whole goal can be had.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WholeTable {
    TooLarge,
    Fits,
    /// It fits, and is built already or quick to build.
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
            && let Some(place) = self.quickest_rung(demand)
        {
            self.climb(place, control)?;
        }
        Ok(())
    }

    /// The rung that is quickest to get and search with, if any beats the `demand` nanoseconds of the tables in use.
    fn quickest_rung(&self, demand: f64) -> Option<usize> {
        let plan = self.plan.as_ref()?;
        let mut quickest = None;
        let mut least_time = demand;
        for (place, rung) in plan.rungs.iter().enumerate() {
            let searching = demand * (self.strength / rung.strength()).powf(GAIN);
            let opening: f64 = rung.candidates.iter().map(|candidate| OPENING.of(&candidate.part)).sum();
            // The folder is consulted only for a rung that would win if all its tables were there.
            if searching + opening < least_time {
                let getting: f64 = rung.candidates.iter().map(|candidate| self.time_to_get(plan, candidate)).sum();
                if searching + getting < least_time {
                    least_time = searching + getting;
                    quickest = Some(place);
                }
            }
        }
        quickest
    }

    fn time_to_get(&self, plan: &Rungs, candidate: &Candidate) -> f64 {
        let is_kept = self.tables.catalog.is_some() && self.entry(plan, candidate).is_some_and(Entry::is_built);
        if is_kept { OPENING.of(&candidate.part) } else { BUILDING.of(&candidate.part) }
    }

    fn catalog(&self) -> Catalog {
        self.tables.catalog.clone().unwrap_or_else(|| Catalog::new(""))
    }

    fn entry<'a>(&self, plan: &Rungs, candidate: &'a Candidate) -> Option<&'a Entry> {
        let make = || {
            let recipe = plan.pieces.recipe(&candidate.part).ok()?;
            self.catalog().entry(&plan.pieces.name(&candidate.part), recipe).ok()
        };
        candidate.entry.get_or_init(make).as_ref()
    }

    /// The entry's file, if the folder has one. A damaged one is as good as none, and is replaced.
    fn kept(&self, entry: &Entry) -> Result<Option<TableFile>> {
        if self.tables.catalog.is_none() || !entry.is_built() {
            return Ok(None);
        }
        match entry.file().and_then(|file| file.verify().map(|()| file)) {
            Err(error) if error.kind() == ErrorKind::Damaged && entry.path().starts_with(self.catalog().dir()) => {
                Ok(None)
            }
            file => file.map(Some),
        }
    }

    /// Lists the rungs that fit the memory.
    fn plan(&self, aim: &Aim, control: &Control) -> Result<Rungs> {
        let Room { bytes: room, free } = self.tables.room();
        let mut plan = Rungs { pieces: Pieces::new(&aim.recipe), rungs: Vec::new(), room, starts_whole: false };
        let entry = match &aim.own {
            Some(own) => OnceLock::from(Some(self.own_entry(own)?)),
            None => OnceLock::new(),
        };
        let whole = Candidate { part: plan.pieces.whole(), entry };
        let whole_table = self.weigh_whole(&mut plan, &whole, free, control)?;
        plan.starts_whole = whole_table == WholeTable::AtHand;

        for most in rung_sizes(room) {
            let is_needed = match whole_table {
                WholeTable::TooLarge => true,
                WholeTable::Fits => most < whole.part.states,
                WholeTable::AtHand => false,
            };
            if !is_needed {
                continue;
            }
            let candidates = plan.pieces.parts(most).into_iter().map(|part| Candidate { part, entry: OnceLock::new() });
            let rung = Rung { candidates: candidates.collect(), is_whole: false };
            if rung.strength() > plan.rungs.last().map_or(1.0, Rung::strength) {
                plan.rungs.push(rung);
            }
        }
        if whole_table != WholeTable::TooLarge {
            plan.rungs.push(Rung { candidates: vec![whole], is_whole: true });
        }
        Ok(plan)
    }

    /// The entry for the goal's own table.
    fn own_entry(&self, own: &Own) -> Result<Entry> {
        match own {
            Own::Entry(entry) if self.tables.catalog.is_some() => Ok(entry.clone()),
            Own::Entry(entry) => self.catalog().entry(entry.name(), entry.recipe().clone()),
            Own::Recipe(name, recipe) => self.catalog().entry(name, recipe.clone()),
        }
    }

    /// Finds whether the whole goal's table fits. For one that is built, the plan's room may grow to `free` bytes.
    fn weigh_whole(&self, plan: &mut Rungs, whole: &Candidate, free: u64, control: &Control) -> Result<WholeTable> {
        let Some(entry) = self.entry(plan, whole) else { return Ok(WholeTable::TooLarge) };
        if self.tables.catalog.is_some()
            && let Ok(file) = entry.file()
        {
            // Only a cap that the user set keeps a search from a table that they have built.
            let bytes = file.info().plain_bytes();
            if self.tables.memory.is_none() && bytes <= free {
                plan.room = plan.room.max(bytes);
            }
            return Ok(if bytes <= plan.room { WholeTable::AtHand } else { WholeTable::TooLarge });
        }
        if whole.part.states <= MOST_PLANNED
            && let Some(estimate) = unless_unfit(builder(plan.room, control).estimate(entry))?
            && estimate.least_bytes + estimate.memory <= (plan.room + OVERHEAD).into()
            && estimate.work_bytes == 0
        {
            let is_small = estimate.least_bytes <= SMALL_GOAL_BYTES && estimate.seconds < SMALL_GOAL_SECONDS;
            return Ok(if is_small { WholeTable::AtHand } else { WholeTable::Fits });
        }
        Ok(WholeTable::TooLarge)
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
            let Some(entry) = self.entry(plan, candidate) else { continue };
            let file = match self.kept(entry)? {
                None => unless_unfit(self.built(entry, candidate, rung.is_whole, room, control))?.flatten(),
                kept => kept,
            };
            if let Some(file) = file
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
        self.sources = tables.into_iter().map(|table| table.source).collect();
        self.strength = rung.strength();
        self.spent = 0.0;
    }

    /// `None` for a part that would take far longer or far more room than its states suggest.
    fn built(
        &self,
        entry: &Entry,
        candidate: &Candidate,
        is_whole: bool,
        room: u64,
        control: &Control,
    ) -> Result<Option<TableFile>> {
        let builder = builder(room, control);
        let estimate = builder.estimate(entry)?;
        let is_slow = estimate.seconds * 1e9 > MOST_SLOWDOWN * BUILDING.of(&candidate.part);
        if !is_whole && (is_slow || estimate.least_bytes > room.into()) {
            return Ok(None);
        }
        match self.tables.catalog {
            Some(_) => builder.build(entry).map(|built| Some(built.file)),
            None => builder.build_in_memory(entry.name(), entry.recipe()).map(Some),
        }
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

/// A builder that stops when the search must.
fn builder(room: u64, control: &Control) -> Builder {
    // The depths of a build would pass for those of the search.
    let control = control.restated(|report| Report { stage: Stage::Other("building"), ..report });
    Builder::new().memory(room + OVERHEAD).control(control)
}

/// A table that is too large, or in which every state is a goal, is one that the search does without.
fn unless_unfit<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::InvalidRecipe) => Ok(None),
        result => result.map(Some),
    }
}
