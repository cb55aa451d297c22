//! A recipe once it has been read.

use std::{
    fmt,
    panic::RefUnwindSafe,
    sync::{Arc, OnceLock},
};

use xxhash_rust::xxh3::xxh3_128;

use super::{
    draft::{Blame, Draft},
    goals::Goals,
    moves::{Move, Moves},
    storage::Storage,
};
use crate::{
    Result,
    control::Control,
    orbit::{
        definition::Definition,
        holding::FixedPieces,
        index::scheme::Scheme,
        pattern::{Pattern, Piece},
        symmetry::Symmetry,
        transformation::Transformation,
    },
    space::group::Fingerprint,
    store::Container,
    table::erased::Opened,
};

/// What a puzzle that has code of its own adds to its definition.
pub(crate) trait Dialect: Sync + RefUnwindSafe {
    /// What a draft of this puzzle comes to.
    fn terms(&self, draft: Draft, blame: Blame) -> Result<Terms>;
    /// Mirrors too, the identity first.
    #[cfg_attr(not(feature = "build"), allow(dead_code))]
    fn symmetries(&self) -> &[Symmetry];
    fn check_form(&self, form: &str) -> Result<()>;
    /// A whole state, in one of the puzzle's own forms.
    fn read(&self, text: &str, form: Option<&str>) -> Result<Transformation>;
    /// What a word does that is exactly one move.
    #[cfg(feature = "build")]
    fn read_move(&self, word: &str) -> Result<Transformation>;
    /// A real state that looks like `state`, if there is one.
    fn write(&self, goal: &Pattern, state: &Transformation) -> Option<String>;
    /// [`read`](Self::read) and [`write`](Self::write) for a row of an array, which is [`DIALECT_ROW_WORDS`] of 32 bits.
    #[cfg(feature = "build")]
    fn read_row(&self, row: &[u8]) -> Result<Transformation>;
    #[cfg(feature = "build")]
    fn write_row(&self, goal: &Pattern, state: &Transformation, row: &mut [u8]) -> Result<()>;
}

#[cfg(feature = "build")]
pub(crate) const DIALECT_ROW_WORDS: usize = 6;

/// A type of state that is quicker than a [`Transformation`], with an index of its own. Some recipes of a [`Dialect`] have one.
#[cfg_attr(not(feature = "build"), allow(dead_code, reason = "only the planner reads some of it"))]
pub(crate) struct FastIndex {
    /// The index takes layouts whose views are the first so many orbits, whole.
    pub(crate) orbits: usize,
    /// The most pieces in a group of more than one kind.
    pub(crate) longest_order: usize,
    /// Whether these moves are known to reach every arrangement of any pattern, but for the parity of one that tells all pieces apart.
    pub(crate) reaches_everything: fn(&Moves) -> bool,
    /// Whether the distances of the recipe with this text are known to fit four bits.
    pub(crate) is_shallow: fn(&str) -> bool,
    /// A scheme that such tables may have, though no new one does.
    pub(crate) old_scheme: Scheme,
    /// `None` where the recipe has moves that such a state has no name for. Its table is then read as any other is, and this index
    /// serves only a solver.
    pub(crate) open: Option<Opener>,
}

type Opener = fn(&PatternRecipe, Container) -> Result<Opened>;

/// What a recipe says.
#[derive(Clone)]
pub(crate) struct Terms {
    /// Canonical TOML, which names no file.
    pub(crate) text: String,
    pub(crate) definition: Definition,
    pub(crate) dialect: Option<&'static dyn Dialect>,
    pub(crate) fast_index: Option<&'static FastIndex>,
    /// One that comes to these terms, for other recipes to be made from.
    pub(crate) draft: Draft,
    /// The solved puzzle, as the recipe sees it.
    pub(crate) goal: Pattern,
    pub(crate) moves: Moves,
    pub(crate) goal_moves: Moves,
    /// A goal is still one after these. They come after the goal moves, and are not mixed with them.
    pub(crate) goal_rotations: Moves,
    pub(crate) storage: Storage,
}

impl Terms {
    /// Whether its table has the states of its [`FastIndex`].
    pub(crate) fn has_fast_states(&self) -> bool {
        self.fast_index.is_some_and(|index| index.open.is_some())
    }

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

/// What a table of any permutation puzzle holds. It displays as canonical TOML with the definition inside, so it stands alone.
#[derive(Clone)]
pub(crate) struct PatternRecipe(Arc<Shared>);

struct Shared {
    terms: Terms,
    goals: OnceLock<Goals<Transformation>>,
    fixed_pieces: OnceLock<Option<FixedPieces>>,
}

impl PatternRecipe {
    pub(crate) fn new(terms: Terms) -> Self {
        Self(Arc::new(Shared { terms, goals: OnceLock::new(), fixed_pieces: OnceLock::new() }))
    }

    pub(crate) fn terms(&self) -> &Terms {
        &self.0.terms
    }

    /// The puzzle.
    pub(crate) fn definition(&self) -> &Definition {
        &self.terms().definition
    }

    /// The name of each move that distances are measured in, every power included.
    pub(crate) fn moves(&self) -> impl Iterator<Item = &str> {
        self.terms().moves.all().iter().map(|step| step.name.as_str())
    }

    #[cfg(feature = "build")]
    pub(crate) fn base(&self) -> Option<u8> {
        self.terms().storage.base
    }

    pub(crate) fn fold(&self) -> u8 {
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

    /// Whether every goal is still a goal after this.
    pub(crate) fn keeps_goal(&self, effect: &Transformation) -> bool {
        if self.terms().goal_moves.find(effect).is_some() && self.terms().goal_rotations.is_empty() {
            return true;
        }
        let goals = self.goals();
        goals.states.iter().all(|goal| goals.find(self.fingerprint(&(goal * effect))).is_some())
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

impl fmt::Display for PatternRecipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.terms().text)
    }
}
