//! A recipe once it has been read.

use std::{
    fmt,
    panic::RefUnwindSafe,
    sync::{Arc, OnceLock},
};

use xxhash_rust::xxh3::xxh3_128;

use super::{
    goals::{Fingerprint, Goals},
    moves::{Move, Moves},
    storage::Storage,
};
use crate::{
    Result,
    control::Control,
    orbit::{
        definition::Definition,
        holding::FixedPieces,
        pattern::{Pattern, Piece},
        symmetry::Symmetry,
        transformation::Transformation,
    },
};

/// What a puzzle that has code of its own adds to its definition.
pub(crate) trait Dialect: Sync + RefUnwindSafe {
    /// Mirrors too, the identity first.
    #[cfg_attr(not(feature = "build"), allow(dead_code))]
    fn symmetries(&self) -> &[Symmetry];
    fn check_form(&self, form: &str) -> Result<()>;
    /// A whole state, in one of the puzzle's own forms.
    fn read(&self, text: &str, form: Option<&str>) -> Result<Transformation>;
    /// A real state that looks like `state`, if there is one.
    fn write(&self, goal: &Pattern, state: &Transformation) -> Option<String>;
}

/// What a recipe says.
#[derive(Clone)]
pub(crate) struct Terms {
    /// Canonical TOML, which names no file.
    pub(crate) text: String,
    pub(crate) definition: Definition,
    pub(crate) dialect: Option<&'static dyn Dialect>,
    /// The solved puzzle, as the recipe sees it.
    pub(crate) goal: Pattern,
    pub(crate) moves: Moves,
    /// The names of `moves` as they were given, with those that this metric makes needless. Empty if the text says all.
    #[cfg_attr(not(feature = "build"), allow(dead_code))]
    pub(crate) listed_moves: Vec<String>,
    pub(crate) goal_moves: Moves,
    /// A goal is still one after these. They come after the goal moves, and are not mixed with them.
    pub(crate) goal_rotations: Moves,
    pub(crate) storage: Storage,
}

impl Terms {
    /// The goal moves and then the goal rotations, as [`Goals`] numbers them.
    pub(crate) fn goal_steps(&self) -> Vec<&Move> {
        self.goal_moves.all().iter().chain(self.goal_rotations.all()).collect()
    }

    /// The moves that make the goals from the solved state, and every state from the goals, in that order.
    #[cfg(feature = "build")]
    pub(crate) fn stages(&self) -> [&Moves; 3] {
        [&self.goal_moves, &self.goal_rotations, &self.moves]
    }
}

/// What a table of any permutation puzzle holds. Parse a [`catalog::Recipe`](crate::catalog::Recipe) to get one.
///
/// It displays as canonical TOML with the definition inside, so it stands alone.
#[derive(Clone)]
pub struct Recipe(Arc<Shared>);

struct Shared {
    terms: Terms,
    goals: OnceLock<Goals<Transformation>>,
    fixed_pieces: OnceLock<Option<FixedPieces>>,
}

impl Recipe {
    pub(crate) fn new(terms: Terms) -> Self {
        Self(Arc::new(Shared { terms, goals: OnceLock::new(), fixed_pieces: OnceLock::new() }))
    }

    pub(crate) fn terms(&self) -> &Terms {
        &self.0.terms
    }

    /// The puzzle.
    pub fn definition(&self) -> &Definition {
        &self.terms().definition
    }

    /// The name of each move that distances are measured in, every power included.
    pub fn moves(&self) -> impl Iterator<Item = &str> {
        self.terms().moves.all().iter().map(|step| step.name.as_str())
    }

    /// For a table of two-bit bounds, its base: it holds distances `base + 1` and `base + 2`
    /// exactly, and lower bounds for the rest.
    pub fn base(&self) -> Option<u8> {
        self.terms().storage.base
    }

    /// How many times a table of bounds is halved. Each entry is then the least of those it covers.
    pub fn fold(&self) -> u8 {
        self.terms().storage.fold.unwrap_or(0)
    }

    /// Whether the pattern leaves this orbit of the definition out.
    pub(crate) fn ignores(&self, orbit: usize) -> bool {
        let pieces = &self.terms().goal.0[self.definition().orbits()[orbit].slots()];
        pieces.iter().all(|piece| *piece == Piece { label: pieces[0].label, ..Piece::BLANK })
    }

    pub(crate) fn fingerprint(&self, state: &Transformation) -> Fingerprint {
        let bytes = |piece: Piece| [piece.label as u8, (piece.label >> 8) as u8, piece.modulus, piece.orientation];
        xxh3_128(self.terms().goal.pieces_after(state).map(bytes).collect::<Vec<_>>().as_flattened())
    }

    pub(crate) fn goals(&self) -> &Goals<Transformation> {
        self.goals_watched(&Control::default()).expect("nothing stops the search")
    }

    pub(crate) fn goals_watched(&self, control: &Control) -> Result<&Goals<Transformation>> {
        if let Some(goals) = self.0.goals.get() {
            return Ok(goals);
        }
        let (steps, first_rotation) = (self.terms().goal_steps(), self.terms().goal_moves.all().len());
        let stages = [0..first_rotation, first_rotation..steps.len()];
        let moved = |goal: &Transformation, step: usize| goal * &steps[step].effect;
        let goals = Goals::new(self.definition().identity(), &stages, moved, |goal| self.fingerprint(goal), control)?;
        Ok(self.0.goals.get_or_init(|| goals))
    }

    /// Of the goal moves, the goal rotations and the moves.
    pub(crate) fn all_generators(&self) -> impl Iterator<Item = &Transformation> {
        let Terms { moves, goal_moves, goal_rotations, .. } = self.terms();
        [moves, goal_moves, goal_rotations].into_iter().flat_map(Moves::generators)
    }

    /// The pieces that name the colours, if the goal counts however the puzzle is held.
    pub(crate) fn fixed_pieces(&self) -> Option<&FixedPieces> {
        let Terms { definition, goal, .. } = self.terms();
        let find = || FixedPieces::new(definition, goal, &self.all_generators().collect::<Vec<_>>());
        self.0.fixed_pieces.get_or_init(|| definition.counts_in_any_hold(goal).then(find)).as_ref()
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.terms().text)
    }
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Recipe").field(&self.terms().text).finish()
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        self.terms().text == other.terms().text
    }
}

impl Eq for Recipe {}
