//! A recipe as a user puts it, with its moves only named. One recipe is made from another by changing this.

use super::{costs::Costs, storage::Storage};
use crate::{
    Error, ErrorKind,
    orbit::{definition::Definition, pattern::Pattern},
};

/// Each item of a list of moves may name several, as `"R,U,F"` does.
#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) definition: Definition,
    /// The name by which the puzzle is built in.
    pub(crate) built_in: Option<String>,
    pub(crate) metric: String,
    /// `None` for the default.
    pub(crate) moves: Option<Vec<String>>,
    pub(crate) costs: Costs,
    pub(crate) goal: Goal,
    pub(crate) goal_moves: Vec<String>,
    /// `None` for those that the moves call for.
    pub(crate) goal_rotations: Option<Vec<String>>,
    pub(crate) storage: Storage,
}

/// The solved puzzle, as a recipe sees it.
#[derive(Clone)]
pub(crate) enum Goal {
    Pattern(Pattern),
    /// Which stickers are shown. Only a dialect knows its stickers.
    Mask(Vec<bool>),
}

/// What is wrong with a draft.
pub(crate) struct Flaw {
    /// The keys that may be at fault. The first that the recipe has is blamed, or else its puzzle.
    pub(crate) keys: &'static [&'static str],
    /// The place in that key's list.
    pub(crate) item: Option<usize>,
    /// The cause and the remedy.
    pub(crate) message: String,
}

/// Makes the error for a flaw. Where the draft was read from text, that names the line.
pub(crate) type Blame<'a> = &'a dyn Fn(Flaw) -> Error;

impl Draft {
    /// The whole puzzle under its default moves.
    pub(crate) fn new(definition: Definition) -> Self {
        Self {
            goal: Goal::Pattern(definition.solved().clone()),
            metric: definition.default_powers().metric().into(),
            definition,
            built_in: None,
            moves: None,
            costs: Costs::default(),
            goal_moves: Vec::new(),
            goal_rotations: None,
            storage: Storage::default(),
        }
    }
}

impl Flaw {
    pub(crate) fn new(keys: &'static [&'static str], message: impl Into<String>) -> Self {
        Self { keys, item: None, message: message.into() }
    }

    /// The error where the draft has no text.
    pub(crate) fn into_error(self) -> Error {
        let key = self.keys.first().map(|key| format!("`{key}`: ")).unwrap_or_default();
        Error::new(ErrorKind::InvalidRecipe, key + &self.message)
    }
}
