//! The columns that are added on request: best moves and classes.

use std::{fmt, str::FromStr};

use puzzlebase::{
    Error, Result,
    arrays::{Arrays, Number},
};

use crate::{
    columns::{Field, Type, Values},
    errors::invalid,
};

/// A column that is added on request. It is about the first table of distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Column {
    /// The moves that begin a shortest solution.
    Best,
    /// A number that is equal for states which the pattern and its symmetries cannot tell apart.
    Class,
}

impl Column {
    /// `alike` says which rows share a class.
    pub(crate) fn field(self, notation: &str, alike: &str) -> Field {
        match self {
            Self::Best => {
                let meaning =
                    "Every move that begins a shortest solution, parted by spaces. It is empty where there is none.";
                Field::new("best", Type::AnyText, format!("{meaning}{notation}"))
            }
            Self::Class => Field::new("class", Type::Id, format!("Equal for {alike}. Its size means nothing.")),
        }
    }

    pub(crate) fn values<N: Number>(self, arrays: &Arrays, states: &[N]) -> Result<Values> {
        if self == Self::Class {
            return classes(arrays, states).map(Values::Ids);
        }
        let moves = arrays.moves();
        let mut best = vec![false; count(arrays, states) * moves.len()];
        arrays.best_moves(states, &mut best)?;
        let names = |flags: &[bool]| {
            let chosen = moves.iter().zip(flags).filter(|&(_, &is_best)| is_best);
            chosen.map(|(name, _)| inert(name)).collect::<Vec<_>>()
        };
        Ok(Values::text(best.chunks(moves.len()).map(|best| names(best).join(" "))))
    }
}

fn count<N>(arrays: &Arrays, states: &[N]) -> usize {
    states.len() / arrays.shape().iter().product::<usize>()
}

pub fn classes<N: Number>(arrays: &Arrays, states: &[N]) -> Result<Vec<u64>> {
    let mut classes = vec![0; count(arrays, states)];
    arrays.class_ids(states, &mut classes)?;
    Ok(classes)
}

/// A move's name may start with a sign, which a spreadsheet takes for a formula. Parentheses prevent that, and
/// mean the same moves.
pub fn inert(moves: &str) -> String {
    if moves.starts_with(['+', '-']) { format!("({moves})") } else { moves.into() }
}

/// Reads `best` or `class`.
impl FromStr for Column {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let is_named = |column: &Self| column.to_string().eq_ignore_ascii_case(name.trim());
        [Self::Best, Self::Class].into_iter().find(is_named).ok_or_else(|| invalid("choose best or class"))
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Class => "class",
        })
    }
}
