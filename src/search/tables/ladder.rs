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
};

/// Unless told otherwise, tables take half of the free memory, and at most this. They stay on the disk.
const DEFAULT_MEMORY: u64 = 4 << 30;
/// The states of a part on the lowest rung, which is built in about the time that its file takes.
const LOWEST_RUNG: f64 = (1 << 15) as f64;
const RUNG_RATIO: f64 = 8.0;
/// What the program and a builder take besides tables, and the least cap that leaves room for any.
const OVERHEAD: u64 = 32 << 20;
const LEAST_MEMORY: u64 = 48 << 20;
/// An entry is half a byte, and a rung has three tables. The rest is for building the last, or for distances that pass 14.
const STATES_PER_BYTE: f64 = 0.4;
/// A whole goal within these is built at once.
const SMALL_GOAL_BYTES: u128 = 256_000_000;
const SMALL_GOAL_SECONDS: f64 = 2.0;
/// Symmetry cannot make the table of a goal with more states than this fit any memory.
const MOST_PLANNED: f64 = 1e13;

/// Rough costs, in nanoseconds of one core. They decide when a table is built, and never an answer.
const PER_NODE: f64 = 40.0;
const PER_BUILT: [f64; 2] = [8e6, 4.0];
const PER_OPENED: [f64; 2] = [1e6, 0.1];
/// A part with no wide tiles builds this many times more slowly, or worse, and is done without.
const MOST_SLOWDOWN: f64 = 16.0;
/// The length that is about to be tried is seldom the last, and the tables may serve again.
const FORESIGHT: f64 = 3.0;
/// The work falls a little more slowly than the tables grow, since a search meets few random states.
const GAIN: f64 = 0.85;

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
}

