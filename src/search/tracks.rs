//! The tables of a search, for each [`Setting`] that its cases have called for.
//!
//! Nearly every search has one. It has more where a frame changes the moves, as another axis changes `R,U,F`.

use std::sync::{Arc, OnceLock};

use super::{
    aim::Aim,
    reach::Reach,
    rules::Rules,
    setting::Setting,
    tables::{ladder::Ladder, probe::ProbedMove, supply::Tables},
};
use crate::{
    Control, Result,
    orbit::{Transformation, recipe::moves::Moves},
};

/// The branching factor is measured over the two lengths up to this one. Two, since odd and even lengths may differ.
const GROWTH_LENGTH: usize = 6;

/// One setting with its pruning tables.
pub(super) struct Track {
    pub(super) aim: Arc<Aim>,
    pub(super) ladder: Ladder,
    pub(super) moves: Vec<ProbedMove>,
    /// The branching factor: how many times as many paths each length has as the one before.
    pub(super) growth: f64,
    reach: OnceLock<Reach>,
    /// The answers of [`Self::in_alphabet`] so far, by rotation.
    translations: Vec<(Transformation, Arc<[usize]>)>,
}

impl Track {
    fn new(aim: Arc<Aim>, tables: Tables) -> Self {
        let cheapest = aim.moves().all().iter().map(|step| usize::from(step.cost)).min().unwrap_or(1);
        let paths = aim.moves().path_counts(GROWTH_LENGTH * cheapest);
        let within = |moves: usize| paths[..=moves * cheapest].iter().sum::<f64>();
        Self {
            ladder: Ladder::new(tables),
            moves: ProbedMove::all(&aim.recipe),
            growth: (within(GROWTH_LENGTH) / within(GROWTH_LENGTH - 2)).powf(0.5 / cheapest as f64),
            reach: OnceLock::new(),
            translations: Vec::new(),
            aim,
        }
    }

    /// For each of its moves, the index in the rules' `alphabet` of what that is once the puzzle is turned by `rotation`.
    pub(super) fn in_alphabet(&mut self, alphabet: &Moves, rotation: &Transformation) -> Arc<[usize]> {
        if let Some((_, indices)) = self.translations.iter().find(|(known, _)| known == rotation) {
            return indices.clone();
        }
        let turned = self.aim.moves().conjugate(rotation);
        let indices: Arc<[usize]> =
            turned.all().iter().map(|step| alphabet.place_of(step).expect("the moves came from these")).collect();
        self.translations.push((rotation.clone(), indices.clone()));
        indices
    }

    pub(super) fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| Reach::new(&self.aim))
    }

    /// Whether the moves take the state to an end. `None` if that is too hard to tell.
    pub(super) fn reaches(&self, state: &Transformation) -> Option<bool> {
        self.ladder.reaches(&self.aim, state).or_else(|| self.reach().reaches(state))
    }
}

pub(super) struct Tracks {
    /// The aim of the goal as it was given.
    pub(super) plain: Arc<Aim>,
    /// The last that were used come first.
    pub(super) all: Vec<Track>,
    tables: Tables,
    /// How many tracks the memory is divided among.
    shares: usize,
}

impl Tracks {
    pub(super) fn new(rules: &Rules, tables: Tables, shares: usize, control: &Control) -> Result<Self> {
        Ok(Self { plain: Arc::new(Aim::new(rules, rules.plain_setting(), control)?), all: Vec::new(), tables, shares })
    }

    /// Puts the tracks of these settings first, and gives the index of each setting's track. Other tracks stay while
    /// their tables fit.
    pub(super) fn choose(&mut self, rules: &Rules, settings: &[&Setting], control: &Control) -> Result<Vec<usize>> {
        let mut distinct = Vec::<&Setting>::new();
        let mut indices = Vec::new();
        for &setting in settings {
            let index = distinct.iter().position(|known| known.is_like(setting)).unwrap_or(distinct.len());
            if index == distinct.len() {
                distinct.push(setting);
            }
            indices.push(index);
        }
        if distinct.len() > self.shares {
            // The tracks so far have chosen their tables for a larger share of the memory.
            self.all.clear();
            self.shares = distinct.len();
        }
        let share = self.tables.clone().shared_by(self.shares);
        for &setting in distinct.iter().rev() {
            let track = match self.all.iter().position(|track| track.aim.setting.is_like(setting)) {
                Some(index) => self.all.remove(index),
                None if self.plain.setting.is_like(setting) => Track::new(self.plain.clone(), share.clone()),
                None => Track::new(Arc::new(Aim::new(rules, setting.clone(), control)?), share.clone()),
            };
            self.all.insert(0, track);
        }
        let idle_bytes = |all: &[Track]| all[distinct.len()..].iter().map(|track| track.ladder.bytes()).sum::<u64>();
        if idle_bytes(&self.all) > 0 {
            let room = share.room().share * (self.shares - distinct.len()) as u64;
            while idle_bytes(&self.all) > room {
                self.all.pop();
            }
        }
        Ok(indices)
    }
}
