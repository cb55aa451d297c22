//! Decides when larger tables will pay, and gets them.
//!
//! A search looks at about one state in as many as its tables have, so before each length the ladder takes the
//! [rung](super::rungs) for which building and searching together should be quickest. All is modelled and never timed, so every
//! machine with enough memory makes the same tables.

use std::sync::Arc;

use super::{
    super::{aim::Aim, forecast},
    probe::{Probe, Source},
    rungs::{Candidate, OPENING, Rung, Rungs},
    supply::{Claim, Tables},
    whole_cube::CubeSolver,
};
use crate::{
    Result,
    catalog::{Info, TableFile},
    control::Control,
    orbit::Transformation,
    sort,
};

/// Roughly, in nanoseconds of one core.
const PER_NODE: f64 = 40.0;
/// The length that is about to be tried is seldom the last, and the tables may serve again.
const FORESIGHT: f64 = 3.0;
/// The work falls a little more slowly than the tables grow, since a search meets few random states.
const GAIN: f64 = 0.85;

pub(in crate::search) struct Ladder {
    tables: Tables,
    /// `None` until a search has begun.
    rungs: Option<Rungs>,
    in_use: InUse,
    claim: Claim,
}

/// The tables of one rung, opened.
struct InUse {
    /// The greatest mean distance first.
    files: Vec<TableFile>,
    probes: Vec<Probe>,
    solver: Option<CubeSolver>,
    /// The one table, if it holds the distance of every state from the recipe's goals.
    exact: Option<Arc<Source>>,
    /// As [`Rung::strength`].
    strength: f64,
    /// The states that have been looked at with these tables.
    spent: f64,
}

impl InUse {
    fn none() -> Self {
        Self { files: Vec::new(), probes: Vec::new(), solver: None, exact: None, strength: 1.0, spent: 0.0 }
    }

    /// `tables` are one or more of `rung`.
    fn new(rungs: &Rungs, rung: &Rung, mut tables: Vec<(&Candidate, TableFile)>) -> Result<Self> {
        let mean_distance =
            |file: &TableFile| forecast::mean(file.info().histogram().iter().map(|&count| count as f64));
        sort::by(&mut tables, |(_, a), (_, b)| mean_distance(b).total_cmp(&mean_distance(a)));
        let mut in_use = Self::none();
        for (candidate, file) in tables {
            if let Some(part) = &candidate.part {
                let source = Arc::new(Source::new(file.clone().try_into()?)?);
                in_use.probes.extend(part.images.iter().map(|image| Probe::new(source.clone(), image.clone())));
                in_use.exact = (rung.is_whole && source.is_exact()).then_some(source);
            }
            in_use.strength = in_use.strength.max(candidate.strength);
            in_use.files.push(file);
        }
        if in_use.probes.is_empty()
            && let Some(whole_cube) = &rungs.whole_cube
        {
            in_use.solver = Some(whole_cube.solver(&in_use.files)?);
        }
        Ok(in_use)
    }
}

impl Ladder {
    pub(in crate::search) fn new(tables: Tables) -> Self {
        Self { claim: tables.claim(), tables, rungs: None, in_use: InUse::none() }
    }

    pub(in crate::search) fn probes(&self) -> &[Probe] {
        &self.in_use.probes
    }

    /// Where there is one, there are no probes.
    pub(in crate::search) fn solver(&self) -> Option<&CubeSolver> {
        self.in_use.solver.as_ref()
    }

    pub(in crate::search) fn infos(&self) -> impl Iterator<Item = &Info> {
        self.in_use.files.iter().map(TableFile::info)
    }

    /// The bytes of the tables in use.
    pub(in crate::search) fn bytes(&self) -> u64 {
        self.infos().map(Info::plain_bytes).sum()
    }

    pub(in crate::search) fn passed_over(&self) -> &[String] {
        self.rungs.as_ref().map_or(&[], |rungs| &rungs.passed_over)
    }

    pub(in crate::search) fn spend(&mut self, nodes: u64) {
        self.in_use.spent += nodes as f64;
    }

    /// Whether the state can reach a target, if the tables settle that.
    pub(in crate::search) fn reaches(&self, aim: &Aim, state: &Transformation) -> Option<bool> {
        let exact = self.in_use.exact.as_ref()?;
        // A part leaves out the pieces that no move disturbs, even if it follows all others.
        (aim.own.is_some() && aim.ends_at_every_goal()).then(|| exact.solves(state))
    }

    /// Gets the tables for a length that would look at `expected` states with those in use.
    pub(in crate::search) fn prepare(&mut self, aim: &Aim, expected: f64, control: &Control) -> Result<()> {
        let mut rungs = match self.rungs.take() {
            Some(rungs) => rungs,
            None => {
                let mut rungs = Rungs::new(aim, &self.tables, &self.claim.room(), control)?;
                if rungs.starts_whole {
                    self.climb(&mut rungs, 0, control)?;
                }
                rungs
            }
        };
        let demand = PER_NODE * (FORESIGHT * expected + self.in_use.spent);
        let climbed = self.quickest_rung(&rungs, demand, control).and_then(|quickest| match quickest {
            Some(place) => self.climb(&mut rungs, place, control),
            None => Ok(()),
        });
        self.rungs = Some(rungs);
        climbed
    }

    /// The rung that is quickest to get and search with, if any beats the `demand` nanoseconds of the tables in use.
    fn quickest_rung(&self, rungs: &Rungs, demand: f64, control: &Control) -> Result<Option<usize>> {
        if demand <= OPENING.fixed {
            return Ok(None);
        }
        let searching = |strength: f64| demand * (self.in_use.strength / strength).powf(GAIN);
        // The least time that each rung could take. Planning takes time too, so the most promising are planned first.
        let mut hopes = Vec::new();
        for (place, rung) in rungs.above.iter().enumerate() {
            let searching = searching(rung.strength());
            let opening: f64 = rung.candidates.iter().map(|candidate| candidate.opening).sum();
            // The folder is consulted only for a rung that would win if all its tables were there.
            if searching + opening < demand {
                let getting = rung.candidates.iter().map(|candidate| rungs.least_time_to_get(candidate));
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
            for candidate in &rungs.above[place].candidates {
                if let Some(time) = rungs.time_to_get(candidate, control)? {
                    getting += time;
                    strength = strength.max(candidate.strength);
                }
            }
            if searching(strength) + getting < least_time {
                least_time = searching(strength) + getting;
                quickest = Some(place);
            }
        }
        Ok(quickest)
    }

    /// Changes to the tables of a rung, less any that turn out not to fit.
    fn climb(&mut self, rungs: &mut Rungs, place: usize, control: &Control) -> Result<()> {
        let rung = &rungs.above[place];
        let room = self.claim.room();
        // The old tables are small beside the new, and stay in case those cannot be had.
        let mut taken = self.bytes();
        let mut tables = Vec::new();
        for candidate in &rung.candidates {
            if let Some(file) = rungs.get(candidate, &room, taken, control)? {
                taken += file.info().plain_bytes();
                tables.push((candidate, file));
            }
        }
        if tables.is_empty() {
            rungs.above.remove(place);
            return Ok(());
        }
        self.in_use = InUse::new(rungs, rung, tables)?;
        self.claim.set(self.bytes());
        self.tables.trim_folder(&Vec::from_iter(self.infos().map(Info::path)));
        rungs.above.drain(..=place);
        Ok(())
    }
}