pub(in crate::search) struct Ladder {
    tables: Tables,
    plan: Option<Rungs>,
    sources: Vec<Arc<Source>>,
    probes: Vec<Probe>,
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
        self.sources.first().filter(|_| settles).map(|source| source.solves(state))
    }

    /// Gets the tables for a length that would look at `expected` states with those in use.
    pub(in crate::search) fn prepare(&mut self, aim: &Aim, expected: f64, control: &Control) -> Result<()> {
        if self.plan.is_none() {
            let (plan, starts_whole) = self.plan(aim, control)?;
            let top = plan.rungs.len().checked_sub(1).filter(|_| starts_whole);
            self.plan = Some(plan);
            top.map_or(Ok(()), |top| self.climb(top, control)).inspect_err(|_| self.plan = None)?;
        }
        let demand = PER_NODE * (FORESIGHT * expected + self.spent);
        let Some(plan) = self.plan.as_ref().filter(|_| demand > PER_OPENED[0]) else { return Ok(()) };
        let mut best = (demand, None);
        for (place, rung) in plan.rungs.iter().enumerate() {
            let cost = |candidate: &Candidate, [fixed, each]: [f64; 2]| fixed + each * candidate.part.states;
            let search = demand * (self.strength / rung.strength()).powf(GAIN);
            if search + rung.candidates.iter().map(|candidate| cost(candidate, PER_OPENED)).sum::<f64>() < best.0 {
                let is_kept = |candidate: &Candidate| {
                    self.tables.catalog.is_some() && self.entry(plan, candidate).is_some_and(Entry::is_built)
                };
                let getting: f64 = rung
                    .candidates
                    .iter()
                    .map(|candidate| cost(candidate, if is_kept(candidate) { PER_OPENED } else { PER_BUILT }))
                    .sum();
                best = if search + getting < best.0 { (search + getting, Some(place)) } else { best };
            }
        }
        best.1.map_or(Ok(()), |place| self.climb(place, control))
    }

    fn catalog(&self) -> Catalog {
        self.tables.catalog.clone().unwrap_or_else(|| Catalog::new(""))
    }

    fn entry<'a>(&self, plan: &Rungs, candidate: &'a Candidate) -> Option<&'a Entry> {
        let make =
            || self.catalog().entry(&plan.pieces.name(&candidate.part), plan.pieces.recipe(&candidate.part).ok()?).ok();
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

    /// Also says whether to start with the whole goal.
    fn plan(&self, aim: &Aim, control: &Control) -> Result<(Rungs, bool)> {
        let Room { bytes: room, free } = self.tables.room();
        let mut plan = Rungs { pieces: Pieces::new(&aim.recipe), rungs: Vec::new(), room };
        let own = aim.own.as_ref().map(|own| match own {
            Own::Entry(entry) if self.tables.catalog.is_some() => Ok(entry.clone()),
            Own::Entry(entry) => self.catalog().entry(entry.name(), entry.recipe().clone()),
            Own::Recipe(name, recipe) => self.catalog().entry(name, recipe.clone()),
        });
        let entry = own.transpose()?.map_or_else(OnceLock::new, |entry| OnceLock::from(Some(entry)));
        let whole = Candidate { part: plan.pieces.whole(), entry };

        let (mut fits, mut is_at_hand) = (false, false);
        if let Some(entry) = self.entry(&plan, &whole) {
            if let Some(file) = self.tables.catalog.as_ref().and_then(|_| entry.file().ok()) {
                // Only a cap that the user set keeps a search from a table that they have built.
                let bytes = file.info().plain_bytes();
                plan.room = if self.tables.memory.is_none() && bytes <= free { room.max(bytes) } else { room };
                (fits, is_at_hand) = (bytes <= plan.room, bytes <= plan.room);
            } else if whole.part.states <= MOST_PLANNED
                && let Some(estimate) = unless_unfit(builder(room, control).estimate(entry))?
            {
                fits = estimate.least_bytes + estimate.memory <= (room + OVERHEAD).into() && estimate.work_bytes == 0;
                is_at_hand = fits && estimate.least_bytes <= SMALL_GOAL_BYTES && estimate.seconds < SMALL_GOAL_SECONDS;
            }
        }
        let largest = room as f64 * STATES_PER_BYTE;
        let sizes = std::iter::successors(Some(LOWEST_RUNG), |states| Some(states * RUNG_RATIO));
        let sizes = sizes.take_while(|&states| states < largest).chain([largest]);
        for most in sizes.filter(|&most| !is_at_hand && (most < whole.part.states || !fits)) {
            let candidates = plan.pieces.parts(most).into_iter().map(|part| Candidate { part, entry: OnceLock::new() });
            let rung = Rung { candidates: candidates.collect(), is_whole: false };
            if rung.strength() > plan.rungs.last().map_or(1.0, Rung::strength) {
                plan.rungs.push(rung);
            }
        }
        plan.rungs.extend(fits.then(|| Rung { candidates: vec![whole], is_whole: true }));
        Ok((plan, is_at_hand))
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
        let mut sources = Vec::new();
        for (candidate, entry) in
            rung.candidates.iter().filter_map(|candidate| Some((candidate, self.entry(plan, candidate)?)))
        {
            let file = match self.kept(entry)? {
                None => unless_unfit(self.built(entry, candidate, rung.is_whole, room, control))?.flatten(),
                kept => kept,
            };
            if let Some(file) = file.filter(|file| file.info().plain_bytes() <= room) {
                room -= file.info().plain_bytes();
                sources.push((
                    forecast::mean(file.info().histogram().iter().map(|&count| count as f64)),
                    Arc::new(Source::new(file.try_into()?)?),
                    candidate,
                ));
            }
        }
        sources.sort_by(|a, b| b.0.total_cmp(&a.0));
        if let Some((_, first, _)) = sources.first() {
            let probes = sources.iter().flat_map(|(_, source, candidate)| {
                candidate.part.images.iter().map(|image| Probe::new(source.clone(), image.clone()))
            });
            (self.probes, self.is_exact) = (probes.collect(), rung.is_whole && first.is_exact());
            self.sources = sources.into_iter().map(|(_, source, _)| source).collect();
            (self.strength, self.spent) = (rung.strength(), 0.0);
        }
        Ok(())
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
        let is_slow = estimate.seconds * 1e9 > MOST_SLOWDOWN * (PER_BUILT[0] + PER_BUILT[1] * candidate.part.states);
        if !is_whole && (is_slow || estimate.least_bytes > room.into()) {
            return Ok(None);
        }
        match self.tables.catalog {
            Some(_) => builder.build(entry).map(|built| Some(built.file)),
            None => builder.build_in_memory(entry.name(), entry.recipe()).map(Some),
        }
    }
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
