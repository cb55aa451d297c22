//! The tables of a search, for each [`Setting`] that its cases have called for.
//!
//! Nearly every search has one. It has more where a frame changes the moves, as another axis changes `R,U,F`.

use std::sync::{Arc, OnceLock};

use super::{
    aim::Aim,
    reach::Reach,
    rules::Rules,
    setting::Setting,
    tables::{
        ladder::{Ladder, Tables},
        probe::ProbedMove,
    },
};
use crate::{Result, catalog::Info, orbit::Transformation};

/// The search of one setting.
pub(super) struct Track {
    pub(super) aim: Arc<Aim>,
    pub(super) ladder: Ladder,
    pub(super) moves: Vec<ProbedMove>,
    /// How many times as many ways each length has as the one before.
    pub(super) growth: f64,
    reach: OnceLock<Reach>,
}

impl Track {
    fn new(aim: Arc<Aim>, tables: Tables) -> Self {
        let ways = aim.moves().path_counts(6);
        let growth = (ways[6] / ways[4].max(1.0)).sqrt();
        Self { ladder: Ladder::new(tables), moves: ProbedMove::all(&aim.recipe), growth, reach: OnceLock::new(), aim }
    }

    pub(super) fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| Reach::new(&self.aim))
    }

    /// Whether the moves take the state to an end. `None` if that is too hard to tell.
    pub(super) fn reaches(&self, state: &Transformation) -> Option<bool> {
        self.ladder.reaches(&self.aim, state).or_else(|| self.reach().reaches(state))
    }

    fn bytes(&self) -> u64 {
        self.ladder.infos().map(Info::plain_bytes).sum()
    }
}

pub(super) struct Tracks {
    /// That of the goal as it was given.
    pub(super) plain: Arc<Aim>,
    /// The last that were used come first.
    pub(super) all: Vec<Track>,
    tables: Tables,
    /// How many tracks the memory is divided among.
    shares: usize,
}

impl Tracks {
    pub(super) fn new(rules: &Rules, tables: Tables, shares: usize) -> Result<Self> {
        tables.check()?;
        Ok(Self { plain: Arc::new(Aim::new(rules, rules.plain_setting())?), all: Vec::new(), tables, shares })
    }

    /// Puts the tracks of these settings first, and gives the place of each. Others stay while their tables fit.
    pub(super) fn choose(&mut self, rules: &Rules, settings: &[&Setting]) -> Result<Vec<usize>> {
        let (mut distinct, mut places) = (Vec::<&Setting>::new(), Vec::new());
        for &setting in settings {
            let place = distinct.iter().position(|known| known.is_like(setting)).unwrap_or(distinct.len());
            distinct.extend((place == distinct.len()).then_some(setting));
            places.push(place);
        }
        if distinct.len() > self.shares {
            // Each has planned for a larger share.
            self.all.clear();
            self.shares = distinct.len();
        }
        let share = self.tables.clone().shared_by(self.shares);
        for &setting in distinct.iter().rev() {
            let track = match self.all.iter().position(|track| track.aim.setting.is_like(setting)) {
                Some(place) => self.all.remove(place),
                None if self.plain.setting.is_like(setting) => Track::new(self.plain.clone(), share.clone()),
                None => Track::new(Arc::new(Aim::new(rules, setting.clone())?), share.clone()),
            };
            self.all.insert(0, track);
        }
        let idle_bytes = |all: &[Track]| all[distinct.len()..].iter().map(Track::bytes).sum::<u64>();
        if idle_bytes(&self.all) > 0 {
            let room = share.room().bytes * (self.shares - distinct.len()) as u64;
            while idle_bytes(&self.all) > room {
                self.all.pop();
            }
        }
        Ok(places)
    }
}
